//! Writing pages of history, away from the game's lock and from the threads that answer moves.

use std::collections::VecDeque;

use parking_lot::Mutex;

use super::guard::GameGuard;
use super::{Games, Result};
use crate::game::{Game, History};

const REPLAYS_KEPT: usize = 8;

/// Games as they stood at the end of recent pages. Without them each page would replay all those before it.
#[derive(Default)]
pub struct Replays(Mutex<VecDeque<Game>>);

impl Replays {
    fn take(&self, game: &Game, version: u32) -> Option<Game> {
        let mut replays = self.0.lock();
        let index = replays.iter().position(|replay| replay.version() == version && game.continues(replay))?;
        replays.remove(index)
    }

    fn keep(&self, replay: Game) {
        let mut replays = self.0.lock();
        replays.push_front(replay);
        replays.truncate(REPLAYS_KEPT);
    }
}

impl Games {
    pub(super) async fn write_history(&self, guard: GameGuard, after: u32, limit: usize) -> Result<History> {
        let draft = guard.draft_history(after, limit, self.replays.take(&guard, after));
        drop(guard);
        let (history, replay) =
            if draft.is_small() { draft.write() } else { self.chores.run(|| draft.write()).await? };
        if history.next.is_some() {
            self.replays.keep(replay);
        }
        Ok(history)
    }
}
