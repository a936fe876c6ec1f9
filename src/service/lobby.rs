//! Finding games: lists and matches.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::tasks::run_detached;
use super::{ActionOutcome, Effect, Error, Games, Result};
use crate::game::{Action, Caller, Game, Request, Status, TokenHash, View};
use crate::store::Listing;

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
        let summaries = stream::iter(found).take(limit).map(|(_, id)| self.summary(id, caller));
        let summaries: Vec<Option<View>> = summaries.buffered(LOADS_AT_ONCE).try_collect().await?;
        // Loading a game may be what expires it.
        let games = summaries.into_iter().flatten().filter(|game| status.is_none_or(|status| game.status == status));
        Ok(GameList { games: games.collect(), next })
    }

    /// Seats the token in a game like `offered`, or else opens that one.
    pub async fn find_match(&self, offered: Game, token: TokenHash, name: Option<String>) -> Result<ActionOutcome> {
        let games = self.games.clone();
        let caller = Caller::Token(token);
        run_detached(async move {
            let mut lobby = games.store.enter_lobby(offered.setup()).await?;
            while let Some(id) = lobby.unfinished_game_of(token).await? {
                match games.read(id, caller).await {
                    Ok(game) if matches!(game.status, Status::Waiting | Status::Playing) => {
                        return Ok(ActionOutcome { game, effect: Effect::Unchanged });
                    }
                    Ok(_) | Err(Error::NotFound) => {}
                    Err(error) => return Err(error),
                }
            }
            while let Some(id) = lobby.oldest_waiting().await? {
                match games.act(id, Request::new(caller, Action::Join { name: name.clone(), invite: None })).await {
                    Err(Error::NotFound | Error::Refused { .. }) => {}
                    joined => return joined,
                }
            }
            games.create(offered, caller).await
        })
        .await
    }

    async fn summary(&self, id: Uuid, caller: Caller) -> Result<Option<View>> {
        match self.games.lock(id).await {
            Err(Error::NotFound) => Ok(None),
            guard => guard.map(|guard| Some(guard.summary(caller, guard.now))),
        }
    }
}
