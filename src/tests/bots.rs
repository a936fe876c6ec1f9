use strum::VariantArray;

use super::{legal_moves, omok, play};
use crate::engine::{Advice, MoveReason, Stop, advise, bot_move};
use crate::rules::omok::Rule;
use crate::rules::tictactoe::{self, First};
use crate::rules::{Board, Cell, Grid, SeededRng, Settings, Side};

fn tictactoe() -> Board {
    Board::new(Settings::Tictactoe(tictactoe::Settings { first: First::O }))
}

fn after(mut board: Board, cells: &str) -> Board {
    let grid = board.lines().unwrap().stones().grid();
    for name in cells.split_whitespace() {
        assert_eq!(play(&mut board, grid.cell(name.parse().unwrap()).unwrap()), None);
    }
    board
}

/// Plays to the end. Level 0 moves at random.
fn winner(mut board: Board, levels: [u8; 2], seed: u32) -> Option<Side> {
    let mut rng = SeededRng::new("test", &seed.to_string());
    loop {
        let cell = match levels[board.turn()] {
            0 => rng.pick(&legal_moves(&board)),
            level => bot_move(&board, level, &seed.to_string(), &Stop::default()),
        };
        if let Some(ending) = play(&mut board, cell.expect("a game that goes on has a move")) {
            return ending.winner;
        }
    }
}

#[test]
fn level_5_never_loses_tic_tac_toe() {
    fn walk(board: &Board, bot: Side, seed: &str) -> u32 {
        let moves = if board.turn() == bot {
            vec![bot_move(board, 5, seed, &Stop::default()).unwrap()]
        } else {
            legal_moves(board)
        };
        let follow = |cell| {
            let mut next = board.clone();
            let ending = play(&mut next, cell);
            assert_ne!(ending.as_ref().and_then(|ending| ending.winner), Some(bot.other()), "{:?}", next.played());
            if ending.is_some() { 1 } else { walk(&next, bot, seed) }
        };
        moves.into_iter().map(follow).sum()
    }
    for seed in ["a", "b", "c", "d", "e", "f"] {
        assert!(Side::BOTH.iter().all(|&bot| walk(&tictactoe(), bot, seed) > 40));
    }
}

#[test]
fn every_level_takes_a_win_in_one() {
    let boards = [
        (after(tictactoe(), "a1 a2 b1 b2"), Side::First),
        (after(omok(15, Rule::Renju), "a1 h8 a2 h9 a3 h10 c1 h11 a4"), Side::Second),
    ];
    for (board, side) in boards {
        for level in 1..=5 {
            let ending = play(&mut board.clone(), bot_move(&board, level, "seed", &Stop::default()).unwrap());
            assert_eq!(ending.and_then(|ending| ending.winner), Some(side), "level {level}");
        }
    }
}

#[test]
fn level_1_finishes_off_random_play() {
    for seed in 0..10 {
        assert_eq!(winner(omok(15, Rule::Standard), [0, 1], seed), Some(Side::Second));
    }
}

#[test]
fn level_1_does_not_see_a_three_coming() {
    let mut board = after(omok(15, Rule::Standard), "h8 a1 i8 b1 j8");
    let reply = bot_move(&board, 1, "seed", &Stop::default()).unwrap();
    play(&mut board, reply);
    assert_eq!(hint(&board).1, MoveReason::ForcedWin);
}

#[test]
fn levels_above_the_first_stop_a_three_and_a_four() {
    for (cells, stops) in [("h8 a1 i8 o1 j8", "f8 g8 k8 l8"), ("h8 g8 i8 a1 j8 o1 k8", "l8")] {
        let board = after(omok(15, Rule::Standard), cells);
        let stops = after(omok(15, Rule::Standard), stops);
        for (level, seed) in (2..=4).flat_map(|level| (0..20).map(move |seed| (level, seed))) {
            let reply = bot_move(&board, level, &seed.to_string(), &Stop::default()).unwrap();
            assert!(stops.played().contains(&reply), "level {level}, seed {seed}, after {cells}");
        }
    }
}

/// Level 5 takes too long for this, and is measured in the benchmark.
#[test]
fn levels_2_to_4_win_three_games_in_four_against_the_level_below() {
    for level in 2..=4 {
        let games = [([level, level - 1], Side::First), ([level - 1, level], Side::Second)];
        let wins = (0..40)
            .flat_map(|seed| games.map(|(levels, side)| winner(omok(15, Rule::Standard), levels, seed) == Some(side)));
        assert!(wins.filter(|&won| won).count() >= 60, "level {level}");
    }
}

#[test]
fn bots_play_legal_games_to_the_end_under_every_rule_and_size() {
    let mut decided = 0;
    for (&rule, seed) in Rule::VARIANTS.iter().zip(0..) {
        for (size, levels) in
            [(5, [4, 3]), (6, [2, 4]), (7, [3, 3]), (9, [1, 1]), (9, [2, 2]), (15, [3, 2]), (30, [1, 4])]
        {
            decided += u32::from(winner(omok(size, rule), levels, seed).is_some());
        }
    }
    assert!(decided >= 8);
    // Level 5 is too slow for every rule.
    assert_ne!(winner(omok(5, Rule::Renju), [4, 5], 0), Some(Side::First));
}

#[test]
fn hints_find_and_finish_a_win_by_threes_and_fours() {
    let mut board = after(omok(15, Rule::Renju), "h4 i3 h5 g5 i5 i6 f6 j6 g6 f7 h6 g7 e7 h7 j7 i7 g8 d8 h8 f8");
    assert_eq!(follow_winning_hints(&mut board), Ok(()));
}

#[test]
fn a_hints_line_is_legal_and_ends_a_forced_win() {
    let mut finished = 0;
    for (&rule, seed) in Rule::VARIANTS.iter().zip(["a", "b", "c", "d"]) {
        let mut board = omok(11, rule);
        let mut boards = vec![board.clone()];
        // Equals would often fill the board.
        while let level = if board.turn() == Side::First { 4 } else { 2 }
            && let cell = bot_move(&board, level, seed, &Stop::default()).unwrap()
            && play(&mut board, cell).is_none()
        {
            boards.push(board.clone());
        }
        for mut board in boards.into_iter().rev().take(6) {
            let Some(Advice::Move { at, reason, win_chance: Some(chance), line: Some(line) }) =
                advise(&board, None, &Stop::default())
            else {
                panic!("no hint")
            };
            let mover = board.turn();
            assert_eq!(line[0], at);
            let endings: Vec<_> = line.iter().map(|&at| play(&mut board, Grid::square(11).cell(at).unwrap())).collect();
            assert!(endings.iter().rev().skip(1).all(Option::is_none));
            if matches!(reason, MoveReason::ForcedWin | MoveReason::Wins) {
                assert_eq!(chance, f64::from(mover == Side::First));
                assert_eq!(endings[line.len() - 1].as_ref().and_then(|ending| ending.winner), Some(mover));
                finished += 1;
            }
        }
    }
    assert!(finished >= 8);
}

/// A change to the search or the weights changes these moves. On any one build, every machine must give them.
#[test]
fn a_seed_gives_the_same_game_on_every_machine() {
    let mut board = omok(15, Rule::Standard);
    let mut names = Vec::new();
    for _ in 0..12 {
        let cell = bot_move(&board, 4, "seed", &Stop::default()).unwrap();
        names.push(Grid::square(15).point(cell).name());
        play(&mut board, cell);
    }
    assert_eq!(names.join(" "), "h8 f8 h9 i9 h10 h7 g10 h11 f10 i10 i8 f11");
}

#[test]
#[ignore = "needs the corpus, named by GRIDHALL_CORPUS"]
fn hints_win_every_continuous_four_puzzle() {
    let path = std::path::Path::new(&std::env::var("GRIDHALL_CORPUS").unwrap()).join("renju-vcf.json");
    let file: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let puzzles = file["puzzles"].as_array().unwrap();
    assert_eq!(puzzles.len(), 504);
    for (puzzle, number) in puzzles.iter().zip(1..) {
        let mut board = omok(15, Rule::Renju);
        let names = puzzle["stones"]
            .as_str()
            .unwrap()
            .chars()
            .flat_map(|c| c.is_alphabetic().then_some(' ').into_iter().chain([c]));
        for name in names.collect::<String>().split_whitespace() {
            board.lines_mut().unwrap().stones_mut().play(Grid::square(15).cell(name.parse().unwrap()).unwrap());
        }
        assert_eq!(follow_winning_hints(&mut board), Ok(()), "puzzle {number}");
    }
}

/// Both sides follow hints. Each of black's must claim a win, none of white's may, and black must win.
fn follow_winning_hints(board: &mut Board) -> Result<(), String> {
    loop {
        let (cell, reason) = hint(board);
        let mover = board.turn();
        if matches!(reason, MoveReason::ForcedWin | MoveReason::Wins) != (mover == Side::First) {
            return Err(format!("{reason:?} for {mover:?}, after {} stones", board.played().len()));
        }
        if let Some(ending) = play(board, cell) {
            return if ending.winner == Some(Side::First) { Ok(()) } else { Err(format!("{ending:?}")) };
        }
    }
}

fn hint(board: &Board) -> (Cell, MoveReason) {
    let Some(Advice::Move { at, reason, .. }) = advise(board, None, &Stop::default()) else { panic!("no hint") };
    (board.lines().unwrap().stones().grid().cell(at).unwrap(), reason)
}
