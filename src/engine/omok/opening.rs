//! Swap2. Whoever places stones wants neither colour to be better, since the other player chooses.

use super::budget::Budget;
use super::layout::Spot;
use super::moves;
use super::network::Network;
use super::position::Position;
use super::search::Search;
use super::table::TranspositionTable;
use crate::engine::{QUICK_LEVEL, Stop};
use crate::rules::omok::Omok;
use crate::rules::omok::swap2::Choice;
use crate::rules::{Cell, LineGame, Point, SeededRng, Side};

/// How far from the others a stone may be, in steps of a king.
const REACH: i64 = 4;
/// A round searches the best so many cells, for so many nodes each.
type Round = (usize, u64);
const QUICK_ROUNDS: &[Round] = &[(12, 100), (4, 600)];
const FULL_ROUNDS: &[Round] = &[(40, 1500), (10, 12_000), (3, 60_000)];
const QUICK_CHOICE_NODES: u64 = 2000;
const FULL_CHOICE_NODES: u64 = 400_000;

/// The first two stones are by chance, and any later one evens out what they give.
pub fn balanced_stone(game: &Omok, level: u8, seed: &str, stop: &Stop) -> Option<Cell> {
    let placed = game.stones().played().len();
    let rng = &mut SeededRng::new(&format!("opening {placed}"), seed);
    let mut position = Position::new(game.settings.rule, game.stones());
    let mut spots = moves::legal(&position);
    spots.retain(|&spot| position.cell(spot).is_some_and(|cell| is_in_play(game, cell)));
    spots.sort_by_cached_key(|_| rng.below(1 << 16));
    let rounds = if placed < 2 {
        &[]
    } else if level <= QUICK_LEVEL {
        QUICK_ROUNDS
    } else {
        FULL_ROUNDS
    };
    for &(cells, nodes) in rounds {
        spots.truncate(cells);
        let lead_after = |&spot: &Spot| {
            position.play(spot);
            let lead = lead(&mut position, nodes, stop);
            position.undo();
            (lead.abs(), spot)
        };
        let mut leads: Vec<_> = spots.iter().map(lead_after).collect();
        if stop.is_due() {
            break;
        }
        leads.sort_by_key(|&(lead, _)| lead);
        spots = leads.into_iter().map(|(_, spot)| spot).collect();
    }
    position.cell(*spots.first()?)
}

/// White is to move.
pub fn better_colour(game: &Omok, level: u8, stop: &Stop) -> Choice {
    colour_by(whites_lead(game, level, stop))
}

pub fn colour_by(whites_lead: i32) -> Choice {
    if whites_lead >= 0 { Choice::White } else { Choice::Black }
}

/// How far white is ahead, if the game is played on from here with no more choices.
pub fn whites_lead(game: &Omok, level: u8, stop: &Stop) -> i32 {
    let nodes = if level <= QUICK_LEVEL { QUICK_CHOICE_NODES } else { FULL_CHOICE_NODES };
    let lead = lead(&mut Position::new(game.settings.rule, game.stones()), nodes, stop);
    if game.stones().turn() == Side::Second { lead } else { -lead }
}

/// How far ahead the side to move is.
fn lead(position: &mut Position, nodes: u64, stop: &Stop) -> i32 {
    let table = &mut TranspositionTable::for_nodes(nodes);
    let search = Search::new(Network::built_in(), position, table, Budget::nodes(nodes).or(stop));
    search.choose().map_or(0, |best| best.score)
}

/// The first stone goes near an edge, which takes away some of black's room, and the rest near it.
fn is_in_play(game: &Omok, cell: Cell) -> bool {
    let grid = game.stones().grid();
    let Point { x, y } = grid.point(cell);
    let from_edge = [x, y].map(|along| (along - 1).min(i64::from(grid.width) - along));
    match game.stones().played().first().map(|&first| grid.point(first)) {
        None => (1..=3).contains(&from_edge[0].min(from_edge[1])),
        Some(first) => (first.x - x).abs().max((first.y - y).abs()) <= REACH,
    }
}
