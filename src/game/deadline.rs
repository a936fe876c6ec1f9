//! When a game runs out of time.

use super::{Event, EventKind, Expiry, Game, Timestamp};
use crate::rules::{Ending, Reason};

/// How long a bot's turn may stand before it is taken to have been cut off, and is begun again.
const BOT_TIMEOUT_MS: i64 = 1000;

impl Game {
    pub fn expires_at(&self) -> Option<Timestamp> {
        let timing = self.setup.timing;
        let Some(start) = self.started_at else {
            return self.end.is_none().then(|| self.setup.created_at.plus_seconds(timing.ttl_seconds));
        };
        let latest = start.plus_seconds(self.setup.max_ttl_seconds);
        let expiry = match (timing.time_control, timing.expiry) {
            (Some(_), _) => latest,
            (None, Expiry::Fixed) => start.plus_seconds(timing.ttl_seconds),
            (None, Expiry::Idle) => {
                self.last_played_at.map_or(start, |played| played.max(start)).plus_seconds(timing.ttl_seconds)
            }
        };
        self.end.is_none().then_some(expiry.min(latest))
    }

    /// The event that is owed if a deadline has passed.
    pub fn overdue(&self, now: Timestamp) -> Option<Event> {
        self.deadline().filter(|event| event.time <= now)
    }

    /// When the game next needs attention, if no one touches it.
    pub fn wake_at(&self) -> Option<Timestamp> {
        let deadline = self.deadline()?.time;
        Some(self.bot_to_move().map_or(deadline, |_| deadline.min(self.changed_at().plus_ms(BOT_TIMEOUT_MS))))
    }

    /// The milliseconds on the clock of the side to move.
    pub fn time_to_move_ms(&self, now: Timestamp) -> Option<i64> {
        Some(self.clocks?.flag_fall()?.1.ms_since(now))
    }

    /// A system clock that is set back must not make events run backwards.
    pub(super) fn steady(&self, now: Timestamp) -> Timestamp {
        now.max(self.changed_at())
    }

    fn deadline(&self) -> Option<Event> {
        let expires_at = self.expires_at()?;
        Some(match self.clocks.and_then(|clocks| clocks.flag_fall()) {
            Some((side, time)) if time <= expires_at => Event::new(time, Some(side), EventKind::Timeout)
                .ending(Ending::new(Reason::Timeout, Some(side.other()))),
            _ => Event::new(expires_at, None, EventKind::Expire).ending(Ending::new(Reason::Expired, None)),
        })
    }
}
