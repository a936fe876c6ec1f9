//! The five bots.

use std::cmp::Reverse;

use super::budget::Budget;
use super::layout::Spot;
use super::moves;
use super::network::Network;
use super::pattern::Pattern;
use super::position::Position;
use super::search::Search;
use super::shape::Threat;
use super::table::TranspositionTable;
use crate::engine::Stop;
use crate::rules::omok::Rule;
use crate::rules::{Cell, SeededRng, Side, Stones};

const LEVEL_3: Effort = Effort { nodes: 40, overlooked_percent: 58 };
const LEVEL_4: Effort = Effort { nodes: 400, overlooked_percent: 33 };
const LEVEL_5: Effort = Effort { nodes: 500_000, overlooked_percent: 0 };

/// Fewer nodes alone would not weaken a bot enough: black would still win nearly always, by the same game each time.
struct Effort {
    nodes: u64,
    overlooked_percent: usize,
}

pub fn bot_move(rule: Rule, stones: &Stones, level: u8, rng: &mut SeededRng, stop: &Stop) -> Option<Cell> {
    let mut position = Position::new(rule, stones);
    let spot = match level {
        1 => careless_move(&position, rng),
        2 => hasty_move(&position, rng),
        3 => searched_move(&mut position, LEVEL_3, rng, stop),
        4 => searched_move(&mut position, LEVEL_4, rng, stop),
        _ => searched_move(&mut position, LEVEL_5, rng, stop),
    };
    position.cell(spot.or_else(|| moves::last_resort(&position))?)
}

/// Level 1 minds its own lines. It blocks a four, but never sees a three coming.
fn careless_move(position: &Position, rng: &mut SeededRng) -> Option<Spot> {
    let side = position.turn();
    let block = position.find(side.other(), Threat::Five).filter(|&spot| position.allows(spot));
    position.find(side, Threat::Five).or(block).or_else(|| {
        let mut spots = moves::legal(position);
        spots.sort_by_cached_key(|&spot| Reverse(promise(position, spot, side)));
        rng.pick(&spots[..spots.len().min(5)])
    })
}

/// Level 2 answers every threat on the board, but does not look ahead.
fn hasty_move(position: &Position, rng: &mut SeededRng) -> Option<Spot> {
    let side = position.turn();
    let unopposed = !position.has(side.other(), Threat::Five);
    position.find(side, Threat::Five).or(position.find(side, Threat::OpenFour).filter(|_| unopposed)).or_else(|| {
        let mut spots = moves::candidates(position);
        let worth = |spot| 3 * promise(position, spot, side) + 2 * promise(position, spot, side.other());
        spots.sort_by_cached_key(|&spot| Reverse(worth(spot)));
        rng.pick(&spots[..spots.len().min(2)])
    })
}

/// Levels 3 and 4 overlook some moves, unless they are under threat.
fn searched_move(position: &mut Position, effort: Effort, rng: &mut SeededRng, stop: &Stop) -> Option<Spot> {
    let mut spots = moves::candidates(position);
    // The first of equally good moves is kept, so the seed decides between them.
    spots.sort_by_cached_key(|_| rng.below(1 << 16));
    let faces = |threat| position.has(position.turn().other(), threat);
    if !faces(Threat::Five) && !faces(Threat::OpenFour) {
        spots.retain(|_| rng.below(100) >= effort.overlooked_percent);
    }
    let table = &mut TranspositionTable::for_nodes(effort.nodes);
    let search = Search::new(Network::built_in(), position, table, Budget::nodes(effort.nodes).or(stop));
    search.choose_among(spots).map(|choice| choice.spot)
}

/// A beginner's view of what a stone would build.
fn promise(position: &Position, spot: Spot, side: Side) -> u32 {
    let lines = position.shape(spot, side).patterns().map(|pattern| match pattern {
        Pattern::Dead | Pattern::Foul | Pattern::One | Pattern::OpenOne => 0,
        Pattern::Two => 1,
        Pattern::OpenTwo => 3,
        Pattern::WideTwo | Pattern::Three => 5,
        Pattern::OpenThree | Pattern::Four => 10,
        Pattern::WideThree => 13,
        Pattern::OpenFour | Pattern::Five => 50,
    });
    let is_double = !matches!(position.threat(spot, side), Threat::Quiet | Threat::Four);
    lines.iter().sum::<u32>() + if is_double { 20 } else { 0 }
}
