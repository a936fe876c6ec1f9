//! The options of a new game, and which of them go together.

mod board;
mod players;
mod timing;

use serde_json::{Value, json};
use strum::VariantArray;
use uuid::Uuid;

pub use self::board::{BoardOptions, RULE, SIZE, options_of};
use self::players::{PLAYERS, SEAT};
use self::timing::{EXPIRY, TIME_CONTROL, TTL};
use super::fields::{CELL, CellName, NAME, field};
use super::shapes::{Flag, Label, List, Text, Word};
use super::{Field, Fields, Given, Shape, Table, object_schema};
use crate::game::{Game, Mode, Seed, Setup, Timestamp, TokenHash, new_invite};
use crate::http::code::Code;
use crate::http::problem::Problem;
use crate::http::{Options, Reply};
use crate::rules::{Kind, Point};

pub const KIND: Field<Word<Kind>> =
    field("kind", Word::ANY, r#"It is omok, tictactoe or minesweeper, as in {"kind":"omok"}."#);
pub const MODE: Field<Word<Mode>> =
    field("mode", Word::ANY, "Whether the id lets anyone play (local, the default), or each seat needs its token.");
pub const PUBLIC: Field<Flag> = field("public", Flag, "List the game, and let anyone join it. Needs online.");
const POOL: Field<Label> = field("pool", Label(0..=64), "Keeps one app's public games apart from all others.");
const MOVES: Field<List<Move>> = field("moves", List(Move), "Moves already played, in a local game for two.");
const SEED: Field<Text> = field("seed", Text { longest: 128 }, "Repeats the mines and the bot's moves.");

const SHARED: Table = &[&KIND, &MODE, &SEAT, &PUBLIC, &POOL, &TTL, &EXPIRY, &TIME_CONTROL, &SEED];
pub const FOR_CREATE: &[Table] = &[SHARED, &[&PLAYERS, &MOVES]];
pub const FOR_MATCH: &[Table] = &[SHARED, &[&NAME]];
pub const FOR_IMPORT: &[Table] = &[&[&KIND, &MODE, &SIZE, &RULE, &PLAYERS, &POOL, &TTL, &EXPIRY, &TIME_CONTROL, &SEED]];

/// A new game whose options are all read and checked, but whose creator is not seated yet.
pub struct Draft {
    pub setup: Setup,
    pub moves: Vec<Point>,
    creator_seat: usize,
}

impl Draft {
    /// Reads the kind and its options, and refuses names that neither they nor `tables` have.
    pub fn board(fields: &Fields, tables: &[Table]) -> Reply<BoardOptions> {
        if !fields.has(KIND.name) {
            // A misspelt `kind` is better named than called missing.
            let every_option: Vec<_> = Kind::VARIANTS.iter().map(|&kind| options_of(kind)).collect();
            fields.allow(&[tables, &every_option].concat())?;
        }
        let kind = fields.need(&KIND)?;
        fields.allow(&[tables, &[options_of(kind)]].concat())?;
        BoardOptions::read(kind, fields)
    }

    pub fn read(fields: &Fields, board: BoardOptions, mode: Mode, server: &Options, now: Timestamp) -> Reply<Self> {
        let BoardOptions { settings, layout } = board;
        let public = fields.get(&PUBLIC)?.unwrap_or(false);
        match mode {
            Mode::Local if public => {
                return Err(Problem::invalid(PUBLIC.name, r#"A public game needs "mode":"online"."#));
            }
            Mode::Local => fields.refuse(&[SEAT.name], "a local game")?,
            Mode::Online => fields.refuse(&[MOVES.name], "an online game")?,
        }
        if settings.seats().len() == 1 {
            fields.refuse(&[MOVES.name, TIME_CONTROL.name], "a game for one")?;
        }
        let players = players::read(fields, settings)?;
        let creator_seat = players::creator_seat(fields, settings, &players)?;
        let setup = Setup {
            settings,
            layout,
            seed: fields.get(&SEED)?.map_or_else(Seed::random, |text| Seed { text, secret: false }),
            mode,
            public,
            pool: fields.get(&POOL)?.filter(|pool| !pool.is_empty()),
            invite: None,
            players,
            timing: timing::read(fields, server)?,
            max_ttl_seconds: server.max_ttl_seconds,
            created_at: now,
        };
        let mut draft = Self { setup, moves: fields.get(&MOVES)?.unwrap_or_default(), creator_seat };
        if let Some(name) = fields.get(&NAME)? {
            draft.setup.players[creator_seat].name = Some(name);
        }
        Ok(draft)
    }

    /// An online game needs its creator's token.
    pub fn into_game(mut self, creator: Option<TokenHash>) -> Reply<Game> {
        players::seat(&mut self.setup.players, creator.map(|token| (self.creator_seat, token)));
        self.setup.invite = (creator.is_some() && !self.setup.public).then(new_invite);
        let mut game = Game::new(Uuid::new_v4(), self.setup);
        for (at, number) in self.moves.into_iter().zip(1..) {
            let unplayable =
                |refusal| Problem::new(Code::InvalidRecord, format!("Move {number} cannot be played. {refusal}"));
            game.preset(at).map_err(|refusal| unplayable(refusal).field(MOVES.name))?;
        }
        Ok(game)
    }
}

struct Move;

impl Shape for Move {
    type Value = Point;

    fn read(&self, given: &Given) -> Reply<Point> {
        let at = if given.is_object() {
            Fields::inside(given, CELL, "a cell").and_then(|cell| cell.cell())
        } else {
            CellName.read(given)
        };
        at.map_err(|problem| problem.recoded(Code::InvalidRecord))
    }

    fn schema(&self) -> Value {
        json!({"anyOf": [CellName.schema(), object_schema(&[CELL])]})
    }
}
