//! One connection that is made again whenever it fails.

use std::time::{Duration, Instant};

use sqlx::{AnyConnection, Connection};

use super::Database;

/// A connection that has rested this long may have been cut without our knowing.
const TRUSTED_REST: Duration = Duration::from_millis(250);

pub struct Link {
    pub database: Database,
    resting: Option<(AnyConnection, Instant)>,
}

impl Link {
    pub fn new(database: Database) -> Self {
        Self { database, resting: None }
    }

    pub async fn take(&mut self) -> sqlx::Result<AnyConnection> {
        if let Some((mut connection, since)) = self.resting.take()
            && (since.elapsed() < TRUSTED_REST || self.database.in_time(connection.ping()).await.is_ok())
        {
            return Ok(connection);
        }
        self.database.connect().await
    }

    /// Keeps the connection if its work went well. Closing it rolls back whatever it left open.
    pub async fn give_back(&mut self, connection: AnyConnection, sound: bool) {
        self.resting = Some((connection, Instant::now()));
        if !sound {
            self.close().await;
        }
    }

    pub async fn close(&mut self) {
        // Only SQLite is waited for: a server that is gone would never answer.
        if let Some((connection, _)) = self.resting.take().filter(|_| !self.database.is_shared()) {
            connection.close().await.ok();
        }
    }
}
