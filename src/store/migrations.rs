//! The files in `migrations/`. A released one is never edited.

use sqlx::SqlSafeStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

use super::Database;

const SQLITE: [(&str, &str); 2] = [
    ("games", include_str!("../../migrations/sqlite/0001_games.sql")),
    ("results", include_str!("../../migrations/sqlite/0002_results.sql")),
];
const POSTGRES: [(&str, &str); 2] = [
    ("games", include_str!("../../migrations/postgres/0001_games.sql")),
    ("results", include_str!("../../migrations/postgres/0002_results.sql")),
];

pub fn migrator(database: &Database) -> Migrator {
    let files = match database {
        Database::Sqlite(_) | Database::Memory(_) => SQLITE,
        Database::Postgres(_) => POSTGRES,
    };
    let migrations = files.into_iter().zip(1..).map(|((name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect())
}
