//! Holding a reply until there is something to say.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::{Acted, Error, Games, Result};
use crate::game::{Caller, Game, Request, View};

#[derive(Clone, Copy)]
pub enum Until {
    /// The caller can act, or the game has ended.
    Turn,
    VersionPasses(u32),
}

impl Until {
    fn is_met(self, game: &Game, caller: Caller) -> bool {
        match self {
            Self::Turn => game.awaits(caller),
            Self::VersionPasses(version) => game.version() > version,
        }
    }
}

impl Games {
    /// The move stands whatever happens next, so a wait that is not possible ends at once, and is no error.
    pub async fn act_and_wait(self: &Arc<Self>, id: Uuid, request: Request, patience: Duration) -> Result<Acted> {
        let caller = request.caller;
        let acted = self.act(id, request).await?;
        if acted.game.result.is_some() {
            return Ok(acted);
        }
        match self.wait(id, caller, Until::Turn, patience).await {
            Err(Error::Store(_) | Error::TooManyWatchers) => Ok(acted),
            waited => Ok(Acted { game: waited?, ..acted }),
        }
    }

    pub async fn wait(self: &Arc<Self>, id: Uuid, caller: Caller, until: Until, patience: Duration) -> Result<View> {
        let deadline = Instant::now() + patience;
        let is_over =
            |game: &Game| until.is_met(game, caller) || Instant::now() >= deadline || self.stopping.is_cancelled();
        let mut held = self.hold(id).await?;
        let allowed = if let Until::Turn = until { held.check_token(caller) } else { held.check_read(caller) };
        allowed.map_err(Error::at(&held))?;
        if !is_over(&held) {
            let mut subscription = self.audience.subscribe(&held)?;
            while !is_over(&held) {
                drop(held);
                tokio::select! {
                    _ = subscription.next() => {}
                    () = sleep_until(deadline) => {}
                    () = self.stopping.cancelled() => {}
                }
                held = self.hold(id).await?;
            }
        }
        Ok(held.seen_by(caller))
    }
}
