//! A game that the engine played against itself, as it is kept between `play` and `fit`.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use gridhall::internals::rules::omok::Rule;
use gridhall::internals::rules::{Cell, Grid, Stones};
use serde::{Deserialize, Serialize};

/// Cells are counted from 0, in reading order.
#[derive(Serialize, Deserialize)]
pub struct Game {
    pub rule: Rule,
    pub size: u8,
    pub opening: Vec<usize>,
    pub turns: Vec<Turn>,
    /// Black's: 1, 0.5 or 0.
    pub result: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub best: usize,
    pub played: usize,
    /// The search's, for the side to move.
    pub score: i32,
}

impl Game {
    pub fn cell(&self, index: usize) -> Cell {
        Grid::square(self.size).cells().nth(index).expect("a game's cells are on its board")
    }

    pub fn stones_after(&self, turns: usize) -> Stones {
        let mut stones = Stones::new(Grid::square(self.size));
        for &index in self.opening.iter().chain(self.turns[..turns].iter().map(|turn| &turn.played)) {
            stones.play(self.cell(index));
        }
        stones
    }
}

pub fn read(paths: &[PathBuf]) -> anyhow::Result<Vec<Game>> {
    let mut games = Vec::new();
    for path in paths {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        for line in text.lines() {
            games.push(serde_json::from_str(line).with_context(|| path.display().to_string())?);
        }
    }
    Ok(games)
}
