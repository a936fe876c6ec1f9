//! `gridhall play`: a client of the public API, with no rules of its own.

mod args;
mod client;
mod command;
mod console;

use std::io::{self, Write};

pub use self::args::Args;
use self::client::{Client, printable};
use self::console::Console;
use crate::clock::Clock;
use crate::server::Server;

pub fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(server) = &args.server {
        return play(args, server);
    }
    let folder = tempfile::tempdir()?;
    let database = folder.path().join("game.db");
    let flags = ["--listen".as_ref(), "127.0.0.1:0".as_ref(), "--database".as_ref(), database.as_os_str()];
    let server = Server::start(flags, Clock::system()).map_err(anyhow::Error::from_boxed)?;
    let path = folder.path().to_owned();
    server.runtime().spawn(async move {
        const INTERRUPTED: i32 = 130;
        if tokio::signal::ctrl_c().await.is_ok() {
            std::fs::remove_dir_all(path).ok();
            std::process::exit(INTERRUPTED);
        }
    });
    play(args, &server.address().to_string())
}

fn play(args: &Args, server: &str) -> anyhow::Result<()> {
    let mut client = Client::new(server, args.token.clone());
    let (path, body) = args.first_request();
    let game = client.game("POST", &path, &body)?;

    let join = format!("gridhall play --server {} --join {}", client.server, game.id);
    let mut notes = vec![command::help(&game).to_owned()];
    notes.extend(game.invite.iter().map(|invite| format!("The other player runs: {join} --invite {invite}")));
    notes.extend(game.token.iter().map(|token| format!("To return to this game: {join} --token {token}")));
    writeln!(io::stdout(), "{}", printable(&notes.join("\n")))?;

    client.token = client.token.or(game.token.clone());
    Console::new(client, game, args.digits).play()
}
