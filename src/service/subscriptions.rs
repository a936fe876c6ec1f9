//! Who is watching which game. A watcher gets only the latest update, so a slow one holds nothing up.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use uuid::Uuid;

use super::shares::{Address, Claim, WatcherShares};
use super::{Error, Result};
use crate::game::{EventView, Game, Snapshot};

/// The game has reached this version.
#[derive(Clone)]
pub struct GameUpdate {
    pub version: u32,
    /// The event, written once for all who stream it. Without it they read the history.
    pub json: Option<Arc<str>>,
    pub is_the_end: bool,
    /// How often the database has been found to have another history than the one that was told.
    pub resets: u32,
}

impl GameUpdate {
    pub const GONE: Self = Self::bare(u32::MAX);

    pub const fn bare(version: u32) -> Self {
        Self { version, json: None, is_the_end: false, resets: 0 }
    }

    /// Tells of the game's latest event, in full if there is a snapshot from before it.
    pub fn latest(game: &Game, before: Option<Snapshot>) -> Self {
        let described =
            before.filter(|_| !game.is_slow_to_show()).and_then(|mut before| game.describe_latest(&mut before));
        described.map_or(Self::bare(game.version()), |event| Self::of(&event, game.final_version()))
    }

    pub fn of(event: &EventView, final_version: Option<u32>) -> Self {
        let json = Some(json!(event).to_string().into());
        Self { version: event.version, json, is_the_end: final_version == Some(event.version), resets: 0 }
    }
}

struct Channel {
    updates: watch::Sender<GameUpdate>,
    turnstile: Arc<tokio::sync::Mutex<()>>,
}

pub struct Subscriptions {
    channels: Mutex<HashMap<Uuid, Channel>>,
    places: Arc<Semaphore>,
    capacity: usize,
    pub shares: WatcherShares,
}

/// A client's place among the watchers, until it is dropped.
pub struct Place {
    _in_node: OwnedSemaphorePermit,
    _of_address: Claim,
}

pub struct Subscription {
    // Dropped first, so that `_unsubscribe` finds the channel without it.
    receiver: watch::Receiver<GameUpdate>,
    /// Spectators pass this one at a time to lock the game, so that a player never queues behind a crowd.
    pub turnstile: Arc<tokio::sync::Mutex<()>>,
    _unsubscribe: Unsubscribe,
}

struct Unsubscribe(Arc<Subscriptions>, Uuid);

impl Subscriptions {
    pub fn new(capacity: u32, per_address: Option<u32>) -> Self {
        let capacity = capacity as usize;
        let shares = WatcherShares::new(per_address);
        Self { channels: Mutex::default(), places: Arc::new(Semaphore::new(capacity)), capacity, shares }
    }

    pub fn admit(&self, address: Address) -> Result<Place> {
        let of_address = self.shares.claim(address)?;
        let in_node = self.places.clone().try_acquire_owned().map_err(|_| Error::TooManyWatchers)?;
        Ok(Place { _in_node: in_node, _of_address: of_address })
    }

    /// The caller has locked the game, so no event can fall between what it has read and the first update.
    pub fn subscribe(self: &Arc<Self>, game: &Game) -> Subscription {
        let mut channels = self.channels.lock();
        let channel = channels.entry(game.id()).or_insert_with(|| Channel {
            updates: watch::Sender::new(GameUpdate::bare(game.version())),
            turnstile: Arc::default(),
        });
        Subscription {
            receiver: channel.updates.subscribe(),
            turnstile: channel.turnstile.clone(),
            _unsubscribe: Unsubscribe(self.clone(), game.id()),
        }
    }

    pub fn publish(&self, id: Uuid, update: GameUpdate) {
        self.update(id, |last| (update.version > last.version).then_some(GameUpdate { resets: last.resets, ..update }));
    }

    /// Tells of a game that was read afresh. If it does not continue the one that watchers saw, they start again.
    pub fn publish_loaded(&self, game: &Game, diverged: bool) {
        self.update(game.id(), |last| {
            let is_reset = diverged || game.version() < last.version;
            let update = GameUpdate { resets: last.resets + u32::from(is_reset), ..GameUpdate::bare(game.version()) };
            (is_reset || game.version() > last.version).then_some(update)
        });
    }

    /// Only whoever has the game's lock calls this, so the update cannot change in between.
    fn update(&self, id: Uuid, next: impl FnOnce(&GameUpdate) -> Option<GameUpdate>) {
        let Some(updates) = self.channels.lock().get(&id).map(|channel| channel.updates.clone()) else { return };
        let next = next(&updates.borrow());
        if let Some(next) = next {
            updates.send_replace(next);
        }
    }

    pub fn is_watching(&self, id: Uuid) -> bool {
        self.channels.lock().contains_key(&id)
    }

    pub fn watched(&self) -> Vec<Uuid> {
        self.channels.lock().keys().copied().collect()
    }

    pub fn size(&self) -> usize {
        self.capacity - self.places.available_permits()
    }
}

impl Subscription {
    pub fn resets(&self) -> u32 {
        self.receiver.borrow().resets
    }

    pub async fn next(&mut self) -> GameUpdate {
        self.receiver.changed().await.map_or(GameUpdate::GONE, |()| self.receiver.borrow_and_update().clone())
    }
}

impl Drop for Unsubscribe {
    fn drop(&mut self) {
        let mut channels = self.0.channels.lock();
        if channels.get(&self.1).is_some_and(|channel| channel.updates.is_closed()) {
            channels.remove(&self.1);
        }
    }
}
