//! Events as clients see them: the difference between one watcher's view and the next.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};
use strum::VariantNames;

use super::{Caller, Event, Fact, Game, Timestamp, View};
use crate::rules::{Point, Seat};

/// Each event on a page means drawing its board, so pages of large boards are cut short.
const CELLS_PER_PAGE: usize = 250_000;

/// To follow a game, apply `changes` to its board and assign `patch` to it.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Event")]
pub struct EventView {
    pub version: u32,
    #[schemars(extend("enum" = Fact::VARIANTS))]
    pub r#type: &'static str,
    pub time: Timestamp,
    pub seat: Option<Seat>,
    #[serde(flatten)]
    pub at: Option<Point>,
    pub changes: Vec<Change>,
    /// Every other field of the game that changed, `now` aside.
    pub patch: Map<String, Value>,
}

/// Overwrites a run of one row, from (x,y) rightwards.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Change {
    pub x: usize,
    pub y: usize,
    pub text: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct History {
    /// The game at version 0, on the first page only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<View>,
    pub events: Vec<EventView>,
    /// The `after` of the next page, if there is one.
    pub next: Option<u32>,
}

/// What a watcher saw of the game at one version.
struct Sight {
    rows: Vec<String>,
    fields: Map<String, Value>,
}

impl Game {
    pub fn history(&self, after: u32, limit: usize) -> History {
        let (earlier, later) = self.events.split_at(after.min(self.version()) as usize);
        let mut replay = Self::new(self.id, self.setup.clone());
        let start = (after == 0).then(|| replay.view(Caller::Anonymous, self.setup.created_at));
        earlier.iter().for_each(|event| replay.apply(event.clone()));

        let page = later.iter().take(limit.min(CELLS_PER_PAGE / self.setup.settings.grid().area()));
        let mut sight = replay.sight();
        let events = page.map(|event| replay.apply_in_sight(event.clone(), &mut sight)).collect();
        History { start, events, next: (replay.version() < self.version()).then(|| replay.version()) }
    }

    /// Applies an event, and tells of it as `history` would.
    pub fn apply_and_tell(&mut self, event: Event) -> EventView {
        self.apply_in_sight(event, &mut self.sight())
    }

    fn apply_in_sight(&mut self, event: Event, sight: &mut Sight) -> EventView {
        let settings = self.setup.settings;
        let (r#type, time) = ((&event.fact).into(), event.time);
        let seat = event.side.map(|side| settings.seat(side));
        let at = event.fact.cell().map(|cell| settings.grid().point(cell));
        // A client counts a running clock down, so it needs a reading even if that equals the last.
        let clock_ran = self.clocks.is_some() && self.end.is_none();

        self.apply(event);
        let before = std::mem::replace(sight, self.sight());
        let changed = sight.fields.iter().filter(|&(name, value)| {
            name != "now" && (before.fields.get(name) != Some(value) || (name == "clock" && clock_ran))
        });
        let patch = changed.map(|(name, value)| (name.clone(), value.clone())).collect();
        EventView {
            version: self.version(),
            r#type,
            time,
            seat,
            at,
            changes: changes(&before.rows, &sight.rows),
            patch,
        }
    }

    fn sight(&self) -> Sight {
        let fields = match json!(self.summary(Caller::Anonymous, self.changed_at())) {
            Value::Object(fields) => fields,
            _ => Map::new(),
        };
        Sight { rows: self.board.rows(self.ending()), fields }
    }
}

fn changes(before: &[String], after: &[String]) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for ((old, new), y) in before.iter().zip(after).zip(1..).filter(|((old, new), _)| old != new) {
        for ((_, symbol), x) in old.chars().zip(new.chars()).zip(1..).filter(|((old, new), _)| old != new) {
            match changes.last_mut() {
                Some(run) if run.y == y && run.x + run.text.len() == x => run.text.push(symbol),
                _ => changes.push(Change { x, y, text: symbol.into() }),
            }
        }
    }
    changes
}
