//! Holding a reply until there is something to say.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::games::Purpose;
use super::guard::GameGuard;
use super::{ActionOutcome, Address, Error, Games, Result};
use crate::game::{Caller, Game, Request, Status, View};

#[derive(Clone, Copy)]
pub enum Until {
    /// The caller can act, or the game has ended.
    Turn,
    VersionPasses(u32),
    /// The game no longer waits for a player.
    Started,
}

impl Until {
    fn is_met(self, game: &Game, caller: Caller) -> bool {
        match self {
            Self::Turn => game.awaits(caller),
            Self::VersionPasses(version) => game.version() > version,
            Self::Started => game.status() != Status::Waiting,
        }
    }
}

/// A request's wish to be held.
#[derive(Clone, Copy)]
pub struct Wait {
    pub timeout: Duration,
    pub address: Address,
}

impl Games {
    /// The move stands whatever happens next, so a wait that is not possible ends at once, and is no error.
    pub async fn act_and_wait(self: &Arc<Self>, id: Uuid, request: Request, wait: Wait) -> Result<ActionOutcome> {
        let caller = request.caller;
        let outcome = self.act(id, request).await?;
        if outcome.game.result.is_some() {
            return Ok(outcome);
        }
        let waited =
            async { self.hold(self.lock_for(Purpose::Follow, id).await?, caller, Until::Turn, wait, true).await };
        Ok(ActionOutcome { game: waited.await.unwrap_or(outcome.game), ..outcome })
    }

    pub async fn wait(self: &Arc<Self>, id: Uuid, caller: Caller, until: Until, wait: Wait) -> Result<View> {
        let guard = self.lock_for(Purpose::Read, id).await?;
        let allowed = if let Until::Turn = until { guard.check_token(caller) } else { guard.check_read(caller) };
        allowed.map_err(Error::at(&guard))?;
        let is_player = guard.seat_of(caller).is_some();
        self.hold(guard, caller, until, wait, is_player).await
    }

    async fn hold(
        self: &Arc<Self>,
        mut guard: GameGuard,
        caller: Caller,
        until: Until,
        wait: Wait,
        is_player: bool,
    ) -> Result<View> {
        let id = guard.id();
        let deadline = Instant::now() + wait.timeout;
        let is_over =
            |game: &Game| until.is_met(game, caller) || Instant::now() >= deadline || self.stopping.is_cancelled();
        if is_over(&guard) {
            return Ok(guard.view_for(caller));
        }
        let _place = self.subscriptions.admit(wait.address)?;
        let mut subscription = self.subscriptions.subscribe(&guard);
        let resets = subscription.resets();
        while !is_over(&guard) && subscription.resets() == resets {
            drop(guard);
            tokio::select! {
                _ = subscription.next() => {}
                () = sleep_until(deadline) => {}
                () = self.stopping.cancelled() => {}
            }
            let _turn = if is_player { None } else { Some(subscription.turnstile.lock().await) };
            guard = self.lock_for(Purpose::Follow, id).await?;
        }
        Ok(guard.view_for(caller))
    }
}
