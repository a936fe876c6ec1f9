//! A game's events for one watcher: each once, in order, and only as fast as the watcher takes them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures_util::Stream;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};
use uuid::Uuid;

use super::audience::{News, Subscription};
use super::{Error, Games, Result};
use crate::game::{Caller, Timestamp};

const PING_PERIOD: Duration = Duration::from_secs(15);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const EVENTS_AT_ONCE: usize = 64;

pub enum Message {
    Data { version: u32, json: Arc<str> },
    Ping(Timestamp),
}

struct Feed {
    games: Arc<Games>,
    id: Uuid,
    subscription: Subscription,
    backlog: VecDeque<Message>,
    /// The version of the last message that was queued.
    cursor: u32,
    is_behind: bool,
    has_ended: bool,
    next_ping: Instant,
}

impl Games {
    /// The events after `after`, or else a snapshot and what follows it. `None` if the watcher has seen the end.
    pub async fn feed(
        self: &Arc<Self>,
        id: Uuid,
        after: Option<u32>,
    ) -> Result<Option<impl Stream<Item = Message> + use<>>> {
        let held = self.hold(id).await?;
        if after.zip(held.final_version()).is_some_and(|(after, end)| after >= end) {
            return Ok(None);
        }
        let (version, after) = (held.version(), after.filter(|&after| after <= held.version()));
        let mut feed = Feed {
            games: self.clone(),
            id,
            subscription: self.audience.subscribe(&held)?,
            backlog: VecDeque::new(),
            cursor: after.unwrap_or(version),
            is_behind: after.is_some_and(|after| after < version),
            has_ended: false,
            next_ping: Instant::now() + PING_PERIOD,
        };
        if after.is_none() {
            let snapshot = json!({"type": "snapshot", "version": version, "game": held.seen_by(Caller::Anonymous)});
            feed.backlog.push_back(Message::Data { version, json: snapshot.to_string().into() });
            feed.has_ended = held.final_version().is_some();
        }
        let next = async |mut feed: Feed| Some((feed.next().await?, feed));
        Ok(Some(futures_util::stream::unfold(feed, next)))
    }
}

impl Feed {
    async fn next(&mut self) -> Option<Message> {
        while self.backlog.is_empty() && !self.has_ended && !self.games.stopping.is_cancelled() {
            if self.is_behind {
                match Box::pin(self.catch_up()).await {
                    Ok(()) => {}
                    Err(Error::NotFound) => return None,
                    // Closing would make the client reconnect, and a 503 stops `EventSource` for good.
                    Err(_) => sleep(RETRY_PAUSE).await,
                }
                continue;
            }
            tokio::select! {
                news = self.subscription.next() => self.take(news),
                () = self.games.stopping.cancelled() => {}
                () = sleep_until(self.next_ping) => {
                    self.next_ping = Instant::now() + PING_PERIOD;
                    return Some(Message::Ping(self.games.now()));
                }
            }
        }
        self.backlog.pop_front()
    }

    fn take(&mut self, news: News) {
        match news.json {
            Some(json) if news.version == self.cursor + 1 => {
                self.backlog.push_back(Message::Data { version: news.version, json });
                (self.cursor, self.has_ended) = (news.version, news.is_the_end);
            }
            _ => self.is_behind = news.version > self.cursor,
        }
    }

    async fn catch_up(&mut self) -> Result<()> {
        let held = self.games.hold(self.id).await?;
        for event in held.history(self.cursor, EVENTS_AT_ONCE).events {
            if !self.has_ended {
                self.take(News::of(&event, held.final_version()));
            }
        }
        self.is_behind = self.cursor < held.version();
        Ok(())
    }
}
