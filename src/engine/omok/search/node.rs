//! A point in the search, and how much work it deserves. The numbers were tuned by matches.

use super::order::{Candidate, log2};
use crate::engine::omok::pattern::Pattern;
use crate::engine::omok::position::Position;
use crate::engine::omok::score::{FORCED, LIKELY, MAX_VALUE, WIN, later};
use crate::engine::omok::shape::Threat;
use crate::engine::omok::table::{Bound, Entry};

/// Depth is counted in fractions of a move, since a forcing move uses up less.
pub const MOVE: i32 = 16;
const THREE_COST: i32 = 12;
const FOUR_COST: i32 = 14;
const DEFENCE_COST: i32 = 6;
/// A four that only puts off the answer to a three.
const DELAY_COST: i32 = 8;

/// How far past the window a value must be, to stand without a search.
const LEAD: i32 = 21;
const LEAD_PER_MOVE: i32 = 67;
const LEAD_IF_DEFENDING: i32 = 231;
const LAG: i32 = 181;
const LAG_PER_MOVE: i32 = 238;

/// The most surprising move that is still tried.
const BREADTH: i32 = 193;
const BREADTH_PER_MOVE: i32 = 37;
const BREADTH_IF_PRINCIPAL: i32 = 78;
const BREADTH_IF_DEFENDING: i32 = 26;
const BREADTH_IF_LOSING: i32 = 170;
const BREADTH_BY_LAG: i32 = 40;

/// How much depth a later move goes without, until it turns out to be good.
const REDUCTION: i32 = -9;
const REDUCTION_BY_SURPRISE: i32 = 22;
const REDUCTION_BY_RANK: i32 = 15;
const REDUCTION_IF_PRINCIPAL: i32 = -7;
const REDUCTION_IF_CUT: i32 = -2;
const REDUCTION_IF_DEFENDING: i32 = -4;

#[derive(Clone, Copy)]
pub struct Node {
    /// What is left.
    pub depth: i32,
    /// Moves since the root.
    pub ply: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is likely to reach `beta`.
    pub expects_cut: bool,
}

impl Node {
    /// After a move, with the window from this node's `alpha` up to `beta`.
    pub fn child(self, depth: i32, beta: i32, expects_cut: bool) -> Self {
        Self { depth, ply: self.ply + 1, alpha: -beta, beta: -self.alpha, expects_cut }
    }

    pub fn is_leaf(self) -> bool {
        self.depth <= 0
    }

    /// Whether its exact score is wanted.
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The score, if an earlier search says enough.
    pub fn settled_by(self, entry: Entry) -> Option<i32> {
        let score = later(entry.score.into(), -self.ply);
        let is_decisive = match entry.bound {
            Bound::Exact => true,
            Bound::AtLeast => score >= self.beta,
            Bound::AtMost => score <= self.alpha,
        };
        let is_proven =
            (score > FORCED && entry.bound != Bound::AtMost) || (score < -FORCED && entry.bound != Bound::AtLeast);
        (is_decisive && (is_proven || i32::from(entry.depth) >= self.depth)).then_some(score)
    }

    pub fn is_far_ahead(self, value: i32, position: &Position) -> bool {
        if self.is_leaf() {
            return value >= self.beta;
        }
        let lead = LEAD + self.per_move(LEAD_PER_MOVE) + when(is_defending(position), LEAD_IF_DEFENDING);
        !self.is_principal() && self.beta > -LIKELY && value - lead >= self.beta
    }

    pub fn is_far_behind(self, value: i32) -> bool {
        !self.is_principal() && self.alpha < MAX_VALUE && value + LAG + self.per_move(LAG_PER_MOVE) <= self.alpha
    }

    /// The score to settle for, if neither this move nor any more surprising is worth a try.
    pub fn gives_up_at(self, candidate: Candidate, position: &Position, value: i32, best: i32) -> Option<i32> {
        let lag = (self.alpha - value).clamp(-300, 600);
        let breadth = BREADTH + self.per_move(BREADTH_PER_MOVE) - lag * BREADTH_BY_LAG / 256
            + when(self.is_principal(), BREADTH_IF_PRINCIPAL)
            + when(is_defending(position), BREADTH_IF_DEFENDING)
            + when(best <= -LIKELY, BREADTH_IF_LOSING);
        // A loss is proven only by trying everything, which is done when a proof is all that is left to find.
        let needs_proof = best < -FORCED && self.alpha <= -LIKELY;
        (candidate.surprise > breadth && !needs_proof).then_some(best.max(-LIKELY))
    }

    /// The depth that is left after a move.
    pub fn depth_after(self, candidate: Candidate, position: &Position) -> i32 {
        let mover = position.turn();
        let is_four = position.threat(candidate.spot, mover) >= Threat::Four;
        let cost = match (is_defending(position), is_four) {
            (true, true) => DELAY_COST,
            (true, false) => DEFENCE_COST,
            (false, true) => FOUR_COST,
            _ if position.shape(candidate.spot, mover).lines_from(Pattern::OpenThree) > 0 => THREE_COST,
            _ => MOVE,
        };
        self.depth - cost
    }

    /// `rank` is how many moves were tried before this one.
    pub fn reduction(self, candidate: Candidate, rank: usize, position: &Position) -> i32 {
        let lateness = log2(self.depth / MOVE + 1) * log2(rank as i32 + 1) / 64;
        let reduction = REDUCTION
            + (candidate.surprise * REDUCTION_BY_SURPRISE + lateness * REDUCTION_BY_RANK) / 256
            + when(self.is_principal(), REDUCTION_IF_PRINCIPAL)
            + when(self.expects_cut, REDUCTION_IF_CUT)
            + when(is_defending(position), REDUCTION_IF_DEFENDING);
        reduction.max(0)
    }

    pub fn win_in(self, plies: i32) -> i32 {
        WIN - self.ply - plies
    }

    fn per_move(self, amount: i32) -> i32 {
        amount * self.depth / MOVE
    }
}

/// Whether the side to move faces an open three.
pub fn is_defending(position: &Position) -> bool {
    position.has(position.turn().other(), Threat::OpenFour)
}

fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}
