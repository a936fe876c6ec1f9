//! Holding a reply until there is something to say.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::{ActionOutcome, Error, Games, Result};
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
    pub async fn act_and_wait(
        self: &Arc<Self>,
        id: Uuid,
        request: Request,
        timeout: Duration,
    ) -> Result<ActionOutcome> {
        let caller = request.caller;
        let outcome = self.act(id, request).await?;
        if outcome.game.result.is_some() {
            return Ok(outcome);
        }
        match self.wait(id, caller, Until::Turn, timeout).await {
            Err(Error::Store(_) | Error::TooManyWatchers) => Ok(outcome),
            waited => Ok(ActionOutcome { game: waited?, ..outcome }),
        }
    }

    pub async fn wait(self: &Arc<Self>, id: Uuid, caller: Caller, until: Until, timeout: Duration) -> Result<View> {
        let deadline = Instant::now() + timeout;
        let is_over =
            |game: &Game| until.is_met(game, caller) || Instant::now() >= deadline || self.stopping.is_cancelled();
        let mut guard = self.lock(id).await?;
        let allowed = if let Until::Turn = until { guard.check_token(caller) } else { guard.check_read(caller) };
        allowed.map_err(Error::at(&guard))?;
        if !is_over(&guard) {
            let mut subscription = self.subscriptions.subscribe(&guard)?;
            while !is_over(&guard) {
                drop(guard);
                tokio::select! {
                    _ = subscription.next() => {}
                    () = sleep_until(deadline) => {}
                    () = self.stopping.cancelled() => {}
                }
                guard = self.lock(id).await?;
            }
        }
        Ok(guard.view_for(caller))
    }
}
