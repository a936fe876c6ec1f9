//! Sole use of one game.

use std::ops::Deref;

use tokio::sync::OwnedMappedMutexGuard;

use super::cache::Loaded;
use crate::game::{Caller, Game, Timestamp, View};
use crate::store::RowId;

/// A game that no one else can see or change until this is dropped. No deadline of it has passed by `now`.
pub struct GameGuard {
    pub loaded: OwnedMappedMutexGuard<Option<Box<Loaded>>, Loaded>,
    pub now: Timestamp,
}

impl Deref for GameGuard {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.loaded.game
    }
}

impl GameGuard {
    pub fn row(&self) -> RowId {
        self.loaded.row
    }

    pub fn view_for(&self, caller: Caller) -> View {
        self.view(caller, self.now)
    }
}
