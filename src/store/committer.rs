//! Committing a batch: within the limit on games, and so that a write that the database refuses fails alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use sqlx::AnyConnection;

use super::files::Files;
use super::reads::COUNT_UNFINISHED;
use super::sql::Session;
use super::write::Write;
use super::{Database, ReconnectingConnection, Result, RowId, StoreError, batch};

/// How long the count of unfinished games is trusted where other nodes change it too.
const SHARED_COUNT_LIFE: Duration = Duration::from_secs(1);

/// The row that was written, or `None` if the write no longer applied.
pub type Outcome = Result<Option<RowId>>;

pub struct Committer {
    source: ReconnectingConnection,
    files: Arc<Files>,
    max_games: i64,
    /// How far this node's commits, on any connection, have changed the number of unfinished games.
    net_opened: Arc<AtomicI64>,
    /// That number less `net_opened`, and when the database last gave it.
    unfinished: Option<(i64, Instant)>,
}

impl Committer {
    pub fn new(source: ReconnectingConnection, files: Arc<Files>, net_opened: Arc<AtomicI64>, max_games: u32) -> Self {
        Self { source, files, net_opened, max_games: max_games.into(), unfinished: None }
    }

    /// A batch that is refused for its content is split, until the write at fault is alone.
    pub async fn commit(&mut self, writes: &[&Write]) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(writes.len());
        let mut parts = vec![writes];
        while let Some(part) = parts.pop() {
            match self.try_commit(part).await {
                Ok(committed) => outcomes.extend(committed),
                Err(error) if part.len() > 1 && blames_content(&error, &self.source.database) => {
                    let (first, second) = part.split_at(part.len() / 2);
                    parts.extend([second, first]);
                }
                Err(error) => {
                    tracing::error!(%error, writes = part.len(), "a commit failed");
                    outcomes.extend(vec![Err(StoreError::Unavailable(error.to_string())); part.len()]);
                }
            }
        }
        outcomes
    }

    pub async fn close(&mut self) {
        self.source.close().await;
    }

    async fn try_commit(&mut self, writes: &[&Write]) -> sqlx::Result<Vec<Outcome>> {
        if !self.source.is_connected() {
            // A new connection would apply our log to whatever file is there now.
            self.files.check().await?;
        }
        let mut connection = self.source.take().await?;
        let database = self.source.database.clone();
        let committed = database.with_timeout(self.admit_and_commit(&mut connection, writes)).await;
        // Afterwards, so that no write is answered for unless a restart would find it.
        let outcomes = self.files.check().await.and(committed);
        self.source.release(connection, outcomes.is_ok()).await;
        outcomes
    }

    async fn admit_and_commit(
        &mut self,
        connection: &mut AnyConnection,
        writes: &[&Write],
    ) -> sqlx::Result<Vec<Outcome>> {
        let database = &self.source.database;
        // Taken, so that a failed commit, which may still have landed, leads to a new count.
        let known = self.unfinished.take().filter(|(_, at)| !database.is_shared() || at.elapsed() < SHARED_COUNT_LIFE);
        let net_opened = self.net_opened.load(Ordering::SeqCst);
        let (others, counted_at) = match known {
            Some(known) => known,
            None => {
                let count: i64 = sqlx::query_scalar(COUNT_UNFINISHED).fetch_one(&mut *connection).await?;
                (count - net_opened, Instant::now())
            }
        };

        let mut outcomes = vec![Err(StoreError::TooManyGames); writes.len()];
        let mut room = self.max_games - others - net_opened;
        let mut admitted = Vec::new();
        let mut slots = Vec::new();
        for (&write, slot) in writes.iter().zip(&mut outcomes) {
            if write.opens_a_game() {
                if room <= 0 {
                    continue;
                }
                room -= 1;
            }
            admitted.push(write);
            slots.push(slot);
        }
        let rows = batch::commit(Session { database, connection }, &admitted).await?;
        for ((write, slot), row) in admitted.into_iter().zip(slots).zip(rows) {
            if row.is_some() {
                let change = i64::from(write.opens_a_game()) - i64::from(write.closes_a_game());
                self.net_opened.fetch_add(change, Ordering::SeqCst);
            }
            *slot = Ok(row);
        }
        self.unfinished = Some((others, counted_at));
        Ok(outcomes)
    }
}

/// Whether the database certainly stored nothing, because of some row and not of its own state.
fn blames_content(error: &sqlx::Error, database: &Database) -> bool {
    const SQLITE_CONSTRAINT: u32 = 19;
    // Bad data, a broken constraint, a row that is too large, and an exception that a trigger raised.
    const POSTGRES_CLASSES: [&str; 4] = ["22", "23", "54", "P0"];
    let Some(code) = error.as_database_error().and_then(|error| error.code()) else { return false };
    match database {
        Database::Sqlite(_) | Database::Memory(_) => {
            code.parse::<u32>().is_ok_and(|code| code & 0xff == SQLITE_CONSTRAINT)
        }
        Database::Postgres(_) => POSTGRES_CLASSES.iter().any(|class| code.starts_with(class)),
    }
}
