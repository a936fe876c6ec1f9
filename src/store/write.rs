//! The changes that can be stored.

use uuid::Uuid;

use super::RowId;
use super::format::{self, lobby_key, write_event, write_pool, write_setup, write_token};
use super::outages::Heartbeat;
use super::rows::{ChatRow, EventRow, GameRow, LapseRow, SeatRow, StateRow};
use crate::game::{EventKind, Game, RatedResult, Status, Timestamp};

/// The rows that one commit of large writes may have: some tens of milliseconds' work.
pub const MAX_ROWS_AT_ONCE: usize = 2000;

/// The part of a game's row that changes.
#[derive(Clone, Copy)]
pub struct RowState {
    status: Status,
    version: u32,
    wake_at: Option<Timestamp>,
    ended_at: Option<Timestamp>,
}

pub struct NewGame {
    pub row: GameRow,
    pub events: Vec<String>,
    pub token_hashes: Vec<String>,
}

pub struct Append {
    pub id: Uuid,
    pub event: EventRow,
    /// The rest of a run of clicks. They are stored if the first is.
    pub later: Vec<EventRow>,
    /// Only if the game's row needs it.
    pub state: Option<StateRow>,
    pub seat: Option<SeatRow>,
    pub ends_the_game: bool,
    pub has_seats: bool,
    pub rated: Option<Box<RatedResult>>,
    /// A rematch, which exists only if the event does.
    pub rematch: Option<Box<NewGame>>,
}

#[derive(Clone, Copy)]
pub struct DamagedGame {
    pub(super) id: Uuid,
    pub(super) row: RowId,
    pub(super) is_unfinished: bool,
    /// Whether the token that asked has a seat there, or no token has.
    pub may_delete: bool,
}

pub enum Write {
    Create(Box<NewGame>),
    Append(Append),
    Postpone(Uuid, StateRow),
    Delete(Uuid, StateRow),
    /// Deletes a damaged game, whatever its version.
    Discard(DamagedGame),
    Purge {
        ended_by: Timestamp,
    },
    /// The webhook's receiver has taken every result up to this number.
    Delivered(i64),
    Lapse(Uuid, LapseRow),
    Chat(Uuid, Box<ChatRow>),
    Heartbeat(Heartbeat),
    /// Takes the player with this public id off every leaderboard.
    Unrank(String),
}

impl RowState {
    pub fn of(game: &Game) -> Self {
        Self { status: game.status(), version: game.version(), wake_at: game.wake_at(), ended_at: game.ended_at() }
    }

    pub(super) fn at(self, row: RowId) -> StateRow {
        StateRow {
            game: row.0,
            status: self.status.to_string(),
            version: self.version.into(),
            wake_at: self.wake_at.map(|time| time.0),
            end_time: self.ended_at.map(|time| time.0),
        }
    }
}

impl NewGame {
    pub fn of(game: &Game, lapses_at: Option<Timestamp>) -> Box<Self> {
        let setup = game.setup();
        let is_in_lobby = setup.is_open_to_all() && game.status() == Status::Waiting;
        let open_seat = match game.open_sides().collect::<Vec<_>>()[..] {
            [only] if is_in_lobby => Some(setup.settings.seat(only).to_string()),
            _ => None,
        };
        let row = GameRow {
            uuid: game.id().to_string(),
            format: format::VERSION,
            setup: write_setup(setup),
            kind: setup.settings.kind().to_string(),
            pool: setup.public.then(|| setup.pool.clone().unwrap_or_default()),
            any_pool: setup.pool.as_deref().map(write_pool),
            lobby: is_in_lobby.then(|| lobby_key(setup)),
            status: game.status().to_string(),
            version: game.version().into(),
            wake_at: game.wake_at().map(|time| time.0),
            end_time: game.ended_at().map(|time| time.0),
            open_seat,
            lapses_at: lapses_at.map(|time| time.0),
            forgives_outage: setup.timing.forgive_outage.then_some(1),
            opening: setup.opening.map(|rule| rule.to_string()),
        };
        Box::new(Self {
            row,
            events: game.events().iter().map(|event| write_event(event, setup.settings.grid())).collect(),
            token_hashes: setup.players.iter().filter_map(|player| player.token.map(write_token)).collect(),
        })
    }
}

impl Append {
    /// The game's events since `before`, if it has any.
    pub fn of(row: RowId, game: &Game, before: RowState, rematch: Option<&Game>) -> Option<Self> {
        let event = game.events().last()?;
        let after = RowState::of(game);
        // Waking early is harmless, so a deadline that moves away costs no write.
        let row_is_outdated = after.status != before.status || after.wake_at < before.wake_at;
        let seat = match &event.kind {
            EventKind::Join(joiner) => {
                Some(SeatRow { game: row.0, token_hash: write_token(joiner.token), unfinished: Some(1) })
            }
            _ => None,
        };
        let grid = game.setup().settings.grid();
        let new_events = game.events().get(before.version as usize..)?.iter().zip(i64::from(before.version) + 1..);
        let mut rows =
            new_events.map(|(event, version)| EventRow { game: row.0, version, body: write_event(event, grid) });
        Some(Self {
            id: game.id(),
            event: rows.next()?,
            later: rows.collect(),
            state: row_is_outdated.then(|| after.at(row)),
            seat,
            ends_the_game: event.ending.is_some(),
            has_seats: game.players().iter().any(|player| player.token.is_some()),
            rated: event.ending.as_ref().and_then(|_| game.rated_result()).map(Box::new),
            rematch: rematch.map(|game| NewGame::of(game, None)),
        })
    }
}

impl Write {
    pub fn new_game(&self) -> Option<&NewGame> {
        match self {
            Self::Create(game) => Some(game),
            Self::Append(append) => append.rematch.as_deref(),
            _ => None,
        }
    }

    pub fn append(&self) -> Option<&Append> {
        match self {
            Self::Append(append) => Some(append),
            _ => None,
        }
    }

    /// The stored game that it changes.
    pub fn target(&self) -> Option<(RowId, Uuid)> {
        match *self {
            Self::Append(ref append) => Some((RowId(append.event.game), append.id)),
            Self::Postpone(id, ref state) | Self::Delete(id, ref state) => Some((RowId(state.game), id)),
            Self::Discard(game) => Some((game.row, game.id)),
            Self::Lapse(id, ref lapse) => Some((RowId(lapse.game), id)),
            Self::Chat(id, ref line) => Some((RowId(line.game), id)),
            Self::Create(_) | Self::Purge { .. } | Self::Delivered(_) | Self::Heartbeat(_) | Self::Unrank(_) => None,
        }
    }

    /// About how many rows it writes or deletes.
    pub fn rows(&self) -> usize {
        match self {
            Self::Create(game) => 1 + game.events.len(),
            Self::Append(append) => 1 + append.later.len(),
            Self::Postpone(..) | Self::Delivered(_) => 1,
            Self::Lapse(..) | Self::Chat(..) | Self::Heartbeat(_) | Self::Unrank(_) => 1,
            Self::Delete(_, state) => 1 + state.version as usize,
            Self::Discard(..) | Self::Purge { .. } => MAX_ROWS_AT_ONCE,
        }
    }

    /// Whether rows of events are all that there is to write.
    pub fn is_plain_event(&self) -> bool {
        matches!(self, Self::Append(Append { state: None, seat: None, rematch: None, .. }))
    }

    pub fn opens_a_game(&self) -> bool {
        self.new_game().is_some_and(|game| game.row.end_time.is_none())
    }

    pub fn closes_a_game(&self) -> bool {
        match self {
            Self::Append(append) => append.ends_the_game,
            Self::Delete(_, state) => state.end_time.is_none(),
            Self::Discard(game) => game.is_unfinished,
            _ => false,
        }
    }
}
