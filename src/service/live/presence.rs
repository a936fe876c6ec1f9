//! Who has a live list of their own games open, on any node. Nothing of it is stored.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::sleep;

use crate::game::{Timestamp, TokenHash, Topic};
use crate::service::Games;
use crate::store::{Notice, PLAYERS_PER_NOTICE};

/// Long enough for a page to be reloaded, and for other nodes to be reminded three times.
const GRACE_SECONDS: u32 = 10;
const REMINDER_PERIOD: Duration = Duration::from_secs(3);
const SWEEP_PERIOD: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Presence(Mutex<Register>);

#[derive(Default)]
struct Register {
    present: HashMap<TokenHash, Visit>,
    has_changed: bool,
}

struct Visit {
    /// On this node.
    streams: u32,
    last_seen: Timestamp,
}

/// Keeps a player present until it is dropped.
pub struct Attendance {
    games: Arc<Games>,
    token: TokenHash,
}

impl Presence {
    pub fn has(&self, token: TokenHash) -> bool {
        self.0.lock().present.contains_key(&token)
    }

    pub fn seen_elsewhere(&self, token: TokenHash, now: Timestamp) {
        self.note(token, now, 0);
    }

    fn note(&self, token: TokenHash, now: Timestamp, more_streams: i32) {
        let mut register = self.0.lock();
        register.has_changed |= !register.present.contains_key(&token);
        let visit = register.present.entry(token).or_insert(Visit { streams: 0, last_seen: now });
        visit.streams = visit.streams.saturating_add_signed(more_streams);
        visit.last_seen = now;
    }

    /// Drops those whose grace has run out, and says whether anyone came or went since the last sweep.
    fn sweep(&self, now: Timestamp) -> bool {
        let mut register = self.0.lock();
        let before = register.present.len();
        register.present.retain(|_, visit| visit.streams > 0 || now < visit.last_seen.plus_seconds(GRACE_SECONDS));
        std::mem::take(&mut register.has_changed) || register.present.len() < before
    }

    fn on_this_node(&self) -> Vec<Topic> {
        let register = self.0.lock();
        register.present.iter().filter(|(_, visit)| visit.streams > 0).map(|(&token, _)| Topic::Player(token)).collect()
    }
}

impl Attendance {
    pub fn begin(games: &Arc<Games>, token: TokenHash) -> Self {
        let attendance = Self { games: games.clone(), token };
        attendance.note(1);
        attendance
    }

    fn note(&self, more_streams: i32) {
        self.games.topics.presence.note(self.token, self.games.now(), more_streams);
        self.games.store.tell(|| Notice::Present(vec![Topic::Player(self.token)]));
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.note(-1);
    }
}

/// Tells subscribers who came and went, and other nodes who is here. A node that dies stops telling, so its
/// players turn absent by themselves.
pub async fn keep_presence(games: Arc<Games>) {
    let presence = &games.topics.presence;
    let sweep = async {
        loop {
            sleep(SWEEP_PERIOD).await;
            if presence.sweep(games.now()) {
                games.topics.update_presence();
            }
        }
    };
    let remind = async {
        while games.store.is_shared() {
            sleep(REMINDER_PERIOD).await;
            for players in presence.on_this_node().chunks(PLAYERS_PER_NOTICE) {
                games.store.tell(|| Notice::Present(players.to_vec()));
            }
        }
    };
    tokio::join!(sweep, remind);
}
