//! Bringing this node's watchers what other nodes have written.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::{MissedTickBehavior, interval};

use super::Games;
use crate::metrics::Metrics;

/// Notifications can be lost, so every watched game is also checked this often.
const POLL_PERIOD: Duration = Duration::from_secs(1);
const GAMES_AT_ONCE: usize = 256;

pub struct Follower {
    games: Arc<Games>,
    metrics: Arc<Metrics>,
}

impl Follower {
    pub fn new(games: Arc<Games>, metrics: Arc<Metrics>) -> Self {
        Self { games, metrics }
    }

    /// Locking a game catches it up, which tells its watchers.
    pub async fn run(self: Arc<Self>) {
        let games = &self.games;
        let mut poll = interval(POLL_PERIOD);
        poll.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let ids = tokio::select! {
                mut ids = games.store.changed_elsewhere() => {
                    ids.retain(|&id| games.subscriptions.is_watching(id));
                    self.metrics.notifications.inc_by(ids.len() as u64);
                    ids
                }
                _ = poll.tick() => games.subscriptions.watched(),
            };
            stream::iter(ids).for_each_concurrent(GAMES_AT_ONCE, |id| async move { drop(games.lock(id).await) }).await;
        }
    }
}
