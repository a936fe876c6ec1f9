//! Loading and finding games.

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, FromRow, query};
use uuid::Uuid;

use super::format::{read_event, read_game, unreadable, write_token};
use super::rows::{GameKey, Id};
use super::sql::decode;
use super::{Result, RowId, Store};
use crate::game::{Event, Game, Status, Timestamp, TokenHash};
use crate::rules::Kind;

pub const COUNT_UNFINISHED: &str = "SELECT count(*) AS count FROM games WHERE wake_at IS NOT NULL";

pub enum ListScope {
    Public { pool: Option<String> },
    Seated(TokenHash),
}

pub struct Listing {
    pub scope: ListScope,
    pub kind: Option<Kind>,
    pub status: Option<Status>,
    pub before: Option<RowId>,
    pub limit: usize,
}

#[derive(Clone, Copy)]
pub struct Due {
    pub id: Uuid,
    pub wake_at: Timestamp,
    row: RowId,
}

/// A game's setup, or one of its events.
#[derive(FromRow)]
struct Stored {
    id: i64,
    format: i64,
    json: String,
}

#[derive(FromRow)]
struct DueRow {
    #[sqlx(flatten)]
    key: GameKey,
    wake_at: i64,
}

#[derive(FromRow)]
struct Count {
    count: i64,
}

impl Store {
    pub async fn load(&self, id: Uuid) -> Result<Option<(RowId, Game)>> {
        // One statement, so that the setup and the events are of one moment.
        let sql = "SELECT id, CAST(0 AS BIGINT) AS version, setup AS json, format FROM games WHERE uuid = $1
            UNION ALL SELECT game, events.version, event, format FROM games JOIN events ON game = id WHERE uuid = $1
            ORDER BY version";
        let rows: Vec<Stored> = self.read(query(sql).bind(id.to_string())).await?;
        let Some((first, events)) = rows.split_first() else { return Ok(None) };
        let mut game = read_game(id, first.format, &first.json)?;
        for event in events {
            game.apply(read_event(&event.json, game.setup().settings.grid())?);
        }
        Ok(Some((RowId(first.id), game)))
    }

    /// The events that other nodes have added to the game, or `None` if one deleted it.
    pub async fn missed(&self, row: RowId, game: &Game) -> Result<Option<Vec<Event>>> {
        let Some(cluster) = &self.cluster else { return Ok(Some(Vec::new())) };
        let stored = cluster.catch_up.events_after(row, game.version()).await?;
        let read = |json: &String| read_event(json, game.setup().settings.grid());
        stored.map(|events| events.iter().map(read).collect()).transpose()
    }

    /// Newest first.
    pub async fn list(&self, listing: &Listing) -> Result<Vec<(RowId, Uuid)>> {
        let (sql, owner) = match &listing.scope {
            ListScope::Public { pool } => (
                "SELECT uuid, id FROM games
                WHERE pool = $1 AND status = $2 AND $3 IN ('', kind) AND id < $4
                    AND (status <> 'waiting' OR lobby IS NOT NULL)
                ORDER BY id DESC LIMIT $5",
                pool.clone().unwrap_or_default(),
            ),
            ListScope::Seated(token) => (
                "SELECT uuid, id FROM seats JOIN games ON id = game
                WHERE token_hash = $1 AND $2 IN ('', status) AND $3 IN ('', kind) AND game < $4
                ORDER BY game DESC LIMIT $5",
                write_token(*token),
            ),
        };
        let page = query(sql)
            .bind(owner)
            .bind(listing.status.map(|status| status.to_string()).unwrap_or_default())
            .bind(listing.kind.map(|kind| kind.to_string()).unwrap_or_default())
            .bind(listing.before.map_or(i64::MAX, |row| row.0))
            .bind(listing.limit as i64);
        self.read(page).await?.iter().map(|key: &GameKey| Ok((RowId(key.id), key.game_id()?))).collect()
    }

    /// A page of the games that asked to be woken by `now`, longest overdue first.
    pub async fn due(&self, now: Timestamp, after: Option<Due>, limit: usize) -> Result<Vec<Due>> {
        let sql = "SELECT uuid, id, wake_at FROM games
            WHERE wake_at <= $1 AND (wake_at, id) > ($2, $3) ORDER BY wake_at, id LIMIT $4";
        let (wake_at, row) = after.map_or((i64::MIN, 0), |last| (last.wake_at.0, last.row.0));
        let rows = self.read(query(sql).bind(now.0).bind(wake_at).bind(row).bind(limit as i64)).await?;
        let due =
            |DueRow { key, wake_at }| Ok(Due { id: key.game_id()?, row: RowId(key.id), wake_at: Timestamp(wake_at) });
        rows.into_iter().map(due).collect()
    }

    pub async fn count_unfinished(&self) -> Result<i64> {
        Ok(self.read(query(COUNT_UNFINISHED)).await?.first().map_or(0, |&Count { count }| count))
    }

    pub async fn check(&self) -> Result<()> {
        self.read::<Id>(query("SELECT id FROM games LIMIT 1")).await.map(drop)
    }

    pub(super) async fn read<R: for<'r> FromRow<'r, AnyRow>>(
        &self,
        query: Query<'_, Any, AnyArguments>,
    ) -> Result<Vec<R>> {
        let mut connection = self.readers.acquire().await?;
        let rows = self.database.with_timeout(query.fetch_all(&mut *connection)).await;
        if rows.is_err() {
            connection.close_on_drop();
        }
        Ok(decode(&rows?)?)
    }
}

impl GameKey {
    pub fn game_id(&self) -> Result<Uuid> {
        self.uuid.parse().map_err(unreadable)
    }
}
