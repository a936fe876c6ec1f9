//! Getting sole use of a game as it stands now, and recording events in it.

use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::{OwnedMappedMutexGuard, OwnedMutexGuard};
use uuid::Uuid;

use super::audience::News;
use super::cache::Loaded;
use super::{Error, Games, Result, to_the_end};
use crate::game::{Caller, Event, Fact, Game, Timestamp, View};
use crate::store::{RowId, Standing};

/// A game that no one else can see or change until this is dropped. No deadline of it has passed by `now`.
pub struct Held {
    loaded: OwnedMappedMutexGuard<Option<Box<Loaded>>, Loaded>,
    pub now: Timestamp,
}

impl Deref for Held {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.loaded.game
    }
}

impl Held {
    pub fn row(&self) -> RowId {
        self.loaded.row
    }

    pub fn seen_by(&self, caller: Caller) -> View {
        self.view(caller, self.now)
    }
}

impl Games {
    pub(super) async fn hold(self: &Arc<Self>, id: Uuid) -> Result<Held> {
        loop {
            let Some(held) = self.lock(id).await?.filter(|held| !self.is_past_keeping(held)) else {
                self.audience.publish(id, News::GONE);
                self.cache.forget(id);
                return Err(Error::NotFound);
            };
            let Some(event) = held.overdue(held.now) else { return Ok(held) };
            if let Some(held) = self.record(held, event, None).await? {
                return Ok(held);
            }
        }
    }

    /// Stores a new game.
    pub(super) async fn admit(self: &Arc<Self>, game: Game) -> Result<Held> {
        let slot = self.cache.slot(game.id()).lock_owned().await;
        let row = self.store.create(&game).await?;
        let held = self.fill(slot, Box::new(Loaded { row, game, in_doubt: false }));
        self.cache.weigh(&held);
        self.prompt_bot(&held);
        Ok(held)
    }

    /// Stores the event and tells the watchers. `None` means that another node changed the game first.
    pub(super) async fn record(
        self: &Arc<Self>,
        mut held: Held,
        event: Event,
        caller: Option<Caller>,
    ) -> Result<Option<Held>> {
        let games = self.clone();
        to_the_end(async move {
            let sequel = match (&event.fact, caller) {
                (&Fact::Rematch(id), Some(asker)) => {
                    Some(Game::new(id, held.rematch_setup(asker, held.now, games.limits.max_ttl_seconds)))
                }
                _ => None,
            };
            let before = Standing::of(&held);
            held.loaded.in_doubt = true;
            let news = games.apply(&mut held.loaded.game, event);
            if !games.store.append(held.row(), &held, before, sequel.as_ref()).await? {
                return Ok(None);
            }
            held.loaded.in_doubt = false;
            games.announce(&held, news);
            games.prompt_bot(sequel.as_ref().unwrap_or(&held));
            Ok(Some(held))
        })
        .await
    }

    /// False means that another node changed the game first.
    pub(super) async fn erase(self: &Arc<Self>, mut held: Held) -> Result<bool> {
        let games = self.clone();
        to_the_end(async move {
            held.loaded.in_doubt = true;
            let erased = games.store.delete(held.row(), &held).await?;
            if erased {
                games.audience.publish(held.id(), News::GONE);
            }
            Ok(erased)
        })
        .await
    }

    async fn lock(&self, id: Uuid) -> Result<Option<Held>> {
        let mut slot = self.cache.slot(id).lock_owned().await;
        if let Some(loaded) = slot.as_mut().filter(|loaded| !loaded.in_doubt) {
            let Some(missed) = self.store.missed(loaded.row, &loaded.game).await? else { return Ok(None) };
            for event in missed {
                let news = self.apply(&mut loaded.game, event);
                self.announce(&loaded.game, news);
            }
            return Ok(slot.take().map(|loaded| self.fill(slot, loaded)));
        }
        let Some((row, game)) = self.store.load(id).await? else { return Ok(None) };
        // A commit that seemed to fail may have landed, unannounced.
        self.announce(&game, News::bare(game.version()));
        Ok(Some(self.fill(slot, Box::new(Loaded { row, game, in_doubt: false }))))
    }

    fn fill(&self, slot: OwnedMutexGuard<Option<Box<Loaded>>>, loaded: Box<Loaded>) -> Held {
        Held { loaded: OwnedMutexGuard::map(slot, |slot| &mut **slot.insert(loaded)), now: self.now() }
    }

    /// Working out what changed costs more than the change, so it is done only for a game that is watched.
    fn apply(&self, game: &mut Game, event: Event) -> News {
        if self.audience.is_watching(game.id()) {
            let told = game.apply_and_tell(event);
            News::of(&told, game.final_version())
        } else {
            game.apply(event);
            News::bare(game.version())
        }
    }

    fn announce(&self, game: &Game, news: News) {
        self.cache.weigh(game);
        self.audience.publish(game.id(), news);
    }

    fn is_past_keeping(&self, held: &Held) -> bool {
        held.ended_at().zip(self.limits.keep_seconds).is_some_and(|(end, keep)| end.plus_seconds(keep) <= held.now)
    }
}
