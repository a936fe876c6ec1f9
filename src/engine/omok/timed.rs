//! Play on a clock, keeping what was learnt from one move to the next.

use std::time::Instant;

use super::budget::Budget;
use super::network::Network;
use super::position::Position;
use super::search::Search;
use super::table::TranspositionTable;
use crate::rules::omok::Rule;
use crate::rules::{Cell, Grid, Stones};

pub struct TimedPlayer {
    rule: Rule,
    network: &'static Network,
    table: TranspositionTable,
}

impl TimedPlayer {
    /// Builds all its tables now, so that they do not come out of the first move's time.
    pub fn new(rule: Rule) -> Self {
        Position::new(rule, &Stones::new(Grid::square(5)));
        Self { rule, network: Network::built_in(), table: TranspositionTable::for_nodes(u64::MAX) }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What it has learnt does not hold on a board of another size.
    pub fn forget(&mut self) {
        self.table.clear();
    }

    pub fn choose(&mut self, stones: &Stones, deadline: Instant) -> Option<Cell> {
        let mut position = Position::new(self.rule, stones);
        let choice = Search::new(self.network, &mut position, &mut self.table, Budget::until(deadline)).choose()?;
        position.cell(choice.spot)
    }
}
