//! Forbidden moves: double threes, double fours and overlines.

use super::rule::Rule;
use crate::rules::lines::DIRECTIONS;
use crate::rules::{Ban, Cell, Point, Side, Stones};

/// Judging a three means judging its follow-up, and a contrived board can make that branch
/// without end. Past this many follow-ups for one cell, a three counts on its shape alone.
const FOLLOW_UP_LIMIT: u32 = 200;

/// A five through a cell, and the stone that would make it six, lie within this many steps.
const REACH: i64 = 5;

/// Why `side` may not play on this empty cell.
pub fn find(rule: Rule, stones: &Stones, cell: Cell, side: Side) -> Option<Ban> {
    if !rule.bans_double_three(side) {
        return None;
    }
    let mut check = BanCheck { rule, stones, side, supposed: Vec::new(), follow_ups: 0 };
    match check.judge(cell) {
        Judgement::Banned(ban) => Some(ban),
        Judgement::Five | Judgement::Allowed => None,
    }
}

/// Every cell where the side to move may not play, unless finding them takes more follow-ups than this.
pub fn find_all(rule: Rule, stones: &Stones, max_follow_ups: u32) -> Option<Vec<Cell>> {
    let side = stones.turn();
    let mut banned = Vec::new();
    let mut follow_ups_left = max_follow_ups;
    for cell in stones.empty_cells() {
        let mut check = BanCheck { rule, stones, side, supposed: Vec::new(), follow_ups: 0 };
        if let Judgement::Banned(_) = check.judge(cell) {
            banned.push(cell);
        }
        follow_ups_left = follow_ups_left.checked_sub(check.follow_ups)?;
    }
    Some(banned)
}

#[derive(PartialEq)]
enum Judgement {
    Five,
    Allowed,
    Banned(Ban),
}

struct BanCheck<'a> {
    rule: Rule,
    stones: &'a Stones,
    side: Side,
    /// The moves being judged further up, which count as played.
    supposed: Vec<Cell>,
    follow_ups: u32,
}

impl BanCheck<'_> {
    fn judge(&mut self, cell: Cell) -> Judgement {
        let centre = self.stones.grid().point(cell);
        let lines = DIRECTIONS.map(|direction| self.line(centre, direction));
        if lines.iter().any(|line| line.run() == 5) {
            return Judgement::Five;
        }
        if self.rule.bans_double_four_and_overline(self.side) {
            if lines.iter().any(|line| line.run() > 5) {
                return Judgement::Banned(Ban::Overline);
            }
            if lines.iter().map(|line| line.fours()).sum::<usize>() >= 2 {
                return Judgement::Banned(Ban::DoubleFour);
            }
        }
        if lines.iter().filter(|line| line.straight_four_steps().next().is_some()).count() < 2 {
            return Judgement::Allowed;
        }

        self.supposed.push(cell);
        let mut threes = lines.into_iter().zip(DIRECTIONS).filter(|&(line, direction)| {
            line.straight_four_steps().any(|steps| self.allows_follow_up(centre, direction, steps))
        });
        let double = threes.nth(1).is_some();
        self.supposed.pop();
        if double { Judgement::Banned(Ban::DoubleThree) } else { Judgement::Allowed }
    }

    fn allows_follow_up(&mut self, from: Point, direction: (i64, i64), steps: i64) -> bool {
        self.follow_ups += 1;
        self.follow_ups > FOLLOW_UP_LIMIT
            || self
                .stones
                .grid()
                .along(from, direction, steps)
                .is_some_and(|cell| self.judge(cell) == Judgement::Allowed)
    }

    fn line(&self, centre: Point, direction: (i64, i64)) -> Line {
        let mut line = Line { own: 0, empty: 0 };
        for steps in -REACH..=REACH {
            let Some(cell) = self.stones.grid().along(centre, direction, steps) else { continue };
            match self.stones.owner(cell) {
                None if !self.supposed.contains(&cell) => line.empty |= Line::bit(steps),
                Some(owner) if owner != self.side => {}
                _ => line.own |= Line::bit(steps),
            }
        }
        line.with(0)
    }
}

/// The cells within reach of a new stone along one direction, a bit each.
#[derive(Clone, Copy)]
struct Line {
    own: u16,
    empty: u16,
}

impl Line {
    fn bit(steps: i64) -> u16 {
        1 << (steps + REACH)
    }

    fn with(self, steps: i64) -> Self {
        Self { own: self.own | Self::bit(steps), empty: self.empty & !Self::bit(steps) }
    }

    /// The length of the unbroken run through the centre.
    fn run(self) -> u32 {
        (self.own >> REACH).trailing_ones() + (self.own << (16 - REACH)).leading_ones()
    }

    /// The empty cells, if the line has at least this many stones to build on.
    fn gaps(self, stones: u32) -> impl Iterator<Item = i64> {
        let reach = if self.own.count_ones() >= stones { REACH } else { 0 };
        (1 - reach..reach).filter(move |&steps| self.empty & Self::bit(steps) != 0)
    }

    fn ways_to_five(self) -> usize {
        self.gaps(4).filter(|&steps| self.with(steps).run() == 5).count()
    }

    fn is_straight_four(self) -> bool {
        self.run() == 4 && self.ways_to_five() == 2
    }

    /// One line can hold two fours, as in `x.xxx.x`.
    fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.ways_to_five() }
    }

    /// The moves that would make a straight four of a line that is not one already.
    fn straight_four_steps(self) -> impl Iterator<Item = i64> {
        self.gaps(3).filter(move |&steps| self.run() < 4 && self.with(steps).is_straight_four())
    }
}
