//! Thousands of random actions, deadlines, evictions and restarts, checked against a simple model of
//! online tic-tac-toe.

use std::collections::HashSet;

use fastrand::Rng;

use gridhall_test_support::*;

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const TTL_MS: i64 = 20_000;
const SEATS: [&str; 2] = ["o", "x"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Join,
    Move(usize),
    Takeback,
    Resign,
}

#[derive(Default)]
struct Model {
    is_idle: bool,
    clocks: Option<[i64; 2]>,
    has_started: bool,
    moves: Vec<usize>,
    asked: [bool; 2],
    asker: Option<usize>,
    left_ms: i64,
    version: u32,
    end: Option<(&'static str, Option<usize>)>,
    keyed: HashSet<(usize, Step)>,
}

impl Model {
    fn turn(&self) -> usize {
        self.moves.len() % 2
    }

    fn pass(&mut self, ms: i64) {
        let turn = self.turn();
        let (left, end) = match &mut self.clocks {
            _ if self.end.is_some() => return,
            Some(clocks) if self.has_started => (&mut clocks[turn], ("timeout", Some(1 - turn))),
            _ => (&mut self.left_ms, ("expired", None)),
        };
        *left = (*left - ms).max(0);
        if *left == 0 {
            (self.end, self.version) = (Some(end), self.version + 1);
        }
    }

    /// Whether the step makes an event, or the code that refuses it.
    fn take(&mut self, seat: usize, step: Step) -> Result<bool, &'static str> {
        let is_seated = seat == 0 || self.has_started;
        match (step, self.end) {
            (Step::Join, _) if is_seated => return Ok(false),
            _ if step != Step::Join && !is_seated => return Err("not_a_player"),
            (_, Some(("expired", _))) => return Err("game_expired"),
            (_, Some(_)) => return Err("game_over"),
            (Step::Join, _) => (self.has_started, self.left_ms) = (true, TTL_MS),
            _ if !self.has_started => return Err("not_started"),
            (Step::Resign, _) => self.end = Some(("resigned", Some(1 - seat))),
            (Step::Move(_), _) if seat != self.turn() => return Err("not_your_turn"),
            (Step::Move(cell), _) if self.moves.contains(&cell) => return Err("cell_occupied"),
            (Step::Move(cell), _) => self.place(seat, cell),
            (Step::Takeback, _) => match self.asker {
                Some(asker) if asker == seat => return Ok(false),
                Some(asker) => {
                    self.moves.truncate(self.moves.len() - if self.turn() == asker { 2 } else { 1 });
                    self.asker = None;
                }
                None if self.moves.len() <= seat => return Err("nothing_to_take_back"),
                None if self.asked[seat] => return Err("offer_limit"),
                None => (self.asker, self.asked[seat]) = (Some(seat), true),
            },
        }
        self.version += 1;
        Ok(true)
    }

    fn place(&mut self, seat: usize, cell: usize) {
        self.moves.push(cell);
        (self.asker, self.asked) = (None, [false; 2]);
        self.clocks.iter_mut().for_each(|clocks| clocks[seat] += 1000);
        self.left_ms = if self.is_idle { TTL_MS } else { self.left_ms };
        let own: Vec<_> = self.moves.iter().skip(seat).step_by(2).collect();
        let has_line = LINES.iter().any(|line| line.iter().all(|cell| own.contains(&cell)));
        self.end =
            if has_line { Some(("line", Some(seat))) } else { (self.moves.len() == 9).then_some(("board_full", None)) };
    }

    fn expected(&self) -> Value {
        let mark = |cell| self.moves.iter().position(|&played| played == cell).map_or(".", |number| SEATS[number % 2]);
        let board = [0, 3, 6].map(|start| (start..start + 3).map(mark).collect::<String>());
        let (reason, winner) = (self.end.map(|end| end.0), self.end.and_then(|end| end.1));
        json!([
            self.version,
            board,
            reason,
            winner.map(|seat| SEATS[seat]),
            self.clocks.map(|[o, x]| json!({"o": o, "x": x}))
        ])
    }
}

fn open_game(hall: &Hall, random: &mut Rng) -> (Game, Model) {
    let (is_idle, has_clocks) = (random.bool(), random.u8(0..3) == 0);
    let game = hall.token(ANN).create(json!({
        "kind": "tictactoe", "mode": "online", "public": true, "ttl_seconds": TTL_MS / 1000,
        "expiry": if is_idle { "idle" } else { "fixed" },
        "time_control": has_clocks.then(|| json!({"initial_seconds": 8, "increment_seconds": 1})),
    }));
    (game, Model { is_idle, clocks: has_clocks.then_some([8000; 2]), left_ms: TTL_MS, ..Model::default() })
}

fn act(hall: &Hall, game: &Game, model: &mut Model, random: &mut Rng) {
    let seat = if random.u8(0..4) == 0 { random.usize(0..2) } else { usize::from(!model.has_started) | model.turn() };
    let step = match random.u8(0..50) {
        0 => Step::Resign,
        1..=8 => Step::Takeback,
        roll if roll < 11 || (roll < 35 && !model.has_started) => Step::Join,
        _ => Step::Move(random.usize(0..9)),
    };
    let (mut player, has_key) = (game.by(&hall.token([ANN, BO][seat])), random.u8(0..3) == 0);
    if has_key {
        player = player.with("idempotency-key", &format!("{step:?}"));
    }
    let answer = match step {
        Step::Move(cell) => player.post("moves", json!({"x": cell % 3 + 1, "y": cell / 3 + 1})),
        _ => player.ask(&format!("{step:?}").to_lowercase()),
    };
    let is_replay = has_key && model.keyed.contains(&(seat, step));
    let outcome = if is_replay { Ok(false) } else { model.take(seat, step) };
    if has_key && outcome == Ok(true) {
        model.keyed.insert((seat, step));
    }
    assert_eq!(
        (answer["code"].as_str(), answer.header("idempotent-replayed") == "true"),
        (outcome.err(), is_replay),
        "{step:?}"
    );
}

fn check(game: &Game, model: &Model) {
    let state = game.state();
    let found =
        json!([state["version"], state["board"], state["result"]["reason"], state["result"]["winner"], state["clock"]]);
    assert_eq!(found, model.expected());
}

#[test]
fn the_service_agrees_with_its_model() {
    let chosen = std::env::var("GRIDHALL_TEST_SEED").map(|seed| seed.parse().unwrap());
    for seed in chosen.map_or(vec![1, 2, 3], |seed| vec![seed]) {
        // Shown only when the test fails.
        println!("GRIDHALL_TEST_SEED={seed}");
        let (mut hall, mut random) = (Hall::start(), Rng::with_seed(seed));
        let mut games = vec![open_game(&hall, &mut random)];
        for _ in 0..2000 {
            match random.u16(0..1000) {
                0..3 => hall.restart(random.choice(["", "--cache-mib 0"]).unwrap()),
                3..35 => games.push(open_game(&hall, &mut random)),
                35..130 => {
                    let ms = 500 * random.i64(0..8);
                    hall.pass_ms(ms as u64);
                    games.iter_mut().for_each(|(_, model)| model.pass(ms));
                }
                _ => {
                    let index = games.len() - 1 - random.usize(0..games.len().min(3));
                    let (game, model) = &mut games[index];
                    act(&hall, game, model, &mut random);
                    check(game, model);
                }
            }
        }
        let unfinished = games.iter().filter(|(_, model)| model.end.is_none()).count();
        eventually("the reaper has caught up", || hall.metric("live_games") == unfinished as f64);
        games.iter().for_each(|(game, model)| check(game, model));
    }
}
