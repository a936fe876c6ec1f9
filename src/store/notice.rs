//! What one node tells the others.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use uuid::Uuid;

use crate::game::{PublicList, TokenHash, Topic};

/// So many players still fit in one `NOTIFY`.
pub const PLAYERS_PER_NOTICE: usize = 90;

#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// A game was created, changed or deleted.
    Changed(Uuid, #[serde(with = "topics")] Vec<Topic>),
    /// A game's chat has a line with this number.
    Said(Uuid, #[serde(with = "topics")] Vec<Topic>, u32),
    /// These players have a stream open, or have only just closed it.
    Present(#[serde(with = "topics")] Vec<Topic>),
}

/// A `TokenHash` cannot be serialised, so that it cannot slip into a reply.
mod topics {
    use super::{Deserialize, Deserializer, PublicList, Serialize, Serializer, TokenHash, Topic};

    #[derive(Serialize, Deserialize)]
    enum Sent {
        Player(#[serde(with = "hex")] [u8; 32]),
        Lobby { pool: Option<String>, with_swap2: bool },
    }

    pub fn serialize<S: Serializer>(topics: &[Topic], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(topics.iter().map(|topic| match topic {
            Topic::Player(token) => Sent::Player(token.0),
            Topic::Lobby(list) => Sent::Lobby { pool: list.pool.clone(), with_swap2: list.with_swap2 },
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Topic>, D::Error> {
        let topic = |sent| match sent {
            Sent::Player(hash) => Topic::Player(TokenHash(hash)),
            Sent::Lobby { pool, with_swap2 } => Topic::Lobby(PublicList { pool, with_swap2 }),
        };
        Ok(Vec::deserialize(deserializer)?.into_iter().map(topic).collect())
    }
}
