//! How long a game may take.

use serde_json::{Value, json};

use crate::game::{Expiry, TimeControl, Timing};
use crate::http::input::fields::field;
use crate::http::input::shapes::{Whole, Word};
use crate::http::input::{Field, Fields, Given, Shape, Table, object_schema};
use crate::http::{Options, Reply};

pub const TTL: Field<Whole<u32>> =
    field("ttl_seconds", Whole(1..=u32::MAX), "The game's life, up to the server's --max-ttl; 300 by default.");
pub const EXPIRY: Field<Word<Expiry>> =
    field("expiry", Word::ANY, "Whether that life runs from the start, or from the latest move.");
pub const TIME_CONTROL: Field<Clocks> =
    field("time_control", Clocks, "A clock for each player, which rules in place of ttl_seconds.");
const INITIAL: Field<Whole<u32>> =
    field("initial_seconds", Whole(1..=86_400), "It is each player's time at the start.");
const INCREMENT: Field<Whole<u32>> = field("increment_seconds", Whole(0..=600), "Added after each move; 0 by default.");

pub struct Clocks;

impl Clocks {
    const FIELDS: Table = &[&INITIAL, &INCREMENT];
}

impl Shape for Clocks {
    type Value = TimeControl;

    fn read(&self, given: &Given) -> Reply<TimeControl> {
        let fields = Fields::inside(given, Self::FIELDS, r#"like {"initial_seconds":180,"increment_seconds":2}"#)?;
        Ok(TimeControl {
            initial_seconds: fields.need(&INITIAL)?,
            increment_seconds: fields.get(&INCREMENT)?.unwrap_or(0),
        })
    }

    fn schema(&self) -> Value {
        let mut schema = object_schema(&[Self::FIELDS]);
        schema["required"] = json!([INITIAL.name]);
        schema
    }
}

pub fn read(fields: &Fields, server: &Options) -> Reply<Timing> {
    let ttl = Field { shape: Whole(1..=server.max_ttl_seconds), ..TTL };
    Ok(Timing {
        ttl_seconds: fields.get(&ttl)?.unwrap_or(server.ttl_seconds),
        expiry: fields.get(&EXPIRY)?.unwrap_or_default(),
        time_control: fields.get(&TIME_CONTROL)?,
    })
}
