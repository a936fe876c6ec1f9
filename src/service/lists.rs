//! Pages of games.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use tokio::time::{Instant, sleep_until};
use utoipa::ToSchema;

use super::games::LOADS_AT_ONCE;
use super::{Games, Result, Wait};
use crate::game::{Caller, Game, TokenHash, Topic, View};
use crate::store::{Listing, RowId};

#[derive(Serialize, ToSchema)]
pub struct GameList {
    pub games: Vec<View>,
    /// The `cursor` of the next page, if there is one.
    #[schema(required)]
    pub next: Option<String>,
}

pub struct Lists {
    games: Arc<Games>,
}

/// Those of some stored games that were wanted, and where the next ones begin.
struct Page {
    games: Vec<(RowId, View)>,
    next: Option<RowId>,
}

impl Lists {
    pub(super) fn new(games: Arc<Games>) -> Self {
        Self { games }
    }

    pub async fn list(&self, listing: Listing, caller: Caller) -> Result<GameList> {
        Ok(self.page(&listing, caller, |_| true).await?.into())
    }

    /// The listed games in which the token can act. With `wait`, an empty list is held until there is one.
    pub async fn awaiting(&self, listing: Listing, token: TokenHash, wait: Option<Wait>) -> Result<GameList> {
        let mut list = self.awaiting_now(listing.clone(), token).await?;
        let Some(wait) = wait.filter(|_| list.games.is_empty()) else { return Ok(list) };
        let deadline = Instant::now() + wait.timeout;
        let _place = self.games.subscriptions.admit(wait.address)?;
        let subscriber = self.games.topics.subscribe(Caller::Anonymous, vec![Topic::Player(token)]);
        loop {
            subscriber.mailbox.clear();
            list = self.awaiting_now(listing.clone(), token).await?;
            if !list.games.is_empty() {
                return Ok(list);
            }
            tokio::select! {
                _ = subscriber.mailbox.take() => {}
                () = sleep_until(deadline) => return Ok(list),
                () = self.games.stopping.cancelled() => return Ok(list),
            }
        }
    }

    /// Only a game itself knows whose turn it is, so this reads on until the page is full.
    async fn awaiting_now(&self, listing: Listing, token: TokenHash) -> Result<GameList> {
        let caller = Caller::Token(token);
        let limit = listing.limit;
        let mut listing = Listing { limit: limit.max(LOADS_AT_ONCE), ..listing };
        let mut games = Vec::new();
        loop {
            let page = self.page(&listing, caller, |game| game.ending().is_none() && game.awaits(caller)).await?;
            games.extend(page.games);
            listing.before = page.next;
            if games.len() > limit {
                games.truncate(limit);
                return Ok(Page { next: games.last().map(|&(row, _)| row), games }.into());
            }
            if page.next.is_none() {
                return Ok(Page { games, next: None }.into());
            }
        }
    }

    async fn page(&self, listing: &Listing, caller: Caller, is_wanted: impl Fn(&Game) -> bool) -> Result<Page> {
        let limit = listing.limit;
        let found = self.games.store.list(&Listing { limit: limit + 1, ..listing.clone() }).await?;
        let next = (found.len() > limit).then(|| found[limit - 1].0);
        // Loading a game may be what expires it.
        let is_wanted = |game: &Game| listing.status.is_none_or(|status| game.status() == status) && is_wanted(game);
        let summary = async |id| -> Result<_> {
            let guard = self.games.lock_listed(id).await?.filter(|guard| is_wanted(guard));
            Ok(guard.map(|guard| (guard.row(), guard.summary(caller, guard.now))))
        };
        let ids = found.into_iter().take(limit).filter_map(|(_, id)| id);
        let summaries: Vec<_> = stream::iter(ids).map(summary).buffered(LOADS_AT_ONCE).try_collect().await?;
        Ok(Page { games: summaries.into_iter().flatten().collect(), next })
    }
}

impl From<Page> for GameList {
    fn from(page: Page) -> Self {
        Self {
            games: page.games.into_iter().map(|(_, game)| game).collect(),
            next: page.next.map(|row| row.0.to_string()),
        }
    }
}
