//! When a search must stop.

use std::time::Instant;

pub struct Budget {
    spent: u64,
    nodes: u64,
    deadline: Option<Instant>,
}

impl Budget {
    /// A limit that gives the same move on any machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { spent: 0, nodes, deadline: None }
    }

    pub fn until(deadline: Instant) -> Self {
        Self { spent: 0, nodes: u64::MAX, deadline: Some(deadline) }
    }

    pub fn max_nodes(&self) -> u64 {
        self.nodes
    }

    pub fn spend(&mut self) {
        self.spent += 1;
        if self.spent.is_multiple_of(256) && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.nodes = 0;
        }
    }

    pub fn is_spent(&self) -> bool {
        self.spent > self.nodes
    }
}
