//! Where the time comes from.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use crate::game::Timestamp;

/// The time that games are played by. Clones share one time.
#[derive(Clone, Debug)]
pub struct Clock {
    running: bool,
    offset_ms: Arc<AtomicI64>,
}

impl Clock {
    pub(crate) fn system() -> Self {
        Self { running: true, offset_ms: Arc::default() }
    }

    /// A clock that stands at the present moment until it is advanced.
    pub fn frozen() -> Self {
        Self { running: false, offset_ms: Arc::new(Self::system().now().0.into()) }
    }

    /// Moves the time forward.
    pub fn advance(&self, by: Duration) {
        self.offset_ms.fetch_add(by.as_millis() as i64, Ordering::SeqCst);
    }

    pub(crate) fn now(&self) -> Timestamp {
        let base = if self.running { jiff::Timestamp::now().as_millisecond() } else { 0 };
        Timestamp(base + self.offset_ms.load(Ordering::SeqCst))
    }
}
