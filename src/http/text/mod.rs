//! Replies for people at a terminal.

mod board;
mod story;

use actix_web::HttpRequest;
use actix_web::http::header::{ACCEPT, Accept, Header, Quality};

use super::input::Fields;
use super::input::fields::{FORMAT, STONES};
use crate::engine::{Advice, MoveReason, RevealReason};
use crate::game::View;
use crate::rules::words;
use crate::service::{GameList, Hint};

words! {
    pub enum Presentation {
        Json,
        Text,
    }
}

words! {
    #[derive(Default)]
    pub enum Stones {
        #[default]
        Circles,
        Digits,
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    stones: Stones,
}

impl Style {
    /// `None` asks for JSON. This cannot fail, because errors are shown in the same style.
    pub fn wanted(request: &HttpRequest, query: &Fields) -> Option<Self> {
        let wants_text = match query.get(&FORMAT) {
            Ok(Some(format)) => format == Presentation::Text,
            _ => {
                request.headers().contains_key(ACCEPT)
                    && Accept::parse(request).is_ok_and(|accept| prefers_text(&accept))
            }
        };
        wants_text.then(|| Self { stones: query.get(&STONES).ok().flatten().unwrap_or_default() })
    }
}

fn prefers_text(accept: &Accept) -> bool {
    // A type has the quality of the most specific range that covers it.
    let quality = |ranges: [&str; 3]| {
        let listed = ranges.iter().find_map(|&range| accept.iter().find(|entry| entry.item.essence_str() == range));
        listed.map_or(Quality::ZERO, |entry| entry.quality)
    };
    quality(["text/plain", "text/*", "*/*"]) > quality(["application/json", "application/*", "*/*"])
}

pub fn game(game: &View, style: Style) -> String {
    let mut lines = board::draw(game, style);
    lines.push(String::new());
    lines.extend(story::tell(game, style));
    lines.push(format!("id: {}", game.id));
    lines.extend(game.token.iter().map(|token| format!("token: {token}")));
    lines.extend(game.invite.iter().map(|invite| format!("invite: {invite}")));
    lines.join("\n") + "\n"
}

pub fn list(list: &GameList, _: Style) -> String {
    let line = |game: &View| {
        let names: Vec<_> = game.players.iter().filter_map(|player| player.name.as_deref()).collect();
        let View { id, width, height, status, .. } = game;
        format!("{id}  {} {width}×{height}  {status}  {}", game.kind(), names.join(", ")).trim_end().to_owned()
    };
    let mut lines: Vec<_> = list.games.iter().map(line).collect();
    if lines.is_empty() {
        lines.push("No games.".into());
    }
    lines.extend(list.next.iter().map(|cursor| format!("next: {cursor}")));
    lines.join("\n") + "\n"
}

pub fn hint(hint: &Hint, _: Style) -> String {
    match hint.advice {
        Advice::Move { at, reason: MoveReason::Wins } => format!("{at} wins.\n"),
        Advice::Move { at, reason: MoveReason::Blocks } => format!("{at} blocks a win.\n"),
        Advice::Move { at, reason: MoveReason::ForcedWin } => format!("{at} forces a win.\n"),
        Advice::Move { at, reason: MoveReason::Best } => format!("{at} looks best.\n"),
        Advice::Reveal { at, reason: RevealReason::Safe, .. } => format!("{at} is safe.\n"),
        Advice::Reveal { at, mine_probability, .. } => {
            format!("{at} is the best guess, with a {:.1}% chance of a mine.\n", 100.0 * mine_probability)
        }
    }
}
