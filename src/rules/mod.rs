//! The rules of each game. Nothing here knows about players, time or storage.

mod board;
mod dice;
mod grid;
mod lines;
pub mod minesweeper;
pub mod omok;
mod point;
mod seat;
pub mod tictactoe;
mod verdict;

pub use board::{Board, Kind, Settings};
pub use dice::Dice;
pub use grid::{Cell, Grid, OffBoard};
pub use lines::{LineGame, Stones};
pub use point::{Point, column_letters};
pub use seat::{Seat, Side};
pub use verdict::{Ending, Illegal, Reason};

/// Declares an enum of fixed words, spelt alike in requests, replies, messages and storage.
macro_rules! words {
    ($item:item) => {
        #[derive(
            Clone,
            Copy,
            Debug,
            PartialEq,
            Eq,
            serde::Serialize,
            serde::Deserialize,
            schemars::JsonSchema,
            strum::Display,
            strum::VariantArray,
        )]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        $item
    };
}
pub(crate) use words;
