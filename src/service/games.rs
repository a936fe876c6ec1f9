//! The write path, by which every game changes: lock it, decide, store, and only then show anyone.

use std::sync::Arc;

use tokio::sync::{OwnedMutexGuard, mpsc};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::cache::{Cache, Loaded};
use super::guard::GameGuard;
use super::subscriptions::{GameUpdate, Subscriptions};
use super::tasks::run_detached;
use super::workers::WorkerPool;
use super::{Error, Result};
use crate::clock::Clock;
use crate::game::{Caller, Event, EventKind, Game, Lifetimes, Timestamp};
use crate::metrics::Metrics;
use crate::store::{RowState, Store};

#[derive(Clone, Copy)]
pub struct Limits {
    pub lifetimes: Lifetimes,
    pub keep_seconds: Option<u32>,
    pub max_watchers: u32,
    pub cache_bytes: usize,
}

pub struct Games {
    pub(super) store: Store,
    pub(super) cache: Cache,
    pub(super) subscriptions: Arc<Subscriptions>,
    pub(super) limits: Limits,
    /// Makes no-guess boards. It is apart from the bots' pool, so that a first reveal never queues behind them.
    pub(super) generators: WorkerPool,
    pub(super) stopping: CancellationToken,
    clock: Clock,
    /// Takes the ids of games in which a bot is to move.
    bot_turns: mpsc::UnboundedSender<Uuid>,
}

impl Games {
    pub(super) fn new(
        store: Store,
        limits: Limits,
        clock: Clock,
        bot_turns: mpsc::UnboundedSender<Uuid>,
        stopping: CancellationToken,
    ) -> Self {
        Self {
            store,
            cache: Cache::new(limits.cache_bytes),
            subscriptions: Arc::new(Subscriptions::new(limits.max_watchers)),
            limits,
            generators: WorkerPool::start("no-guess"),
            stopping,
            clock,
            bot_turns,
        }
    }

    pub fn now(&self) -> Timestamp {
        self.clock.now()
    }

    pub async fn check_storage(&self) -> Result<()> {
        Ok(self.store.check().await?)
    }

    /// Brings the gauges up to date. While storage is away, the count of games keeps its last value.
    pub async fn measure(&self, metrics: &Metrics) {
        metrics.watchers.set(self.subscriptions.size() as i64);
        metrics.cache_bytes.set(self.cache.bytes() as i64);
        if let Ok(count) = self.store.count_unfinished().await {
            metrics.live_games.set(count);
        }
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// Gives sole use of a game as it stands now, after recording any deadline that has passed.
    pub(super) async fn lock(self: &Arc<Self>, id: Uuid) -> Result<GameGuard> {
        loop {
            let Some(guard) = self.load(id).await?.filter(|guard| !self.is_past_retention(guard)) else {
                self.subscriptions.publish(id, GameUpdate::GONE);
                self.cache.forget(id);
                return Err(Error::NotFound);
            };
            let Some(event) = guard.overdue(guard.now) else { return Ok(guard) };
            if let Some(guard) = self.record(guard, event, None).await? {
                return Ok(guard);
            }
        }
    }

    /// Stores a new game.
    pub(super) async fn insert(self: &Arc<Self>, game: Game) -> Result<GameGuard> {
        let slot = self.cache.slot(game.id()).lock_owned().await;
        let row = self.store.create(&game).await?;
        let guard = self.fill(slot, Box::new(Loaded { row, game, in_doubt: false }));
        self.cache.weigh(&guard);
        self.prompt_bot(&guard);
        Ok(guard)
    }

    /// Stores the event and tells the watchers. `None` means that another node changed the game first.
    pub(super) async fn record(
        self: &Arc<Self>,
        mut guard: GameGuard,
        event: Event,
        caller: Option<Caller>,
    ) -> Result<Option<GameGuard>> {
        let games = self.clone();
        run_detached(async move {
            let rematch = match (&event.kind, caller) {
                (&EventKind::Rematch(id), Some(asker)) => {
                    Some(Game::new(id, guard.rematch_setup(asker, guard.now, games.limits.lifetimes.max_seconds)))
                }
                _ => None,
            };
            let before = RowState::of(&guard);
            guard.loaded.in_doubt = true;
            let update = games.apply(&mut guard.loaded.game, event);
            if !games.store.append(guard.row(), &guard, before, rematch.as_ref()).await? {
                return Ok(None);
            }
            guard.loaded.in_doubt = false;
            games.announce(&guard, update);
            games.prompt_bot(rematch.as_ref().unwrap_or(&guard));
            Ok(Some(guard))
        })
        .await
    }

    /// False means that another node changed the game first.
    pub(super) async fn remove(self: &Arc<Self>, mut guard: GameGuard) -> Result<bool> {
        let games = self.clone();
        run_detached(async move {
            guard.loaded.in_doubt = true;
            let removed = games.store.delete(guard.row(), &guard).await?;
            if removed {
                games.subscriptions.publish(guard.id(), GameUpdate::GONE);
            }
            Ok(removed)
        })
        .await
    }

    pub(super) fn prompt_bot(&self, game: &Game) {
        if game.bot_to_move().is_some() {
            self.bot_turns.send(game.id()).ok();
        }
    }

    async fn load(&self, id: Uuid) -> Result<Option<GameGuard>> {
        let mut slot = self.cache.slot(id).lock_owned().await;
        if let Some(loaded) = slot.as_mut().filter(|loaded| !loaded.in_doubt) {
            let Some(missed) = self.store.missed(loaded.row, &loaded.game).await? else { return Ok(None) };
            for event in missed {
                let update = self.apply(&mut loaded.game, event);
                self.announce(&loaded.game, update);
            }
            return Ok(slot.take().map(|loaded| self.fill(slot, loaded)));
        }
        let Some((row, game)) = self.store.load(id).await? else { return Ok(None) };
        // A commit that seemed to fail may have landed, unannounced.
        self.announce(&game, GameUpdate::bare(game.version()));
        Ok(Some(self.fill(slot, Box::new(Loaded { row, game, in_doubt: false }))))
    }

    fn fill(&self, slot: OwnedMutexGuard<Option<Box<Loaded>>>, loaded: Box<Loaded>) -> GameGuard {
        GameGuard { loaded: OwnedMutexGuard::map(slot, |slot| &mut **slot.insert(loaded)), now: self.now() }
    }

    /// Working out what changed costs more than the change, so it is done only for a game that is watched.
    fn apply(&self, game: &mut Game, event: Event) -> GameUpdate {
        if self.subscriptions.is_watching(game.id()) {
            let described = game.apply_and_describe(event);
            GameUpdate::of(&described, game.final_version())
        } else {
            game.apply(event);
            GameUpdate::bare(game.version())
        }
    }

    fn announce(&self, game: &Game, update: GameUpdate) {
        self.cache.weigh(game);
        self.subscriptions.publish(game.id(), update);
    }

    fn is_past_retention(&self, guard: &GameGuard) -> bool {
        guard.ended_at().zip(self.limits.keep_seconds).is_some_and(|(end, keep)| end.plus_seconds(keep) <= guard.now)
    }
}
