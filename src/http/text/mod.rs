//! Replies for people at a terminal.

mod board;
mod hint;
mod leaderboards;
mod story;

pub use self::hint::hint;
pub use self::leaderboards::{leaderboard, profile};
use super::style::Style;
use crate::game::{ChatMessage, View};
use crate::service::{ChatPage, GameList, ResultPage};

pub fn game(game: &View, style: Style) -> String {
    let mut lines = board::draw(game, style);
    lines.push(String::new());
    lines.extend(story::tell(game, style));
    // Quoted, since these may have any character.
    lines.extend(game.metadata.iter().flatten().map(|(name, value)| format!("metadata {name:?}: {value:?}")));
    lines.extend(
        game.players.iter().filter_map(|player| Some(format!("ref of {}: {:?}", player.seat, player.r#ref.as_ref()?))),
    );
    lines.extend(game.notes.iter().flatten().map(|note| format!("Note ({}): {}", note.code, note.detail)));
    lines.push(format!("id: {}", game.id));
    lines.extend(game.token.iter().map(|token| format!("token: {token}")));
    lines.extend(game.invite.iter().map(|invite| format!("invite: {invite}")));
    lines.join("\n") + "\n"
}

pub fn list(list: &GameList, _: Style) -> String {
    let mut lines: Vec<_> = list.games.iter().map(summary).collect();
    if lines.is_empty() {
        lines.push("No games.".into());
    }
    lines.extend(list.next.iter().map(|cursor| format!("next: {cursor}")));
    lines.join("\n") + "\n"
}

pub fn results(page: &ResultPage, style: Style) -> String {
    let line =
        |game: &View| Some(format!("{}: {}.\n", summary(game), story::ending(game, game.result.as_ref()?, style)));
    format!("{}next: {}\n", page.results.iter().filter_map(line).collect::<String>(), page.next)
}

fn summary(game: &View) -> String {
    let names: Vec<_> = game.players.iter().filter_map(|player| player.name.as_deref()).collect();
    let View { id, width, height, status, .. } = game;
    let opening = game.opening.as_ref().map(|opening| format!(" {}", opening.rule)).unwrap_or_default();
    let rated = if game.rated { " rated" } else { "" };
    format!("{id}  {} {width}×{height}{opening}{rated}  {status}  {}", game.kind(), names.join(", "))
        .trim_end()
        .to_owned()
}

pub fn chat(page: &ChatPage, style: Style) -> String {
    if page.messages.is_empty() {
        return "No messages.\n".into();
    }
    page.messages.iter().map(|message| chat_message(message, style)).collect()
}

pub fn chat_message(message: &ChatMessage, _: Style) -> String {
    format!("{}. {}: {}\n", message.number, message.seat, message.text)
}
