//! The fields of actions and queries.

use serde_json::{Value, json};

use super::shapes::{ANY_WHOLE, Flag, Label, Text, Whole, Word};
use super::{Field, Fields, Given, Shape, Table};
use crate::game::{LONGEST_NAME, Status};
use crate::http::Reply;
use crate::http::text::{Presentation, Stones};
use crate::rules::minesweeper::Mark;
use crate::rules::{Kind, Point, Seat};

pub(super) const fn field<S>(name: &'static str, shape: S, about: &'static str) -> Field<S> {
    Field { name, about, shape }
}

const NATURAL: Whole<i64> = Whole(0..=i64::MAX);

const X: Field<Whole<i64>> = field("x", ANY_WHOLE, r#"The column, from 1 at the left: {"x":3,"y":5}, or {"at":"c5"}."#);
const Y: Field<Whole<i64>> = field("y", ANY_WHOLE, r#"The row, from 1 at the top: {"x":3,"y":5}, or {"at":"c5"}."#);
pub const AT: Field<CellName> = field("at", CellName, "The cell by name, in place of x and y: c5 or (3,5).");
pub const CELL: Table = &[&X, &Y, &AT];

pub const VERSION: Field<Whole<i64>> =
    field("version", NATURAL, "Refuse the action unless the game is at this version.");
pub const GUARD: Table = &[&VERSION];

pub const MOVER: Field<Word<Seat>> = field("seat", Word::ANY, "Refuse the move unless this seat is to move.");
pub const RESIGNER: Field<Word<Seat>> = field("seat", Word::ANY, "Who gives up, where two people share a local game.");
pub const MARK: Field<Word<Mark>> = field("mark", Word::ANY, "Without it, the next of none, flag and question.");
pub const ACCEPT: Field<Flag> =
    field("accept", Flag, "true only accepts the other player's offer; false only makes one.");
pub const NAME: Field<Label> = field("name", Label(1..=LONGEST_NAME), "The player's name.");
pub const INVITE: Field<Text> =
    field("invite", Text { longest: 1024 }, "The secret that a private game's creator was given.");

pub const FORMAT: Field<Word<Presentation>> = field("format", Word::ANY, "text answers for people.");
pub const STONES: Field<Word<Stones>> = field("stones", Word::ANY, "In text, digits shows black as 1 and white as 0.");
pub const STYLE: Table = &[&FORMAT, &STONES];

pub const WAIT: Field<Whole<i64>> =
    field("wait", NATURAL, "Hold the reply for up to this many seconds (60 at most), until the caller can act.");
pub const AFTER: Field<Whole<i64>> = field("after", NATURAL, "The last version that the caller has seen.");
pub const EVENT_LIMIT: Field<Whole<u16>> =
    field("limit", Whole(1..=1000), "The most events on a page; 200 by default.");

pub const MINE: Field<Flag> = field("mine", Flag, "List the token's games, in place of the public ones.");
pub const OF_POOL: Field<Label> = field("pool", Label(0..=64), "The pool whose public games to list.");
pub const OF_KIND: Field<Word<Kind>> = field("kind", Word::ANY, "Only games of this kind.");
pub const OF_STATUS: Field<Word<Status>> =
    field("status", Word::ANY, "Only games in this state; public lists default to waiting.");
pub const GAME_LIMIT: Field<Whole<u8>> = field("limit", Whole(1..=200), "The most games on a page; 50 by default.");
pub const CURSOR: Field<Cursor> = field("cursor", Cursor, "The next of the page before.");
pub const LISTING: Table = &[&MINE, &OF_POOL, &OF_KIND, &OF_STATUS, &GAME_LIMIT, &CURSOR];

impl Fields {
    pub fn cell(&self) -> Reply<Point> {
        match self.get(&AT)? {
            Some(at) => self.refuse(&[X.name, Y.name], AT.name).map(|()| at),
            None => Ok(Point { x: self.need(&X)?, y: self.need(&Y)? }),
        }
    }

    /// No game reaches the largest version, so it stands for any beyond it.
    pub fn after(&self) -> Reply<Option<u32>> {
        Ok(self.get(&AFTER)?.map(|after| after.try_into().unwrap_or(u32::MAX)))
    }
}

pub struct CellName;

impl Shape for CellName {
    type Value = Point;

    fn read(&self, given: &Given) -> Reply<Point> {
        given
            .string()
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| given.must_be(r#"a cell, such as "c5" or "(3,5)""#))
    }

    fn schema(&self) -> Value {
        json!({"type": "string", "pattern": "^[a-z]{1,2}[0-9]{1,3}$|^\\([0-9]{1,3},[0-9]{1,3}\\)$"})
    }
}

pub struct Cursor;

impl Shape for Cursor {
    type Value = i64;

    fn read(&self, given: &Given) -> Reply<i64> {
        NATURAL.read(given).map_err(|_| given.must_be("the next of an earlier page"))
    }

    fn schema(&self) -> Value {
        json!({"type": "string"})
    }
}
