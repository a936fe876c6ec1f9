//! Ending a search before its work is done.

use std::time::Instant;

use tokio_util::sync::CancellationToken;

/// The default never stops a search, so that its move is the same on any machine.
#[derive(Clone, Default)]
pub struct Stop {
    pub deadline: Option<Instant>,
    /// Cancelled once no one wants the answer.
    pub unwanted: CancellationToken,
}

impl Stop {
    pub fn at(deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..Self::default() }
    }

    pub fn is_due(&self) -> bool {
        self.unwanted.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
