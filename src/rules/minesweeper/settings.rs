//! The options of a minesweeper board, and which of them go together.

use std::ops::RangeInclusive;

use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::{Cell, Grid, words};

pub const SIDES: RangeInclusive<u8> = 1..=100;

words! {
    #[derive(Default)]
    pub enum Level {
        #[default]
        Beginner,
        Intermediate,
        Expert,
    }
}

impl Level {
    pub fn grid_and_mines(self) -> (Grid, u16) {
        match self {
            Self::Beginner => (Grid::square(9), 10),
            Self::Intermediate => (Grid::square(16), 40),
            Self::Expert => (Grid { width: 30, height: 16 }, 99),
        }
    }
}

words! {
    #[derive(Default)]
    pub enum FirstClick {
        #[default]
        Open,
        Safe,
        Any,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = MinesweeperSettings)]
pub struct Settings {
    pub width: u8,
    pub height: u8,
    pub mines: u16,
    pub first_click: FirstClick,
    pub no_guess: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSettings {
    #[error("A board needs at least one mine and one safe cell, but this one has {mines} mines in {cells} cells.")]
    Mines { mines: usize, cells: usize },
    #[error("no_guess needs first_click to be open.")]
    NoGuessFirstClick,
    #[error("no_guess needs sides of 5 or more and at most 2500 cells.")]
    NoGuessSize,
    #[error("no_guess allows at most {0} mines on a board of this size.")]
    NoGuessMines(usize),
}

impl Settings {
    pub fn new(grid: Grid, mines: usize, mut first_click: FirstClick, no_guess: bool) -> Result<Self, BadSettings> {
        let cells = grid.area();
        if !(1..cells).contains(&mines) {
            return Err(BadSettings::Mines { mines, cells });
        }
        if no_guess {
            let shorter_side = grid.width.min(grid.height);
            let max_mines = cells / if shorter_side < 9 { 5 } else { 4 };
            if first_click != FirstClick::Open {
                return Err(BadSettings::NoGuessFirstClick);
            } else if shorter_side < 5 || cells > 2500 {
                return Err(BadSettings::NoGuessSize);
            } else if mines > max_mines {
                return Err(BadSettings::NoGuessMines(max_mines));
            }
        }
        if first_click == FirstClick::Open && mines + 9 > cells {
            first_click = FirstClick::Safe;
        }
        Ok(Self { width: grid.width, height: grid.height, mines: mines as u16, first_click, no_guess })
    }

    pub fn grid(self) -> Grid {
        Grid { width: self.width, height: self.height }
    }

    /// The cells that may hold a mine when `first` is the first click, in reading order.
    pub fn minable_cells(self, first: Cell) -> Vec<Cell> {
        let protected: Vec<Cell> = match self.first_click {
            FirstClick::Open => self.grid().neighbours(first).chain([first]).collect(),
            FirstClick::Safe => vec![first],
            FirstClick::Any => Vec::new(),
        };
        self.grid().cells().filter(|cell| !protected.contains(cell)).collect()
    }
}
