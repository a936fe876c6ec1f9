//! How well the engines play, and how long they take. `docs/performance.md` gives the method.
//!
//! `cargo bench --features internals --bench engines -- [levels] [swap2] [hints] [no-guess]`

use std::process::{Command, Stdio};
use std::time::Instant;

use engine::mines::no_guess;
use engine::omok::budget::Budget;
use engine::omok::network::Network;
use engine::omok::position::Position;
use engine::omok::search::Search;
use engine::omok::table::TranspositionTable;
use engine::omok::{moves, opening};
use engine::{Advice, Stop, bot_move};
use gridhall::internals::{engine, rules};
use rules::minesweeper::{self, FirstClick, Layout, Level, Minesweeper};
use rules::omok::{self, Omok, Rule};
use rules::{Board, Cell, Grid, LineGame, Point, SeededRng, Settings, Side};

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] =
        [("levels", levels), ("swap2", swap2), ("hints", hints), ("no-guess", no_guess_boards)];
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            println!("\n## {name}");
            part();
        }
    }
}

fn levels() {
    for (level, games) in [(2, 1000), (3, 1000), (4, 1000), (5, 60)] {
        let [empty, opened] = [0, 4].map(|opening| percent_against_level_below(level, opening, games));
        println!("level {level}, {games} games each: {empty:.0}% from an empty board, {opened:.0}% from four stones");
    }
    let times = (0..4).flat_map(|seed| omok_game(30, [5, 5], 4, seed).1);
    println!("level 5 on 30×30, forced moves aside: {}", spread(times.filter(|&ms| ms > 10.0).collect()));
}

/// Each seed is played twice, with the colours swapped. A draw is half a point.
fn percent_against_level_below(level: u8, opening: usize, games: u32) -> f64 {
    let score = |(side, levels), seed| omok_game(15, levels, opening, seed).0.map_or(0.5, |won| f64::from(won == side));
    let pair = |seed| score((Side::First, [level, level - 1]), seed) + score((Side::Second, [level - 1, level]), seed);
    100.0 * on_every_core(games / 2, pair).iter().sum::<f64>() / f64::from(games)
}

/// Plays from `opening` random stones near the centre. Returns the winner, and the time of each move.
fn omok_game(size: u8, levels: [u8; 2], opening: usize, seed: u32) -> (Option<Side>, Vec<f64>) {
    let mut board = Board::new(Settings::Omok(omok::Settings { size, rule: Rule::Standard }));
    let mut rng = SeededRng::new("opening", &seed.to_string());
    let mut times = Vec::new();
    loop {
        let mut near_centre = || i64::from(size / 2) - 2 + rng.below(7) as i64;
        let cell = if board.played().len() < opening {
            cell(Grid::square(size), near_centre(), near_centre())
        } else {
            timed(&mut times, || bot_move(&board, levels[board.turn()], &seed.to_string(), &Stop::default())).unwrap()
        };
        let game = board.lines_mut().unwrap();
        match game.judge(cell) {
            Ok(Some(ending)) => return (ending.winner, times),
            Ok(None) => game.stones_mut().play(cell),
            Err(_) => assert!(times.is_empty(), "a bot made an illegal move"),
        }
    }
}

/// Level 5 opens and chooses. A shorter search then plays both sides, since even games are long.
fn swap2() {
    const GAMES: u32 = 100;
    const NODES: u64 = 20_000;
    let play = |seed: u32| {
        let seed = seed.to_string();
        let mut game = Omok::new(omok::Settings { size: 15, rule: Rule::Standard });
        for _ in 0..3 {
            let stone = opening::balanced_stone(&game, 5, &seed, &Stop::default()).unwrap();
            game.stones_mut().play(stone);
        }
        let chooser = opening::better_colour(&game, 5, &Stop::default()).colour();
        let mut table = TranspositionTable::for_nodes(8 * NODES);
        loop {
            let position = &mut Position::new(Rule::Standard, game.stones());
            let choice = Search::new(Network::built_in(), position, &mut table, Budget::nodes(NODES)).choose();
            let spot = choice.map(|choice| choice.spot).or_else(|| moves::last_resort(position));
            let cell = spot.and_then(|spot| position.cell(spot)).unwrap();
            match game.judge(cell).unwrap() {
                Some(ending) => {
                    return ending
                        .winner
                        .map_or([0.5; 2], |won| [Some(won) != chooser, won == Side::First].map(f64::from));
                }
                None => game.stones_mut().play(cell),
            }
        }
    };
    let scores = on_every_core(GAMES, play);
    let [opener, black] =
        [0, 1].map(|index| 100.0 * scores.iter().map(|score| score[index]).sum::<f64>() / f64::from(GAMES));
    println!("in {GAMES} games the opener scores {opener:.0}%, and black {black:.0}%");
}

fn hints() {
    const GAMES: u32 = 20_000;
    let (grid, mines) = Level::Expert.grid_and_mines();
    for (first_click, inset) in [(FirstClick::Safe, 1), (FirstClick::Open, 4)] {
        let settings = minesweeper::Settings::new(grid, mines.into(), first_click, false).unwrap();
        let wins = on_every_core(GAMES, |seed| hints_win(settings, cell(grid, inset, inset), seed));
        let share = wins.iter().filter(|&&won| won).count() as f64 / f64::from(GAMES);
        let margin = 1.96 * (share * (1.0 - share) / f64::from(GAMES)).sqrt();
        println!(
            "expert, {first_click} at ({inset},{inset}): {:.1}% ± {:.1} of {GAMES} games",
            100.0 * share,
            100.0 * margin
        );
    }
}

/// Opens every cell that a hint calls safe before asking again, which saves time and changes no guess.
fn hints_win(settings: minesweeper::Settings, first: Cell, seed: u32) -> bool {
    let grid = settings.grid();
    let layout = Layout::random(settings, first, &mut SeededRng::new("mines", &seed.to_string()));
    let mut game = Minesweeper::new(settings);
    let mut clicks = vec![first];
    game.lay(layout.clone());
    loop {
        if let Some(ending) = game.judge(&clicks, &layout) {
            return ending.winner.is_some();
        }
        clicks.iter().for_each(|&cell| game.reveal(cell));
        let Some(Advice::Reveal { at, probabilities, .. }) = engine::mines::advise(&game) else { panic!("no hint") };
        let safe = grid.cells().zip(probabilities.concat()).filter(|&(_, chance)| chance == Some(0.0));
        clicks = safe.map(|(cell, _)| cell).chain(grid.cell(at)).collect();
    }
}

fn no_guess_boards() {
    for (width, height, mines, seeds) in [(30, 16, 99, 1000), (50, 50, 625, 200), (100, 25, 625, 200)] {
        let mut times = Vec::new();
        let failures =
            (0..seeds).filter(|&seed| !timed(&mut times, || generates(Grid { width, height }, mines, seed))).count();
        println!("{width}×{height}, {mines} mines: {}; {failures} failures", spread(times));
        println!(
            "  sgt-mines: {}",
            peer_ms(&format!("{width}x{height}n{mines}"))
                .map_or("not installed".into(), |ms| format!("mean {ms:.1} ms"))
        );
    }

    let densest = |seed: u32| {
        let rng = &mut SeededRng::new("shape", &seed.to_string());
        let long = 5 + rng.below([10, 30, 96][seed as usize % 3]);
        let short = 5 + rng.below(long.min(2500 / long) - 4);
        let grid = Grid { width: long as u8, height: short as u8 };
        let mut time = Vec::new();
        (timed(&mut time, || generates(grid, grid.area() / if short < 9 { 5 } else { 4 }, seed)), time[0])
    };
    let (successes, times): (Vec<bool>, Vec<f64>) = on_every_core(10_000, densest).into_iter().unzip();
    println!(
        "10,000 shapes at their densest: {}; {} failures",
        spread(times),
        successes.iter().filter(|&&made| !made).count()
    );
}

fn generates(grid: Grid, mines: usize, seed: u32) -> bool {
    let first = grid.cells().nth(SeededRng::new("click", &seed.to_string()).below(grid.area())).unwrap();
    let settings = minesweeper::Settings::new(grid, mines, FirstClick::Open, true).unwrap();
    no_guess::generate(settings, first, &seed.to_string()).is_some()
}

/// Simon Tatham's generator, from Debian's `sgt-puzzles`. The cost of starting it is taken off.
fn peer_ms(board: &str) -> Option<f64> {
    const BOARDS: u32 = 50;
    let mut times = Vec::new();
    for count in [1, 1, BOARDS + 1] {
        let mut command = Command::new("/usr/games/sgt-mines");
        command.args(["--generate", &count.to_string(), board]).stdout(Stdio::null());
        timed(&mut times, || command.status()).ok().filter(|status| status.success())?;
    }
    Some((times[2] - times[1]) / f64::from(BOARDS))
}

fn cell(grid: Grid, x: i64, y: i64) -> Cell {
    grid.cell(Point { x, y }).unwrap()
}

fn timed<T>(times_ms: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    times_ms.push(1000.0 * began.elapsed().as_secs_f64());
    result
}

fn spread(mut times_ms: Vec<f64>) -> String {
    times_ms.sort_by(f64::total_cmp);
    let count = times_ms.len();
    let mean = times_ms.iter().sum::<f64>() / times_ms.len() as f64;
    format!("median {:.1} ms, mean {mean:.1} ms, longest {:.0} ms of {count}", times_ms[count / 2], times_ms[count - 1])
}

fn on_every_core<T: Send>(count: u32, work: impl Fn(u32) -> T + Sync) -> Vec<T> {
    let cores = std::thread::available_parallelism().unwrap().get();
    let work = &work;
    std::thread::scope(|scope| {
        let share = |core| scope.spawn(move || (core as u32..count).step_by(cores).map(work).collect::<Vec<_>>());
        (0..cores).map(share).collect::<Vec<_>>().into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}
