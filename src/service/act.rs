//! What callers can do to one game.

use std::sync::Arc;

use uuid::Uuid;

use super::hold::Held;
use super::{Error, Games, Result};
use crate::engine::mines::no_guess;
use crate::game::{Action, Caller, Decision, Game, Mode, Refusal, Request, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Created,
    Changed,
    Unchanged,
    Replayed,
}

pub struct Acted {
    pub game: View,
    pub effect: Effect,
}

impl Games {
    pub async fn create(self: &Arc<Self>, game: Game, caller: Caller) -> Result<Acted> {
        Ok(Acted { game: self.admit(game).await?.seen_by(caller), effect: Effect::Created })
    }

    pub async fn read(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<View> {
        let held = self.hold(id).await?;
        held.check_read(caller).map_err(Error::at(&held))?;
        Ok(held.seen_by(caller))
    }

    /// Lends the game, as it stands now, to a function that anyone may run on it.
    pub async fn consult<T>(self: &Arc<Self>, id: Uuid, look: impl FnOnce(&Game) -> Result<T, Refusal>) -> Result<T> {
        let held = self.hold(id).await?;
        look(&held).map_err(Error::at(&held))
    }

    pub async fn act(self: &Arc<Self>, id: Uuid, mut request: Request) -> Result<Acted> {
        let (held, effect) = self.carry_out(id, &mut request).await?;
        Ok(Acted { game: held.seen_by(request.caller), effect })
    }

    /// Answers with the next game. The first to ask creates it, and online the second joins it.
    pub async fn rematch(self: &Arc<Self>, id: Uuid, mut request: Request) -> Result<Acted> {
        let (held, effect) = self.carry_out(id, &mut request).await?;
        let (next, mode, caller) = (held.rematch_id().ok_or(Error::Bug)?, held.setup().mode, request.caller);
        drop(held);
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
        Ok(Acted { game: self.read(next, caller).await?, effect })
    }

    pub async fn delete(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<()> {
        loop {
            let held = self.hold(id).await?;
            held.check_delete(caller).map_err(Error::at(&held))?;
            if self.erase(held).await? {
                self.cache.forget(id);
                return Ok(());
            }
        }
    }

    async fn carry_out(self: &Arc<Self>, id: Uuid, request: &mut Request) -> Result<(Held, Effect)> {
        let mut held = self.hold(id).await?;
        loop {
            match held.decide(request, held.now).map_err(Error::at(&held))? {
                Decision::Unchanged => return Ok((held, Effect::Unchanged)),
                Decision::Replayed => return Ok((held, Effect::Replayed)),
                Decision::Record(event) => match self.record(held, event, Some(request.caller)).await? {
                    Some(held) => return Ok((held, Effect::Changed)),
                    None => held = self.hold(id).await?,
                },
                Decision::NeedsMines(settings, first) => {
                    let seed = held.setup().seed.text.clone();
                    let mines = self.generators.run_if_room(move || no_guess::generate(settings, first, &seed)).await?;
                    request.mines = Some(mines.ok_or(Refusal::GenerationFailed).map_err(Error::at(&held))?);
                }
            }
        }
    }
}
