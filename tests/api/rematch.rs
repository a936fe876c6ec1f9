use gridhall_test_support::*;

#[test]
fn a_local_rematch_swaps_the_seats_and_happens_once() {
    let hall = Hall::start();
    let game = hall.create(json!({"kind": "omok", "size": 9, "players": ["Ann", "Bo"], "moves": ["a1"]}));
    game.ask("rematch").refused(409, "game_not_over");
    hall.pass_seconds(300);

    let next = game.ask("rematch").expect(201);

    assert_eq!(
        [&next["players"][0]["name"], &next["width"], &next["move_count"]],
        [&json!("Bo"), &json!(9), &json!(0)]
    );
    assert_eq!([&game.ask("rematch").ok()["id"], &game.state()["rematch_id"]], [&next["id"]; 2]);
    assert_eq!(game.event_types(), ["move", "expire", "rematch"]);
    assert_eq!(game.stream("?after=0").count(), 2);
}

#[test]
fn an_online_rematch_keeps_the_other_seat_and_is_not_listed() {
    let hall = Hall::start();
    let (ann, bo) = hall.duel(json!({"kind": "omok", "public": true}));
    ann.ask("resign").ok();

    let next = Game::new(&ann.client, ann.ask("rematch").expect(201));

    assert_eq!([&next.first["status"], &next.first["you"]], ["waiting", "white"]);
    assert_eq!(hall.get("/v1/games").ok()["games"], json!([]));
    assert_eq!(bo.client.get("/v1/games?mine=true").ok()["games"][0]["id"], next.id);
    hall.post("/v1/match", json!({"kind": "omok"})).expect(201);
    next.by(&hall).ask("join").refused(409, "game_full");
    next.delete("").refused(409, "game_started");
    assert_eq!(ann.ask("rematch").ok()["status"], "waiting");
    assert_eq!(bo.ask("rematch").ok()["status"], "playing");
}

#[test]
fn both_players_asking_at_once_get_one_game_that_starts() {
    let hall = Hall::start();
    for _ in 0..10 {
        let players: [Game; 2] = hall.duel(json!({"kind": "tictactoe"})).into();
        players[0].ask("resign").ok();
        let answers = at_once(2, |index| players[index].ask("rematch"));
        assert_eq!((count_status(&answers, 201), count_status(&answers, 200)), (1, 1));
        assert_eq!(answers[0]["id"], answers[1]["id"]);
        assert_eq!(Game::new(&hall, answers[0].json.clone()).state()["status"], "playing");
    }
}

#[test]
fn a_game_that_never_started_has_no_rematch() {
    let hall = Hall::start();
    let game = hall.token(ANN).create(json!({"kind": "omok", "mode": "online"}));
    hall.pass_seconds(300);
    game.ask("rematch").refused(410, "game_expired");
}

#[test]
fn a_rematch_obeys_the_servers_present_limit() {
    let mut hall = Hall::start();
    let game = hall.tictactoe();
    game.ask("resign").ok();
    hall.restart("--ttl 10 --max-ttl 10");
    assert_eq!(game.ask("rematch").expect(201)["ttl_seconds"], 10);
}
