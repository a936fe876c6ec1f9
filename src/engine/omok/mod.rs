//! The omok engine: its levels, its hints, and its play on a clock.

pub mod budget;
pub mod fours;
pub mod moves;
pub mod opening;
pub mod pattern;
pub mod position;
pub mod search;
pub mod shape;
mod table;
pub mod weights;

use std::cmp::Reverse;
use std::time::Instant;

use self::budget::Budget;
use self::position::{Position, Spot};
use self::search::{Choice, FORCED, Search};
use self::shape::Threat;
use super::{MoveReason, Stop};
use crate::rules::omok::Rule;
use crate::rules::{Cell, SeededRng, Stones};

const LEVEL_3: Handicap = Handicap { nodes: 100, overlooked_percent: 50 };
const LEVEL_4: Handicap = Handicap { nodes: 2_000, overlooked_percent: 30 };
const LEVEL_5_NODES: u64 = 400_000;
const HINT_NODES: u64 = 300_000;
const HINT_FOURS_NODES: u64 = 3_000_000;

/// Fewer nodes alone would not do: black would still win nearly always, and play the same game each time.
struct Handicap {
    nodes: u64,
    overlooked_percent: usize,
}

pub fn bot_move(rule: Rule, stones: &Stones, level: u8, rng: &mut SeededRng, stop: &Stop) -> Option<Cell> {
    let mut position = Position::new(rule, stones);
    let spot = match level {
        1 => careless_move(&position, rng),
        2 => hasty_move(&position, rng),
        3 => patchy_move(&mut position, LEVEL_3, rng),
        4 => patchy_move(&mut position, LEVEL_4, rng),
        _ => searched_move(&mut position, Budget::nodes(LEVEL_5_NODES).or(stop), rng).map(|choice| choice.spot),
    };
    position.cell(spot.or_else(|| last_resort(&position))?)
}

pub fn timed_move(rule: Rule, stones: &Stones, deadline: Instant) -> Option<Cell> {
    let mut position = Position::new(rule, stones);
    let choice = searched_move(&mut position, Budget::until(deadline), &mut SeededRng::new("engine", ""));
    position.cell(choice.map(|choice| choice.spot).or_else(|| last_resort(&position))?)
}

/// Builds the rule's tables now, so that they do not come out of the first move's time.
pub fn prepare(rule: Rule) {
    Position::new(rule, &Stones::new(crate::rules::Grid::square(5)));
}

pub fn hint(rule: Rule, stones: &Stones, stop: &Stop) -> Option<(Cell, MoveReason)> {
    let mut position = Position::new(rule, stones);
    if let Some(win) = fours::shortest_win(&mut position, &mut Budget::nodes(HINT_FOURS_NODES).or(stop)) {
        let reason = if win.plies == 1 { MoveReason::Wins } else { MoveReason::ForcedWin };
        return Some((position.cell(win.first)?, reason));
    }
    let choice = searched_move(&mut position, Budget::nodes(HINT_NODES).or(stop), &mut SeededRng::new("engine", ""));
    let Choice { spot, score } = choice.or_else(|| last_resort(&position).map(|spot| Choice { spot, score: 0 }))?;
    let reason = if position.shape_score(spot, position.turn().other()).threat == Threat::Five {
        MoveReason::Blocks
    } else if score > FORCED {
        MoveReason::ForcedWin
    } else {
        MoveReason::Best
    };
    Some((position.cell(spot)?, reason))
}

/// Level 1 minds its own lines. It blocks a four, but never sees a three coming.
fn careless_move(position: &Position, rng: &mut SeededRng) -> Option<Spot> {
    let side = position.turn();
    let block = position.find(side.other(), Threat::Five).filter(|&spot| position.allows(spot));
    position.find(side, Threat::Five).or(block).or_else(|| {
        let mut spots = legal_spots(position);
        spots.sort_by_key(|&spot| Reverse(position.shape_score(spot, side).priority[0]));
        rng.pick(&spots[..spots.len().min(3)])
    })
}

/// Level 2 answers every threat on the board, but does not look ahead.
fn hasty_move(position: &Position, rng: &mut SeededRng) -> Option<Spot> {
    let side = position.turn();
    let unopposed = position.threats(side.other(), Threat::Five) == 0;
    position.find(side, Threat::Five).or(position.find(side, Threat::OpenFour).filter(|_| unopposed)).or_else(|| {
        let spots = moves::candidates(position);
        rng.pick(&spots[..spots.len().min(2)])
    })
}

/// Levels 3 and 4 search, but overlook some moves unless they are under threat.
fn patchy_move(position: &mut Position, handicap: Handicap, rng: &mut SeededRng) -> Option<Spot> {
    let mut spots = ranked_spots(position, rng);
    let faces = |threat| position.threats(position.turn().other(), threat) > 0;
    if !faces(Threat::Five) && !faces(Threat::OpenFour) {
        spots.retain(|_| rng.below(100) >= handicap.overlooked_percent);
    }
    best_of(spots, position, Budget::nodes(handicap.nodes)).map(|choice| choice.spot)
}

pub fn searched_move(position: &mut Position, budget: Budget, rng: &mut SeededRng) -> Option<Choice> {
    best_of(ranked_spots(position, rng), position, budget)
}

fn best_of(spots: Vec<Spot>, position: &mut Position, mut budget: Budget) -> Option<Choice> {
    match fours::quick_win(position, &mut budget) {
        Some(win) => Some(Choice { spot: win.first, score: FORCED + 1 }),
        None => Search::new(position, budget).choose(spots),
    }
}

/// The first of equally good moves is kept, so the seed decides between them.
fn ranked_spots(position: &Position, rng: &mut SeededRng) -> Vec<Spot> {
    let mut spots = moves::candidates(position);
    spots.sort_by_cached_key(|&spot| (Reverse(position.priority(spot)), rng.below(1 << 16)));
    spots
}

/// For an empty board, a dead one, or a lost game whose only block is forbidden.
fn last_resort(position: &Position) -> Option<Spot> {
    legal_spots(position).into_iter().min_by_key(|&spot| {
        let side = position.turn();
        Reverse(position.shape_score(spot, side).threat.max(position.shape_score(spot, side.other()).threat))
    })
}

/// Every legal move, from the centre outwards.
fn legal_spots(position: &Position) -> Vec<Spot> {
    let grid = position.stones().grid();
    let centre = i64::from(grid.width / 2 + 1);
    let mut cells: Vec<Cell> = position.stones().empty_cells().collect();
    cells.sort_by_key(|&cell| (grid.point(cell).x - centre).pow(2) + (grid.point(cell).y - centre).pow(2));
    cells.into_iter().map(|cell| position.spot(cell)).filter(|&spot| position.allows(spot)).collect()
}
