//! Most windows are too rare to be learnt alone. So in training, a row of weights is the sum of a part of its own and
//! of parts that it shares with similar windows.

use gridhall::internals::engine::omok::network::window::{REACH, Window};
use gridhall::internals::engine::omok::pattern::{self, BLOCKED, OWN, Pattern, place_value};
use gridhall::internals::rules::Side;
use gridhall::internals::rules::omok::Rule;
use strum::VariantArray;

const PATTERNS: usize = Pattern::VARIANTS.len();
/// Each row's own part, then one for what either side could use of it, then one for each pair of patterns.
pub const PARTS: usize = 3 * Window::ROWS + PATTERNS * PATTERNS;

/// Everything is listed by row.
pub struct Windows {
    pub swapped: Vec<u16>,
    pub parts: Vec<Vec<usize>>,
}

impl Windows {
    pub fn new() -> Self {
        let patterns = pattern::patterns(Rule::Freestyle, Side::First);
        let mut windows = Self { swapped: vec![0; Window::ROWS], parts: vec![Vec::new(); Window::ROWS] };
        for window in Window::all() {
            let row = window.row();
            let [black, white] = Side::BOTH.map(|side| usable(window, side));
            let [own, other] = [black, white].map(|usable| patterns[line(usable)] as usize);
            windows.swapped[row] = window.with_colours_swapped().row() as u16;
            windows.parts[row] = match window.stones().next() {
                None => vec![row],
                Some(_) => vec![
                    row,
                    Window::ROWS + black.row(),
                    2 * Window::ROWS + white.row(),
                    3 * Window::ROWS + own * PATTERNS + other,
                ],
            };
        }
        windows
    }

    /// As the mover sees it.
    pub fn row(&self, window: Window, mover: Side) -> u16 {
        if mover == Side::First { window.row() as u16 } else { self.swapped[window.row()] }
    }

    /// Whether it holds no stone.
    pub fn is_bare(&self, row: u16) -> bool {
        self.parts[usize::from(row)].len() == 1
    }
}

/// The window as far as the other side's first stone, each way.
fn usable(window: Window, side: Side) -> Window {
    let mut room = window.room();
    for (_, steps) in window.stones().filter(|&(owner, _)| owner != side) {
        let arm = &mut room[usize::from(steps > 0)];
        *arm = (steps.abs() - 1).min(*arm);
    }
    let within = window.stones().filter(|(_, steps)| (-room[0]..=room[1]).contains(steps));
    within.fold(Window::empty(room), |usable, (_, steps)| usable.with(side, steps))
}

/// A window of one colour, as the patterns are indexed.
fn line(window: Window) -> usize {
    let [before, after] = window.room();
    let walls = (-REACH..-before).chain(after + 1..=REACH).map(|steps| BLOCKED * place_value(steps));
    walls.chain(window.stones().map(|(_, steps)| OWN * place_value(steps))).sum::<u16>().into()
}
