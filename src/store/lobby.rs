//! The games that may be matched with one another, entered by one caller at a time.

use sha2::{Digest, Sha256};
use sqlx::{Any, Transaction, query};
use tokio::sync::MutexGuard;
use uuid::Uuid;

use super::format::{lobby_key, write_token};
use super::rows::GameKey;
use super::{Result, Store};
use crate::game::{Setup, TokenHash};

/// Lobbies share this many locks. Each may hold a pooled connection, so they are fewer than the pool.
pub const AT_ONCE: usize = 4;

pub struct Lobby<'a> {
    store: &'a Store,
    key: String,
    own_before: i64,
    waiting_after: i64,
    _among_nodes: Option<Transaction<'static, Any>>,
    _in_this_node: MutexGuard<'a, ()>,
}

impl Store {
    pub async fn enter_lobby(&self, setup: &Setup) -> Result<Lobby<'_>> {
        let key = lobby_key(setup);
        let number = Sha256::digest(&key).iter().take(7).fold(0, |number, &byte| number << 8 | i64::from(byte));
        let in_this_node = self.lobby_turns[number as usize % AT_ONCE].lock().await;
        let lock_among_nodes = async {
            let mut transaction = self.readers.begin().await?;
            query("SELECT 1 FROM pg_advisory_xact_lock($1)").bind(number).execute(&mut *transaction).await?;
            Ok(transaction)
        };
        let among_nodes =
            if self.is_shared() { Some(self.database.with_timeout(lock_among_nodes).await?) } else { None };
        Ok(Lobby {
            store: self,
            key,
            own_before: i64::MAX,
            waiting_after: 0,
            _among_nodes: among_nodes,
            _in_this_node: in_this_node,
        })
    }
}

/// Each search goes on from the game that it found last, so a game that cannot be used is passed over.
impl Lobby<'_> {
    pub async fn next_unfinished_game_of(&mut self, token: TokenHash) -> Result<Option<Uuid>> {
        let sql = "SELECT id, uuid FROM seats JOIN games ON id = game
            WHERE token_hash = $1 AND lobby = $2 AND end_time IS NULL AND game < $3 ORDER BY game DESC LIMIT 1";
        loop {
            let search = query(sql).bind(write_token(token)).bind(&self.key).bind(self.own_before);
            let Some(key) = self.store.read::<GameKey>(search).await?.pop() else { return Ok(None) };
            self.own_before = key.id;
            if let Some(id) = self.store.id_of(&key) {
                return Ok(Some(id));
            }
        }
    }

    /// Oldest first.
    pub async fn next_waiting(&mut self) -> Result<Option<Uuid>> {
        let sql = "SELECT id, uuid FROM games WHERE lobby = $1 AND status = 'waiting' AND id > $2 ORDER BY id LIMIT 1";
        loop {
            let search = query(sql).bind(&self.key).bind(self.waiting_after);
            let Some(key) = self.store.read::<GameKey>(search).await?.pop() else { return Ok(None) };
            self.waiting_after = key.id;
            if let Some(id) = self.store.id_of(&key) {
                return Ok(Some(id));
            }
        }
    }
}
