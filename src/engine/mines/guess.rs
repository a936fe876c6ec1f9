//! Choosing a guess by what it would lead to, and not by its own risk alone.

use super::clues::{Clues, Known};
use super::effort::Effort;
use super::odds::Odds;
use crate::rules::Cell;

/// A guess that frees a safe cell counts for this much more than merely surviving.
const PROGRESS_BONUS: f64 = 0.08;
const MAX_CANDIDATES: usize = 24;

/// The cell most likely to survive both this move and the next.
pub fn best(clues: &Clues, odds: &Odds, effort: &mut Effort) -> Option<Cell> {
    let candidates = candidates(clues, odds);
    let mut best = (*candidates.first()?, 0.0);
    for cell in candidates {
        if (1.0 - odds.chance(cell)) * (1.0 + PROGRESS_BONUS) <= best.1 {
            break;
        }
        let Some(prospects) = prospects(clues, odds, cell, best.1, effort) else { break };
        if prospects > best.1 {
            best = (cell, prospects);
        }
    }
    Some(best.0)
}

/// The safest cells first. Of the many that touch no number, only the few likeliest to tell something.
fn candidates(clues: &Clues, odds: &Odds) -> Vec<Cell> {
    let touches_number = |cell| clues.grid.neighbours(cell).any(|near| matches!(clues.get(near), Known::Number(_)));
    let (mut cells, inland): (Vec<Cell>, Vec<Cell>) =
        clues.cells(Known::Unknown).partition(|&cell| touches_number(cell));

    let chance_of_blank =
        |cell| clues.around(cell, Known::Unknown).map(|near| 1.0 - odds.chance(near)).product::<f64>();
    let mut inland: Vec<_> = inland.into_iter().map(|cell| (chance_of_blank(cell), cell)).collect();
    inland.sort_by(|a, b| b.0.total_cmp(&a.0));
    let beside_frontier = |&cell: &Cell| clues.around(cell, Known::Unknown).any(touches_number);
    let inland = inland.iter().map(|&(_, cell)| cell);
    cells.extend(inland.clone().filter(|cell| !beside_frontier(cell)).take(1));
    cells.extend(inland.filter(beside_frontier).take(8));

    cells.sort_by(|&a, &b| odds.chance(a).total_cmp(&odds.chance(b)));
    cells.truncate(MAX_CANDIDATES);
    cells
}

/// Weighs each number that `cell` could show by how safe the next move would be.
/// Gives up early on a cell that can no longer beat `rival`.
fn prospects(clues: &Clues, odds: &Odds, cell: Cell, rival: f64, effort: &mut Effort) -> Option<f64> {
    let least = clues.around(cell, Known::Mine).count();
    let mut unexplored = 1.0 - odds.chance(cell);
    let mut prospects = 0.0;
    for number in least..=least + clues.around(cell, Known::Unknown).count() {
        if unexplored < 1e-3 || prospects + unexplored * (1.0 + PROGRESS_BONUS) <= rival {
            break;
        }
        let mut supposed = clues.clone();
        supposed.set(cell, Known::Number(number as u8));
        let Ok(after) = Odds::of(&mut supposed, effort) else { continue };
        let likelihood = (after.log_layouts? - odds.log_layouts?).exp();
        unexplored -= likelihood;

        // The second-safest cell counts a little, as a lone good guess may lead nowhere.
        let mut safest = 1.0_f64;
        let mut second = 1.0_f64;
        for other in clues.cells(Known::Unknown).filter(|&other| other != cell) {
            let chance = after.chance(other);
            second = second.min(safest.max(chance));
            safest = safest.min(chance);
        }
        let cleared = safest == 1.0;
        let next = if safest == 0.0 || cleared { 1.0 + PROGRESS_BONUS } else { 1.0 - 0.8 * safest - 0.2 * second };
        prospects += likelihood * next;
    }
    Some(prospects)
}
