//! Tests of the layers that do no I/O. Those that need a server are in `tests/`.

mod bots;
mod lines;
mod position;
mod records;
mod solver;

use proptest::test_runner::{Config, RngSeed};

use crate::rules::omok::{self, Rule};
use crate::rules::{Board, Cell, Ending, Settings};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

fn omok(size: u8, rule: Rule) -> Board {
    Board::new(Settings::Omok(omok::Settings { size, rule }))
}

#[track_caller]
fn play(board: &mut Board, cell: Cell) -> Option<Ending> {
    let game = board.lines_mut().unwrap();
    let ending = game.judge(cell).expect("the move is legal");
    game.stones_mut().play(cell);
    ending
}

fn legal_moves(board: &Board) -> Vec<Cell> {
    let game = board.lines().unwrap();
    game.stones().empty_cells().filter(|&cell| game.judge(cell).is_ok()).collect()
}
