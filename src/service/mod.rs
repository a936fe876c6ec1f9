//! Games in use: how they are changed, watched, found, played by bots and expired.

mod actions;
mod bots;
mod cache;
mod chat;
mod error;
mod feed;
mod follower;
mod games;
mod guard;
mod histories;
mod leaderboards;
mod lists;
mod live;
mod matches;
mod outages;
mod reaper;
mod rematch;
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
pub use self::chat::ChatPage;
pub use self::error::{Error, Result};
pub use self::feed::{Feed, Message, Ping, SnapshotMessage};
use self::follower::Follower;
pub use self::games::{Games, Limits};
pub use self::leaderboards::{Entry, LeaderboardPage, Leaderboards, Profile, ScoreView};
pub use self::lists::{GameList, Lists};
pub use self::live::{ListFeed, ListMessage};
pub use self::matches::{Matches, Seeker};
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
    pub leaderboards: Arc<Leaderboards>,
    pub lists: Arc<Lists>,
    pub matches: Arc<Matches>,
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
        let matches = Arc::new(Matches::new(games.clone()));
        let reaper = Arc::new(Reaper::new(games.clone(), matches.clone(), metrics.clone()));
        let follower = Arc::new(Follower::new(games.clone(), metrics));
        let players = bots.clone();
        supervise("bots", &stopping, move || players.clone().play());
        let reaping = reaper.clone();
        supervise("reaper", &stopping, move || reaping.clone().run());
        let beating = games.clone();
        supervise("heartbeat", &stopping, move || beating.clone().keep_beating());
        let present = games.clone();
        supervise("presence", &stopping, move || live::keep_presence(present.clone()));
        if let Some(receiver) = receiver {
            let webhook = Arc::new(Webhook::new(games.clone(), receiver));
            supervise("webhook", &stopping, move || webhook.clone().run());
        }
        if games.store.is_shared() {
            supervise("follower", &stopping, move || follower.clone().run());
        }
        let leaderboards = Arc::new(Leaderboards::new(games.clone()));
        let lists = Arc::new(Lists::new(games.clone()));
        Self { leaderboards, lists, matches, games, bots, reaper }
    }
}
