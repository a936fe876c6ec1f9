//! What callers can do to one game.

use std::sync::Arc;

use uuid::Uuid;

use super::games::Purpose;
use super::guard::GameGuard;
use super::{Address, Error, Games, Result};
use crate::engine::mines::no_guess;
use crate::game::{BoardOptions, Caller, Decision, Game, History, NewGame, Refusal, Request, Skipped, Timestamp, View};
use crate::store::StoreError;

const MAX_QUICK_PRESETS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Created,
    Changed,
    Unchanged,
    Replayed,
}

pub struct ActionOutcome {
    pub game: View,
    pub effect: Effect,
}

pub(super) struct Performed {
    pub guard: GameGuard,
    pub effect: Effect,
    skipped: Skipped,
}

impl Games {
    /// A game under this server's limits, not stored yet.
    pub async fn prepare(self: &Arc<Self>, board: BoardOptions, options: NewGame, creator: Caller) -> Result<Game> {
        if let Some(id) = options.id {
            self.check_free(id).await?;
        }
        let is_long = options.moves.as_ref().is_some_and(|moves| moves.len() > MAX_QUICK_PRESETS);
        let lifetimes = self.limits.lifetimes;
        let player_salt = self.store.player_salt;
        let clock = self.clock.clone();
        let create = move || options.create(&board, creator, lifetimes, player_salt, clock.now());
        let created = if is_long { self.chores.run(create).await? } else { create() };
        created.map_err(|refusal| Error::Refused { refusal, version: 0 })
    }

    /// Does work that may take long, off the threads that answer other games.
    pub async fn run_chore<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.chores.run(work).await
    }

    pub async fn create(self: &Arc<Self>, game: Game, caller: Caller, address: Address) -> Result<ActionOutcome> {
        self.create_lapsing(game, None, caller, address).await
    }

    pub(super) async fn create_lapsing(
        self: &Arc<Self>,
        game: Game,
        lapses_at: Option<Timestamp>,
        caller: Caller,
        address: Address,
    ) -> Result<ActionOutcome> {
        let _claim = self.game_shares.claim(address, game.id(), &self.store).await?;
        let guard =
            self.insert(game, lapses_at).await?.ok_or(Error::Refused { refusal: Refusal::IdTaken, version: 0 })?;
        Ok(ActionOutcome { game: guard.view_for(caller), effect: Effect::Created })
    }

    pub async fn history(self: &Arc<Self>, id: Uuid, after: u32, limit: usize) -> Result<History> {
        self.write_history(self.lock_for(Purpose::Read, id).await?, after, limit).await
    }

    pub async fn read(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<View> {
        let guard = self.lock_for(Purpose::Read, id).await?;
        guard.check_read(caller).map_err(Error::at(&guard))?;
        Ok(guard.view_for(caller))
    }

    /// Lends the game, as it stands now, to a function that anyone may run on it.
    pub async fn inspect<T>(self: &Arc<Self>, id: Uuid, look: impl FnOnce(&Game) -> Result<T, Refusal>) -> Result<T> {
        let guard = self.lock_for(Purpose::Read, id).await?;
        look(&guard).map_err(Error::at(&guard))
    }

    pub async fn act(self: &Arc<Self>, id: Uuid, mut request: Request) -> Result<ActionOutcome> {
        let Performed { guard, effect, .. } = self.perform(id, &mut request).await?;
        Ok(ActionOutcome { game: guard.view_for(request.caller), effect })
    }

    pub async fn click(self: &Arc<Self>, id: Uuid, mut request: Request) -> Result<(ActionOutcome, Skipped)> {
        let Performed { guard, effect, skipped } = self.perform(id, &mut request).await?;
        Ok((ActionOutcome { game: guard.view_for(request.caller), effect }, skipped))
    }

    pub async fn delete(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<()> {
        loop {
            let guard = match self.lock(id).await {
                Err(Error::Store(StoreError::Damaged)) => return self.delete_damaged(id, caller).await,
                locked => locked?,
            };
            guard.check_delete(caller).map_err(Error::at(&guard))?;
            if self.remove(guard).await? {
                self.cache.forget(id);
                return Ok(());
            }
        }
    }

    /// Refuses an id that a game has. One that only waits to be purged goes now.
    async fn check_free(self: &Arc<Self>, id: Uuid) -> Result<()> {
        match self.lock(id).await {
            Ok(guard) => return Err(Error::at(&guard)(Refusal::IdTaken)),
            Err(error) if error.is_gone() => {}
            Err(error) => return Err(error),
        }
        if let Ok(old) = self.lock_for(Purpose::Follow, id).await
            && !self.is_kept(&old).await?
        {
            self.remove(old).await?;
        }
        Ok(())
    }

    async fn delete_damaged(&self, id: Uuid, caller: Caller) -> Result<()> {
        let damaged = self.store.damaged_game(id, caller.token().ok()).await?.ok_or(Error::NotFound)?;
        if !damaged.may_delete && caller != Caller::BackEnd {
            let refusal = caller.token().err().unwrap_or(Refusal::NotAPlayer { can_join: false });
            return Err(Error::Refused { refusal, version: 0 });
        }
        self.store.discard(damaged).await?;
        self.topics.publish_gone(&self.topics.listing(id), id);
        Ok(())
    }

    pub(super) async fn perform(self: &Arc<Self>, id: Uuid, request: &mut Request) -> Result<Performed> {
        let mut guard = self.lock(id).await?;
        loop {
            let done = |guard, effect, skipped| Ok(Performed { guard, effect, skipped });
            let (events, skipped) = match guard.decide(request, guard.now).map_err(Error::at(&guard))? {
                Decision::Unchanged => return done(guard, Effect::Unchanged, Vec::new()),
                Decision::Replayed => return done(guard, Effect::Replayed, Vec::new()),
                Decision::Record(event) => (vec![event], Vec::new()),
                Decision::RecordEach(events, skipped) if events.is_empty() => {
                    return done(guard, Effect::Unchanged, skipped);
                }
                Decision::RecordEach(events, skipped) => (events, skipped),
                Decision::NeedsMines(settings, first) => {
                    let seed = guard.setup().seed.text.clone();
                    let mines = self.generators.run_if_room(move || no_guess::generate(settings, first, &seed)).await?;
                    request.mines = Some(mines.ok_or(Refusal::GenerationFailed).map_err(Error::at(&guard))?);
                    continue;
                }
            };
            match self.record(guard, events, Some(request.caller)).await? {
                Some(guard) => return done(guard, Effect::Changed, skipped),
                None => guard = self.lock(id).await?,
            }
        }
    }
}
