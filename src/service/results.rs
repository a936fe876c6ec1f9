//! Reading ended games in order, each once.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use tokio::time::{Instant, sleep, sleep_until};
use utoipa::ToSchema;
use uuid::Uuid;

use super::games::LOADS_AT_ONCE;
use super::{Error, Games, Result, Wait};
use crate::game::{Caller, View};

/// How often to look for games that ended on other nodes.
const POLL_PERIOD: Duration = Duration::from_millis(250);

#[derive(Serialize, ToSchema)]
pub struct ResultPage {
    /// Ended games, without their boards.
    pub results: Vec<View>,
    /// The `after` of the next request.
    pub next: String,
}

/// Some results with their numbers, and the number to go on from, which may be a deleted game's.
pub(super) struct Numbered {
    pub results: Vec<(i64, View)>,
    pub last: i64,
}

impl Games {
    pub async fn results(self: &Arc<Self>, after: i64, limit: usize, wait: Option<Wait>) -> Result<ResultPage> {
        let mut page = self.results_after(after, limit).await?;
        if page.results.is_empty() && after > self.store.last_result().await? {
            return Err(Error::CursorAhead);
        }
        if let Some(wait) = wait.filter(|_| page.results.is_empty()) {
            let _place = self.subscriptions.admit(wait.address)?;
            let deadline = Instant::now() + wait.timeout;
            while page.results.is_empty() {
                tokio::select! {
                    waited = self.await_ending(page.last) => waited?,
                    () = sleep_until(deadline) => break,
                    () = self.stopping.cancelled() => break,
                }
                page = self.results_after(page.last, limit).await?;
            }
        }
        Ok(ResultPage {
            results: page.results.into_iter().map(|(_, game)| game).collect(),
            next: page.last.to_string(),
        })
    }

    /// Returns once there is a result after this number.
    pub(super) async fn await_ending(&self, after: i64) -> Result<()> {
        let mut endings = self.endings.subscribe();
        while self.store.results_after(after, 1).await?.is_empty() {
            tokio::select! {
                _ = endings.changed() => {}
                () = sleep(POLL_PERIOD), if self.store.is_shared() => {}
            }
        }
        Ok(())
    }

    /// Empty only if there is no later result.
    pub(super) async fn results_after(self: &Arc<Self>, mut last: i64, limit: usize) -> Result<Numbered> {
        loop {
            let stored = self.store.results_after(last, limit).await?;
            let Some(newest) = stored.last() else { return Ok(Numbered { results: Vec::new(), last }) };
            last = newest.number;
            let readable = stored.into_iter().filter_map(|result| Some((result.number, result.id?)));
            let loads = stream::iter(readable.collect::<Vec<_>>()).map(|(number, id)| self.result(number, id));
            let loaded: Vec<_> = loads.buffered(LOADS_AT_ONCE).try_collect().await?;
            let results: Vec<_> = loaded.into_iter().flatten().collect();
            if !results.is_empty() {
                return Ok(Numbered { results, last });
            }
        }
    }

    async fn result(self: &Arc<Self>, number: i64, id: Uuid) -> Result<Option<(i64, View)>> {
        // The id may have been given to a new game since.
        let ended = self.lock_listed(id).await?.filter(|guard| guard.ending().is_some());
        Ok(ended.map(|guard| (number, guard.summary(Caller::BackEnd, guard.now))))
    }
}
