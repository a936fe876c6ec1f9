//! Events as stored. The names are short because the size of an event sets how many pages a commit writes.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Result, read_token, to_json, unreadable, write_token};
use crate::game::{Event, Fact, Joiner, Key, OfferType, Timestamp};
use crate::rules::minesweeper::{Layout, Mark};
use crate::rules::{Cell, Ending, Grid, Point, Reason, Side};

type Xy = (i64, i64);

#[derive(Serialize, Deserialize)]
struct StoredEvent {
    t: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<usize>,
    did: StoredFact,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<StoredEnding>,
    /// The idempotency key and its request's fingerprint.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<(String, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredFact {
    Move(Xy),
    Reveal(Xy),
    FirstReveal { at: Xy, layout: Vec<String> },
    Mark(Xy, Mark),
    Chord(Xy),
    Join { name: Option<String>, token_hash: String },
    Resign,
    Offer(OfferType),
    Decline,
    Draw,
    Takeback(u8),
    Timeout,
    Expire,
    Rematch(Uuid),
}

#[derive(Serialize, Deserialize)]
struct StoredEnding {
    reason: Reason,
    winner: Option<usize>,
    cells: Vec<Xy>,
}

pub fn write_event(event: &Event, grid: Grid) -> String {
    let xy = |&cell: &Cell| (grid.point(cell).x, grid.point(cell).y);
    let did = match &event.fact {
        Fact::Move(cell) => StoredFact::Move(xy(cell)),
        Fact::Reveal(cell, None) => StoredFact::Reveal(xy(cell)),
        Fact::Reveal(cell, Some(layout)) => StoredFact::FirstReveal { at: xy(cell), layout: layout.rows() },
        Fact::Mark(cell, mark) => StoredFact::Mark(xy(cell), *mark),
        Fact::Chord(cell) => StoredFact::Chord(xy(cell)),
        Fact::Join(joiner) => StoredFact::Join { name: joiner.name.clone(), token_hash: write_token(joiner.token) },
        Fact::Resign => StoredFact::Resign,
        Fact::Offer(offer) => StoredFact::Offer(*offer),
        Fact::Decline => StoredFact::Decline,
        Fact::Draw => StoredFact::Draw,
        Fact::Takeback { moves } => StoredFact::Takeback(*moves),
        Fact::Timeout => StoredFact::Timeout,
        Fact::Expire => StoredFact::Expire,
        Fact::Rematch(id) => StoredFact::Rematch(*id),
    };
    let end = event.ending.as_ref().map(|ending| StoredEnding {
        reason: ending.reason,
        winner: ending.winner.map(|side| side as usize),
        cells: ending.cells.iter().map(xy).collect(),
    });
    let key = event.key.as_ref().map(|key| (key.text.clone(), key.fingerprint.clone()));
    to_json(&StoredEvent { t: event.time.0, by: event.side.map(|side| side as usize), did, end, key })
}

pub fn read_event(json: &str, grid: Grid) -> Result<Event> {
    let stored: StoredEvent = serde_json::from_str(json).map_err(unreadable)?;
    let cell = |(x, y)| grid.cell(Point { x, y }).map_err(unreadable);
    let fact = match stored.did {
        StoredFact::Move(at) => Fact::Move(cell(at)?),
        StoredFact::Reveal(at) => Fact::Reveal(cell(at)?, None),
        StoredFact::FirstReveal { at, layout } => {
            Fact::Reveal(cell(at)?, Some(Box::new(Layout::from_rows(&layout).map_err(unreadable)?)))
        }
        StoredFact::Mark(at, mark) => Fact::Mark(cell(at)?, mark),
        StoredFact::Chord(at) => Fact::Chord(cell(at)?),
        StoredFact::Join { name, token_hash } => Fact::Join(Box::new(Joiner { name, token: read_token(&token_hash)? })),
        StoredFact::Resign => Fact::Resign,
        StoredFact::Offer(offer) => Fact::Offer(offer),
        StoredFact::Decline => Fact::Decline,
        StoredFact::Draw => Fact::Draw,
        StoredFact::Takeback(moves) => Fact::Takeback { moves },
        StoredFact::Timeout => Fact::Timeout,
        StoredFact::Expire => Fact::Expire,
        StoredFact::Rematch(id) => Fact::Rematch(id),
    };
    let ending = stored.end.map(|end| -> Result<_> {
        let cells = end.cells.into_iter().map(cell).collect::<Result<_>>()?;
        Ok(Box::new(Ending { reason: end.reason, winner: read_side(end.winner)?, cells }))
    });
    let key = stored.key.map(|(text, fingerprint)| Box::new(Key { text, fingerprint }));
    Ok(Event { time: Timestamp(stored.t), side: read_side(stored.by)?, fact, ending: ending.transpose()?, key })
}

fn read_side(index: Option<usize>) -> Result<Option<Side>> {
    index.map(|index| Side::BOTH.get(index).copied().ok_or_else(|| unreadable("it names a third side"))).transpose()
}
