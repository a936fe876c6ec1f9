//! Alpha-beta search, deepened step by step until the budget is spent.

use super::budget::Budget;
use super::position::{Position, Spot};
use super::shape::Threat;
use super::table::{Bound, Entry, TranspositionTable};
use super::{fours, moves};

/// A win now. Each move on the way costs one, so the shortest win scores highest.
const WIN: i32 = 30_000;
/// Any score beyond this is a forced win.
pub const FORCED: i32 = WIN - 1_000;

/// Depth is counted in fractions of a move, so that forcing lines can cost less.
const MOVE: i32 = 8;
const MAX_DEPTH: i32 = 40;

/// How far a score is trusted to stay above or below the window, for each move of depth left.
const LEAD_MARGIN: i32 = 100;
const LAG_MARGIN: i32 = 150;

/// How many moves are tried at a node, and how many more for each move of depth left.
const BREADTH: i32 = 5;
const BREADTH_PER_MOVE: i32 = 3;

#[derive(Clone, Copy)]
pub struct Choice {
    pub spot: Spot,
    pub score: i32,
}

pub struct Search<'a> {
    position: &'a mut Position,
    budget: Budget,
    table: TranspositionTable,
}

impl<'a> Search<'a> {
    pub fn new(position: &'a mut Position, budget: Budget) -> Self {
        Self { position, table: TranspositionTable::for_nodes(budget.max_nodes()), budget }
    }

    /// The best of `spots`, which come in the order to try them.
    pub fn choose(&mut self, mut spots: Vec<Spot>) -> Option<Choice> {
        let mut choice = Choice { spot: *spots.first()?, score: 0 };
        for depth in (1..=MAX_DEPTH).map(|moves| moves * MOVE) {
            let mut alpha = -WIN;
            for rank in 0..spots.len() {
                let reduction = if alpha > -FORCED { reduction(depth, rank) / 2 } else { 0 };
                let score = self.try_move(spots[rank], rank, depth - MOVE, reduction, (alpha, WIN), 0);
                if self.budget.is_spent() {
                    return Some(choice);
                }
                if score > alpha {
                    alpha = score;
                    choice = Choice { spot: spots[rank], score };
                    spots[..=rank].rotate_right(1);
                }
            }
            if alpha.abs() > FORCED || spots.len() == 1 {
                break;
            }
        }
        Some(choice)
    }

    /// Scores a move. All but the first must beat `alpha` in a narrow, shallow search to earn a full one.
    fn try_move(
        &mut self,
        spot: Spot,
        rank: usize,
        depth: i32,
        reduction: i32,
        (alpha, beta): (i32, i32),
        ply: i32,
    ) -> i32 {
        self.budget.spend();
        self.position.play(spot);
        let mut reply = |depth, beta: i32| -self.score(depth, -beta, -alpha, ply + 1);
        let mut score = if rank == 0 { reply(depth, beta) } else { reply(depth - reduction, alpha + 1) };
        if rank > 0 && score > alpha && reduction > 0 {
            score = reply(depth, alpha + 1);
        }
        if rank > 0 && score > alpha && score < beta {
            score = reply(depth, beta);
        }
        self.position.undo();
        score
    }

    fn score(&mut self, depth: i32, mut alpha: i32, beta: i32, ply: i32) -> i32 {
        let mover = self.position.turn();
        let opponent = self.position.turn().other();
        if let Some(plies) = plain_win(self.position) {
            return WIN - ply - plies;
        }
        if let Some(block) = self.position.find(opponent, Threat::Five) {
            if self.position.threats(opponent, Threat::Five) > 1 || !self.position.allows(block) {
                return ply + 2 - WIN;
            }
            return self.try_move(block, 0, depth, 0, (alpha, beta), ply);
        }

        let value = self.position.value().clamp(-FORCED / 2, FORCED / 2);
        if depth <= 0 {
            return if value >= beta { value } else { self.win_by_fours(ply).unwrap_or(value) };
        }

        let hash = self.position.hash();
        let known = self.table.get(hash);
        if let Some(score) = known.and_then(|entry| settled(entry, depth, alpha, beta, ply)) {
            return score;
        }
        let defending = self.position.threats(opponent, Threat::OpenFour) > 0;
        if beta - alpha == 1 && beta.abs() < FORCED {
            if !defending && value - LEAD_MARGIN * depth / MOVE >= beta {
                return value;
            }
            if value + LAG_MARGIN * depth / MOVE <= alpha {
                return self.win_by_fours(ply).unwrap_or(value);
            }
        }
        if known.is_none()
            && let Some(score) = self.win_by_fours(ply)
        {
            return score;
        }

        let mut spots = moves::candidates(self.position);
        if spots.is_empty() {
            return if defending { ply + 4 - WIN } else { 0 };
        }
        if let Some(rank) = known.and_then(|entry| spots.iter().position(|&spot| spot == entry.best())) {
            spots[..=rank].rotate_right(1);
        }

        let mut entry = Entry { hash, depth: depth as i16, bound: Bound::AtMost, ..known.unwrap_or_default() };
        let mut best = -WIN;
        let breadth = (BREADTH + BREADTH_PER_MOVE * depth / MOVE) as usize;
        for (rank, spot) in spots.into_iter().enumerate() {
            // A loss is only believed once every move has been tried.
            let may_skimp = best > -FORCED;
            if may_skimp && rank >= breadth {
                break;
            }
            let is_forced = defending && self.position.shape_score(spot, mover).threat < Threat::Four;
            let cost = if is_forced { MOVE / 2 } else { MOVE };
            let reduction = if may_skimp { reduction(depth, rank) } else { 0 };
            let score = self.try_move(spot, rank, depth - cost, reduction, (alpha, beta), ply);
            if self.budget.is_spent() {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                alpha = score;
                entry.best = spot as u16;
                entry.bound = if score >= beta { Bound::AtLeast } else { Bound::Exact };
                if score >= beta {
                    break;
                }
            }
        }
        entry.score = shift_win(best, ply) as i16;
        self.table.put(entry);
        best
    }

    fn win_by_fours(&mut self, ply: i32) -> Option<i32> {
        let possible = self.position.can_force(self.position.turn());
        possible.then(|| fours::quick_win(self.position, &mut self.budget))?.map(|win| WIN - ply - win.plies)
    }
}

/// The moves to a win that the side to move has whatever the reply, if one shows without searching.
pub fn plain_win(position: &Position) -> Option<i32> {
    let mover = position.turn();
    let opponent = position.turn().other();
    let has = |side, threat| position.threats(side, threat) > 0;
    if has(mover, Threat::Five) {
        Some(1)
    } else if has(opponent, Threat::Five) {
        None
    } else if has(mover, Threat::OpenFour) {
        Some(3)
    } else {
        // Under a ban a three may be false, so it has to be played out.
        let double_threat = has(mover, Threat::FourThree) || has(mover, Threat::DoubleThree);
        (double_threat && !position.can_force(opponent) && !position.rule().bans_double_three(mover)).then_some(5)
    }
}

/// How much less deeply to look at a move that was ranked late.
fn reduction(depth: i32, rank: usize) -> i32 {
    let moves = (depth / MOVE + 1) as f32;
    ((MOVE / 2) as f32 * moves.ln() * (rank as f32 + 1.0).ln()) as i32
}

/// The table's score, if it makes another search needless.
fn settled(entry: Entry, depth: i32, alpha: i32, beta: i32, ply: i32) -> Option<i32> {
    let score = shift_win(entry.score.into(), -ply);
    let decisive = match entry.bound {
        Bound::Exact => true,
        Bound::AtLeast => score >= beta,
        Bound::AtMost => score <= alpha,
    };
    let proven = (score > FORCED && entry.bound != Bound::AtMost) || (score < -FORCED && entry.bound != Bound::AtLeast);
    (decisive && (proven || i32::from(entry.depth) >= depth)).then_some(score)
}

/// The table counts a win's length from its own position, and the search from the root.
fn shift_win(score: i32, plies: i32) -> i32 {
    if score.abs() > FORCED { score + score.signum() * plies } else { score }
}
