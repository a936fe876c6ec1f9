//! Counting the ways to place mines in one connected stretch of the frontier.
//!
//! Cells are decided group by group along the stretch. Part-solutions that leave the same needs
//! to the numbers ahead are merged, so the work follows the stretch's width, not its length.

use std::collections::BTreeMap;

use super::clues::Constraint;
use super::effort::Effort;
use crate::rules::Cell;

/// Each number that is part-way decided takes four bits of a `u128` for the mines it still needs.
const SLOTS: usize = 32;
/// Its needs, its place in the map, and the header of its counts.
const BYTES_PER_PART_SOLUTION: usize = 80;

/// A weight for each count of mines, from zero.
pub type ByMines = Vec<f64>;

/// Cells that touch exactly the same numbers, and so are interchangeable.
pub struct Group {
    pub cells: Vec<Cell>,
    constraints: Vec<usize>,
}

/// From one part-solution to the next, by putting `mines` in a group.
struct Step {
    from: usize,
    to: usize,
    mines: usize,
}

struct Layer {
    group: Group,
    /// The ways to reach each part-solution before this group.
    before: Vec<ByMines>,
    steps: Vec<Step>,
}

pub struct Component {
    layers: Vec<Layer>,
    /// The number of solutions with each count of mines.
    pub solutions: ByMines,
}

/// Splits the frontier into stretches that share no number, each in an order that walks along it.
pub fn split(constraints: &[Constraint]) -> Vec<Vec<Group>> {
    let mut touching: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (index, constraint) in constraints.iter().enumerate() {
        constraint.cells.iter().for_each(|&cell| touching.entry(cell).or_default().push(index));
    }
    let mut reached = vec![false; constraints.len()];
    let mut stretches = Vec::new();
    while let Some((_, start)) = touching.first_key_value() {
        let mut queue = vec![start[0]];
        reached[start[0]] = true;
        let mut groups: Vec<Group> = Vec::new();
        let mut next = 0;
        while let Some(&index) = queue.get(next) {
            next += 1;
            let first_new = groups.len();
            for &cell in &constraints[index].cells {
                let Some(constraints) = touching.remove(&cell) else { continue };
                queue.extend(constraints.iter().filter(|&&other| !std::mem::replace(&mut reached[other], true)));
                match groups[first_new..].iter_mut().find(|group| group.constraints == constraints) {
                    Some(group) => group.cells.push(cell),
                    None => groups.push(Group { cells: vec![cell], constraints }),
                }
            }
        }
        stretches.push(groups);
    }
    stretches
}

impl Component {
    /// `None` when the stretch is too wide or too long for the effort left.
    pub fn count(groups: Vec<Group>, constraints: &[Constraint], effort: &mut Effort) -> Option<Self> {
        let mut open = OpenNumbers { constraints, slots: [None; SLOTS] };
        let mut needs = vec![0_u128];
        let mut ways = vec![vec![1.0]];
        let mut layers = Vec::with_capacity(groups.len());
        for group in groups {
            let touched = open.advance(&group)?;
            let mut successors = BTreeMap::new();
            let mut next_needs = Vec::new();
            let mut next_ways = Vec::new();
            let mut steps = Vec::new();
            for (from, &before) in needs.iter().enumerate() {
                for mines in 0..=group.cells.len() {
                    let Some(after) = touched.iter().try_fold(before, |needs, number| number.take(needs, mines)) else {
                        continue;
                    };
                    effort.spend(ways[from].len() + 16)?;
                    let to = *successors.entry(after).or_insert_with(|| {
                        next_needs.push(after);
                        next_ways.push(ByMines::new());
                        next_needs.len() - 1
                    });
                    let known_counts = next_ways[to].len();
                    add_shifted(&mut next_ways[to], &ways[from], mines, choose(group.cells.len(), mines));
                    let entry_bytes = if known_counts == 0 { BYTES_PER_PART_SOLUTION } else { 0 };
                    let count_bytes = (next_ways[to].len() - known_counts) * size_of::<f64>();
                    effort.allocate(entry_bytes + count_bytes + size_of::<Step>())?;
                    steps.push(Step { from, to, mines });
                }
            }
            layers.push(Layer { group, before: std::mem::replace(&mut ways, next_ways), steps });
            needs = next_needs;
        }
        let solutions = ways.pop().unwrap_or_default();
        solutions.iter().all(|&count| count < 1e100).then_some(Self { layers, solutions })
    }

    /// Each group's chance of a mine per cell, given how much a solution with each count of mines weighs.
    pub fn chances(&self, weights: ByMines) -> Vec<(&Group, f64)> {
        let mut ahead = vec![weights];
        let mut chances = Vec::with_capacity(self.layers.len());
        for Layer { group, before, steps } in self.layers.iter().rev() {
            let size = group.cells.len();
            let mut behind: Vec<ByMines> = before.iter().map(|ways| vec![0.0; ways.len()]).collect();
            let mut mined = 0.0;
            let mut clear = 0.0;
            for &Step { from, to, mines } in steps {
                let arrangements = choose(size, mines);
                let mut weight = 0.0;
                for ((sum, ways), rest) in behind[from].iter_mut().zip(&before[from]).zip(&ahead[to][mines..]) {
                    *sum += arrangements * rest;
                    weight += ways * arrangements * rest;
                }
                mined += weight * mines as f64;
                clear += weight * (size - mines) as f64;
            }
            chances.push((group, mined / (mined + clear)));
            ahead = behind;
        }
        chances
    }
}

/// The numbers with some cells decided and some not: which constraint, and its undecided cells.
struct OpenNumbers<'a> {
    constraints: &'a [Constraint],
    slots: [Option<(usize, usize)>; SLOTS],
}

/// A number that the current group touches.
struct Touched {
    shift: usize,
    /// Its whole need if this group is its first, else zero.
    fresh_need: usize,
    cells_after: usize,
}

impl OpenNumbers<'_> {
    fn advance(&mut self, group: &Group) -> Option<Vec<Touched>> {
        let mut touched = Vec::with_capacity(group.constraints.len());
        for &index in &group.constraints {
            let held = self.slots.iter().position(|slot| slot.is_some_and(|(holder, _)| holder == index));
            let slot = held.or_else(|| self.slots.iter().position(Option::is_none))?;
            let constraint = &self.constraints[index];
            let (_, cells) = self.slots[slot].get_or_insert((index, constraint.cells.len()));
            *cells -= group.cells.len();
            let fresh_need = if held.is_none() { constraint.mines } else { 0 };
            touched.push(Touched { shift: 4 * slot, fresh_need, cells_after: *cells });
        }
        for number in touched.iter().filter(|number| number.cells_after == 0) {
            self.slots[number.shift / 4] = None;
        }
        Some(touched)
    }
}

impl Touched {
    /// The needs after this number gets `mines`, unless it could then no longer be met.
    fn take(&self, needs: u128, mines: usize) -> Option<u128> {
        let need = ((needs >> self.shift & 0xf) as usize + self.fresh_need).checked_sub(mines)?;
        (need <= self.cells_after).then(|| needs & !(0xf << self.shift) | (need as u128) << self.shift)
    }
}

fn add_shifted(sums: &mut ByMines, ways: &[f64], shift: usize, factor: f64) {
    sums.resize(sums.len().max(ways.len() + shift), 0.0);
    sums[shift..].iter_mut().zip(ways).for_each(|(sum, ways)| *sum += ways * factor);
}

fn choose(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |ways, i| ways * (n - i) as f64 / (i + 1) as f64)
}
