//! Perfect play, once few enough layouts remain to try every guess against all of them.

use std::collections::HashMap;

use super::clues::{Clues, Known};
use super::effort::Effort;
use super::odds::Odds;
use crate::rules::Cell;

const MAX_LAYOUTS: f64 = 1_000.0;
const BYTES_PER_ENTRY: usize = 64;

/// A set of the unknown cells, a bit each.
type Cells = u64;

pub fn best(clues: &Clues, odds: &Odds, effort: &mut Effort) -> Option<Cell> {
    let unknown: Vec<Cell> = clues.cells(Known::Unknown).collect();
    if odds.log_layouts? > MAX_LAYOUTS.ln() || unknown.len() > Cells::BITS as usize {
        return None;
    }
    let bits =
        |cells: &[Cell]| cells.iter().filter_map(|cell| unknown.binary_search(cell).ok()).map(|index| 1 << index).sum();
    let constraints = clues.clone().settle().ok()?;
    let mut rules: Vec<(Cells, usize)> = constraints.iter().map(|rule| (bits(&rule.cells), rule.mines)).collect();
    rules.push((bits(&unknown), clues.mines_left().ok()?));

    let mut endgame = Endgame {
        around: unknown.iter().map(|&cell| bits(&clues.around(cell, Known::Unknown).collect::<Vec<_>>())).collect(),
        solved: HashMap::new(),
        effort,
    };
    let mut layouts = Vec::new();
    endgame.list_layouts(&rules, 0, 0, &mut layouts)?;
    endgame.best_guess(&layouts).map(|(index, _)| unknown[index])
}

struct Endgame<'a> {
    around: Vec<Cells>,
    solved: HashMap<Vec<Cells>, usize>,
    effort: &'a mut Effort,
}

impl Endgame<'_> {
    fn list_layouts(
        &mut self,
        rules: &[(Cells, usize)],
        decided: u32,
        mines: Cells,
        found: &mut Vec<Cells>,
    ) -> Option<()> {
        self.effort.spend(rules.len())?;
        let undecided = Cells::MAX.checked_shl(decided).unwrap_or(0);
        let can_hold = |&(cells, wanted): &(Cells, usize)| {
            ((cells & mines).count_ones()..=(cells & (mines | undecided)).count_ones()).contains(&(wanted as u32))
        };
        if !rules.iter().all(can_hold) {
            return Some(());
        }
        if decided as usize == self.around.len() {
            found.push(mines);
            return Some(());
        }
        self.list_layouts(rules, decided + 1, mines, found)?;
        self.list_layouts(rules, decided + 1, mines | 1 << decided, found)
    }

    /// The best cell to open, and on how many of the layouts the game is then won.
    fn best_guess(&mut self, layouts: &[Cells]) -> Option<(usize, usize)> {
        self.effort.spend(layouts.len() * self.around.len())?;
        let survivals = |index: usize| layouts.iter().filter(|&&mines| mines >> index & 1 == 0).count();
        let mut cells: Vec<_> = (0..self.around.len()).map(|index| (index, survivals(index))).collect();
        cells.sort_by_key(|&(_, survivals)| std::cmp::Reverse(survivals));

        let mut best = (cells.iter().find(|&&(_, survivals)| survivals < layouts.len())?.0, 1);
        for (index, survivals) in cells {
            if survivals <= best.1 {
                break;
            }
            let outcomes = self.outcomes(index, layouts);
            if outcomes.len() == 1 {
                continue;
            }
            let mut reachable = survivals;
            for outcome in outcomes {
                if reachable > best.1 {
                    reachable -= outcome.len() - self.wins(outcome)?;
                }
            }
            if survivals == layouts.len() {
                // A safe cell that tells something is free, so nothing can beat it.
                return Some((index, reachable));
            } else if reachable > best.1 {
                best = (index, reachable);
            }
        }
        Some(best)
    }

    fn wins(&mut self, layouts: Vec<Cells>) -> Option<usize> {
        if layouts.len() == 1 {
            return Some(1);
        } else if let Some(&wins) = self.solved.get(&layouts) {
            return Some(wins);
        }
        let (_, wins) = self.best_guess(&layouts)?;
        self.effort.allocate(BYTES_PER_ENTRY + size_of_val(&*layouts))?;
        self.solved.insert(layouts, wins);
        Some(wins)
    }

    /// The layouts in which a cell is safe, by the number that it shows.
    fn outcomes(&self, index: usize, layouts: &[Cells]) -> Vec<Vec<Cells>> {
        let mut outcomes = vec![Vec::new(); 9];
        for &mines in layouts.iter().filter(|&&mines| mines >> index & 1 == 0) {
            outcomes[(mines & self.around[index]).count_ones() as usize].push(mines);
        }
        outcomes.retain(|outcome| !outcome.is_empty());
        outcomes
    }
}
