//! Copying a database as it stands at one moment, while a server may be using it.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use futures_util::StreamExt;
use indicatif::ProgressBar;
use serde_json::Value;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, Row};

use super::Database;
use super::rows::{TABLES, Table};
use super::schema::{self, root_cause};
use super::sql::{Column, ColumnType, Session, names};

const ROWS_AT_ONCE: usize = 2000;

/// The target gets everything or nothing, and is never overwritten.
pub async fn backup(source: &Database, target: &Database, progress: &ProgressBar) -> anyhow::Result<()> {
    let mut from = open_source(source).await.with_context(|| format!("cannot read {source}"))?;
    let copied = match target {
        Database::Sqlite(path) => copy_to_file(source, &mut from, path, progress).await,
        Database::Postgres(_) => copy_rows(source, &mut from, target, progress).await,
        Database::Memory(_) => Err(anyhow!("a copy there would be lost at once")),
    };
    from.close().await.ok();
    copied.with_context(|| format!("cannot copy to {target}"))
}

async fn open_source(source: &Database) -> anyhow::Result<AnyConnection> {
    if let Database::Sqlite(path) = source {
        path.metadata()?;
    }
    let mut connection = source.connect().await.map_err(root_cause)?;
    ensure!(schema::inspect(source, &mut connection).await?, "no server has used it yet");
    Ok(connection)
}

async fn copy_to_file(
    source: &Database,
    from: &mut AnyConnection,
    path: &Path,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    ensure!(!path.exists(), "it exists already");
    // SQLite would apply an old log to the new file.
    ensure!(!Path::new(&format!("{}-wal", path.display())).exists(), "an older database's -wal file is in the way");
    let path = std::path::absolute(path)?;
    let folder = tempfile::tempdir_in(path.parent().context("it is not a file's path")?)?;
    let draft = folder.path().join("copy.db");
    match source {
        Database::Sqlite(_) | Database::Memory(_) => {
            sqlx::query("VACUUM INTO $1").bind(draft.to_str()).execute(from).await.map_err(root_cause)?;
        }
        Database::Postgres(_) => copy_rows(source, from, &Database::Sqlite(draft.clone()), progress).await?,
    }
    File::options().write(true).open(&draft)?.sync_all()?;
    Ok(std::fs::rename(draft, path)?)
}

async fn copy_rows(
    source: &Database,
    from: &mut AnyConnection,
    target: &Database,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    let (_file_lock, mut prepared) = schema::prepare(target).await?;
    let mut to = prepared.take().await.map_err(root_cause)?;
    let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL idle_in_transaction_session_timeout = 0";
    from.execute(if source.is_shared() { begin } else { "BEGIN" }).await.map_err(root_cause)?;
    to.execute(if target.is_shared() { begin } else { "BEGIN" }).await.map_err(root_cause)?;
    ensure!(count_rows(&mut to, &TABLES[..1]).await.map_err(root_cause)? == 0, "it has games already");

    let newest = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations");
    let is_schema_1 = matches!(newest.fetch_one(&mut *from).await.map_err(root_cause)?, 1_i64);
    let tables = if is_schema_1 { &TABLES[..3] } else { &TABLES };
    // The first server on the copy of an older database finishes its upgrade.
    let reset = "DELETE FROM counters; INSERT INTO counters VALUES ('last_result', 0), ('upgrade_due', 1)";
    to.execute(if is_schema_1 { reset } else { "DELETE FROM counters; DELETE FROM secrets" })
        .await
        .map_err(root_cause)?;
    progress.set_length(count_rows(from, tables).await.map_err(root_cause)? as u64);
    let mut session = Session { database: target, connection: &mut to };
    for (table, columns) in tables {
        copy_table(from, &mut session, table, &columns.concat(), is_schema_1, progress).await.map_err(root_cause)?;
    }
    if target.is_shared() {
        to.execute("SELECT setval(pg_get_serial_sequence('games', 'id'), max(id)) FROM games")
            .await
            .map_err(root_cause)?;
    }
    to.execute("COMMIT").await.map_err(root_cause)?;
    to.close().await.map_err(root_cause)
}

async fn count_rows(connection: &mut AnyConnection, tables: &[Table]) -> sqlx::Result<i64> {
    let counts: Vec<_> = tables.iter().map(|(table, _)| format!("(SELECT count(*) FROM {table})")).collect();
    sqlx::query_scalar(AssertSqlSafe(format!("SELECT {}", counts.join(" + ")))).fetch_one(connection).await
}

async fn copy_table(
    from: &mut AnyConnection,
    to: &mut Session<'_>,
    table: &str,
    columns: &[Column],
    is_schema_1: bool,
    progress: &ProgressBar,
) -> sqlx::Result<()> {
    let sources = columns.iter().map(|&(name, _)| if is_schema_1 { in_schema_1(name) } else { name });
    let select = sqlx::query(AssertSqlSafe(format!("SELECT {} FROM {table}", sources.collect::<Vec<_>>().join(", "))));
    let mut chunks = select.fetch(from).chunks(ROWS_AT_ONCE);
    while let Some(chunk) = chunks.next().await {
        let rows = chunk.into_iter().map(|row| values(&row?, columns)).collect::<sqlx::Result<Vec<_>>>()?;
        to.over_columns(columns, &rows, &format!("INSERT INTO {table} ({}) SELECT * FROM batch", names(columns)))
            .await?;
        progress.inc(rows.len() as u64);
    }
    Ok(())
}

fn in_schema_1(column: &str) -> &str {
    match column {
        "body" => "event",
        "end_time" => "ended_at",
        "any_pool" | "open_seat" | "opening" => "CAST(NULL AS TEXT)",
        "lapses_at" | "forgives_outage" => "CAST(NULL AS BIGINT)",
        "unfinished" => "(SELECT CAST(1 AS BIGINT) FROM games WHERE id = game AND wake_at IS NOT NULL)",
        same => same,
    }
}

fn values(row: &AnyRow, columns: &[Column]) -> sqlx::Result<Vec<Value>> {
    let value = |(index, (_, column_type)): (usize, &Column)| match column_type {
        ColumnType::Number => row.try_get::<Option<i64>, _>(index).map(Value::from),
        ColumnType::Text => row.try_get::<Option<String>, _>(index).map(Value::from),
    };
    columns.iter().enumerate().map(value).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[tokio::test]
    async fn every_column_of_every_table_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let (_file_lock, mut prepared) = schema::prepare(&Database::Sqlite(folder.path().join("a.db"))).await.unwrap();
        let list_columns = "SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND t.name NOT IN ('_sqlx_migrations', 'sqlite_sequence')";
        let mut connection = prepared.take().await.unwrap();
        let in_schema: Vec<String> = sqlx::query_scalar(list_columns).fetch_all(&mut connection).await.unwrap();

        let mut copied = BTreeSet::new();
        for (table, columns) in TABLES {
            copied.extend(columns.concat().iter().map(|(column, _)| format!("{table}.{column}")));
        }

        assert_eq!(copied, in_schema.into_iter().collect());
    }
}
