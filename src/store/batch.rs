//! One transaction for many writes, with one statement for each kind of change.

use std::collections::{HashMap, HashSet};

use sqlx::any::AnyRow;
use sqlx::{Executor, Row};

use super::sql::Column::{Number, Text};
use super::sql::{Session, tables};
use super::write::{NewGame, Write};
use super::{Database, RowId, Standing, format};

/// Few enough that the moves in the same commit are not kept waiting.
const PURGED_AT_ONCE: i64 = 200;

/// For each write, the row that it wrote, or `None` if it no longer applied.
pub async fn commit(mut session: Session<'_>, writes: &[&Write]) -> sqlx::Result<Vec<Option<RowId>>> {
    // Most batches hold only moves. With no other node to race, their one statement commits by itself.
    let needs_transaction = session.database.is_shared() || !writes.iter().all(|write| write.is_plain_event());
    if needs_transaction {
        begin(&mut session, writes).await?;
    }
    let appended = append_events(&mut session, writes).await?;
    let stands = |write: &&&Write| write.append().is_none_or(|append| appended.contains(&append.row));
    let standing: Vec<&Write> = writes.iter().filter(stands).copied().collect();
    let created = create_games(&mut session, &standing).await?;
    add_seats(&mut session, &standing, &created).await?;
    update_rows(&mut session, &standing).await?;
    let deleted = delete_games(&mut session, writes).await?;
    let purged = purge_games(&mut session, writes).await?;
    if needs_transaction {
        session.connection.execute("COMMIT").await?;
    }

    let outcome = |write: &&Write| match write {
        Write::Create(game) => created.get(&game.id.to_string()).copied(),
        Write::Append(append) => appended.get(&append.row).copied(),
        Write::Postpone(row, _) => Some(*row),
        Write::Delete(row, _) => deleted.get(row).copied(),
        Write::Purge { .. } => purged,
    };
    Ok(writes.iter().map(outcome).collect())
}

async fn begin(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<()> {
    if let Database::Sqlite(_) = session.database {
        return session.connection.execute("BEGIN IMMEDIATE").await.map(drop);
    }
    let rows = writes.iter().filter_map(|write| match write {
        Write::Append(append) => Some([append.row]),
        Write::Postpone(row, _) | Write::Delete(row, _) => Some([*row]),
        Write::Create(_) | Write::Purge { .. } => None,
    });
    // Every node locks in the same order, so two batches cannot deadlock.
    let lock = "SELECT id FROM games WHERE id IN (SELECT game FROM batch) ORDER BY id FOR UPDATE";
    session.connection.execute("BEGIN").await?;
    session.over(&[Number("game")], &rows.collect::<Vec<_>>(), lock).await.map(drop)
}

/// An event is left out if another node took its (game, version) key first, or if a rematch's old game was purged.
async fn append_events(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<HashSet<RowId>> {
    let appends = writes.iter().filter_map(|write| write.append());
    let events: Vec<_> = appends.clone().map(|append| (append.row, append.version, &append.event)).collect();
    if session.database.is_shared() || appends.clone().any(|append| append.sequel.is_some()) {
        let rest = "WHERE EXISTS (SELECT 1 FROM games WHERE id = batch.game) ON CONFLICT DO NOTHING RETURNING game";
        return row_ids(session.insert("events", tables::EVENTS, &events, rest).await?);
    }
    // Reading the rows back would cost more than writing them.
    session.insert("events", tables::EVENTS, &events, "").await?;
    Ok(appends.map(|append| append.row).collect())
}

/// Returns the new rows by their games' UUIDs.
async fn create_games(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<HashMap<String, RowId>> {
    let games = writes.iter().filter_map(|write| write.new_game());
    let rows = games.map(|game| {
        let (status, version, wake_at, ended_at) = columns(game.standing);
        let NewGame { id, setup, kind, pool, lobby, .. } = game;
        (id, format::VERSION, setup, kind, pool, lobby, status, version, wake_at, ended_at)
    });
    let inserted =
        session.insert("games", &tables::GAMES[1..], &rows.collect::<Vec<_>>(), "RETURNING uuid, id").await?;
    let created = inserted.iter().map(|row| Ok((row.try_get(0)?, RowId(row.try_get(1)?))));
    let created = created.collect::<sqlx::Result<_>>()?;

    let events: Vec<_> = new_games(writes, &created)
        .flat_map(|(row, game)| game.events.iter().zip(1..).map(move |(event, version)| (row, version, event)))
        .collect();
    session.insert("events", tables::EVENTS, &events, "").await?;
    Ok(created)
}

async fn add_seats(session: &mut Session<'_>, writes: &[&Write], created: &HashMap<String, RowId>) -> sqlx::Result<()> {
    let founders =
        new_games(writes, created).flat_map(|(row, game)| game.token_hashes.iter().map(move |hash| (row, hash)));
    let appends = writes.iter().filter_map(|write| write.append());
    let joiners = appends.filter_map(|append| Some((append.row, append.token_hash.as_ref()?)));
    let seats: Vec<_> = founders.chain(joiners).collect();
    // SQLite needs the WHERE to tell this ON from a join's.
    session.insert("seats", tables::SEATS, &seats, "WHERE true ON CONFLICT DO NOTHING").await.map(drop)
}

async fn update_rows(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<()> {
    let changes = writes.iter().filter_map(|write| match write {
        Write::Append(append) => Some((append.row, append.standing?)),
        Write::Postpone(row, standing) => Some((*row, *standing)),
        _ => None,
    });
    let rows = changes.map(|(row, standing)| {
        let (status, version, wake_at, ended_at) = columns(standing);
        (row, status, version, wake_at, ended_at)
    });
    let update = "UPDATE games
        SET status = batch.status, version = batch.version, wake_at = batch.wake_at, ended_at = batch.ended_at
        FROM batch WHERE games.id = batch.game AND games.version <= batch.version";
    let names = [Number("game"), Text("status"), Number("version"), Number("wake_at"), Number("ended_at")];
    session.over(&names, &rows.collect::<Vec<_>>(), update).await.map(drop)
}

async fn delete_games(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<HashSet<RowId>> {
    let rows = writes.iter().filter_map(|write| match write {
        Write::Delete(row, standing) => Some((row, standing.version)),
        _ => None,
    });
    let delete = "DELETE FROM games WHERE id IN (
            SELECT game FROM batch
            WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = batch.game AND version > batch.version)
        ) RETURNING id";
    row_ids(session.over(&[Number("game"), Number("version")], &rows.collect::<Vec<_>>(), delete).await?)
}

async fn purge_games(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<Option<RowId>> {
    let times = writes.iter().filter_map(|write| match write {
        Write::Purge { ended_by } => Some([ended_by.0]),
        _ => None,
    });
    let skip_locked = if session.database.is_shared() { "FOR UPDATE SKIP LOCKED" } else { "" };
    let purge = format!(
        "DELETE FROM games WHERE id IN (
            SELECT id FROM games WHERE ended_at <= (SELECT max(ended_by) FROM batch) LIMIT {PURGED_AT_ONCE} {skip_locked}
        ) RETURNING id"
    );
    Ok(row_ids(session.over(&[Number("ended_by")], &times.collect::<Vec<_>>(), &purge).await?)?.into_iter().next())
}

fn new_games<'a>(writes: &'a [&Write], created: &HashMap<String, RowId>) -> impl Iterator<Item = (RowId, &'a NewGame)> {
    let games = writes.iter().filter_map(|write| write.new_game());
    games.filter_map(|game| Some((*created.get(&game.id.to_string())?, game)))
}

fn columns(standing: Standing) -> (String, u32, Option<i64>, Option<i64>) {
    let Standing { status, version, wake_at, ended_at } = standing;
    (status.to_string(), version, wake_at.map(|time| time.0), ended_at.map(|time| time.0))
}

fn row_ids(rows: Vec<AnyRow>) -> sqlx::Result<HashSet<RowId>> {
    rows.iter().map(|row| row.try_get(0).map(RowId)).collect()
}
