//! The rows of the tables, and of the statements that change them.

use super::sql::{Column, Row, rows};

/// A name, and its columns in groups.
pub type Table = (&'static str, &'static [&'static [Column]]);

/// Every table, parents first.
pub const TABLES: [Table; 10] = [
    ("games", &[Id::COLUMNS, GameRow::COLUMNS]),
    ("events", &[EventRow::COLUMNS]),
    ("seats", &[SeatRow::COLUMNS]),
    ("results", &[ResultRow::COLUMNS]),
    ("chat", &[ChatRow::COLUMNS]),
    ("outages", &[OutageRow::COLUMNS]),
    ("standings", &[StandingRow::COLUMNS]),
    ("standing_bands", &[BandRow::COLUMNS]),
    ("counters", &[Counter::COLUMNS]),
    ("secrets", &[Secret::COLUMNS]),
];

rows! {
    pub struct Id {
        id: i64,
    }

    /// All but the `id`, which the database gives.
    pub struct GameRow {
        uuid: String,
        format: i64,
        setup: String,
        kind: String,
        pool: Option<String>,
        any_pool: Option<String>,
        lobby: Option<String>,
        status: String,
        version: i64,
        wake_at: Option<i64>,
        end_time: Option<i64>,
        open_seat: Option<String>,
        lapses_at: Option<i64>,
        forgives_outage: Option<i64>,
        opening: Option<String>,
    }

    pub struct EventRow {
        game: i64,
        version: i64,
        body: String,
    }

    pub struct SeatRow {
        game: i64,
        token_hash: String,
        unfinished: Option<i64>,
    }

    pub struct ResultRow {
        number: i64,
        game: i64,
    }

    pub struct ChatRow {
        game: i64,
        number: i64,
        side: i64,
        text: String,
        time: i64,
        idempotency_key: Option<String>,
    }

    pub struct OutageRow {
        ended_at: i64,
        began_at: i64,
    }

    pub struct StandingRow {
        player: String,
        pool: String,
        leaderboard: String,
        name: Option<String>,
        games: i64,
        score: String,
        sort_key: i64,
    }

    #[derive(PartialEq, Eq, Hash)]
    pub struct StandingKey {
        player: String,
        pool: String,
        leaderboard: String,
    }

    pub struct BandRow {
        pool: String,
        leaderboard: String,
        first_key: i64,
        players: i64,
    }

    pub struct Counter {
        name: String,
        value: i64,
    }

    pub struct Secret {
        name: String,
        value: String,
    }

    /// The columns of `games` that change.
    pub struct StateRow {
        game: i64,
        status: String,
        version: i64,
        wake_at: Option<i64>,
        end_time: Option<i64>,
    }

    pub struct LapseRow {
        game: i64,
        lapses_at: Option<i64>,
    }

    pub struct GameVersion {
        game: i64,
        version: i64,
    }

    /// A game's two names.
    pub struct GameKey {
        id: i64,
        uuid: String,
    }
}
