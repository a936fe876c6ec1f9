//! One statement for many rows, written once for both databases. The rows travel as one JSON parameter.

use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::Database;

#[derive(Clone, Copy)]
pub enum Column {
    Number(&'static str),
    Text(&'static str),
}

impl Column {
    pub fn name(self) -> &'static str {
        let (Self::Number(name) | Self::Text(name)) = self;
        name
    }
}

pub struct Session<'a> {
    pub database: &'a Database,
    pub connection: &'a mut AnyConnection,
}

impl Session<'_> {
    /// Runs `statement` with `rows` as the table `batch`. With no rows it runs nothing.
    pub async fn over(
        &mut self,
        columns: &[Column],
        rows: &[impl Serialize],
        statement: &str,
    ) -> sqlx::Result<Vec<AnyRow>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let fields = columns.iter().enumerate().map(|(index, column)| match column {
            Column::Number(name) => format!("CAST(value ->> {index} AS BIGINT) AS {name}"),
            Column::Text(name) => format!("value ->> {index} AS {name}"),
        });
        let source = match self.database {
            Database::Sqlite(_) => "jsonb_each($1)",
            Database::Postgres(_) => "jsonb_array_elements($1::jsonb)",
        };
        let sql = format!("WITH batch AS (SELECT {} FROM {source}) {statement}", fields.collect::<Vec<_>>().join(", "));
        let json = serde_json::to_string(rows).map_err(|error| sqlx::Error::Encode(error.into()))?;
        sqlx::query(AssertSqlSafe(sql)).bind(json).fetch_all(&mut *self.connection).await
    }

    /// Inserts `rows`, and then does whatever `rest` says.
    pub async fn insert(
        &mut self,
        table: &str,
        columns: &[Column],
        rows: &[impl Serialize],
        rest: &str,
    ) -> sqlx::Result<Vec<AnyRow>> {
        self.over(columns, rows, &format!("INSERT INTO {table} ({}) SELECT * FROM batch {rest}", names(columns))).await
    }
}

pub fn names(columns: &[Column]) -> String {
    columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(", ")
}

/// The columns of each table. A game's id comes first, and is left out where the database assigns it.
pub mod tables {
    use super::Column::{self, Number, Text};

    pub const GAMES: &[Column] = &[
        Number("id"),
        Text("uuid"),
        Number("format"),
        Text("setup"),
        Text("kind"),
        Text("pool"),
        Text("lobby"),
        Text("status"),
        Number("version"),
        Number("wake_at"),
        Number("ended_at"),
    ];
    pub const EVENTS: &[Column] = &[Number("game"), Number("version"), Text("event")];
    pub const SEATS: &[Column] = &[Number("game"), Text("token_hash")];
}
