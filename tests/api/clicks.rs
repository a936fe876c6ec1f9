//! Many minesweeper clicks in one request.

use gridhall_test_support::*;

const FIELD: [&str; 3] = ["*...", "....", "...*"];

/// Such as `reveal b2, mark a1`.
fn clicks(list: &str) -> Value {
    let click = |words: &str| words.split_once(' ').map(|(action, at)| json!({"do": action, "at": at}));
    json!({"clicks": list.split(", ").map(click).collect::<Vec<_>>()})
}

#[test]
fn clicks_are_played_in_order_and_those_refused_are_skipped() {
    let hall = Hall::start();
    let game = hall.minefield(&FIELD);
    let mut stream = game.stream("?after=0");
    let list = "reveal b2, chord b2, mark a1, reveal a1, reveal e1, reveal b2, chord b2, mark d3";
    let reply = game.post("clicks", clicks(list)).ok();

    let skipped =
        [(1, "chord_mismatch"), (3, "cell_marked"), (4, "out_of_range"), (5, "already_revealed"), (7, "game_over")];
    assert_eq!(reply["skipped"], json!(skipped.map(|(index, code)| json!({"index": index, "code": code}))));
    assert_eq!((&reply["result"]["reason"], &reply["version"]), (&json!("cleared"), &json!(3)));
    assert_eq!(game.event_types(), ["reveal", "mark", "chord"]);
    assert_eq!(stream.by_ref().collect::<Vec<_>>(), game.events());
    game.post("clicks", clicks("mark a1")).refused(409, "game_over");
}

#[test]
fn a_run_of_clicks_leaves_the_game_that_single_ones_do_and_survives_a_restart() {
    let mut hall = Hall::start();
    for no_guess in [false, true] {
        let options = json!({"kind": "minesweeper", "level": "expert", "seed": "run", "no_guess": no_guess});
        let (together, alone) = (hall.create(options.clone()), hall.create(options));
        let marks = (1..=16).map(|row| format!("mark a{row}")).collect::<Vec<_>>().join(", ");
        for list in ["mark b1, reveal b1, reveal o8, chord o8", &marks, "reveal ad1, reveal ad16, reveal b16"] {
            together.post("clicks", clicks(list));
            list.split(", ")
                .filter_map(|click| click.split_once(' '))
                .for_each(|(action, at)| drop(alone.at(action, at)));
        }
        hall.restart("");
        assert!(together.events().len() > 16);
        assert_eq!(together.events(), alone.events());
    }
}

#[test]
fn the_version_is_checked_once_and_a_replayed_key_plays_nothing() {
    let hall = Hall::start();
    let game = hall.minefield(&FIELD);
    let mut request = clicks("mark a1, mark b1");
    request["version"] = 0.into();
    let keyed = game.with("idempotency-key", "run");
    assert_eq!(keyed.post("clicks", request.clone()).ok()["version"], 2);

    let again = keyed.post("clicks", request.clone());
    assert_eq!((again.header("idempotent-replayed"), &again["board"][0]), ("true", &json!("FF##")));
    keyed.post("clicks", clicks("mark a1, mark c1")).refused(422, "key_reused");
    game.post("clicks", request).refused(409, "version_conflict");
}

#[test]
fn a_badly_written_click_refuses_them_all() {
    let hall = Hall::start();
    let game = hall.minefield(&FIELD);
    let good = json!({"do": "mark", "at": "a1"});
    let cases = [
        (json!([]), "invalid_value", "clicks"),
        (json!(vec![&good; 101]), "invalid_value", "clicks"),
        (json!([good, {"do": "dig", "at": "a1"}]), "invalid_value", "clicks[1].do"),
        (json!([good, {"do": "reveal", "x": 1}]), "missing_field", "clicks[1].y"),
        (json!([good, {"do": "reveal", "at": "b2", "mark": "flag"}]), "invalid_value", "clicks[1].mark"),
    ];
    for (list, code, field) in cases {
        assert_eq!(game.post("clicks", json!({"clicks": list})).refused(422, code)["field"], field);
    }
    assert_eq!(game.state()["version"], 0);
    assert_eq!(game.post("clicks", json!({"clicks": vec![&good; 100]})).ok()["version"], 100);
    hall.tictactoe().post("clicks", clicks("reveal a1")).refused(422, "wrong_kind");
    assert!(game.post("clicks?format=text", clicks("reveal a1")).text().contains("Skipped clicks[0]: cell_marked"));
}
