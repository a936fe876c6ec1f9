//! Bringing this node's watchers what other nodes have done. Notices can be lost, so it also polls.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::sleep;
use uuid::Uuid;

use super::games::Purpose;
use super::{Games, ListFeed, Result};
use crate::game::Topic;
use crate::metrics::Metrics;
use crate::store::Notice;

const GAME_POLL_PAUSE: Duration = Duration::from_secs(1);
const LIST_POLL_PAUSE: Duration = Duration::from_secs(2);
const GAMES_AT_ONCE: usize = 256;
const TOPICS_AT_ONCE: usize = 500;

/// Games to look at again, each with the lists to tell of it.
type Changes = HashMap<Uuid, Vec<Topic>>;

pub struct Follower {
    games: Arc<Games>,
    metrics: Arc<Metrics>,
}

impl Follower {
    pub fn new(games: Arc<Games>, metrics: Arc<Metrics>) -> Self {
        Self { games, metrics }
    }

    pub async fn run(self: Arc<Self>) {
        tokio::join!(self.listen(), self.poll_games(), self.poll_lists());
    }

    async fn listen(&self) {
        let games = &self.games;
        loop {
            let mut changes = Changes::new();
            let mut said = Vec::new();
            for notice in games.store.hear().await {
                match notice {
                    Notice::Changed(id, mut topics) => {
                        topics.retain(|topic| games.topics.is_followed(topic));
                        if !topics.is_empty() || games.subscriptions.is_watching(id) {
                            let known = changes.entry(id).or_default();
                            topics.retain(|topic| !known.contains(topic));
                            known.extend(topics);
                        }
                    }
                    Notice::Said(id, topics, number) if topics.iter().any(|topic| games.topics.is_followed(topic)) => {
                        said.push((id, number));
                    }
                    Notice::Said(..) => {}
                    Notice::Present(players) => self.note_present(players),
                }
            }
            self.metrics.notifications.inc_by(changes.len() as u64);
            self.catch_up(changes).await;
            // A game's lock is fair, so its lines stay in order.
            stream::iter(said)
                .for_each_concurrent(
                    GAMES_AT_ONCE,
                    |(id, number)| async move { drop(self.relay_chat(id, number).await) },
                )
                .await;
        }
    }

    async fn poll_games(&self) {
        loop {
            sleep(GAME_POLL_PAUSE).await;
            self.catch_up(self.games.subscriptions.watched().into_iter().map(|id| (id, Vec::new())).collect()).await;
        }
    }

    async fn poll_lists(&self) {
        loop {
            sleep(LIST_POLL_PAUSE).await;
            for topics in self.games.topics.followed().chunks(TOPICS_AT_ONCE) {
                let Ok(changes) = self.untold_changes(topics).await else { break };
                self.catch_up(changes).await;
            }
        }
    }

    /// Where the database and these lists' subscribers differ.
    async fn untold_changes(&self, topics: &[Topic]) -> Result<Changes> {
        let mut changes = Changes::new();
        let told: Vec<_> = topics.iter().map(|topic| self.games.topics.told(topic)).collect();
        let stored = self.games.store.versions_in(topics).await?;
        for ((topic, mut told), stored) in topics.iter().zip(told).zip(stored) {
            for (age, (id, version)) in stored.into_iter().enumerate() {
                if told.remove(&id).map_or(age < ListFeed::SNAPSHOT_SIZE, |told| told != version) {
                    changes.entry(id).or_default().push(topic.clone());
                }
            }
            told.into_keys().for_each(|left| changes.entry(left).or_default().push(topic.clone()));
        }
        Ok(changes)
    }

    /// Locking a game catches it up, which tells those who watch that game alone.
    async fn catch_up(&self, changes: Changes) {
        let games = &self.games;
        let look = |(id, topics): (Uuid, Vec<Topic>)| async move {
            match games.lock_for(Purpose::Follow, id).await {
                Ok(guard) => games.topics.publish_to(&topics, &guard, guard.now),
                Err(error) if error.is_gone() => games.topics.publish_gone(&topics, id),
                Err(_) => {}
            }
        };
        stream::iter(changes).for_each_concurrent(GAMES_AT_ONCE, look).await;
    }

    async fn relay_chat(&self, id: Uuid, number: u32) -> Result<()> {
        let guard = self.games.lock_for(Purpose::Follow, id).await?;
        if let Some(line) = self.games.store.chat_after(guard.row(), number.saturating_sub(1)).await?.into_iter().next()
        {
            self.games.topics.publish_chat(&guard, line);
        }
        Ok(())
    }

    fn note_present(&self, players: Vec<Topic>) {
        let now = self.games.now();
        for player in players {
            if let Topic::Player(token) = player {
                self.games.topics.presence.seen_elsewhere(token, now);
            }
        }
    }
}
