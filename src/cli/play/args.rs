//! The flags of `gridhall play`. The server checks their values.

use serde_json::{Value, json};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("opponent").args(["bot", "host", "join", "quick"]))]
pub struct Args {
    /// omok, tictactoe or minesweeper
    #[arg(required_unless_present = "join")]
    kind: Option<String>,

    /// The server to play on; without it, one runs just for this game
    #[arg(long, env = "GRIDHALL_SERVER", value_name = "URL")]
    pub server: Option<String>,

    /// A player's name; give it twice for two players
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,

    /// Play against a bot of this level, 1 to 5
    #[arg(long, value_name = "LEVEL")]
    bot: Option<String>,

    /// Let the bot move first
    #[arg(long, requires = "bot")]
    second: bool,

    /// Open an online game, and print how to join it
    #[arg(long, requires = "server")]
    host: bool,

    /// Join the online game with this id
    #[arg(long, value_name = "ID", requires = "server")]
    pub join: Option<String>,

    /// The invite of the game to join
    #[arg(long, requires = "join")]
    invite: Option<String>,

    /// Play whoever else asks for the same game
    #[arg(long = "match", requires = "server")]
    quick: bool,

    /// Your token, to return to an online game
    #[arg(long, env = "GRIDHALL_TOKEN", hide_env_values = true)]
    pub token: Option<String>,

    /// The game's life; the server's default is 300
    #[arg(long, value_name = "SECONDS")]
    ttl: Option<String>,

    /// Repeats the mines and the bot's moves
    #[arg(long)]
    seed: Option<String>,

    /// Cells a side, 5 to 30
    #[arg(long, help_heading = "Omok")]
    size: Option<String>,

    /// standard, freestyle, renju or korean
    #[arg(long, help_heading = "Omok")]
    rule: Option<String>,

    /// Show black as 1 and white as 0
    #[arg(long, help_heading = "Omok")]
    pub digits: bool,

    /// beginner, intermediate or expert
    #[arg(long, help_heading = "Minesweeper")]
    level: Option<String>,

    /// Columns of a custom board
    #[arg(long, help_heading = "Minesweeper")]
    width: Option<String>,

    /// Rows of a custom board
    #[arg(long, help_heading = "Minesweeper")]
    height: Option<String>,

    /// Mines on a custom board
    #[arg(long, help_heading = "Minesweeper")]
    mines: Option<String>,

    /// A board that logic alone clears
    #[arg(long, help_heading = "Minesweeper")]
    no_guess: bool,
}

impl Args {
    /// The path and the body of the request that begins the game. A null field counts as left out.
    pub fn first_request(&self) -> (String, Value) {
        let name = self.names.first();
        if let Some(id) = &self.join {
            let id: String = form_urlencoded::byte_serialize(id.trim().as_bytes()).collect();
            return (format!("/v1/games/{id}/join"), json!({"name": name, "invite": self.invite}));
        }
        let mut body = json!({
            "kind": self.kind, "ttl_seconds": self.ttl, "seed": self.seed, "size": self.size, "rule": self.rule,
            "level": self.level, "width": self.width, "height": self.height, "mines": self.mines,
            "no_guess": self.no_guess.then_some(true),
        });
        if self.quick {
            body["name"] = json!(name);
            return ("/v1/match".into(), body);
        }
        let mut players: Vec<_> = self.names.iter().map(|name| json!({"name": name})).collect();
        if let Some(level) = &self.bot {
            players.resize(players.len().max(2), json!({}));
            players[1]["bot"] = json!(level);
        }
        if self.second {
            players.reverse();
        }
        body["players"] = players.into();
        if self.host {
            body["mode"] = "online".into();
        }
        ("/v1/games".into(), body)
    }
}
