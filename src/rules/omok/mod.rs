//! Omok (gomoku): five in a row, under one of four rules.

mod bans;

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

pub use self::bans::Ban;
use super::{Cell, Grid, LineGame, Side, Stones, words};

pub const SIZES: RangeInclusive<u8> = 5..=30;

words! {
    #[derive(Default)]
    pub enum Rule {
        #[default]
        Standard,
        Freestyle,
        Renju,
        Korean,
    }
}

impl Rule {
    /// Gomocup's programs give the rule as a bitmask.
    pub fn from_gomocup(bits: u32) -> Self {
        match (bits & 4 != 0, bits & 1 != 0) {
            (true, _) => Self::Renju,
            (_, true) => Self::Standard,
            _ => Self::Freestyle,
        }
    }

    pub fn default_size(self) -> u8 {
        if self == Self::Renju { 15 } else { 30 }
    }

    /// Whether six or more in a row wins, as five does.
    pub fn overline_wins(self, side: Side) -> bool {
        matches!((self, side), (Self::Freestyle, _) | (Self::Renju, Side::Second))
    }

    pub fn bans_double_three(self, side: Side) -> bool {
        matches!((self, side), (Self::Korean, _) | (Self::Renju, Side::First))
    }

    pub fn bans_double_four_and_overline(self, side: Side) -> bool {
        matches!((self, side), (Self::Renju, Side::First))
    }

    /// Why `side` may not play on this empty cell.
    pub fn ban(self, stones: &Stones, cell: Cell, side: Side) -> Option<Ban> {
        self.bans_double_three(side).then(|| bans::find(self, stones, cell, side))?
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "OmokSettings")]
pub struct Settings {
    pub size: u8,
    pub rule: Rule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omok {
    pub settings: Settings,
    stones: Stones,
}

impl Omok {
    pub fn new(settings: Settings) -> Self {
        Self { settings, stones: Stones::new(Grid::square(settings.size)) }
    }

    pub fn rows(&self) -> Vec<String> {
        self.stones.grid().rows(|cell| self.stones.owner(cell).map_or('.', |side| ['b', 'w'][side]))
    }

    /// The empty cells where the side to move may not play.
    pub fn forbidden(&self) -> Vec<Cell> {
        let (rule, side) = (self.settings.rule, self.stones.turn());
        if !rule.bans_double_three(side) {
            return Vec::new();
        }
        self.stones.empty_cells().filter(|&cell| rule.ban(&self.stones, cell, side).is_some()).collect()
    }
}

impl LineGame for Omok {
    fn stones(&self) -> &Stones {
        &self.stones
    }

    fn stones_mut(&mut self) -> &mut Stones {
        &mut self.stones
    }

    fn line_wins(&self, side: Side, length: usize) -> bool {
        length == 5 || (length > 5 && self.settings.rule.overline_wins(side))
    }

    fn ban(&self, stones: &Stones, cell: Cell, side: Side) -> Option<Ban> {
        self.settings.rule.ban(stones, cell, side)
    }
}
