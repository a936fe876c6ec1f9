//! One statement for many rows, written once for both databases. The rows travel as one JSON parameter.

use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, FromRow};

use super::Database;

#[derive(Clone, Copy)]
pub enum ColumnType {
    Number,
    Text,
}

pub type Column = (&'static str, ColumnType);

/// A struct whose fields are columns. `rows!` declares one.
pub trait Row: Serialize {
    const COLUMNS: &[Column];
}

/// A Rust type that a column holds.
pub trait ColumnValue {
    const TYPE: ColumnType;
}

impl ColumnValue for i64 {
    const TYPE: ColumnType = ColumnType::Number;
}

impl ColumnValue for String {
    const TYPE: ColumnType = ColumnType::Text;
}

impl<T: ColumnValue> ColumnValue for Option<T> {
    const TYPE: ColumnType = T::TYPE;
}

/// Declares structs that can be read as rows and sent in batches. Each is sent as an array, which is the
/// cheapest JSON for a database to take apart. sqlx's own macros would have a first build compile all of sqlx twice.
macro_rules! rows {
    ($($(#[$doc:meta])* $vis:vis struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone)]
        $vis struct $name { $($(#[$field_doc])* pub $field: $type,)+ }

        impl $crate::store::sql::Row for $name {
            const COLUMNS: &[$crate::store::sql::Column] =
                &[$((stringify!($field), <$type as $crate::store::sql::ColumnValue>::TYPE)),+];
        }

        impl sqlx::FromRow<'_, sqlx::any::AnyRow> for $name {
            fn from_row(row: &sqlx::any::AnyRow) -> sqlx::Result<Self> {
                Ok(Self { $($field: sqlx::Row::try_get(row, stringify!($field))?,)+ })
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&($(&self.$field,)+), serializer)
            }
        }
    )+};
}
pub(super) use rows;

impl<R: Row> Row for &R {
    const COLUMNS: &'static [Column] = R::COLUMNS;
}

pub fn decode<R: for<'r> FromRow<'r, AnyRow>>(rows: &[AnyRow]) -> sqlx::Result<Vec<R>> {
    rows.iter().map(R::from_row).collect()
}

pub struct Session<'a> {
    pub database: &'a Database,
    pub connection: &'a mut AnyConnection,
}

impl Session<'_> {
    /// Runs `statement` with `rows` as the table `batch`. With no rows it runs nothing.
    pub async fn over<R: Row>(&mut self, rows: &[R], statement: &str) -> sqlx::Result<Vec<AnyRow>> {
        self.over_columns(R::COLUMNS, rows, statement).await
    }

    /// Inserts `rows`, and then does whatever `rest` says.
    pub async fn insert<R: Row>(&mut self, table: &str, rows: &[R], rest: &str) -> sqlx::Result<Vec<AnyRow>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        self.over(rows, &format!("INSERT INTO {table} ({}) SELECT * FROM batch {rest}", names(R::COLUMNS))).await
    }

    pub async fn over_columns(
        &mut self,
        columns: &[Column],
        rows: &[impl Serialize],
        statement: &str,
    ) -> sqlx::Result<Vec<AnyRow>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let fields = columns.iter().enumerate().map(|(index, column)| match column {
            (name, ColumnType::Number) => format!("CAST(value ->> {index} AS BIGINT) AS {name}"),
            (name, ColumnType::Text) => format!("value ->> {index} AS {name}"),
        });
        let source = match self.database {
            Database::Sqlite(_) | Database::Memory(_) => "jsonb_each($1)",
            Database::Postgres(_) => "jsonb_array_elements($1::jsonb)",
        };
        let sql = format!("WITH batch AS (SELECT {} FROM {source}) {statement}", fields.collect::<Vec<_>>().join(", "));
        let json = serde_json::to_string(rows).map_err(|error| sqlx::Error::Encode(error.into()))?;
        sqlx::query(AssertSqlSafe(sql)).bind(json).fetch_all(&mut *self.connection).await
    }
}

pub fn names(columns: &[Column]) -> String {
    columns.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}
