//! Finding games: lists and matches.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use super::{Acted, Effect, Error, Games, Result, to_the_end};
use crate::game::{Action, Caller, Game, Request, Status, TokenHash, View};
use crate::store::Listing;

const LOADS_AT_ONCE: usize = 32;

#[derive(Serialize, JsonSchema)]
pub struct GameList {
    pub games: Vec<View>,
    /// The `cursor` of the next page, if there is one.
    pub next: Option<String>,
}

impl Games {
    pub async fn list(self: &Arc<Self>, listing: Listing, caller: Caller) -> Result<GameList> {
        let (limit, status) = (listing.limit, listing.status);
        let found = self.store.list(&Listing { limit: limit + 1, ..listing }).await?;
        let next = (found.len() > limit).then(|| found[limit - 1].0.0.to_string());
        let summaries = stream::iter(found).take(limit).map(|(_, id)| self.summary(id, caller));
        let summaries: Vec<Option<View>> = summaries.buffered(LOADS_AT_ONCE).try_collect().await?;
        // Loading a game may be what expires it.
        let games = summaries.into_iter().flatten().filter(|game| status.is_none_or(|status| game.status == status));
        Ok(GameList { games: games.collect(), next })
    }

    /// Seats the token in a game like `offered`, or else opens that one.
    pub async fn find_match(self: &Arc<Self>, offered: Game, token: TokenHash, name: Option<String>) -> Result<Acted> {
        let (games, caller) = (self.clone(), Caller::Token(token));
        to_the_end(async move {
            let mut lobby = games.store.enter_lobby(offered.setup()).await?;
            while let Some(id) = lobby.unfinished_game_of(token).await? {
                match games.read(id, caller).await {
                    Ok(game) if matches!(game.status, Status::Waiting | Status::Playing) => {
                        return Ok(Acted { game, effect: Effect::Unchanged });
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

    async fn summary(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<Option<View>> {
        match self.hold(id).await {
            Err(Error::NotFound) => Ok(None),
            held => held.map(|held| Some(held.summary(caller, held.now))),
        }
    }
}
