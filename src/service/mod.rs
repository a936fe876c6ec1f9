//! Games in use: how they are changed, watched, found, played by bots and expired.

mod actions;
mod bots;
mod cache;
mod error;
mod feed;
mod follower;
mod games;
mod guard;
mod histories;
mod lobby;
mod reaper;
mod results;
mod shares;
mod subscriptions;
mod tasks;
mod wait;
mod webhook;
mod workers;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

pub use self::actions::{ActionOutcome, Effect};
pub use self::bots::{Bots, Hint};
pub use self::error::{Error, Result};
pub use self::feed::{Feed, Message, Ping, SnapshotMessage};
use self::follower::Follower;
pub use self::games::{Games, Limits};
pub use self::lobby::{GameList, Lobby};
pub use self::reaper::Reaper;
pub use self::results::ResultPage;
pub use self::shares::Address;
use self::tasks::supervise;
pub use self::wait::{Until, Wait};
pub use self::webhook::Receiver;
use self::webhook::Webhook;
use crate::clock::Clock;
use crate::metrics::Metrics;
use crate::store::Store;

#[derive(Clone)]
pub struct Services {
    pub games: Arc<Games>,
    pub bots: Arc<Bots>,
    pub lobby: Arc<Lobby>,
    pub reaper: Arc<Reaper>,
}

impl Services {
    /// Also starts the background tasks. Cancelling `stopping` ends them, and every stream and wait.
    pub fn start(
        store: Store,
        limits: Limits,
        clock: Clock,
        receiver: Option<Receiver>,
        metrics: Arc<Metrics>,
        stopping: CancellationToken,
    ) -> Self {
        let (bot_turns, turns_to_play) = flume::unbounded();
        let games = Arc::new(Games::new(store, limits, clock, bot_turns, stopping.clone()));
        let bots = Arc::new(Bots::new(games.clone(), turns_to_play));
        let reaper = Arc::new(Reaper::new(games.clone(), metrics.clone()));
        let follower = Arc::new(Follower::new(games.clone(), metrics));
        let players = bots.clone();
        supervise("bots", &stopping, move || players.clone().play());
        let reaping = reaper.clone();
        supervise("reaper", &stopping, move || reaping.clone().run());
        if let Some(receiver) = receiver {
            let webhook = Arc::new(Webhook::new(games.clone(), receiver));
            supervise("webhook", &stopping, move || webhook.clone().run());
        }
        if games.store.is_shared() {
            supervise("follower", &stopping, move || follower.clone().run());
        }
        Self { lobby: Arc::new(Lobby::new(games.clone())), games, bots, reaper }
    }
}
