//! Looking after the games that no request touches.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::{Error, Games, Result};
use crate::store::{Due, Standing};

const PAUSE: Duration = Duration::from_millis(250);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(750);
const POLL_PERIOD: Duration = Duration::from_secs(1);
/// Enough to share commits, and few enough to leave room in them for moves.
const GAMES_AT_ONCE: usize = 256;

impl Games {
    pub(super) async fn reap(self: Arc<Self>) {
        loop {
            let began = Instant::now();
            let visited = self.visit_due_games().await;
            self.metrics.reaper_pass_seconds.observe(began.elapsed().as_secs_f64());
            if let Err(error) = visited.and(self.purge().await) {
                tracing::warn!(%error, "the reaper will try again");
                sleep(PAUSE_AFTER_FAILURE).await;
            }
            sleep(PAUSE).await;
        }
    }

    /// Holding a game catches it up, which tells its watchers here what other nodes did.
    pub(super) async fn follow_other_nodes(self: Arc<Self>) {
        let mut poll = interval(POLL_PERIOD);
        poll.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let mut ids = tokio::select! {
                ids = self.store.changed_elsewhere() => ids,
                _ = poll.tick() => self.audience.watched(),
            };
            ids.retain(|&id| self.audience.is_watching(id));
            let games = &self;
            stream::iter(ids).for_each_concurrent(GAMES_AT_ONCE, |id| async move { drop(games.hold(id).await) }).await;
        }
    }

    /// One game that fails does not keep the reaper from the rest.
    async fn visit_due_games(self: &Arc<Self>) -> Result<()> {
        let (now, mut last, mut outcome) = (self.now(), None, Ok(()));
        loop {
            let page = self.store.due(now, last, GAMES_AT_ONCE).await?;
            let visits = join_all(page.iter().map(|&due| self.visit(due))).await;
            outcome = outcome.and(visits.into_iter().filter(|visit| !matches!(visit, Err(Error::NotFound))).collect());
            last = page.last().copied();
            if page.len() < GAMES_AT_ONCE {
                return outcome;
            }
        }
    }

    async fn visit(self: &Arc<Self>, due: Due) -> Result<()> {
        let held = self.hold(due.id).await?;
        self.metrics.reaper_lag_seconds.observe(self.now().ms_since(due.wake_at) as f64 / 1000.0);
        self.prompt_bot(&held);
        match held.wake_at() {
            Some(wake_at) if wake_at > held.now => self.store.postpone(held.row(), Standing::of(&held)).await?,
            Some(_) => {}
            None => {
                drop(held);
                self.cache.forget(due.id);
            }
        }
        Ok(())
    }

    /// Gives way after a while, so that a long backlog delays no deadline.
    async fn purge(&self) -> Result<()> {
        let Some(keep) = self.limits.keep_seconds else { return Ok(()) };
        let (ended_by, began) = (self.now().plus_ms(-1000 * i64::from(keep)), Instant::now());
        while began.elapsed() < PAUSE && self.store.purge(ended_by).await? {}
        Ok(())
    }
}
