use std::path::PathBuf;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};
use tempfile::TempDir;

/// The URL of a throwaway PostgreSQL server, with no database name. With it the tests use that server.
const POSTGRES: &str = "GRIDHALL_TEST_POSTGRES";

/// A new, empty database.
pub struct Database {
    /// As `--database` takes it.
    pub location: String,
    pub folder: TempDir,
}

impl Database {
    pub fn of_this_run() -> Self {
        if std::env::var_os(POSTGRES).is_some() { Self::postgres() } else { Self::sqlite() }
    }

    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self { location: folder.path().join("games.db").to_str().unwrap().into(), folder }
    }

    pub fn postgres() -> Self {
        let (server, name) =
            (std::env::var(POSTGRES).expect(POSTGRES), format!("test_{}", uuid::Uuid::new_v4().simple()));
        query(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}"));
        Self { location: format!("{server}/{name}"), ..Self::sqlite() }
    }

    pub fn is_postgres(&self) -> bool {
        self.location.contains("://")
    }

    pub fn password(&self) -> &str {
        self.location.split([':', '@']).nth(2).unwrap()
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn run(&self, sql: &str) -> Vec<AnyRow> {
        query(
            &if self.is_postgres() { self.location.clone() } else { format!("sqlite:{}?mode=rwc", self.location) },
            sql,
        )
    }

    pub fn count(&self, from: &str) -> i64 {
        self.run(&format!("SELECT count(*) FROM {from}"))[0].get(0)
    }

    pub fn all_text(&self) -> String {
        let rows =
            self.run("SELECT setup FROM games UNION SELECT event FROM events UNION SELECT token_hash FROM seats");
        rows.iter().map(|row| row.get::<String, _>(0)).collect()
    }
}

fn query(url: &str, sql: &str) -> Vec<AnyRow> {
    sqlx::any::install_default_drivers();
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut connection = AnyConnection::connect(url).await.unwrap();
        let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        rows
    })
}
