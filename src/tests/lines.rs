use proptest::prelude::*;

use super::{legal_moves, omok, play, seeded};
use crate::rules::omok::Rule;
use crate::rules::tictactoe::{self, First};
use crate::rules::{Board, Cell, Point, Reason, SeededRng, Settings, Side, Stones};

#[test]
fn the_tic_tac_toe_tree_has_255168_games() {
    fn walk(board: &Board, tally: &mut [u32; 3]) {
        for cell in legal_moves(board) {
            let mut next = board.clone();
            match play(&mut next, cell) {
                Some(ending) => tally[ending.winner.map_or(2, |side| side as usize)] += 1,
                None => walk(&next, tally),
            }
        }
    }
    let mut tally = [0; 3];
    walk(&Board::new(Settings::Tictactoe(tictactoe::Settings { first: First::O })), &mut tally);
    assert_eq!(tally, [131_184, 77_904, 46_080]);
}

/// Every stone in a winning run, found by trying each start, direction and length on the whole board.
fn scan(stones: &Stones, side: Side, overline_wins: bool) -> Vec<Cell> {
    let grid = stones.grid();
    let mut found = Vec::new();
    for Point { x, y } in grid.cells().map(|cell| grid.point(cell)) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let own = |step: i64| {
                grid.cell(Point { x: x + dx * step, y: y + dy * step })
                    .ok()
                    .filter(|&cell| stones.owner(cell) == Some(side))
            };
            let run: Vec<Cell> = (0..).map_while(own).collect();
            if own(-1).is_none() && (run.len() == 5 || (run.len() > 5 && overline_wins)) {
                found.extend(run);
            }
        }
    }
    found.sort();
    found.dedup();
    found
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn wins_agree_with_a_naive_scan(size in 5..=12u8, seed: u64, which in 0..4usize) {
        let (rule, overline_wins) = [
            (Rule::Standard, [false, false]),
            (Rule::Freestyle, [true, true]),
            (Rule::Renju, [false, true]),
            (Rule::Korean, [false, false]),
        ][which];
        let mut board = omok(size, rule);
        let mut rng = SeededRng::new("test", &seed.to_string());
        loop {
            let side = board.turn();
            let cell = rng.pick(&legal_moves(&board)).unwrap();
            let ending = play(&mut board, cell);
            let line = scan(board.lines().unwrap().stones(), side, overline_wins[side]);
            prop_assert_eq!(ending.as_ref().map_or(&Vec::new(), |ending| &ending.cells).clone(), line.clone());
            let Some(ending) = ending else { continue };
            prop_assert_eq!(ending.winner, (!line.is_empty()).then_some(side));
            let is_full = board.played().len() == usize::from(size).pow(2);
            prop_assert_eq!(ending.reason == Reason::BoardFull, is_full && line.is_empty());
            break;
        }
    }
}
