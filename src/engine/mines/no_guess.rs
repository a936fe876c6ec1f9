//! Boards that logic alone can clear.
//!
//! A solver plays a random board. Wherever it is stuck, a mine moves out of its way and it plays
//! on. A moved mine can spoil an earlier deduction, so it starts over until a pass needs no repair.

use super::clues::{Clues, Constraint, Known};
use crate::rules::minesweeper::{Layout, Settings};
use crate::rules::{Cell, SeededRng};

/// The work limit, as cells solved over all passes.
const MAX_CELLS: usize = 2_000_000;

pub fn generate(settings: Settings, first: Cell, seed: &str) -> Option<Layout> {
    let rng = &mut SeededRng::new("mines", seed);
    let mut layout = Layout::random(settings, first, rng);
    let minable = settings.minable_cells(first);
    for _ in 0..MAX_CELLS / settings.grid().area() {
        let clues = Clues::new(settings.grid(), settings.mines.into());
        let mut pass = Pass { layout: &mut layout, clues, pending: Vec::new(), stalled: Vec::new() };
        pass.learn(first);
        if pass.solve() {
            return Some(layout);
        }
        for _ in 0..settings.mines {
            pass.repair(&minable, rng);
            if pass.solve() {
                break;
            }
        }
    }
    None
}

struct Pass<'a> {
    layout: &'a mut Layout,
    clues: Clues,
    /// Numbers whose surroundings have changed.
    pending: Vec<Cell>,
    /// Numbers that decide nothing alone, and have not been compared with their neighbours.
    stalled: Vec<Cell>,
}

impl Pass<'_> {
    /// Deduces all that it can. Returns whether the board is then clear.
    fn solve(&mut self) -> bool {
        loop {
            if let Some(number) = self.pending.pop() {
                let Ok(Constraint { cells, mines }) = self.clues.constraint(number) else { continue };
                if mines == 0 || mines == cells.len() {
                    cells.into_iter().for_each(|cell| self.learn(cell));
                } else {
                    self.stalled.push(number);
                }
            } else if let Some(number) = self.stalled.pop() {
                self.compare(number).into_iter().flatten().for_each(|cell| self.learn(cell));
            } else {
                // The mine count decides the rest when it is none of them, or all.
                let unknown = self.clues.cells(Known::Unknown).count();
                return self.clues.mines_left().is_ok_and(|mines| mines == 0 || mines == unknown);
            }
        }
    }

    /// The cells decided by this number together with one that shares cells with it.
    fn compare(&self, number: Cell) -> Option<Vec<Cell>> {
        let own = self.clues.constraint(number).ok()?;
        let mut others: Vec<Cell> = own.cells.iter().flat_map(|&cell| self.numbers_around(cell)).collect();
        others.sort_unstable();
        others.dedup();
        others.into_iter().find_map(|other| {
            let other = self.clues.constraint(other).ok()?;
            let only = |a: &Constraint, b: &Constraint| -> Vec<Cell> {
                a.cells.iter().copied().filter(|cell| !b.cells.contains(cell)).collect()
            };
            let only_own = only(&own, &other);
            let only_other = only(&other, &own);
            // If one needs as many more mines as it has cells of its own, those are mines and the other's are safe.
            let decided = own.mines == other.mines + only_own.len() || other.mines == own.mines + only_other.len();
            Some([only_own, only_other].concat()).filter(|cells| decided && !cells.is_empty())
        })
    }

    /// Moves one mine from the frontier: to where the solver has yet to go, if there is room.
    fn repair(&mut self, minable: &[Cell], rng: &mut SeededRng) {
        let (frontier, inland): (Vec<Cell>, Vec<Cell>) =
            self.clues.cells(Known::Unknown).partition(|&cell| self.numbers_around(cell).next().is_some());
        let having = |cells: &[Cell], mine| -> Vec<Cell> {
            cells.iter().copied().filter(|&cell| self.layout.is_mine(cell) == mine).collect()
        };
        // With no frontier, a wall of mines hides the rest, and one of those must go.
        let from = rng.pick(&having(&frontier, true)).or_else(|| {
            rng.pick(&inland.iter().flat_map(|&cell| self.clues.around(cell, Known::Mine)).collect::<Vec<_>>())
        });
        let ahead = rng.pick(&having(&inland, false)).filter(|_| !frontier.is_empty());
        let (Some(from), Some(to)) = (from, ahead.or_else(|| rng.pick(&having(minable, false)))) else { return };

        self.layout.set(from, false);
        self.layout.set(to, true);
        if self.clues.get(from) == Known::Mine {
            self.learn(from);
        }
        if self.clues.get(to) != Known::Unknown {
            self.learn(to);
        }
        for number in [from, to].into_iter().flat_map(|moved| self.numbers_around(moved)).collect::<Vec<_>>() {
            self.learn(number);
        }
    }

    /// Records the truth about a cell that has been deduced.
    fn learn(&mut self, cell: Cell) {
        if self.layout.is_mine(cell) {
            self.clues.set(cell, Known::Mine);
        } else {
            self.clues.set(cell, Known::Number(self.layout.mines_around(cell)));
            self.pending.push(cell);
        }
        let clues = &self.clues;
        self.pending.extend(clues.grid.neighbours(cell).filter(|&near| matches!(clues.get(near), Known::Number(_))));
    }

    fn numbers_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.clues.grid.neighbours(cell).filter(|&near| matches!(self.clues.get(near), Known::Number(_)))
    }
}
