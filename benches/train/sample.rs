//! What the network should learn from each position of a game.

use gridhall::internals::engine::omok::moves;
use gridhall::internals::engine::omok::network::{self, Evaluator, Network, VALUE_ONE};
use gridhall::internals::engine::omok::position::Position;
use gridhall::internals::engine::omok::score::FORCED;
use gridhall::internals::engine::omok::shape::Threat;
use gridhall::internals::rules::Side;

use crate::game::Game;
use crate::windows::Windows;

/// How much of a position's target comes from the positions after it, and not from its own search.
const HINDSIGHT: f32 = 0.75;

/// Colours are swapped where need be, so that black is to move.
pub struct Sample {
    /// The rows of each empty cell that has a stone in sight: the best move, the other candidates, and the rest.
    pub cells: Box<[[u16; 4]]>,
    pub candidates: usize,
    pub context: usize,
    /// That the side to move wins, with a draw as half.
    pub chance: f32,
}

pub fn samples(game: &Game, windows: &Windows) -> Vec<Sample> {
    let mut position = Position::new(game.rule, &game.stones_after(0));
    let mut evaluator = Evaluator::new(Network::built_in(), &position);
    let layout = position.layout();
    let mut samples = Vec::new();
    for (turn, chance) in game.turns.iter().zip(chances(game)) {
        let mover = position.turn();
        let best = layout.spot(game.cell(turn.best));
        let candidates = moves::candidates(&position);
        // The search never judges a position whose move is forced.
        if !position.has(mover.other(), Threat::Five) && candidates.contains(&best) {
            let mut spots: Vec<_> = layout.inside().filter(|&spot| position.is_empty(spot)).collect();
            spots.sort_by_cached_key(|spot| (*spot != best, !candidates.contains(spot)));
            let rows = |spot| evaluator.windows(&position, spot).map(|window| windows.row(window, mover));
            let cells = spots.into_iter().map(rows).filter(|rows| !rows.iter().all(|&row| windows.is_bare(row)));
            let context = network::context(game.rule, mover);
            samples.push(Sample { cells: cells.collect(), candidates: candidates.len(), context, chance });
        }
        position.play(layout.spot(game.cell(turn.played)));
    }
    samples
}

/// For each turn, a blend of its own score and of what came of it.
fn chances(game: &Game) -> Vec<f32> {
    let black_moves_last = Side::BOTH[(game.opening.len() + game.turns.len()) % 2] == Side::Second;
    let mut later = if black_moves_last { game.result } else { 1.0 - game.result };
    let mut chances = vec![0.0; game.turns.len()];
    for (turn, chance) in game.turns.iter().zip(&mut chances).rev() {
        let own = sigmoid(turn.score as f32 / VALUE_ONE as f32);
        // What follows a slip says nothing about the position before it.
        let hindsight = if turn.played != turn.best || turn.score.abs() > FORCED { 0.0 } else { HINDSIGHT };
        *chance = own + hindsight * (later - own);
        later = 1.0 - *chance;
    }
    chances
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
