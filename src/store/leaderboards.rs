//! Reading the leaderboards.

use sqlx::query;

use super::rows::StandingRow;
use super::standings::band_of;
use super::write::Write;
use super::{Result, Store};
use crate::game::{Leaderboard, Standing};

/// A position in a leaderboard's order.
pub struct Place {
    pub sort_key: i64,
    pub player: String,
}

impl Store {
    /// Best first.
    pub async fn standings(
        &self,
        pool: &str,
        leaderboard: Leaderboard,
        after: Option<Place>,
        limit: usize,
    ) -> Result<Vec<Standing>> {
        let sql = "SELECT * FROM standings WHERE pool = $1 AND leaderboard = $2 AND (sort_key, player) > ($3, $4)
            ORDER BY sort_key, player LIMIT $5";
        let Place { sort_key, player } = after.unwrap_or(Place { sort_key: i64::MIN, player: String::new() });
        let page = query(sql).bind(pool).bind(leaderboard.to_string()).bind(sort_key).bind(player).bind(limit as i64);
        Ok(self.read(page).await?.into_iter().filter_map(StandingRow::read).collect())
    }

    pub async fn standings_of(&self, pool: &str, player: &str) -> Result<Vec<(Leaderboard, Standing)>> {
        let rows =
            self.read(query("SELECT * FROM standings WHERE player = $1 AND pool = $2").bind(player).bind(pool)).await?;
        let read = |row: StandingRow| Some((Leaderboard::named(&row.leaderboard)?, row.read()?));
        Ok(rows.into_iter().filter_map(read).collect())
    }

    /// One more than the number of players who are better.
    pub async fn rank(&self, pool: &str, leaderboard: Leaderboard, sort_key: i64) -> Result<i64> {
        let sql = "SELECT CAST(
            (SELECT coalesce(sum(players), 0) FROM standing_bands WHERE pool = $1 AND leaderboard = $2 AND first_key < $3)
            + (SELECT count(*) FROM standings WHERE pool = $1 AND leaderboard = $2 AND sort_key >= $3 AND sort_key < $4)
        AS BIGINT) AS count";
        let better =
            query(sql).bind(pool).bind(leaderboard.to_string()).bind(band_of(leaderboard, sort_key)).bind(sort_key);
        Ok(1 + self.count(better).await?)
    }

    pub async fn unrank(&self, player: String) -> Result<()> {
        self.writer.commit(Write::Unrank(player)).await.map(drop)
    }
}
