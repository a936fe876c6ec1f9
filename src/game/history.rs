//! Events as clients see them: the difference between one watcher's view and the next.

use serde::Serialize;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;
use utoipa::openapi::Ref;

use super::{Caller, Event, EventType, Game, Timestamp, View};
use crate::rules::Seat;

/// Each event on a page means drawing its board, so pages of large boards are cut short.
const CELLS_PER_PAGE: usize = 250_000;

/// To follow a game, apply `changes` to its board and assign `patch` to it.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Event)]
pub struct EventView {
    pub version: u32,
    pub r#type: EventType,
    pub time: Timestamp,
    #[schema(required)]
    pub seat: Option<Seat>,
    /// The cell's column, if the event has a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub x: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub y: Option<i64>,
    pub changes: Vec<Change>,
    #[schema(schema_with = patch_schema)]
    pub patch: Map<String, Value>,
}

/// The spec makes this schema from the game's own.
fn patch_schema() -> Ref {
    Ref::from_schema_name("GamePatch")
}

/// Overwrites a run of one row, from (x,y) rightwards.
#[derive(Debug, Serialize, ToSchema)]
pub struct Change {
    pub x: usize,
    pub y: usize,
    pub text: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct History {
    /// The game at version 0, on the first page only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub start: Option<View>,
    pub events: Vec<EventView>,
    /// The `after` of the next page, if there is one.
    #[schema(required)]
    pub next: Option<u32>,
}

/// What a watcher saw of the game at one version.
struct Snapshot {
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
        let mut snapshot = replay.snapshot();
        let events = page.map(|event| replay.apply_to_snapshot(event.clone(), &mut snapshot)).collect();
        History { start, events, next: (replay.version() < self.version()).then(|| replay.version()) }
    }

    /// Applies an event, and describes it as `history` would.
    pub fn apply_and_describe(&mut self, event: Event) -> EventView {
        self.apply_to_snapshot(event, &mut self.snapshot())
    }

    fn apply_to_snapshot(&mut self, event: Event, snapshot: &mut Snapshot) -> EventView {
        let settings = self.setup.settings;
        let r#type = (&event.kind).into();
        let time = event.time;
        let seat = event.side.map(|side| settings.seat(side));
        let at = event.kind.cell().map(|cell| settings.grid().point(cell));
        // A client counts a running clock down, so it needs a reading even if that equals the last.
        let clock_ran = self.clocks.is_some() && self.end.is_none();

        self.apply(event);
        let before = std::mem::replace(snapshot, self.snapshot());
        let changed = snapshot.fields.iter().filter(|&(name, value)| {
            name != "now" && (before.fields.get(name) != Some(value) || (name == "clock" && clock_ran))
        });
        let patch = changed.map(|(name, value)| (name.clone(), value.clone())).collect();
        EventView {
            version: self.version(),
            r#type,
            time,
            seat,
            x: at.map(|at| at.x),
            y: at.map(|at| at.y),
            changes: changes(&before.rows, &snapshot.rows),
            patch,
        }
    }

    fn snapshot(&self) -> Snapshot {
        let fields = match json!(self.summary(Caller::Anonymous, self.changed_at())) {
            Value::Object(fields) => fields,
            _ => Map::new(),
        };
        Snapshot { rows: self.board.rows(self.ending()), fields }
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
