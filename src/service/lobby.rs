//! Finding games: lists and matches.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::games::Purpose;
use super::tasks::run_detached;
use super::{ActionOutcome, Address, Effect, Error, Games, Result};
use crate::game::{Action, Caller, Game, Request, Status, TokenHash, View};
use crate::store::{Listing, StoreError};

const LOADS_AT_ONCE: usize = 32;

#[derive(Serialize, ToSchema)]
pub struct GameList {
    pub games: Vec<View>,
    /// The `cursor` of the next page, if there is one.
    #[schema(required)]
    pub next: Option<String>,
}

pub struct Lobby {
    games: Arc<Games>,
}

impl Lobby {
    pub(super) fn new(games: Arc<Games>) -> Self {
        Self { games }
    }

    pub async fn list(&self, listing: Listing, caller: Caller) -> Result<GameList> {
        let limit = listing.limit;
        let status = listing.status;
        let found = self.games.store.list(&Listing { limit: limit + 1, ..listing }).await?;
        let next = (found.len() > limit).then(|| found[limit - 1].0.0.to_string());
        let summaries =
            stream::iter(found.into_iter().take(limit).filter_map(|(_, id)| id)).map(|id| self.summary(id, caller));
        let summaries: Vec<Option<View>> = summaries.buffered(LOADS_AT_ONCE).try_collect().await?;
        // Loading a game may be what expires it.
        let games = summaries.into_iter().flatten().filter(|game| status.is_none_or(|status| game.status == status));
        Ok(GameList { games: games.collect(), next })
    }

    /// Seats the token in a game like `offered`, or else opens that one.
    pub async fn find_match(
        &self,
        offered: Game,
        token: TokenHash,
        name: Option<String>,
        address: Address,
    ) -> Result<ActionOutcome> {
        let games = self.games.clone();
        let caller = Caller::Token(token);
        run_detached(async move {
            let mut lobby = games.store.enter_lobby(offered.setup()).await?;
            while let Some(id) = lobby.next_unfinished_game_of(token).await? {
                match games.read(id, caller).await {
                    Ok(game) if matches!(game.status, Status::Waiting | Status::Playing) => {
                        return Ok(ActionOutcome { game, effect: Effect::Unchanged });
                    }
                    Ok(_) | Err(Error::NotFound | Error::Store(StoreError::Damaged)) => {}
                    Err(error) => return Err(error),
                }
            }
            while let Some(id) = lobby.next_waiting().await? {
                match games.act(id, Request::new(caller, Action::Join { name: name.clone(), invite: None })).await {
                    Err(Error::NotFound | Error::Refused { .. } | Error::Store(StoreError::Damaged)) => {}
                    joined => return joined,
                }
            }
            games.create(offered, caller, address).await
        })
        .await
    }

    async fn summary(&self, id: Uuid, caller: Caller) -> Result<Option<View>> {
        match self.games.lock_for(Purpose::Read, id).await {
            Err(Error::NotFound | Error::Store(StoreError::Damaged)) => Ok(None),
            guard => guard.map(|guard| Some(guard.summary(caller, guard.now))),
        }
    }
}
