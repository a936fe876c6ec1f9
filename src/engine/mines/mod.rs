//! The minesweeper solver: hints, and boards that need no guess.

mod clues;
mod component;
mod effort;
mod endgame;
mod guess;
pub mod no_guess;
mod odds;

use self::clues::{Clues, Known};
use self::effort::Effort;
use self::odds::Odds;
use super::{Advice, RevealReason};
use crate::rules::minesweeper::{FirstClick, Minesweeper};
use crate::rules::{Cell, Point};

pub fn advise(game: &Minesweeper) -> Option<Advice> {
    let grid = game.settings.grid();
    let mut clues = Clues::of(game);
    if game.played().is_empty() && game.settings.first_click != FirstClick::Any {
        // A corner is likeliest to be blank. When a blank is promised, a larger opening is better.
        let inset = if game.settings.first_click == FirstClick::Open { 4 } else { 1 };
        let inset = |side: u8| side.div_ceil(2).min(inset).into();
        let first = grid.cell(Point { x: inset(grid.width), y: inset(grid.height) }).ok()?;
        return Some(advice(game, first, true, |_| 0.0));
    }

    let odds = Odds::of(&mut clues, &mut Effort::new()).ok()?;
    let safe = grid.cells().find(|&cell| game.number(cell).is_none() && odds.chance(cell) == 0.0);
    let cell = safe.or_else(|| best_guess(clues, &odds))?;
    Some(advice(game, cell, odds.log_layouts.is_some(), |cell| odds.chance(cell)))
}

fn best_guess(mut clues: Clues, odds: &Odds) -> Option<Cell> {
    for cell in clues.grid.cells().filter(|&cell| odds.chance(cell) == 1.0) {
        clues.set(cell, Known::Mine);
    }
    endgame::best(&clues, odds, &mut Effort::new()).or_else(|| guess::best(&clues, odds, &mut Effort::new()))
}

fn advice(game: &Minesweeper, cell: Cell, exact: bool, chance: impl Fn(Cell) -> f64) -> Advice {
    let grid = game.settings.grid();
    let chances: Vec<_> = grid.cells().map(|cell| game.number(cell).is_none().then(|| chance(cell))).collect();
    Advice::Reveal {
        at: grid.point(cell),
        reason: if chance(cell) == 0.0 { RevealReason::Safe } else { RevealReason::Guess },
        mine_probability: chance(cell),
        exact,
        probabilities: chances.chunks(grid.width.into()).map(<[_]>::to_vec).collect(),
    }
}
