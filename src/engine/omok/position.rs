//! A board that keeps every empty cell's shape, and their sum, up to date as stones come and go.

use std::ops::Range;

use strum::VariantArray;

use super::pattern::{BLOCKED, OWN, REACH, place_value};
use super::shape::{Shape, ShapeScore, ShapeTables, Threat};
use super::weights;
use crate::rules::omok::{Rule, find_ban};
use crate::rules::{Cell, Side, Stones};

/// An index into a board that is padded with walls, so that stepping along a line needs no check.
pub type Spot = usize;

const WALL: usize = REACH as usize;

#[derive(Clone, Copy, Default)]
struct Square {
    /// `None` in the wall.
    cell: Option<Cell>,
    empty: bool,
    lines: [[u16; 2]; 4],
    shapes: [Shape; 2],
}

/// One side's totals over the empty cells.
#[derive(Clone)]
struct Tally {
    tables: &'static ShapeTables,
    value: [i32; 2],
    threats: [u16; Threat::VARIANTS.len()],
    /// Where a stone would make a four or better, a bit for each spot.
    forcing: Vec<u64>,
}

#[derive(Clone)]
pub struct Position {
    rule: Rule,
    stones: Stones,
    stride: usize,
    squares: Vec<Square>,
    tallies: [Tally; 2],
    played: Vec<Spot>,
    hash: u64,
}

impl Tally {
    fn count(&mut self, spot: Spot, shape: Shape, sign: i16) {
        let score = self.tables.score(shape);
        self.value[0] += i32::from(sign * score.value[0]);
        self.value[1] += i32::from(sign * score.value[1]);
        let threats = &mut self.threats[score.threat as usize];
        *threats = threats.wrapping_add_signed(sign);
        self.forcing[spot / 64] ^= u64::from(score.threat >= Threat::Four) << (spot % 64);
    }
}

impl Position {
    pub fn new(rule: Rule, stones: &Stones) -> Self {
        let grid = stones.grid();
        let stride = usize::from(grid.width) + WALL;
        let length = (usize::from(grid.height) + 2 * WALL) * stride + 2 * WALL;
        let mut position = Self {
            rule,
            stones: Stones::new(grid),
            stride,
            squares: vec![Square::default(); length],
            tallies: Side::BOTH.map(|side| Tally {
                tables: ShapeTables::of(rule, side),
                value: [0; 2],
                threats: [0; _],
                forcing: vec![0; length.div_ceil(64)],
            }),
            played: Vec::new(),
            hash: 0,
        };
        for cell in grid.cells() {
            position.clear(cell);
        }
        for &cell in stones.played() {
            if let Some(side) = stones.owner(cell) {
                position.place(position.spot(cell), side);
            }
        }
        position
    }

    pub fn stones(&self) -> &Stones {
        &self.stones
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn turn(&self) -> Side {
        self.stones.turn()
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let point = self.stones.grid().point(cell);
        (point.y as usize - 1 + WALL) * self.stride + point.x as usize - 1 + WALL
    }

    pub fn cell(&self, spot: Spot) -> Option<Cell> {
        self.squares[spot].cell
    }

    pub fn is_empty(&self, spot: Spot) -> bool {
        self.squares[spot].empty
    }

    /// The distance between neighbouring spots in each of the four directions.
    pub fn strides(&self) -> [isize; 4] {
        let stride = self.stride as isize;
        [1, stride, stride + 1, stride - 1]
    }

    /// A range that holds every spot in line with a stone.
    pub fn busy_spots(&self) -> Range<Spot> {
        let margin = (WALL - 1) * (self.stride + 1);
        let first = self.played.iter().min().map_or(0, |spot| spot - margin);
        first..self.played.iter().max().map_or(0, |spot| spot + margin + 1)
    }

    pub fn shape(&self, spot: Spot, side: Side) -> Shape {
        self.squares[spot].shapes[side]
    }

    pub fn shape_score(&self, spot: Spot, side: Side) -> &'static ShapeScore {
        self.tallies[side].tables.score(self.shape(spot, side))
    }

    pub fn threats(&self, side: Side, threat: Threat) -> u16 {
        self.tallies[side].threats[threat as usize]
    }

    pub fn can_force(&self, side: Side) -> bool {
        self.tallies[side].threats[Threat::Four as usize..].iter().any(|&count| count > 0)
    }

    /// The spots where `side` would make a four or better.
    pub fn forcing(&self, side: Side) -> impl Iterator<Item = Spot> {
        self.tallies[side].forcing.iter().enumerate().flat_map(|(index, &word)| {
            let without_lowest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            let remaining = std::iter::successors(Some(word).filter(|&bits| bits != 0), without_lowest);
            remaining.map(move |bits| index * 64 + bits.trailing_zeros() as usize)
        })
    }

    /// A spot where `side` would make this threat, which must be a four or better.
    pub fn find(&self, side: Side, threat: Threat) -> Option<Spot> {
        (self.threats(side, threat) > 0)
            .then(|| self.forcing(side).find(|&spot| self.shape_score(spot, side).threat == threat))?
    }

    /// Whether the side to move may play on this empty spot.
    pub fn allows(&self, spot: Spot) -> bool {
        let side = self.turn();
        !self.shape_score(spot, side).suspect
            || self.cell(spot).is_some_and(|cell| find_ban(self.rule, &self.stones, cell, side).is_none())
    }

    /// How good the position looks for the side to move.
    pub fn value(&self) -> i32 {
        let side = self.turn();
        (weights::TEMPO + self.tallies[side].value[0] - self.tallies[side.other()].value[1]) / weights::VALUE_SCALE
    }

    /// How promising a move looks for the side to move.
    pub fn priority(&self, spot: Spot) -> i16 {
        let side = self.turn();
        self.shape_score(spot, side).priority[0] + self.shape_score(spot, side.other()).priority[1]
    }

    pub fn play(&mut self, spot: Spot) {
        self.place(spot, self.turn());
    }

    /// Takes back the latest `play`.
    pub fn undo(&mut self) {
        let Some(spot) = self.played.pop() else { return };
        self.stones.undo();
        self.spread(spot, self.turn(), -1);
    }

    fn place(&mut self, spot: Spot, side: Side) {
        let Some(cell) = self.cell(spot) else { return };
        self.played.push(spot);
        self.stones.place(cell, side);
        self.spread(spot, side, 1);
    }

    /// Adds (+1) or removes (−1) a stone, and tells every cell in line with it.
    fn spread(&mut self, spot: Spot, side: Side, sign: i16) {
        self.hash ^= zobrist(spot, side);
        self.squares[spot].empty = sign < 0;
        for owner in Side::BOTH {
            self.tallies[owner].count(spot, self.squares[spot].shapes[owner], -sign);
        }

        let reach = if self.rule == Rule::Freestyle { REACH - 1 } else { REACH };
        let digits = Side::BOTH.map(|owner| if owner == side { OWN } else { BLOCKED }.wrapping_mul(sign as u16));
        for (direction, stride) in self.strides().into_iter().enumerate() {
            for steps in (-reach..reach + 1).filter(|&steps| steps != 0) {
                let near = spot.wrapping_add_signed(steps * stride);
                let square = &mut self.squares[near];
                // A stone's own lines can stand still: it is lifted only after every later stone is.
                if !square.empty {
                    continue;
                }
                for owner in Side::BOTH {
                    let line = &mut square.lines[direction][owner];
                    let tally = &mut self.tallies[owner];
                    *line = line.wrapping_add(digits[owner].wrapping_mul(place_value(-steps)));
                    let shape = square.shapes[owner].with(direction, tally.tables.pattern(*line));
                    if shape != square.shapes[owner] {
                        tally.count(near, square.shapes[owner], -1);
                        tally.count(near, shape, 1);
                        square.shapes[owner] = shape;
                    }
                }
            }
        }
    }

    /// Sets up a cell of the empty board, whose lines hold nothing but walls.
    fn clear(&mut self, cell: Cell) {
        let grid = self.stones.grid();
        let spot = self.spot(cell);
        let mut square = Square { cell: Some(cell), empty: true, ..Square::default() };
        for (direction, step) in [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().enumerate() {
            let walls = (-REACH..=REACH).filter(|&steps| grid.along(grid.point(cell), step, steps as i64).is_none());
            let line = walls.map(|steps| BLOCKED * place_value(steps)).sum();
            square.lines[direction] = [line; 2];
            for side in Side::BOTH {
                square.shapes[side] = square.shapes[side].with(direction, self.tallies[side].tables.pattern(line));
            }
        }
        for side in Side::BOTH {
            self.tallies[side].count(spot, square.shapes[side], 1);
        }
        self.squares[spot] = square;
    }
}

/// A stone's share of the position's hash: its number, scrambled.
fn zobrist(spot: Spot, side: Side) -> u64 {
    let scramble = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    scramble(scramble(scramble(2 * spot as u64 + side as u64)))
}
