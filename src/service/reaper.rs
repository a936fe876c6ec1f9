//! Looking after the games that no request touches.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::sleep;

use super::{Error, Games, Matches, Result};
use crate::game::Timestamp;
use crate::metrics::Metrics;
use crate::store::Due;

const PAUSE: Duration = Duration::from_millis(250);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(750);
const SWEEP_PAUSE: Duration = Duration::from_secs(60);
/// Time for watchers, on any node, to hear of a game's end.
const MIN_KEEP_SECONDS: u32 = 3;
/// Enough to share commits, and few enough to leave room in them for moves.
const GAMES_AT_ONCE: usize = 256;

pub struct Reaper {
    games: Arc<Games>,
    matches: Arc<Matches>,
    metrics: Arc<Metrics>,
}

impl Reaper {
    pub(super) fn new(games: Arc<Games>, matches: Arc<Matches>, metrics: Arc<Metrics>) -> Self {
        Self { games, matches, metrics }
    }

    pub(super) async fn run(self: Arc<Self>) {
        tokio::join!(self.end_games(), self.lapse_matches(), self.sweep_shares());
    }

    /// Moves a test clock on, and returns once every game that fell due has ended.
    pub async fn advance_clock(&self, by: Duration) -> Result<Timestamp> {
        self.games.clock.advance(by);
        self.visit_due_games().await?;
        Ok(self.games.now())
    }

    async fn sweep_shares(&self) {
        loop {
            sleep(SWEEP_PAUSE).await;
            self.games.subscriptions.shares.sweep();
            self.games.game_shares.sweep(&self.games.store).await.ok();
        }
    }

    /// Deletes the games whose held request died with its node. A failure is logged by `end_games`.
    async fn lapse_matches(&self) {
        loop {
            let now = self.games.now();
            for id in self.games.store.lapsed(now, GAMES_AT_ONCE).await.unwrap_or_default() {
                self.matches.lapse(id, now).await.ok();
            }
            sleep(PAUSE).await;
        }
    }

    async fn end_games(&self) {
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

    /// One game that fails does not keep the reaper from the rest.
    async fn visit_due_games(&self) -> Result<()> {
        let now = self.games.now();
        let mut last = None;
        let mut outcome = Ok(());
        loop {
            let page = self.games.store.due(now, last, GAMES_AT_ONCE).await?;
            let visits = join_all(page.iter().map(|&due| self.visit(due))).await;
            let is_settled = |visit: &Result<()>| visit.as_ref().is_err_and(Error::is_gone);
            outcome = outcome.and(visits.into_iter().filter(|visit| !is_settled(visit)).collect());
            last = page.last().copied();
            if page.len() < GAMES_AT_ONCE {
                return outcome;
            }
        }
    }

    async fn visit(&self, due: Due) -> Result<()> {
        let Some(id) = due.id else { return Ok(()) };
        let guard = self.games.lock(id).await?;
        self.metrics.reaper_lag_seconds.observe(self.games.now().ms_since(due.wake_at) as f64 / 1000.0);
        self.games.prompt_bot(&guard);
        match guard.wake_at() {
            Some(wake_at) if wake_at > guard.now => self.games.store.postpone(guard.row(), &guard).await?,
            Some(_) => {}
            None => {
                drop(guard);
                self.games.cache.forget(id);
            }
        }
        Ok(())
    }

    /// Gives way after a while, so that a long backlog delays no deadline.
    async fn purge(&self) -> Result<()> {
        let Some(keep) = self.games.limits.keep_seconds else { return Ok(()) };
        let ended_by = self.games.clock.ago(keep.max(MIN_KEEP_SECONDS));
        let began = Instant::now();
        while began.elapsed() < PAUSE && self.games.store.purge(ended_by).await? {}
        Ok(())
    }
}
