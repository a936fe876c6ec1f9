//! The one road by which a game changes: lock it, decide, store, and only then show anyone.

mod act;
mod audience;
mod bots;
mod cache;
mod feed;
mod hold;
mod lobby;
mod reaper;
mod thinkers;
mod wait;

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

pub use self::act::{Acted, Effect};
use self::audience::Audience;
pub use self::bots::Hint;
use self::cache::Cache;
pub use self::feed::Message;
pub use self::lobby::GameList;
use self::thinkers::Thinkers;
pub use self::wait::Until;
use crate::clock::Clock;
use crate::game::{Game, Refusal, Timestamp};
use crate::metrics::Metrics;
use crate::store::{Store, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no such game")]
    NotFound,
    #[error("{refusal}")]
    Refused { refusal: Refusal, version: u32 },
    #[error("the limit on watchers is reached")]
    TooManyWatchers,
    #[error("the engines are busy")]
    EnginesBusy,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("a task ended without an answer")]
    Bug,
}

impl Error {
    /// For `map_err`: says at which version the game refused.
    pub fn at(game: &Game) -> impl Fn(Refusal) -> Self + use<> {
        let version = game.version();
        move |refusal| Self::Refused { refusal, version }
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_ttl_seconds: u32,
    pub keep_seconds: Option<u32>,
    pub max_watchers: u32,
    pub cache_bytes: usize,
}

pub struct Games {
    store: Store,
    cache: Cache,
    audience: Arc<Audience>,
    clock: Clock,
    limits: Limits,
    metrics: Arc<Metrics>,
    searchers: Thinkers,
    /// Apart from the searchers, so that a first reveal never queues behind bots.
    generators: Thinkers,
    bots_at_work: Mutex<HashSet<Uuid>>,
    background: Handle,
    stopping: CancellationToken,
}

impl Games {
    /// Also starts the reaper. Cancelling `stopping` ends it, and every stream and wait.
    pub fn start(
        store: Store,
        limits: Limits,
        clock: Clock,
        metrics: Arc<Metrics>,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let games = Arc::new(Self {
            store,
            cache: Cache::new(limits.cache_bytes),
            audience: Arc::new(Audience::new(limits.max_watchers)),
            clock,
            limits,
            metrics,
            searchers: Thinkers::start("search"),
            generators: Thinkers::start("no-guess"),
            bots_at_work: Mutex::default(),
            background: Handle::current(),
            stopping,
        });
        games.in_background(games.clone().reap());
        if games.store.is_shared() {
            games.in_background(games.clone().follow_other_nodes());
        }
        games
    }

    pub fn now(&self) -> Timestamp {
        self.clock.now()
    }

    pub async fn check_storage(&self) -> Result<()> {
        Ok(self.store.check().await?)
    }

    /// Brings the gauges up to date. While storage is away, the count of games keeps its last value.
    pub async fn measure(&self) {
        self.metrics.watchers.set(self.audience.size() as i64);
        self.metrics.cache_bytes.set(self.cache.bytes() as i64);
        if let Ok(count) = self.store.count_unfinished().await {
            self.metrics.live_games.set(count);
        }
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    fn in_background(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.background.spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }
}

/// Runs work to its end even if the caller goes away, as a handler does when its client leaves.
async fn to_the_end<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    tokio::spawn(work).await.map_err(|_| Error::Bug)?
}
