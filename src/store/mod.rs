//! Games on disk, in SQLite or PostgreSQL. Every write is durable before it returns.

mod backup;
mod batch;
mod catch_up;
mod changes;
mod chat;
mod committer;
mod connection;
mod database;
mod files;
mod format;
mod leaderboards;
mod load;
mod lobby;
mod location;
mod migrations;
mod notice;
mod notifier;
mod outages;
mod reads;
mod results;
mod rows;
mod schema;
mod sql;
mod standings;
mod topics;
mod upgrade;
mod write;
mod writer;

use std::collections::HashSet;
use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use prometheus_client::metrics::histogram::Histogram;
use sqlx::AnyPool;
use tokio_util::task::TaskTracker;

pub use self::backup::backup;
use self::catch_up::CatchUp;
use self::connection::ReconnectingConnection;
pub use self::database::Database;
use self::files::Files;
pub use self::leaderboards::Place;
pub use self::lobby::Lobby;
pub use self::notice::{Notice, PLAYERS_PER_NOTICE};
use self::notifier::ChangeNotifier;
pub use self::outages::{Heartbeat, MIN_OUTAGE_MS};
pub use self::reads::{Due, ListScope, Listing};
pub use self::results::DeliveryTurn;
pub use self::write::RowState;
use self::writer::Writer;
use crate::game::PlayerSalt;

const CLOSING_TIMEOUT: Duration = Duration::from_secs(3);

/// A game's number in the database. Games of one age have close numbers, and so share pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowId(pub i64);

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the limit on unfinished games is reached")]
    TooManyGames,
    #[error("the write queue is full")]
    Busy,
    #[error("{0}")]
    Unavailable(String),
    #[error("a stored game cannot be read: {0}")]
    Unreadable(String),
    /// It has been logged.
    #[error("the game is damaged")]
    Damaged,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::ColumnDecode { index, .. } => Self::Unreadable(format!("column {index} has the wrong type")),
            sqlx::Error::Decode(_) => Self::Unreadable("a column has the wrong type".into()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

type Result<T, E = StoreError> = std::result::Result<T, E>;

pub struct Store {
    database: Database,
    pub player_salt: PlayerSalt,
    readers: AnyPool,
    writer: Writer,
    lobby_turns: [tokio::sync::Mutex<()>; lobby::AT_ONCE],
    long_loads: tokio::sync::Mutex<()>,
    /// The rows whose damage has been logged.
    damaged: parking_lot::Mutex<HashSet<RowId>>,
    files: Arc<Files>,
    cluster: Option<Cluster>,
    tasks: TaskTracker,
    _file_lock: Option<File>,
}

/// What is needed only where other nodes write too.
struct Cluster {
    catch_up: CatchUp,
    notifier: ChangeNotifier,
}

impl Store {
    pub async fn open(database: Database, max_games: u32, batch_sizes: Histogram) -> anyhow::Result<Self> {
        let (file_lock, mut source) =
            schema::prepare(&database).await.with_context(|| format!("cannot use {database}"))?;
        let mut connection = source.take().await?;
        upgrade::finish(&database, &mut connection).await.with_context(|| format!("cannot upgrade {database}"))?;
        let player_salt = upgrade::player_salt(&mut connection).await?;
        source.release(connection, true).await;
        let readers = database.pool()?;
        let files = Arc::new(Files::of(&database).await?);
        // Only now, since a database in memory goes with its last connection.
        source.close().await;
        let tasks = TaskTracker::new();
        let cluster = database.is_shared().then(|| Cluster {
            catch_up: CatchUp::start(ReconnectingConnection::new(database.clone())),
            notifier: ChangeNotifier::start(&database, readers.clone()),
        });
        let writer = Writer::start(&database, files.clone(), max_games, batch_sizes, &tasks)?;
        Ok(Self {
            database,
            player_salt,
            readers,
            writer,
            lobby_turns: Default::default(),
            long_loads: Default::default(),
            damaged: Default::default(),
            files,
            cluster,
            tasks,
            _file_lock: file_lock,
        })
    }

    /// Whether other nodes may change a game that this one has loaded.
    pub fn is_shared(&self) -> bool {
        self.cluster.is_some()
    }

    /// Sends a notice to the other nodes, if there can be any.
    pub fn tell(&self, notice: impl FnOnce() -> Notice) {
        if let Some(cluster) = &self.cluster {
            cluster.notifier.tell(notice());
        }
    }

    /// Waits for notices from other nodes. Some never arrive.
    pub async fn hear(&self) -> Vec<Notice> {
        match &self.cluster {
            Some(cluster) => cluster.notifier.hear().await,
            None => std::future::pending().await,
        }
    }

    /// Commits what is queued, and closes the connections.
    pub async fn close(&self) {
        self.tasks.close();
        let closed = async {
            self.readers.close().await;
            self.writer.finish();
            self.tasks.wait().await;
            self.files.close().await;
        };
        if tokio::time::timeout(CLOSING_TIMEOUT, closed).await.is_err() {
            tracing::warn!("the database did not close in time");
        }
    }
}
