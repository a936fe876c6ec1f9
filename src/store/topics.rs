//! What the live lists hold, for a node that checks whether it has missed a notice. It is for PostgreSQL alone.

use serde_json::json;
use sqlx::query;
use uuid::Uuid;

use super::format::write_token;
use super::rows::GameKey;
use super::sql::rows;
use super::{Result, Store};
use crate::game::Topic;

const LISTED: &str = "SELECT position, id, uuid, coalesce((SELECT max(version) FROM events WHERE game = id), 0) AS version
    FROM jsonb_array_elements($1::jsonb) WITH ORDINALITY AS asked (topic, position), LATERAL (
        SELECT id, uuid FROM seats JOIN games ON id = game WHERE token_hash = topic ->> 'token' AND unfinished IS NOT NULL
        UNION ALL SELECT id, uuid FROM games WHERE pool = topic ->> 'pool' AND status = 'waiting' AND lobby IS NOT NULL
            AND (opening IS NULL OR topic ->> 'swap2' = 'true')
    ) AS listed
    ORDER BY id DESC";

rows! {
    struct Listed {
        position: i64,
        id: i64,
        uuid: String,
        version: i64,
    }
}

impl Store {
    /// For each topic, its games with their versions, newest first.
    pub async fn versions_in(&self, topics: &[Topic]) -> Result<Vec<Vec<(Uuid, u32)>>> {
        let asked = topics.iter().map(|topic| match topic {
            Topic::Player(token) => json!({"token": write_token(*token)}),
            Topic::Lobby(list) => json!({"pool": list.pool.as_deref().unwrap_or_default(), "swap2": list.with_swap2}),
        });
        let mut lists = vec![Vec::new(); topics.len()];
        for Listed { position, id, uuid, version } in
            self.read(query(LISTED).bind(json!(asked.collect::<Vec<_>>()).to_string())).await?
        {
            lists[position as usize - 1].extend(self.id_of(&GameKey { id, uuid }).map(|id| (id, version as u32)));
        }
        Ok(lists)
    }
}
