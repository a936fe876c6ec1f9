use gridhall_test_support::*;

fn waiting(client: &Client) -> Game {
    client.create(json!({"kind": "tictactoe", "mode": "online", "players": ["Ann", "Guest"]}))
}

#[test]
fn two_people_with_no_tokens_get_them_and_play() {
    let hall = Hall::start();
    let game = waiting(&hall);
    let ann = game.by(&hall.token(game.first["token"].as_str().unwrap()));
    ann.play("a1").refused(409, "not_started");
    assert_eq!(ann.state()["invite"], game.first["invite"]);
    assert_eq!(game.state(), without(&game.first, &["you", "token", "invite"]));
    hall.pass_seconds(200);

    let joined = game.post("join", json!({"name": "Bo", "invite": game.first["invite"]})).ok();
    let bo = game.by(&hall.token(joined["token"].as_str().unwrap()));
    hall.pass_seconds(200);

    assert_eq!([&joined["you"], &joined["status"], &joined["players"][1]["name"]], ["x", "playing", "Bo"]);
    assert_eq!(ann.play("a1").ok().get("invite"), None);
    assert_eq!(bo.play("b1").ok()["you"], "x");
    assert_eq!(bo.ask("join").ok()["version"], 3);
    for reply in [&game.first, &joined] {
        let token = reply["token"].as_str().unwrap();
        assert!(!(hall.database.all_text() + &game.get("events").text() + &ann.get("").text()).contains(token));
    }
}

#[test]
fn joining_needs_the_invite_and_an_open_seat() {
    let hall = Hall::start();
    let game = waiting(&hall);
    game.ask("join").refused(403, "invite_required");
    game.post("join", json!({"invite": "guess"})).refused(403, "invite_required");
    let answers = at_once(8, |_| game.post("join", json!({"invite": game.first["invite"]})));
    assert_eq!((count_status(&answers, 200), count_status(&answers, 409)), (1, 7));
    game.ask("join").refused(409, "game_full");
    hall.tictactoe().ask("join").refused(409, "game_full");
}

#[test]
fn the_creator_chooses_a_seat() {
    let hall = Hall::start();
    let game = hall.create(json!({"kind": "omok", "mode": "online", "seat": "white", "public": true}));
    assert_eq!((&game.first["you"], game.first.get("invite")), (&json!("white"), None));
    assert_eq!(game.ask("join").ok()["you"], "black");
}

#[test]
fn no_one_but_the_right_seat_can_change_a_game_or_its_deadline() {
    let hall = Hall::start();
    let (ann, bo) = hall.duel(json!({"kind": "tictactoe", "expiry": "idle"}));
    ann.play("a1").ok();
    bo.ask("draw").ok();
    let field = hall.token(ANN).create(json!({"kind": "minesweeper", "mode": "online", "expiry": "idle"}));
    hall.pass_seconds(10);
    let before = [ann.state(), field.state()];

    let outsiders = [
        (hall.clone(), 401, "token_required"),
        (hall.token("short"), 401, "token_required"),
        (hall.token(STRANGER), 403, "not_a_player"),
    ];
    for (client, status, code) in outsiders {
        let (game, field) = (ann.by(&client), field.by(&client));
        let mut answers = vec![game.play("b2"), game.get("hint"), field.get("hint")];
        answers.extend(["resign", "draw", "takeback", "rematch"].map(|route| game.ask(route)));
        answers.extend(["", "draw", "takeback"].map(|route| game.delete(route)));
        answers.extend(["reveal", "mark", "chord"].map(|route| field.at(route, "a1")));
        answers.into_iter().for_each(|answer| drop(answer.refused(status, code)));
    }
    ann.play("b2").refused(409, "not_your_turn");
    ann.post("moves", json!({"at": "b2", "seat": "x"})).refused(409, "not_your_turn");
    bo.post("draw", json!({"accept": true})).refused(409, "no_offer");
    bo.get("hint").refused(403, "hint_not_allowed");
    ann.delete("").refused(409, "game_started");

    assert_eq!([ann.state(), field.state()], before);
    assert_eq!(ann.by(&hall.token(STRANGER)).state().get("you"), None);
}

#[test]
fn the_creator_can_delete_a_game_that_never_started() {
    let hall = Hall::start();
    let game = waiting(&hall.token(ANN));
    game.by(&hall.token(BO)).delete("").refused(403, "not_a_player");
    game.delete("").expect(204);
    assert_eq!(game.client.get("/v1/games?mine=true").ok()["games"], json!([]));
}
