//! A game's events for one watcher: each once, in order, and only as fast as the watcher takes them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures_util::Stream;
use serde::Serialize;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};
use utoipa::ToSchema;
use uuid::Uuid;

use super::games::Purpose;
use super::guard::GameGuard;
use super::subscriptions::{GameUpdate, Place, Subscription};
use super::{Address, Games, Result};
use crate::game::{Caller, Timestamp, View};

pub const PING_PERIOD: Duration = Duration::from_secs(15);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const EVENTS_AT_ONCE: usize = 64;

/// The whole game, which later events build on.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = Snapshot)]
pub enum SnapshotMessage {
    Snapshot { version: u32, game: View },
}

/// Keeps a quiet stream open, and gives the server's time.
#[derive(Serialize, ToSchema)]
pub struct Ping {
    pub now: Timestamp,
}

pub enum Message {
    Data { version: Option<u32>, json: Arc<str> },
    Ping(Timestamp),
}

pub struct Feed {
    games: Arc<Games>,
    id: Uuid,
    subscription: Subscription,
    backlog: VecDeque<Message>,
    /// The version of the last message that was queued.
    cursor: u32,
    is_behind: bool,
    has_ended: bool,
    resets: u32,
    next_ping: Instant,
    _place: Place,
}

impl Feed {
    /// The events after `after`, or else a snapshot and what follows it. `None` if the watcher has seen the end.
    pub async fn open(games: &Arc<Games>, id: Uuid, after: Option<u32>, address: Address) -> Result<Option<Self>> {
        let guard = games.lock_for(Purpose::Read, id).await?;
        if after.zip(guard.final_version()).is_some_and(|(after, end)| after >= end) {
            return Ok(None);
        }
        let place = games.subscriptions.admit(address)?;
        let subscription = games.subscriptions.subscribe(&guard);
        let mut feed = Feed {
            games: games.clone(),
            id,
            resets: subscription.resets(),
            subscription,
            backlog: VecDeque::new(),
            cursor: after.unwrap_or(0),
            is_behind: after.is_some_and(|after| after < guard.version()),
            has_ended: false,
            next_ping: Instant::now() + PING_PERIOD,
            _place: place,
        };
        if after.is_none_or(|after| after > guard.version()) {
            feed.start_from_snapshot(&guard);
        }
        Ok(Some(feed))
    }

    pub fn into_stream(self) -> impl Stream<Item = Message> {
        futures_util::stream::unfold(self, async |mut feed| Some((feed.next().await?, feed)))
    }

    async fn next(&mut self) -> Option<Message> {
        while self.backlog.is_empty() && !self.has_ended && !self.games.stopping.is_cancelled() {
            if self.is_behind {
                match Box::pin(self.catch_up()).await {
                    Ok(()) => {}
                    Err(error) if error.is_gone() => return None,
                    // Closing would make the client reconnect, and a 503 stops `EventSource` for good.
                    Err(_) => sleep(RETRY_PAUSE).await,
                }
                continue;
            }
            tokio::select! {
                update = self.subscription.next() => self.take(update),
                () = self.games.stopping.cancelled() => {}
                () = sleep_until(self.next_ping) => {
                    self.next_ping = Instant::now() + PING_PERIOD;
                    return Some(Message::Ping(self.games.now()));
                }
            }
        }
        self.backlog.pop_front()
    }

    fn take(&mut self, update: GameUpdate) {
        match update.json {
            _ if update.resets != self.resets => self.is_behind = true,
            Some(json) if update.version == self.cursor + 1 => {
                self.backlog.push_back(Message::Data { version: Some(update.version), json });
                self.cursor = update.version;
                self.has_ended = update.is_the_end;
            }
            _ => self.is_behind = update.version > self.cursor,
        }
    }

    async fn catch_up(&mut self) -> Result<()> {
        let turn = self.subscription.turnstile.lock().await;
        let guard = self.games.lock_for(Purpose::Follow, self.id).await?;
        drop(turn);
        if self.subscription.resets() != self.resets {
            self.start_from_snapshot(&guard);
            return Ok(());
        }
        let final_version = guard.final_version();
        let history = self.games.write_history(guard, self.cursor, EVENTS_AT_ONCE).await?;
        for event in history.events {
            if !self.has_ended {
                self.take(GameUpdate { resets: self.resets, ..GameUpdate::of(&event, final_version) });
            }
        }
        self.is_behind = history.next.is_some();
        Ok(())
    }

    fn start_from_snapshot(&mut self, guard: &GameGuard) {
        let version = guard.version();
        let snapshot = json!(SnapshotMessage::Snapshot { version, game: guard.view_for(Caller::Anonymous) });
        self.backlog.push_back(Message::Data { version: Some(version), json: snapshot.to_string().into() });
        self.cursor = version;
        self.resets = self.subscription.resets();
        self.is_behind = false;
        self.has_ended = guard.final_version().is_some();
    }
}
