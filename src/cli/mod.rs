//! The command line.

mod backup;
mod pbrain;
mod play;
mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A REST referee for omok (gomoku), tic-tac-toe and minesweeper. With no command, it serves.
#[derive(Parser)]
#[command(name = "gridhall", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API and the web app
    Serve(serve::Args),
    /// Play a game in the terminal
    Play(Box<play::Args>),
    /// Copy a database, even while a server uses it
    Backup(backup::Args),
    /// Offer the omok engine over the Gomocup protocol
    Pbrain,
}

/// Runs the `gridhall` command with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Play(args) => play::run(&args),
        Command::Backup(args) => backup::run(&args),
        Command::Pbrain => pbrain::run(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("gridhall: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
