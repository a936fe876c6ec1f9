//! The write path, by which every game changes: lock it, decide, store, and only then show anyone.
//!
//! Rare branches are boxed, since a future is as large as its largest branch, and is copied several times a move.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedMutexGuard, watch};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::cache::{Cache, Loaded};
use super::guard::GameGuard;
use super::histories::Replays;
use super::live::Topics;
use super::outages::LastBeat;
use super::shares::GameShares;
use super::subscriptions::{GameUpdate, Subscriptions};
use super::tasks::run_detached;
use super::workers::WorkerPool;
use super::{Error, Result};
use crate::clock::Clock;
use crate::game::{Caller, Event, EventKind, Game, Lifetimes, Snapshot, Timestamp};
use crate::metrics::Metrics;
use crate::store::{RowState, Store, StoreError};

/// How many of a list's games are loaded together.
pub const LOADS_AT_ONCE: usize = 32;
const LAST_BEAT_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Limits {
    pub lifetimes: Lifetimes,
    pub keep_seconds: Option<u32>,
    pub max_watchers: u32,
    pub max_games_per_address: Option<u32>,
    pub max_watchers_per_address: Option<u32>,
    pub cache_bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Change,
    /// While nothing can be stored, a game whose deadline has passed is given as it was before.
    Read,
    /// As `Read`, for a watcher, who is owed the end of a game even if it is not to be kept.
    Follow,
}

pub struct Games {
    pub(super) store: Store,
    pub(super) cache: Cache,
    pub(super) subscriptions: Arc<Subscriptions>,
    pub(super) topics: Arc<Topics>,
    pub(super) last_beat: LastBeat,
    pub(super) limits: Limits,
    /// Makes no-guess boards. It is apart from the bots' pool, so that a first reveal never queues behind them.
    pub(super) generators: WorkerPool,
    /// For what takes milliseconds and has a player waiting: most bots' moves, and a tangled board's forbidden points.
    pub(super) quick_work: WorkerPool,
    /// For long histories and long lists of preset moves.
    pub(super) chores: WorkerPool,
    /// Changes whenever a game ends on this node.
    pub(super) endings: watch::Sender<()>,
    pub(super) replays: Replays,
    pub(super) game_shares: GameShares,
    pub(super) stopping: CancellationToken,
    pub(super) clock: Clock,
    /// Takes the ids of games in which a bot is to move.
    bot_turns: flume::Sender<Uuid>,
}

impl Games {
    pub(super) fn new(
        store: Store,
        limits: Limits,
        clock: Clock,
        bot_turns: flume::Sender<Uuid>,
        stopping: CancellationToken,
    ) -> Self {
        Self {
            store,
            cache: Cache::new(limits.cache_bytes),
            subscriptions: Arc::new(Subscriptions::new(limits.max_watchers, limits.max_watchers_per_address)),
            topics: Arc::default(),
            last_beat: LastBeat::default(),
            limits,
            generators: WorkerPool::new("no-guess"),
            quick_work: WorkerPool::new("quick"),
            chores: WorkerPool::new("chores"),
            endings: watch::Sender::default(),
            replays: Replays::default(),
            game_shares: GameShares::new(limits.max_games_per_address),
            stopping,
            clock,
            bot_turns,
        }
    }

    pub fn now(&self) -> Timestamp {
        self.clock.now()
    }

    pub fn lifetimes(&self) -> Lifetimes {
        self.limits.lifetimes
    }

    pub async fn check_storage(&self) -> Result<()> {
        Ok(self.store.check().await?)
    }

    /// Brings the gauges up to date. While storage is away, its counts keep their last values.
    pub async fn measure(&self, metrics: &Metrics) {
        metrics.watchers.set(self.subscriptions.size() as i64);
        metrics.cache_bytes.set(self.cache.bytes() as i64);
        if let Ok(count) = self.store.count_unfinished().await {
            metrics.live_games.set(count);
        }
        if let Ok(count) = self.store.count_owed().await {
            metrics.webhook_owed.set(count);
        }
    }

    pub async fn close(&self) {
        tokio::time::timeout(LAST_BEAT_TIMEOUT, self.beat()).await.ok();
        self.store.close().await;
    }

    /// Gives sole use of a game as it stands now, after recording any deadline that has passed.
    pub(super) async fn lock(self: &Arc<Self>, id: Uuid) -> Result<GameGuard> {
        self.lock_for(Purpose::Change, id).await
    }

    /// `None` for a game that has gone since it was listed, or is damaged.
    pub(super) async fn lock_listed(self: &Arc<Self>, id: Uuid) -> Result<Option<GameGuard>> {
        match self.lock_for(Purpose::Read, id).await {
            Err(error) if error.is_gone() => Ok(None),
            guard => guard.map(Some),
        }
    }

    pub(super) async fn lock_for(self: &Arc<Self>, purpose: Purpose, id: Uuid) -> Result<GameGuard> {
        let mut can_record = true;
        loop {
            let guard = match self.load(id).await? {
                Some(guard) if purpose == Purpose::Follow || self.is_kept(&guard).await? => guard,
                gone => {
                    drop(gone);
                    self.cache.forget(id);
                    return Err(Error::NotFound);
                }
            };
            let Some(event) = guard.overdue(guard.now).filter(|_| can_record) else {
                return self.make_showable(guard).await;
            };
            match Box::pin(self.record_overdue(guard, event)).await {
                Ok(Some(guard)) => return Ok(guard),
                Ok(None) => {}
                Err(Error::Store(_)) if purpose != Purpose::Change => can_record = false,
                Err(error) => return Err(error),
            }
        }
    }

    /// Stores a new game. `None` means that its id is taken.
    pub(super) async fn insert(
        self: &Arc<Self>,
        game: Game,
        lapses_at: Option<Timestamp>,
    ) -> Result<Option<GameGuard>> {
        let games = self.clone();
        run_detached(async move {
            let slot = games.cache.slot(game.id()).lock_owned().await;
            let Some(row) = games.store.create(&game, lapses_at).await? else { return Ok(None) };
            let guard = games.fill(slot, Box::new(Loaded { row, game, in_doubt: false }));
            games.announce(&guard, GameUpdate::bare(guard.version()));
            games.prompt_bot(&guard);
            let guard = games.make_showable(guard).await?;
            games.topics.publish(&guard, guard.now);
            Ok(Some(guard))
        })
        .await
    }

    /// Stores the events in one commit, and tells the watchers. `None` means that another node changed the game first.
    pub(super) async fn record(
        self: &Arc<Self>,
        mut guard: GameGuard,
        events: Vec<Event>,
        caller: Option<Caller>,
    ) -> Result<Option<GameGuard>> {
        let games = self.clone();
        run_detached(async move {
            let rematch = match (&events[..], caller) {
                (&[Event { kind: EventKind::Rematch(id), .. }], Some(asker)) => Some(Box::new(Game::new(
                    id,
                    guard.rematch_setup(asker, guard.now, games.limits.lifetimes.max_seconds),
                ))),
                _ => None,
            };
            let before = RowState::of(&guard);
            guard.loaded.in_doubt = true;
            // An update tells of one event. Watchers read several from the history.
            let snapshot = if events.len() == 1 { games.snapshot_for_watchers(&guard) } else { None };
            events.into_iter().for_each(|event| guard.loaded.game.apply(event));
            if !games.store.append(guard.row(), &guard, before, rematch.as_deref()).await? {
                return Ok(None);
            }
            guard.loaded.in_doubt = false;
            let guard = games.make_showable(guard).await?;
            games.announce(&guard, GameUpdate::latest(&guard, snapshot));
            games.topics.publish(&guard, guard.now);
            games.prompt_bot(rematch.as_deref().unwrap_or(&guard));
            if let Some(rematch) = rematch.filter(|_| !games.topics.is_idle())
                && let Ok(Some(next)) = Box::pin(games.load(rematch.id())).await
            {
                games.topics.publish(&next, next.now);
            }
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
                games.topics.publish_gone(&guard.topics(), guard.id());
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

    async fn record_overdue(self: &Arc<Self>, guard: GameGuard, overdue: Event) -> Result<Option<GameGuard>> {
        let event = self.forgive(&guard, overdue).await?;
        self.record(guard, vec![event], None).await
    }

    /// The cached game if the database agrees with it, and otherwise the stored one.
    async fn load(&self, id: Uuid) -> Result<Option<GameGuard>> {
        let mut slot = self.cache.slot(id).lock_owned().await;
        if let Some(loaded) = slot.as_mut().filter(|loaded| !loaded.in_doubt)
            && let Some(missed) = self.store.missed(loaded.row, &loaded.game).await?
            && self.catch_up(&mut loaded.game, missed)
        {
            return Ok(slot.take().map(|loaded| self.fill(slot, loaded)));
        }
        Box::pin(self.load_stored(id, slot)).await
    }

    async fn load_stored(&self, id: Uuid, mut slot: OwnedMutexGuard<Option<Box<Loaded>>>) -> Result<Option<GameGuard>> {
        let stored = self.store.load(id).await;
        let (row, game) = match stored {
            Ok(Some(found)) => found,
            Ok(None) | Err(StoreError::Damaged) => {
                *slot = None;
                self.subscriptions.publish(id, GameUpdate::GONE);
                return Ok(stored.map(|_| None)?);
            }
            Err(error) => return Err(error.into()),
        };
        // A commit that seemed to fail may have landed, unannounced.
        let diverged = slot.as_ref().is_some_and(|cached| !cached.in_doubt && !game.continues(&cached.game));
        if diverged {
            tracing::warn!(
                row = row.0,
                "the database has another history of a game than this node had, and is followed"
            );
        }
        self.cache.weigh(&game);
        self.subscriptions.publish_loaded(&game, diverged);
        if slot.as_ref().is_some_and(|cached| cached.in_doubt && cached.game.version() == game.version()) {
            self.topics.publish(&game, self.now());
        }
        Ok(Some(self.fill(slot, Box::new(Loaded { row, game, in_doubt: false }))))
    }

    /// False means that an event could not follow the one before it.
    fn catch_up(&self, game: &mut Game, missed: Vec<Event>) -> bool {
        for event in missed {
            let before = self.snapshot_for_watchers(game);
            if game.replay(event).is_err() {
                return false;
            }
            self.announce(game, GameUpdate::latest(game, before));
        }
        true
    }

    /// Does the slow part of a view, where there is one, off the threads that answer other games.
    async fn make_showable(&self, guard: GameGuard) -> Result<GameGuard> {
        if !guard.is_slow_to_show() {
            return Ok(guard);
        }
        let show_once = move || {
            guard.summary(Caller::Anonymous, guard.now);
            guard
        };
        Box::pin(self.quick_work.run(show_once)).await
    }

    fn fill(&self, slot: OwnedMutexGuard<Option<Box<Loaded>>>, loaded: Box<Loaded>) -> GameGuard {
        GameGuard { loaded: OwnedMutexGuard::map(slot, |slot| &mut **slot.insert(loaded)), now: self.now() }
    }

    /// Working out what changed costs more than the change, so it is done only for a game that is watched.
    fn snapshot_for_watchers(&self, game: &Game) -> Option<Snapshot> {
        (self.subscriptions.is_watching(game.id()) && !game.is_slow_to_show()).then(|| game.snapshot())
    }

    fn announce(&self, game: &Game, update: GameUpdate) {
        self.cache.weigh(game);
        self.subscriptions.publish(game.id(), update);
        if game.final_version() == Some(game.version()) {
            self.endings.send_replace(());
        }
    }

    /// False for an ended game that only waits to be purged.
    pub(super) async fn is_kept(&self, guard: &GameGuard) -> Result<bool> {
        let is_old =
            guard.ended_at().zip(self.limits.keep_seconds).is_some_and(|(end, keep)| end <= self.clock.ago(keep));
        Ok(!is_old || Box::pin(self.store.is_owed(guard.row())).await?)
    }
}
