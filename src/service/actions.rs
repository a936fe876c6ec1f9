//! What callers can do to one game.

use std::sync::Arc;

use uuid::Uuid;

use super::guard::GameGuard;
use super::{Error, Games, Result};
use crate::engine::mines::no_guess;
use crate::game::{Action, BoardOptions, Caller, Decision, Game, Mode, NewGame, Refusal, Request, View};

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

impl Games {
    /// A game under this server's limits, not stored yet.
    pub fn prepare(&self, board: &BoardOptions, options: NewGame, creator: Caller) -> Result<Game, Refusal> {
        options.create(board, creator, self.limits.lifetimes, self.now())
    }

    pub async fn create(self: &Arc<Self>, game: Game, caller: Caller) -> Result<ActionOutcome> {
        Ok(ActionOutcome { game: self.insert(game).await?.view_for(caller), effect: Effect::Created })
    }

    pub async fn read(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<View> {
        let guard = self.lock(id).await?;
        guard.check_read(caller).map_err(Error::at(&guard))?;
        Ok(guard.view_for(caller))
    }

    /// Lends the game, as it stands now, to a function that anyone may run on it.
    pub async fn inspect<T>(self: &Arc<Self>, id: Uuid, look: impl FnOnce(&Game) -> Result<T, Refusal>) -> Result<T> {
        let guard = self.lock(id).await?;
        look(&guard).map_err(Error::at(&guard))
    }

    pub async fn act(self: &Arc<Self>, id: Uuid, mut request: Request) -> Result<ActionOutcome> {
        let (guard, effect) = self.perform(id, &mut request).await?;
        Ok(ActionOutcome { game: guard.view_for(request.caller), effect })
    }

    /// Answers with the next game. The first to ask creates it, and online the second joins it.
    pub async fn rematch(self: &Arc<Self>, id: Uuid, mut request: Request) -> Result<ActionOutcome> {
        let (guard, effect) = self.perform(id, &mut request).await?;
        let next = guard.rematch_id().ok_or(Error::Bug)?;
        let mode = guard.setup().mode;
        let caller = request.caller;
        drop(guard);
        if mode == Mode::Online && effect == Effect::Unchanged {
            // No client's key has a space, so this one cannot clash with those of the new game.
            let key = request.key.take().map(|key| format!("rematch {key}"));
            let join = Request { key, action: Action::Join { name: None, invite: None }, version: None, ..request };
            match self.act(next, join).await {
                Err(Error::Refused { refusal: Refusal::Expired, .. }) => {}
                joined => return joined,
            }
        }
        let effect = if effect == Effect::Changed { Effect::Created } else { effect };
        Ok(ActionOutcome { game: self.read(next, caller).await?, effect })
    }

    pub async fn delete(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<()> {
        loop {
            let guard = self.lock(id).await?;
            guard.check_delete(caller).map_err(Error::at(&guard))?;
            if self.remove(guard).await? {
                self.cache.forget(id);
                return Ok(());
            }
        }
    }

    async fn perform(self: &Arc<Self>, id: Uuid, request: &mut Request) -> Result<(GameGuard, Effect)> {
        let mut guard = self.lock(id).await?;
        loop {
            match guard.decide(request, guard.now).map_err(Error::at(&guard))? {
                Decision::Unchanged => return Ok((guard, Effect::Unchanged)),
                Decision::Replayed => return Ok((guard, Effect::Replayed)),
                Decision::Record(event) => match self.record(guard, event, Some(request.caller)).await? {
                    Some(guard) => return Ok((guard, Effect::Changed)),
                    None => guard = self.lock(id).await?,
                },
                Decision::NeedsMines(settings, first) => {
                    let seed = guard.setup().seed.text.clone();
                    let mines = self.generators.run_if_room(move || no_guess::generate(settings, first, &seed)).await?;
                    request.mines = Some(mines.ok_or(Refusal::GenerationFailed).map_err(Error::at(&guard))?);
                }
            }
        }
    }
}
