//! Seeded random games.

use fastrand::Rng;

use gridhall_test_support::*;

fn random_action(game: &Game, random: &mut Rng) -> Answer {
    let cell = json!({"x": random.u8(1..=6), "y": random.u8(1..=6)});
    let offer = *random.choice(&["draw", "takeback", "takeback"]).unwrap();
    match (random.u8(0..40), game.first["kind"] == "minesweeper") {
        (0, _) => game.ask(if random.u8(0..4) == 0 { "resign" } else { "rematch" }),
        (1..=8, false) => game.ask(offer),
        (9..=11, false) => game.delete(offer),
        (_, false) => game.post("moves", cell),
        (_, true) => game.post(random.choice(["reveal", "mark", "mark", "chord", "chord"]).unwrap(), cell),
    }
}

#[test]
fn events_rebuild_every_version_and_a_reloaded_game_equals_the_live_one() {
    let mut hall = Hall::start();
    let mut played = Vec::new();
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let clocks = json!({"initial_seconds": 20, "increment_seconds": 1});
        let players: [Game; 2] = match seed % 4 {
            0 => hall.duel(json!({"kind": "omok", "size": 6, "rule": "korean", "time_control": clocks})).into(),
            1 => hall.duel(json!({"kind": "tictactoe", "expiry": "idle", "ttl_seconds": 9})).into(),
            2 => twice(hall.omok("renju")),
            _ => twice(hall.create(json!({"kind": "minesweeper", "width": 6, "height": 6, "mines": 4, "seed": seed}))),
        };
        let (watcher, mut seen) = (players[0].by(&hall), Vec::new());
        for _ in 0..60 {
            hall.pass_ms(random.u64(0..1000));
            assert!(random_action(&players[random.usize(0..2)], &mut random).status < 500, "seed {seed}");
            seen.push(watcher.state());
        }

        let mut versions = vec![watcher.get("events").ok()["start"].take()];
        for event in watcher.events() {
            versions.push(versions[versions.len() - 1].clone());
            apply_event(versions.last_mut().unwrap(), &event);
        }
        for state in seen {
            // A running clock has gone on since its event.
            let moving: &[&str] = if state["result"].is_null() { &["now", "clock"] } else { &["now"] };
            let rebuilt = &versions[state["version"].as_u64().unwrap() as usize];
            assert_eq!(without(rebuilt, moving), without(&state, moving), "seed {seed}");
        }
        played.push(watcher);
    }

    let everything = || played.iter().map(|game| (game.state(), game.events())).collect::<Vec<_>>();
    let live = everything();
    hall.restart("");
    assert_eq!(everything(), live);
}

fn twice(game: Game) -> [Game; 2] {
    [game.clone(), game]
}

#[test]
fn two_minefields_that_look_alike_answer_alike() {
    let (hall, mut compared) = (Hall::start(), 0);
    for seed in 0..30 {
        // They differ only in the far corner, by where one mine is.
        let mut random = Rng::with_seed(seed);
        let mut row = || (0..6).map(|_| if random.u8(0..7) == 0 { '*' } else { '.' }).collect::<String>();
        let shared = [row(), row(), row(), row(), "....**".into()];
        let games = ["....*.", ".....*"].map(|last| {
            hall.create(json!({"kind": "minesweeper", "layout": ([&shared[..], &[last.into()]].concat())}))
        });
        loop {
            let dice = random.fork();
            let [left, right] = games.each_ref().map(|game| {
                let answer = random_action(game, &mut dice.clone());
                let told = [
                    answer.json,
                    game.state(),
                    game.get("hint").json,
                    game.events().into(),
                    game.get("record/mbf").bytes.into(),
                ];
                told.map(|reply| without(&reply, &["id"]))
            });
            if left[1]["board"] != right[1]["board"] {
                break;
            }
            assert_eq!(left, right, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 200, "only {compared} positions were compared");
}
