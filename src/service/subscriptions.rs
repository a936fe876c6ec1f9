//! Who is watching which game. A watcher gets only the latest update, so a slow one holds nothing up.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use uuid::Uuid;

use super::{Error, Result};
use crate::game::{EventView, Game};

/// The game has reached this version.
#[derive(Clone)]
pub struct GameUpdate {
    pub version: u32,
    /// The event, written once for all who stream it. Without it they read the history.
    pub json: Option<Arc<str>>,
    pub is_the_end: bool,
}

impl GameUpdate {
    pub const GONE: Self = Self::bare(u32::MAX);

    pub const fn bare(version: u32) -> Self {
        Self { version, json: None, is_the_end: false }
    }

    pub fn of(event: &EventView, final_version: Option<u32>) -> Self {
        let json = Some(json!(event).to_string().into());
        Self { version: event.version, json, is_the_end: final_version == Some(event.version) }
    }
}

pub struct Subscriptions {
    channels: Mutex<HashMap<Uuid, watch::Sender<GameUpdate>>>,
    places: Arc<Semaphore>,
    capacity: usize,
}

pub struct Subscription {
    // Dropped first, so that `_unsubscribe` finds the channel without it.
    receiver: watch::Receiver<GameUpdate>,
    _unsubscribe: Unsubscribe,
    _place: OwnedSemaphorePermit,
}

struct Unsubscribe(Arc<Subscriptions>, Uuid);

impl Subscriptions {
    pub fn new(capacity: u32) -> Self {
        let capacity = capacity as usize;
        Self { channels: Mutex::default(), places: Arc::new(Semaphore::new(capacity)), capacity }
    }

    /// The caller has locked the game, so no event can fall between what it has read and the first update.
    pub fn subscribe(self: &Arc<Self>, game: &Game) -> Result<Subscription> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Error::TooManyWatchers)?;
        let mut channels = self.channels.lock();
        let channel = channels.entry(game.id()).or_insert_with(|| watch::Sender::new(GameUpdate::bare(game.version())));
        Ok(Subscription {
            receiver: channel.subscribe(),
            _unsubscribe: Unsubscribe(self.clone(), game.id()),
            _place: place,
        })
    }

    pub fn publish(&self, id: Uuid, update: GameUpdate) {
        let Some(channel) = self.channels.lock().get(&id).cloned() else { return };
        if update.version > channel.borrow().version {
            channel.send_replace(update);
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
    pub async fn next(&mut self) -> GameUpdate {
        self.receiver.changed().await.map_or(GameUpdate::GONE, |()| self.receiver.borrow_and_update().clone())
    }
}

impl Drop for Unsubscribe {
    fn drop(&mut self) {
        let mut channels = self.0.channels.lock();
        if channels.get(&self.1).is_some_and(watch::Sender::is_closed) {
            channels.remove(&self.1);
        }
    }
}
