//! The changes that can be stored, and the calls that ask for them.

use uuid::Uuid;

use super::format::{lobby_key, write_event, write_setup, write_token};
use super::{Result, RowId, Store, StoreError};
use crate::game::{Fact, Game, Status, Timestamp};
use crate::rules::Kind;

/// The part of a game's row that changes.
#[derive(Clone, Copy)]
pub struct Standing {
    pub(super) status: Status,
    pub(super) version: u32,
    pub(super) wake_at: Option<Timestamp>,
    pub(super) ended_at: Option<Timestamp>,
}

pub struct NewGame {
    pub id: Uuid,
    pub setup: String,
    pub kind: Kind,
    pub pool: Option<String>,
    pub lobby: Option<String>,
    pub standing: Standing,
    pub events: Vec<String>,
    pub token_hashes: Vec<String>,
}

pub struct Append {
    pub row: RowId,
    pub version: u32,
    pub event: String,
    pub standing: Option<Standing>,
    pub token_hash: Option<String>,
    /// A rematch, which exists only if the event does.
    pub sequel: Option<Box<NewGame>>,
}

pub enum Write {
    Create(Box<NewGame>),
    Append(Append),
    Postpone(RowId, Standing),
    Delete(RowId, Standing),
    Purge { ended_by: Timestamp },
}

impl Standing {
    pub fn of(game: &Game) -> Self {
        Self { status: game.status(), version: game.version(), wake_at: game.wake_at(), ended_at: game.ended_at() }
    }

    fn is_unfinished(self) -> bool {
        self.ended_at.is_none()
    }
}

impl NewGame {
    fn of(game: &Game) -> Box<Self> {
        let setup = game.setup();
        let is_open_to_all = setup.public && game.status() == Status::Waiting && !setup.keeps_a_seat();
        Box::new(Self {
            id: game.id(),
            setup: write_setup(setup),
            kind: setup.settings.kind(),
            pool: setup.public.then(|| setup.pool.clone().unwrap_or_default()),
            lobby: is_open_to_all.then(|| lobby_key(setup)),
            standing: Standing::of(game),
            events: game.events().iter().map(|event| write_event(event, setup.settings.grid())).collect(),
            token_hashes: setup.players.iter().filter_map(|player| player.token.map(write_token)).collect(),
        })
    }
}

impl Write {
    pub fn new_game(&self) -> Option<&NewGame> {
        match self {
            Self::Create(game) => Some(game),
            Self::Append(append) => append.sequel.as_deref(),
            _ => None,
        }
    }

    pub fn append(&self) -> Option<&Append> {
        match self {
            Self::Append(append) => Some(append),
            _ => None,
        }
    }

    /// Whether an event's row is all that there is to write.
    pub fn is_plain_event(&self) -> bool {
        matches!(self, Self::Append(Append { standing: None, token_hash: None, sequel: None, .. }))
    }

    pub fn opens_a_game(&self) -> bool {
        self.new_game().is_some_and(|game| game.standing.is_unfinished())
    }

    pub fn closes_a_game(&self) -> bool {
        match self {
            Self::Append(append) => append.standing.is_some_and(|standing| !standing.is_unfinished()),
            Self::Delete(_, standing) => standing.is_unfinished(),
            _ => false,
        }
    }
}

impl Store {
    pub async fn create(&self, game: &Game) -> Result<RowId> {
        let row = self.writer.commit(Write::Create(NewGame::of(game))).await?;
        row.ok_or_else(|| StoreError::Unavailable("the new game's row was not returned".into()))
    }

    /// Stores the game's latest event. False means that another node changed the game first.
    pub async fn append(&self, row: RowId, game: &Game, before: Standing, sequel: Option<&Game>) -> Result<bool> {
        let Some(event) = game.events().last() else { return Ok(false) };
        let after = Standing::of(game);
        // Waking early is harmless, so a deadline that moves away costs no write.
        let row_is_outdated = after.status != before.status || after.wake_at < before.wake_at;
        let append = Append {
            row,
            version: game.version(),
            event: write_event(event, game.setup().settings.grid()),
            standing: row_is_outdated.then_some(after),
            token_hash: if let Fact::Join(joiner) = &event.fact { Some(write_token(joiner.token)) } else { None },
            sequel: sequel.map(NewGame::of),
        };
        self.change(game.id(), Write::Append(append)).await
    }

    /// False means that another node changed the game first.
    pub async fn delete(&self, row: RowId, game: &Game) -> Result<bool> {
        self.change(game.id(), Write::Delete(row, Standing::of(game))).await
    }

    /// Notes when the reaper should next look at the game.
    pub async fn postpone(&self, row: RowId, standing: Standing) -> Result<()> {
        self.writer.commit(Write::Postpone(row, standing)).await.map(drop)
    }

    /// Deletes some of the games that ended by this time. False means that there were none.
    pub async fn purge(&self, ended_by: Timestamp) -> Result<bool> {
        Ok(self.writer.commit(Write::Purge { ended_by }).await?.is_some())
    }

    async fn change(&self, id: Uuid, write: Write) -> Result<bool> {
        let landed = self.writer.commit(write).await?.is_some();
        if let Some(cluster) = self.cluster.as_ref().filter(|_| landed) {
            cluster.gossip.tell(id);
        }
        Ok(landed)
    }
}
