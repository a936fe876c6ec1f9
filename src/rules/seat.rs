//! Who is playing: by order of play, and by the name that each game gives the seat.

use std::ops::{Index, IndexMut};

use super::words;

/// A seat by its order of play, and so the colour of its stones. Minesweeper has only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    First,
    Second,
}

words! {
    pub enum Seat {
        Black,
        White,
        O,
        X,
        Player,
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
