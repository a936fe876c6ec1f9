//! Noticing outages, so that a game that forgives them is not lost to one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::time::sleep;

use super::{Games, Result};
use crate::game::{Event, Game};
use crate::rules::Reason;
use crate::store::{Heartbeat, MIN_OUTAGE_MS};

const BEAT_PERIOD: Duration = Duration::from_secs(1);

/// When this node last began a heartbeat that went through. It is real time, so a clock's step is no outage.
#[derive(Default)]
pub struct LastBeat(Mutex<Option<Instant>>);

impl LastBeat {
    fn is_long_ago(&self) -> bool {
        self.0.lock().is_none_or(|last| last.elapsed().as_millis() >= MIN_OUTAGE_MS as u128)
    }
}

impl Games {
    /// Shows that moves can be stored now, and records the outage that this ends, if any.
    pub async fn beat(&self) -> Result<()> {
        let began = Instant::now();
        self.store.beat(Heartbeat { now: self.now(), was_away: self.last_beat.is_long_ago() }).await?;
        *self.last_beat.0.lock() = Some(began);
        Ok(())
    }

    pub(super) async fn keep_beating(self: Arc<Self>) {
        loop {
            sleep(BEAT_PERIOD).await;
            // A failure is the very thing that the missing beat records.
            self.beat().await.ok();
        }
    }

    /// The overdue event as it is, or an abort in its place if an outage excuses it.
    pub(super) async fn forgive(&self, game: &Game, overdue: Event) -> Result<Event> {
        let Some(turn_began_at) = game.forgivable_since(&overdue) else { return Ok(overdue) };
        if self.last_beat.is_long_ago() {
            self.beat().await?;
        }
        let is_excused = self.store.had_outage(turn_began_at, overdue.time).await?;
        Ok(if is_excused { Event::abort(overdue.time, overdue.side, Reason::Outage) } else { overdue })
    }
}
