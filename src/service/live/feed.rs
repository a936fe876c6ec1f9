//! A live list for one watcher: a snapshot, and then what changes.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::ListMessage;
use super::mailbox::Subject;
use super::presence::Attendance;
use super::topics::Subscriber;
use crate::game::{Caller, Status, Topic, View};
use crate::service::feed::PING_PERIOD;
use crate::service::games::LOADS_AT_ONCE;
use crate::service::subscriptions::Place;
use crate::service::{Address, Games, Message, Result};
use crate::store::{ListScope, Listing};

pub struct ListFeed {
    games: Arc<Games>,
    subscriber: Subscriber,
    snapshot: Option<Arc<str>>,
    next_ping: Instant,
    _attendance: Option<Attendance>,
    _place: Place,
}

impl ListFeed {
    /// The most games of each list that a snapshot has.
    pub const SNAPSHOT_SIZE: usize = 200;

    pub async fn open(games: &Arc<Games>, caller: Caller, topics: Vec<Topic>, address: Address) -> Result<Self> {
        let place = games.subscriptions.admit(address)?;
        let player = caller.token().ok().filter(|&token| topics.contains(&Topic::Player(token)));
        // It subscribes first, so that no change can fall between the snapshot and the messages.
        let mut feed = Self {
            games: games.clone(),
            subscriber: games.topics.subscribe(caller, topics),
            snapshot: None,
            next_ping: Instant::now() + PING_PERIOD,
            _attendance: player.map(|token| Attendance::begin(games, token)),
            _place: place,
        };
        feed.snapshot = Some(ListMessage::Snapshot { games: feed.listed_games().await? }.json());
        Ok(feed)
    }

    pub fn into_stream(self) -> impl Stream<Item = Message> {
        stream::unfold(self, async |mut feed| Some((feed.next().await?, feed)))
    }

    async fn next(&mut self) -> Option<Message> {
        let unnumbered = |json| Message::Data { version: None, json };
        if let Some(snapshot) = self.snapshot.take() {
            return Some(unnumbered(snapshot));
        }
        tokio::select! {
            json = self.subscriber.mailbox.take() => json.map(unnumbered),
            () = self.games.stopping.cancelled() => None,
            () = sleep_until(self.next_ping) => {
                self.next_ping = Instant::now() + PING_PERIOD;
                Some(Message::Ping(self.games.now()))
            }
        }
    }

    async fn listed_games(&self) -> Result<Vec<View>> {
        let mut ids = Vec::new();
        for topic in &self.subscriber.followed {
            let (scope, status) = match topic {
                &Topic::Player(token) => (ListScope::Unfinished(token), None),
                Topic::Lobby(list) => (ListScope::Public(list.clone()), Some(Status::Waiting)),
            };
            let listing = Listing { scope, status, kind: None, before: None, limit: Self::SNAPSHOT_SIZE };
            ids.extend(self.games.store.list(&listing).await?.into_iter().filter_map(|(_, id)| id));
        }
        let mut seen = HashSet::new();
        ids.retain(|&id| seen.insert(id));
        let summaries = stream::iter(ids).map(|id| self.summary_if_listed(id)).buffered(LOADS_AT_ONCE);
        Ok(summaries.try_collect::<Vec<_>>().await?.into_iter().flatten().collect())
    }

    async fn summary_if_listed(&self, id: Uuid) -> Result<Option<View>> {
        let Some(guard) = self.games.lock_listed(id).await? else { return Ok(None) };
        let Subscriber { mailbox, followed, .. } = &self.subscriber;
        let lists: Vec<_> = followed.iter().filter(|topic| guard.is_listed_in(topic)).cloned().collect();
        if lists.is_empty() {
            return Ok(None);
        }
        // Other subscribers may not have heard of this version yet. This one has it in the snapshot.
        self.games.topics.publish_to(&lists, &guard, guard.now);
        mailbox.discard(Subject::Game(id));
        if lists.iter().any(Topic::is_a_players) {
            mailbox.follow_opponent(&guard, &self.games.topics.presence);
        }
        Ok(Some(guard.summary(mailbox.caller, guard.now)))
    }
}
