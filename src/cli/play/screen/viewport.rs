//! The cursor, and the part of the board that is on the screen.

use std::ops::RangeInclusive;

use crate::cli::play::game::Game;
use crate::rules::Point;

/// The row numbers, and a space.
pub const LEFT_MARGIN: usize = 4;
/// For the arrow that says that there is more.
const RIGHT_MARGIN: usize = 3;
/// The players' line.
const TOP_MARGIN: usize = 1;
/// How many cells beyond the cursor are kept in sight.
const LOOK_AHEAD: i64 = 2;

pub struct Viewport {
    pub cursor: Point,
    pub across: Axis,
    pub down: Axis,
}

/// A run of columns or of rows.
pub struct Axis {
    first: i64,
    shown: i64,
    length: i64,
}

impl Viewport {
    pub fn new(game: &Game) -> Self {
        let [across, down] = [game.width, game.height].map(|length| Axis::whole(length.into()));
        let centre = Point { x: (across.length + 1) / 2, y: (down.length + 1) / 2 };
        Self { cursor: game.last_move.unwrap_or(centre), across, down }
    }

    /// The terminal's columns for each of the board's.
    pub fn pitch(&self) -> usize {
        if self.across.length <= 3 { 4 } else { 2 }
    }

    /// Past `z`, a column's two letters stand one above the other.
    pub fn label_lines(&self) -> usize {
        if self.across.length > 26 { 2 } else { 1 }
    }

    pub fn fit(&mut self, columns: usize, lines: usize) {
        self.across.resize(columns.saturating_sub(LEFT_MARGIN + RIGHT_MARGIN) / self.pitch(), self.cursor.x);
        self.down.resize(lines.saturating_sub(self.label_lines()), self.cursor.y);
    }

    pub fn move_by(&mut self, dx: i64, dy: i64) {
        self.move_to(Point { x: self.cursor.x + dx, y: self.cursor.y + dy });
    }

    pub fn move_to(&mut self, at: Point) {
        self.cursor = Point { x: at.x.clamp(1, self.across.length), y: at.y.clamp(1, self.down.length) };
        self.across.reach(self.cursor.x, LOOK_AHEAD);
        self.down.reach(self.cursor.y, LOOK_AHEAD);
    }

    /// Goes to the other player's move, or the winning line, if it is out of sight.
    pub fn notice(&mut self, game: &Game) {
        let last_move = game.last_move.filter(|_| !game.is_minesweeper());
        for &at in last_move.iter().chain(game.result.iter().flat_map(|result| &result.cells)) {
            if !self.across.range().contains(&at.x) || !self.down.range().contains(&at.y) {
                self.move_to(at);
            }
        }
    }

    /// The cell at a place on the screen. A cell has the spaces on its left.
    pub fn cell_at(&self, column: u16, row: u16) -> Option<Point> {
        let x = (usize::from(column) + 1).checked_sub(LEFT_MARGIN + self.pitch() / 2)? / self.pitch();
        let y = usize::from(row).checked_sub(TOP_MARGIN + self.label_lines())?;
        Some(Point { x: self.across.range().nth(x)?, y: self.down.range().nth(y)? })
    }
}

impl Axis {
    fn whole(length: i64) -> Self {
        let length = length.max(1);
        Self { first: 1, shown: length, length }
    }

    pub fn range(&self) -> RangeInclusive<i64> {
        self.first..=self.first + self.shown - 1
    }

    pub fn has_more_before(&self) -> bool {
        self.first > 1
    }

    pub fn has_more_after(&self) -> bool {
        self.first + self.shown <= self.length
    }

    fn resize(&mut self, room: usize, centre: i64) {
        let shown = (room as i64).clamp(1, self.length);
        if shown != self.shown {
            self.shown = shown;
            self.reach(centre, shown);
        }
    }

    fn reach(&mut self, place: i64, margin: i64) {
        let margin = margin.min((self.shown - 1) / 2);
        let first = self.first.clamp(place + margin - self.shown + 1, place - margin);
        self.first = first.clamp(1, self.length - self.shown + 1);
    }
}
