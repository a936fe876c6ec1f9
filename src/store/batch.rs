//! One transaction for many writes, with one statement for each kind of change.

use std::collections::{HashMap, HashSet};

use sqlx::Executor;
use sqlx::any::AnyRow;

use super::rows::{EventRow, GameKey, GameVersion, Id, ResultRow, SeatRow};
use super::sql::{ColumnType, Row, Session, decode};
use super::write::{Append, MAX_ROWS_AT_ONCE, Write};
use super::{RowId, chat, lobby, outages, standings};

/// For each write, the row that it wrote, or `None` if it no longer applied.
pub async fn commit(mut session: Session<'_>, writes: &[&Write]) -> sqlx::Result<Vec<Option<RowId>>> {
    // Most batches have only moves, whose one statement commits by itself.
    let has_only_events = writes.iter().all(|write| write.is_plain_event());
    if session.database.is_shared() && has_only_events && writes.iter().all(|write| write.rows() == 1) {
        return lock_and_append(session, writes).await;
    }
    let needs_transaction = session.database.is_shared() || !has_only_events;
    let locked = if needs_transaction { begin(&mut session, writes).await? } else { None };
    // After a restore or a failover, a row may belong to another game.
    let has_its_row = |write: &Write| match (&locked, write.target()) {
        (Some(locked), Some((row, id))) => locked.get(&row).is_some_and(|stored| stored.parse() == Ok(id)),
        _ => true,
    };

    let mut applicable = writes.to_vec();
    applicable.retain(|write| has_its_row(write));
    let appended = append_events(&mut session, &applicable).await?;
    applicable.retain(|write| write.append().is_none_or(|append| appended.contains(&RowId(append.event.game))));
    let created = create_games(&mut session, &applicable).await?;
    update_rows(&mut session, &applicable).await?;
    let deleted = delete_games(&mut session, &applicable).await?;
    let purged = purge_games(&mut session, &applicable).await?;
    lobby::set_lapses(&mut session, &applicable).await?;
    let said = row_ids(&chat::add_lines(&mut session, &applicable).await?)?;
    outages::note_heartbeats(&mut session, &applicable).await?;
    note_delivered(&mut session, &applicable).await?;
    add_results(&mut session, &applicable, &created).await?;
    standings::update(&mut session, &applicable).await?;
    if needs_transaction {
        session.connection.execute("COMMIT").await?;
    }

    let outcome = |write: &&Write| {
        let row = write.target().map(|(row, _)| row).filter(|_| has_its_row(write));
        match write {
            Write::Create(game) => created.get(&game.row.uuid).copied(),
            Write::Append(_) => row.filter(|row| appended.contains(row)),
            Write::Postpone(..) | Write::Lapse(..) => row,
            Write::Chat(..) => row.filter(|row| said.contains(row)),
            Write::Delete(..) | Write::Discard(..) => row.filter(|row| deleted.contains(row)),
            Write::Purge { .. } => purged,
            Write::Delivered(_) | Write::Heartbeat(_) | Write::Unrank(_) => None,
        }
    };
    Ok(writes.iter().map(outcome).collect())
}

/// `begin` and `append_events` in one trip to PostgreSQL, for writes of one event each.
async fn lock_and_append(mut session: Session<'_>, writes: &[&Write]) -> sqlx::Result<Vec<Option<RowId>>> {
    let appends = writes.iter().filter_map(|write| write.append());
    let rows = appends.clone().map(|Append { id, event, .. }| (event.game, event.version, &event.body, id));
    let columns = [EventRow::COLUMNS, &[("uuid", ColumnType::Text)]].concat();
    // The latest version is read before the lock is waited for, so only a conflict shows what its holder stored.
    let insert = "INSERT INTO events (game, version, body)
        SELECT game, batch.version, body FROM batch JOIN games ON id = game AND games.uuid = batch.uuid
        WHERE batch.version = 1 + coalesce((SELECT max(version) FROM events WHERE game = batch.game), 0)
        ORDER BY id FOR UPDATE OF games
        ON CONFLICT DO NOTHING RETURNING game AS id";
    let appended = row_ids(&session.over_columns(&columns, &rows.collect::<Vec<_>>(), insert).await?)?;
    Ok(appends.map(|append| appended.get(&RowId(append.event.game)).copied()).collect())
}

/// Where other nodes write too, locks the rows that the writes change, and returns their UUIDs.
async fn begin(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<Option<HashMap<RowId, String>>> {
    if !session.database.is_shared() {
        session.connection.execute("BEGIN IMMEDIATE").await?;
        return Ok(None);
    }
    let rows: Vec<_> = writes.iter().filter_map(|write| write.target()).map(|(row, _)| Id { id: row.0 }).collect();
    // Every node locks in the same order, so two batches cannot deadlock.
    let lock = "SELECT id, uuid FROM games WHERE id IN (SELECT id FROM batch) ORDER BY id FOR UPDATE";
    session.connection.execute("BEGIN").await?;
    let keys: Vec<GameKey> = decode(&session.over(&rows, lock).await?)?;
    Ok(Some(keys.into_iter().map(|key| (RowId(key.id), key.uuid)).collect()))
}

/// An event is left out if another node took its version first, or if the one before it is not stored, as when
/// a rematch's old game was purged.
async fn append_events(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<HashSet<RowId>> {
    let appends = writes.iter().filter_map(|write| write.append());
    let mut events: Vec<_> = appends.clone().map(|append| &append.event).collect();
    if session.database.is_shared() || appends.clone().any(|append| append.rematch.is_some()) {
        let rest = "WHERE version = 1 + coalesce((SELECT max(version) FROM events WHERE game = batch.game), 0)
            RETURNING game AS id";
        let appended = row_ids(&session.insert("events", &events, rest).await?)?;
        let later = appends.flat_map(|append| &append.later).filter(|event| appended.contains(&RowId(event.game)));
        session.insert("events", &later.collect::<Vec<_>>(), "").await?;
        return Ok(appended);
    }
    events.extend(appends.flat_map(|append| &append.later));
    // Reading the rows back would cost more than writing them.
    session.insert("events", &events, "").await?;
    Ok(events.iter().map(|event| RowId(event.game)).collect())
}

/// Returns the new rows by their games' UUIDs. A game whose UUID is taken is left out.
async fn create_games(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<HashMap<String, RowId>> {
    let games = writes.iter().filter_map(|write| write.new_game());
    let mut rows: Vec<_> = games.clone().map(|game| &game.row).collect();
    if session.database.is_shared() {
        // Two nodes that insert the same chosen ids in different orders would deadlock.
        rows.sort_by_key(|row| &row.uuid);
    }
    let inserted: Vec<GameKey> =
        decode(&session.insert("games", &rows, "WHERE true ON CONFLICT DO NOTHING RETURNING id, uuid").await?)?;
    let created: HashMap<_, _> = inserted.into_iter().map(|key| (key.uuid, RowId(key.id))).collect();

    let mut events = Vec::new();
    let mut seats = Vec::new();
    for new in games {
        let Some(&RowId(game)) = created.get(&new.row.uuid) else { continue };
        events.extend(new.events.iter().cloned().zip(1..).map(|(body, version)| EventRow { game, version, body }));
        let unfinished = new.row.end_time.is_none().then_some(1);
        seats.extend(new.token_hashes.iter().cloned().map(|token_hash| SeatRow { game, token_hash, unfinished }));
    }
    session.insert("events", &events, "").await?;
    session.insert("seats", &seats, "").await?;
    Ok(created)
}

async fn update_rows(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<()> {
    let seats: Vec<_> = writes.iter().filter_map(|write| write.append()?.seat.as_ref()).collect();
    // A rematch keeps its seats from the start. SQLite needs the WHERE to tell this ON from a join's.
    session.insert("seats", &seats, "WHERE true ON CONFLICT DO NOTHING").await?;

    let endings = writes.iter().filter_map(|write| write.append()).filter(|append| append.ends_the_game);
    let ended: Vec<_> = endings.filter(|append| append.has_seats).map(|append| Id { id: append.event.game }).collect();
    session.over(&ended, "UPDATE seats SET unfinished = NULL WHERE game IN (SELECT id FROM batch)").await?;

    let states = writes.iter().filter_map(|write| match write {
        Write::Append(append) => append.state.as_ref(),
        Write::Postpone(_, state) => Some(state),
        _ => None,
    });
    let update = "UPDATE games
        SET status = batch.status, version = batch.version, wake_at = batch.wake_at, end_time = batch.end_time
        FROM batch WHERE games.id = batch.game AND games.version <= batch.version";
    session.over(&states.collect::<Vec<_>>(), update).await.map(drop)
}

/// A game that another node has changed meanwhile is left.
async fn delete_games(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<HashSet<RowId>> {
    let games = writes.iter().filter_map(|write| match write {
        Write::Delete(_, state) => Some(GameVersion { game: state.game, version: state.version }),
        Write::Discard(damaged) => Some(GameVersion { game: damaged.row.0, version: i64::MAX }),
        _ => None,
    });
    let delete = "DELETE FROM games WHERE id IN (
            SELECT game FROM batch
            WHERE NOT EXISTS (SELECT 1 FROM events WHERE game = batch.game AND version > batch.version)
        ) RETURNING id";
    row_ids(&session.over(&games.collect::<Vec<_>>(), delete).await?)
}

/// Deletes one game, and as many more as fit in a commit.
async fn purge_games(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<Option<RowId>> {
    let times = writes.iter().filter_map(|write| match write {
        Write::Purge { ended_by } => Some(ended_by.0),
        _ => None,
    });
    let Some(ended_by) = times.max() else { return Ok(None) };
    let skip_locked = if session.database.is_shared() { "FOR UPDATE SKIP LOCKED" } else { "" };
    // A game that the webhook is owed is spared. Stopping at the oldest of those saves looking at all the rest.
    let find = format!(
        "WITH owed AS NOT MATERIALIZED (SELECT * FROM results WHERE number > (SELECT value FROM counters WHERE name = 'delivered'))
        SELECT id AS game, CAST(version AS BIGINT) AS version FROM games
        WHERE end_time <= (
                SELECT min(time) FROM (
                    SELECT CAST($1 AS BIGINT) AS time
                    UNION ALL SELECT end_time FROM games WHERE id = (SELECT game FROM owed ORDER BY number LIMIT 1)
                ) AS times
            )
            AND NOT EXISTS (SELECT 1 FROM owed WHERE game = id)
        LIMIT 200 {skip_locked}"
    );
    let found = sqlx::query_as(sqlx::AssertSqlSafe(find)).bind(ended_by).fetch_all(&mut *session.connection).await?;

    let mut chosen = Vec::new();
    let mut rows = 0_usize;
    for GameVersion { game, version } in found {
        rows = rows.saturating_add(version as usize).saturating_add(1);
        if rows > MAX_ROWS_AT_ONCE && !chosen.is_empty() {
            break;
        }
        chosen.push(Id { id: game });
    }
    session.over(&chosen, "DELETE FROM games WHERE id IN (SELECT id FROM batch)").await?;
    Ok(chosen.first().map(|game| RowId(game.id)))
}

async fn note_delivered(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<()> {
    for write in writes {
        if let &&Write::Delivered(number) = write {
            let update = sqlx::query("UPDATE counters SET value = $1 WHERE name = 'delivered' AND value < $1");
            update.bind(number).execute(&mut *session.connection).await?;
        }
    }
    Ok(())
}

/// The counter's row stays locked until the commit, so numbers become visible in order, which a sequence would not
/// promise. Only the standings, which this same lock guards, come later, so whoever has it waits for nothing else.
async fn add_results(
    session: &mut Session<'_>,
    writes: &[&Write],
    created: &HashMap<String, RowId>,
) -> sqlx::Result<()> {
    let appends = writes.iter().filter_map(|write| write.append());
    let mut ended: Vec<_> = appends.filter(|append| append.ends_the_game).map(|append| append.event.game).collect();
    let born_ended = writes.iter().filter_map(|write| write.new_game()).filter(|game| game.row.end_time.is_some());
    ended.extend(born_ended.filter_map(|game| created.get(&game.row.uuid)).map(|row| row.0));
    if ended.is_empty() && !writes.iter().any(|write| matches!(write, Write::Unrank(_))) {
        return Ok(());
    }
    let count =
        sqlx::query_scalar("UPDATE counters SET value = value + $1 WHERE name = 'last_result' RETURNING value - $1");
    let before: Vec<i64> = count.bind(ended.len() as i64).fetch_all(&mut *session.connection).await?;
    let numbers = before.first().ok_or(sqlx::Error::RowNotFound)? + 1..;
    let results: Vec<_> = numbers.zip(ended).map(|(number, game)| ResultRow { number, game }).collect();
    session.insert("results", &results, "").await.map(drop)
}

fn row_ids(rows: &[AnyRow]) -> sqlx::Result<HashSet<RowId>> {
    Ok(decode(rows)?.into_iter().map(|Id { id }| RowId(id)).collect())
}
