//! The chat of a game.

use sqlx::any::AnyRow;
use sqlx::query;

use super::rows::ChatRow;
use super::sql::Session;
use super::write::Write;
use super::{Notice, Result, RowId, Store};
use crate::game::{ChatLine, Game, Timestamp};
use crate::rules::Side;

impl Store {
    pub async fn chat_after(&self, row: RowId, number: u32) -> Result<Vec<ChatLine>> {
        let sql = "SELECT * FROM chat WHERE game = $1 AND number > $2 ORDER BY number";
        let line = |stored: ChatRow| ChatLine {
            number: stored.number as u32,
            side: if stored.side == 0 { Side::First } else { Side::Second },
            text: stored.text,
            time: Timestamp(stored.time),
            key: stored.idempotency_key,
        };
        Ok(self.read(query(sql).bind(row.0).bind(i64::from(number))).await?.into_iter().map(line).collect())
    }

    /// False means that another node took the line's number first.
    pub async fn add_chat(&self, row: RowId, game: &Game, line: &ChatLine) -> Result<bool> {
        let stored = ChatRow {
            game: row.0,
            number: line.number.into(),
            side: line.side as i64,
            text: line.text.clone(),
            time: line.time.0,
            idempotency_key: line.key.clone(),
        };
        let landed = self.writer.commit(Write::Chat(game.id(), Box::new(stored))).await?.is_some();
        if landed {
            self.tell(|| Notice::Said(game.id(), game.topics(), line.number));
        }
        Ok(landed)
    }
}

/// Returns the games whose lines were stored. One that has just been purged takes none.
pub(super) async fn add_lines(session: &mut Session<'_>, writes: &[&Write]) -> sqlx::Result<Vec<AnyRow>> {
    let lines = writes.iter().filter_map(|write| match write {
        Write::Chat(_, line) => Some(&**line),
        _ => None,
    });
    let rest = "WHERE EXISTS (SELECT 1 FROM games WHERE id = batch.game) ON CONFLICT DO NOTHING RETURNING game AS id";
    session.insert("chat", &lines.collect::<Vec<_>>(), rest).await
}
