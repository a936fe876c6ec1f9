//! What a player types, as a request. The server reads the cell, so every form that it takes works here.

use serde_json::{Value, json};

use super::client::Game;

const LINE_GAME_HELP: &str =
    "Type a cell, such as c5 or (3,5), or hint, draw, takeback, accept, decline, resign or quit.";
const MINESWEEPER_HELP: &str =
    "Type a cell to open, such as c5 or (3,5), or flag c5, question c5, unmark c5, chord c5, hint, resign or quit.";

pub enum Command {
    Act { method: &'static str, route: String, body: Value },
    Hint,
    Say(&'static str),
    Quit,
}

pub fn help(game: &Game) -> &'static str {
    if game.kind == "minesweeper" { MINESWEEPER_HELP } else { LINE_GAME_HELP }
}

pub fn parse(line: &str, game: &Game) -> Command {
    let post = |route: &str, body| Command::Act { method: "POST", route: route.into(), body };
    let line = line.to_lowercase();
    let (word, cell) = line.split_at(line.find(|c: char| !c.is_alphabetic() && c != '?').unwrap_or(line.len()));
    match (word, &game.offer) {
        ("help" | "?", _) => Command::Say(help(game)),
        ("quit" | "exit", _) => Command::Quit,
        ("hint", _) => Command::Hint,
        ("resign" | "draw" | "takeback", _) => post(word, json!({})),
        ("undo", _) => post("takeback", json!({})),
        ("accept", Some(offer)) => post(&offer.r#type, json!({"accept": true})),
        ("decline", Some(offer)) => Command::Act { method: "DELETE", route: offer.r#type.clone(), body: Value::Null },
        ("accept" | "decline", None) => Command::Say("There is no offer to answer."),
        ("flag" | "question", _) => post("mark", json!({"at": cell, "mark": word})),
        ("open", _) => post("reveal", json!({"at": cell})),
        ("unmark" | "unflag", _) => post("mark", json!({"at": cell, "mark": "none"})),
        ("chord" | "reveal" | "mark", _) => post(word, json!({"at": cell})),
        _ if game.kind == "minesweeper" => post("reveal", json!({"at": line})),
        _ => post("moves", json!({"at": line})),
    }
}
