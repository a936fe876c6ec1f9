//! The times when no node could store a move, which are found as gaps between heartbeats.

use sqlx::query;

use super::sql::Session;
use super::write::Write;
use super::{Result, Store};
use crate::game::Timestamp;

pub const MIN_OUTAGE_MS: i64 = 10_000;

#[derive(Clone, Copy)]
pub struct Heartbeat {
    pub now: Timestamp,
    /// Whether this node was itself unable to store for long. If not, a gap only means that no beat was needed.
    pub was_away: bool,
}

impl Store {
    /// It writes nothing unless a game in play forgives outages.
    pub async fn beat(&self, heartbeat: Heartbeat) -> Result<()> {
        let forgiving = "SELECT count(*) AS count FROM (
            SELECT 1 FROM games WHERE forgives_outage IS NOT NULL AND status = 'playing' LIMIT 1
        ) AS any_one";
        if self.count(query(forgiving)).await? > 0 {
            self.writer.commit(Write::Heartbeat(heartbeat)).await?;
        }
        Ok(())
    }

    /// Whether an outage began before a turn's deadline, and lasted long enough after the turn began.
    pub async fn had_outage(&self, turn_began_at: Timestamp, deadline: Timestamp) -> Result<bool> {
        let sql = "SELECT count(*) AS count FROM outages WHERE ended_at >= $1 AND began_at < $2";
        Ok(self.count(query(sql).bind(turn_began_at.0 + MIN_OUTAGE_MS).bind(deadline.0)).await? > 0)
    }
}

pub(super) async fn note_heartbeats(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<()> {
    for write in writes {
        let &&Write::Heartbeat(Heartbeat { now, was_away }) = write else { continue };
        // The update locks the row, so of two nodes that come back together only one sees the gap.
        let lock = "INSERT INTO counters VALUES ('heartbeat', 0)
            ON CONFLICT (name) DO UPDATE SET value = counters.value RETURNING value";
        let last: i64 = sqlx::query_scalar(lock).fetch_all(&mut *session.connection).await?.pop().unwrap_or(0);
        if was_away && now.0 - last >= MIN_OUTAGE_MS {
            let insert = query("INSERT INTO outages VALUES ($1, $2) ON CONFLICT DO NOTHING");
            insert.bind(now.0).bind(last).execute(&mut *session.connection).await?;
        }
        let update = query("UPDATE counters SET value = $1 WHERE name = 'heartbeat'");
        update.bind(now.0).execute(&mut *session.connection).await?;
    }
    Ok(())
}
