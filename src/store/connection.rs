//! One connection that is made again whenever it fails.

use std::time::{Duration, Instant};

use sqlx::{AnyConnection, Connection};

use super::Database;

/// A connection that has rested this long may have been cut without our knowing.
const MAX_UNCHECKED_IDLE: Duration = Duration::from_millis(250);

pub struct ReconnectingConnection {
    pub database: Database,
    idle: Option<(AnyConnection, Instant)>,
}

impl ReconnectingConnection {
    pub fn new(database: Database) -> Self {
        Self { database, idle: None }
    }

    pub fn is_connected(&self) -> bool {
        self.idle.is_some()
    }

    pub async fn take(&mut self) -> sqlx::Result<AnyConnection> {
        if let Some((mut connection, since)) = self.idle.take()
            && (since.elapsed() < MAX_UNCHECKED_IDLE || self.database.with_timeout(connection.ping()).await.is_ok())
        {
            return Ok(connection);
        }
        self.database.connect().await
    }

    /// Keeps the connection if its work went well. Closing it rolls back whatever it left open.
    pub async fn release(&mut self, connection: AnyConnection, sound: bool) {
        self.idle = Some((connection, Instant::now()));
        if !sound {
            self.close().await;
        }
    }

    pub async fn close(&mut self) {
        // Only SQLite is waited for: a server that is gone would never answer.
        if let Some((connection, _)) = self.idle.take().filter(|_| !self.database.is_shared()) {
            connection.close().await.ok();
        }
    }
}
