//! A hint, in words.

use crate::engine::{Advice, MoveReason, RevealReason};
use crate::http::style::Style;
use crate::rules::Point;
use crate::service::Hint;

pub fn hint(hint: &Hint, _: Style) -> String {
    let mut lines = Vec::new();
    match &hint.advice {
        Advice::Move { at, reason, win_chance, line } => {
            lines.push(format!("{at} {}.", verdict(*reason)));
            lines.extend(win_chance.map(chance));
            lines.extend(line.as_deref().filter(|line| line.len() > 1).map(expected));
        }
        Advice::Choose { choice, win_chance } => lines.extend([format!("Choose {choice}."), chance(*win_chance)]),
        Advice::Reveal { at, reason: RevealReason::Safe, .. } => lines.push(format!("{at} is safe.")),
        Advice::Reveal { at, mine_probability, .. } => {
            lines.push(format!("{at} is the best guess, with a {:.1}% chance of a mine.", 100.0 * mine_probability));
        }
    }
    lines.join("\n") + "\n"
}

fn verdict(reason: MoveReason) -> &'static str {
    match reason {
        MoveReason::Wins => "wins",
        MoveReason::Blocks => "blocks a win",
        MoveReason::ForcedWin => "forces a win",
        MoveReason::Best => "looks best",
    }
}

fn chance(win_chance: f64) -> String {
    format!("Black's chance: {:.1}%.", 100.0 * win_chance)
}

fn expected(line: &[Point]) -> String {
    format!("Expected: {}.", line.iter().map(|at| at.name()).collect::<Vec<_>>().join(" "))
}
