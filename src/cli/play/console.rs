//! One game at the terminal. It listens to the keyboard and to the server at once.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use anyhow::bail;
use encoding_rs_io::DecodeReaderBytes;
use flume::{Receiver, Selector};
use serde_json::Value;

use super::client::{Client, Game, Refused, printable};
use super::command::{self, Command};

/// For how many seconds a server may be away, as for a restart.
const RETRIES: u32 = 30;

pub struct Console {
    client: Client,
    game: Game,
    digits: bool,
    lines: Receiver<String>,
    updates: Receiver<anyhow::Result<Game>>,
}

enum Heard {
    Line(Option<String>),
    Update(Box<Game>),
}

impl Console {
    pub fn new(client: Client, game: Game, digits: bool) -> Self {
        Self { lines: keyboard(), updates: follow(client.clone(), &game), client, game, digits }
    }

    pub fn play(mut self) -> anyhow::Result<()> {
        self.draw()?;
        while self.game.result.is_none() {
            self.prompt()?;
            match self.listen()? {
                Heard::Update(game) => self.show(*game)?,
                Heard::Line(None) => bail!("the input ended before the game did"),
                Heard::Line(Some(line)) => {
                    if !io::stdin().is_terminal() {
                        say(&line)?;
                    }
                    match command::parse(&line, &self.game) {
                        Command::Quit => return Ok(()),
                        command => self.obey(command).or_else(|error| self.explain(error))?,
                    }
                }
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        let path = format!("/v1/games/{}", self.game.id);
        match command {
            Command::Act { method, route, body } => {
                let game = self.client.game(method, &format!("{path}/{route}"), &body)?;
                let is_declined = route == "draw" && game.version == self.game.version && game.offer.is_none();
                if is_declined { say("The bot declines.") } else { self.show(game) }
            }
            Command::Hint => say(self.client.text(&format!("{path}/hint?format=text"))?.trim_end()),
            Command::Say(text) => say(text),
            Command::Quit => Ok(()),
        }
    }

    /// A person can try again once the server is back, but a pipe's later lines would be played in the wrong place.
    fn explain(&self, error: anyhow::Error) -> anyhow::Result<()> {
        match error.downcast_ref::<Refused>() {
            Some(refused) if refused.code.as_deref() == Some("invalid_value") => {
                say(&format!("That is not a cell. {}", command::help(&self.game)))
            }
            Some(Refused { status: ..500, .. }) => say(&error.to_string()),
            _ if io::stdin().is_terminal() => say(&error.to_string()),
            _ => Err(error),
        }
    }

    /// Lines from a pipe are left unread until they are asked for, or they would be played out of turn.
    fn listen(&self) -> anyhow::Result<Heard> {
        let wants_a_line = self.asked().is_some() || io::stdin().is_terminal();
        loop {
            let mut either =
                Selector::new().recv(&self.updates, |update| anyhow::Ok(Heard::Update(Box::new(update??))));
            if wants_a_line {
                either = either.recv(&self.lines, |line| Ok(Heard::Line(line.ok())));
            }
            match either.wait()? {
                Heard::Update(game) if game.version <= self.game.version => {}
                heard => return Ok(heard),
            }
        }
    }

    /// The name of the player at this keyboard who should act.
    fn asked(&self) -> Option<&str> {
        let Game { players, turn, offer, you, .. } = &self.game;
        let must_answer = offer.as_ref().is_some_and(|offer| Some(&offer.seat) != you.as_ref());
        let seat =
            if must_answer { you } else { turn }.as_ref().filter(|&seat| you.as_ref().is_none_or(|you| you == seat))?;
        let player = players.iter().find(|player| &player.seat == seat && player.bot.is_none())?;
        Some(player.name.as_ref().unwrap_or(seat))
    }

    fn prompt(&self) -> io::Result<()> {
        let Some(name) = self.asked() else { return Ok(()) };
        write!(io::stdout(), "{}> ", printable(name))?;
        io::stdout().flush()
    }

    fn show(&mut self, game: Game) -> anyhow::Result<()> {
        self.game = game;
        self.draw()
    }

    /// The board is read at a version of its own, so it is drawn again if that was not the one in hand.
    fn draw(&mut self) -> anyhow::Result<()> {
        let path = format!("/v1/games/{}", self.game.id);
        let stones = if self.digits { "digits" } else { "circles" };
        loop {
            let text = self.client.text(&format!("{path}?format=text&stones={stones}"))?;
            let drawn = std::mem::replace(&mut self.game, self.client.game("GET", &path, &Value::Null)?);
            if drawn.version == self.game.version {
                let picture = text.rsplit_once("\nid: ").map_or(&*text, |(picture, _)| picture);
                return say(&format!("\n{picture}"));
            }
        }
    }
}

fn say(text: &str) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(text))?)
}

fn keyboard() -> Receiver<String> {
    let (sender, lines) = flume::bounded(1);
    thread::spawn(move || {
        let typed = BufReader::new(DecodeReaderBytes::new(io::stdin())).split(b'\n').map_while(Result::ok);
        let typed = typed.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
        typed.filter(|line| !line.is_empty()).try_for_each(|line| sender.send(line))
    });
    lines
}

/// Reports each new version of the game: the other player's moves, the bot's, and its expiry.
fn follow(client: Client, game: &Game) -> Receiver<anyhow::Result<Game>> {
    let (sender, updates) = flume::unbounded();
    let id = game.id.clone();
    let mut version = game.version;
    let mut failures = 0;
    thread::spawn(move || {
        loop {
            let update = client.game("GET", &format!("/v1/games/{id}?after={version}&wait=60"), &Value::Null);
            match &update {
                Ok(game) => {
                    version = game.version;
                    failures = 0;
                }
                Err(error)
                    if failures < RETRIES
                        && error.downcast_ref().is_none_or(|refused: &Refused| refused.status >= 500) =>
                {
                    failures += 1;
                    thread::sleep(Duration::from_secs(1));
                    continue;
                }
                Err(_) => return sender.send(update).ok(),
            }
            sender.send(update).ok()?;
        }
    });
    updates
}
