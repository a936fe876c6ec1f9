//! Omok (gomoku): five in a row, under one of four rules.

mod bans;
mod rule;

use std::ops::RangeInclusive;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::bans::find as find_ban;
pub use self::rule::Rule;
use super::{Ban, Cell, Grid, LineGame, Side, Stones};

pub const SIZES: RangeInclusive<u8> = 5..=30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = OmokSettings)]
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
        let rule = self.settings.rule;
        let side = self.stones.turn();
        if !rule.bans_double_three(side) {
            return Vec::new();
        }
        self.stones.empty_cells().filter(|&cell| find_ban(rule, &self.stones, cell, side).is_some()).collect()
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
        find_ban(self.settings.rule, stones, cell, side)
    }
}
