//! The transposition table: what is known of positions already searched.

use super::position::Spot;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub hash: u64,
    pub score: i16,
    pub depth: i16,
    /// Zero, a spot in the wall, when no move stood out.
    pub best: u16,
    pub bound: Bound,
}

pub struct TranspositionTable(Vec<Entry>);

impl Entry {
    pub fn best(&self) -> Spot {
        self.best.into()
    }
}

impl TranspositionTable {
    pub fn for_nodes(nodes: u64) -> Self {
        Self(vec![Entry::default(); (nodes / 2).clamp(1, 1 << 17).next_power_of_two() as usize])
    }

    pub fn get(&self, hash: u64) -> Option<Entry> {
        Some(self.0[self.index(hash)]).filter(|entry| entry.hash == hash)
    }

    pub fn put(&mut self, entry: Entry) {
        let index = self.index(entry.hash);
        self.0[index] = entry;
    }

    fn index(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.0.len() - 1)
    }
}
