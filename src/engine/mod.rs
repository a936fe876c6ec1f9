//! Bots, hints and no-guess boards. Every call blocks while it thinks, and ends within a work limit.

pub mod mines;
pub mod omok;
mod stop;
mod tictactoe;

use serde::Serialize;
use utoipa::ToSchema;

use self::omok::opening;
pub use self::stop::Stop;
use crate::rules::omok::swap2::{Choice, Step};
use crate::rules::{Board, Cell, LineGame, Point, SeededRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MoveReason {
    Wins,
    Blocks,
    ForcedWin,
    Best,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RevealReason {
    Safe,
    Guess,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Advice {
    /// For omok and tic-tac-toe.
    Move {
        #[serde(flatten)]
        #[schema(inline)]
        at: Point,
        reason: MoveReason,
    },
    /// For minesweeper.
    Reveal {
        #[serde(flatten)]
        #[schema(inline)]
        at: Point,
        reason: RevealReason,
        mine_probability: f64,
        /// False when the work limit forced an estimate. A cell given as 0 is safe even then.
        exact: bool,
        /// The chance of a mine on each cell, row by row; null for open cells.
        probabilities: Vec<Vec<Option<f64>>>,
    },
    /// For a step of swap2 at which a choice is due.
    Choose { choice: Choice },
}

/// The strongest level that answers within milliseconds on any board.
pub const QUICK_LEVEL: u8 = 4;
pub const TOP_LEVEL: u8 = 5;

/// Whether a move at this level takes only milliseconds.
pub fn is_quick(board: &Board, level: u8) -> bool {
    level <= QUICK_LEVEL || matches!(board, Board::Tictactoe(_))
}

/// The same board, level and seed give the same move, unless the search is stopped.
pub fn bot_move(board: &Board, level: u8, seed: &str, stop: &Stop) -> Option<Cell> {
    let rng = &mut SeededRng::new(&format!("move {}", board.played().len()), seed);
    match board {
        Board::Omok(game) => omok::bot_move(game.settings.rule, game.stones(), level, rng, stop),
        Board::Tictactoe(game) => tictactoe::bot_move(game, level, rng),
        Board::Minesweeper(_) => None,
    }
}

pub fn advise(board: &Board, step: Option<Step>, stop: &Stop) -> Option<Advice> {
    let (stones, (cell, reason)) = match board {
        Board::Omok(game) if step.is_some_and(Step::places_stones) => {
            (game.stones(), (opening::balanced_stone(game, TOP_LEVEL, "", stop)?, MoveReason::Best))
        }
        Board::Omok(game) if step.is_some() => {
            return Some(Advice::Choose { choice: opening::better_colour(game, TOP_LEVEL, stop) });
        }
        Board::Omok(game) => (game.stones(), omok::hint(game.settings.rule, game.stones(), stop)?),
        Board::Tictactoe(game) => (game.stones(), tictactoe::hint(game)?),
        Board::Minesweeper(game) => return mines::advise(game),
    };
    Some(Advice::Move { at: stones.grid().point(cell), reason })
}
