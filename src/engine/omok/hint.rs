//! Hints: the best move, who is ahead, and the play that is expected.

use super::budget::Budget;
use super::network::Network;
use super::position::Position;
use super::score::{FORCED, WIN};
use super::search::{Choice, Search};
use super::shape::Threat;
use super::table::TranspositionTable;
use super::{fours, threats};
use crate::engine::{MoveReason, Stop};
use crate::rules::omok::Rule;
use crate::rules::{Cell, Side, Stones};

const NODES: u64 = 300_000;
const FOURS_NODES: u64 = 3_000_000;
const THREATS_NODES: u64 = 400_000;
/// For each later move of the line, which the table mostly knows already.
const LINE_NODES: u64 = 2_000;
/// Only a forced win is shown further.
const LINE_LENGTH: usize = 8;
/// The score at which the odds of winning are e to 1. `train calibrate` fits it to how games ended.
pub const SCORE_SCALE: f64 = 435.0;

pub struct Hint {
    /// It begins with the move.
    pub line: Vec<Cell>,
    pub reason: MoveReason,
    /// For the side to move.
    pub score: i32,
}

pub fn hint(rule: Rule, stones: &Stones, stop: &Stop) -> Option<Hint> {
    let position = &mut Position::new(rule, stones);
    let mut adviser = Adviser {
        table: TranspositionTable::for_nodes(NODES),
        fours_budget: Budget::nodes(FOURS_NODES).or(stop),
        threats_budget: Budget::nodes(THREATS_NODES).or(stop),
        stop,
    };
    let choice @ Choice { spot, score } = adviser.choose(position, NODES, true)?;
    let makes_five = |side| position.threat(spot, side) == Threat::Five;
    let reason = if makes_five(position.turn()) {
        MoveReason::Wins
    } else if score > FORCED {
        MoveReason::ForcedWin
    } else if makes_five(position.turn().other()) {
        MoveReason::Blocks
    } else {
        MoveReason::Best
    };
    Some(Hint { line: adviser.line(position, choice), reason, score })
}

/// Black's, with a draw as half, to three places.
pub fn win_chance(score: i32, mover: Side) -> f64 {
    let lead = f64::from(if mover == Side::First { score } else { -score });
    let chance = 1.0 / (1.0 + (-lead / SCORE_SCALE).exp());
    // Certainty is kept for what is proven.
    let margin = if score.abs() > FORCED { 0.0 } else { 0.001 };
    (chance.clamp(margin, 1.0 - margin) * 1000.0).round() / 1000.0
}

/// Its budgets are shared by the whole line.
struct Adviser<'a> {
    table: TranspositionTable,
    fours_budget: Budget,
    threats_budget: Budget,
    stop: &'a Stop,
}

impl Adviser<'_> {
    fn choose(&mut self, position: &mut Position, nodes: u64, seeks_threats: bool) -> Option<Choice> {
        if let Some(win) = fours::shortest_win(position, &mut self.fours_budget) {
            return Some(Choice { spot: win.first, score: WIN - win.plies });
        }
        let choice = self.search(position, nodes)?;
        if seeks_threats
            && choice.score.abs() <= FORCED
            && let Some(spot) = threats::shortest_win(position, &mut self.threats_budget)
        {
            return Some(Choice { spot, score: FORCED + 1 });
        }
        Some(choice)
    }

    fn search(&mut self, position: &mut Position, nodes: u64) -> Option<Choice> {
        let block = position.find(position.turn().other(), Threat::Five).filter(|&spot| position.allows(spot));
        let Some(spot) = block else {
            return Search::new(Network::built_in(), position, &mut self.table, Budget::nodes(nodes).or(self.stop))
                .choose();
        };
        // The search would spend little on a forced move, but its score matters as much as any.
        position.play(spot);
        let reply = self.choose(position, nodes, false);
        position.undo();
        Some(Choice { spot, score: reply.map_or(0, |reply| -reply.score) })
    }

    fn line(&mut self, position: &mut Position, first: Choice) -> Vec<Cell> {
        let winner = [position.turn(), position.turn().other()][usize::from(first.score < 0)];
        let winner = (first.score.abs() > FORCED).then_some(winner);
        let mut line = Vec::new();
        let mut spot = first.spot;
        loop {
            line.extend(position.cell(spot));
            if position.threat(spot, position.turn()) == Threat::Five || (winner.is_none() && line.len() == LINE_LENGTH)
            {
                return line;
            }
            position.play(spot);
            let is_winning = winner == Some(position.turn());
            match self.choose(position, LINE_NODES, is_winning) {
                // So short a search may lose the thread of a long win.
                Some(next) if !is_winning || next.score > FORCED => spot = next.spot,
                _ => return line,
            }
        }
    }
}
