use std::collections::HashMap;

use gridhall_test_support::*;

fn ids(client: &Client, query: &str) -> Vec<String> {
    let page = client.get(&format!("/v1/games?{query}")).ok();
    page["games"].as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap().into()).collect()
}

fn public(client: &Client, kind: &str, pool: Option<&str>) -> Game {
    client.create(json!({"kind": kind, "mode": "online", "public": true, "pool": pool}))
}

#[test]
fn lists_show_only_the_waiting_public_games_of_one_pool() {
    let hall = Hall::start();
    let ann = hall.token(ANN);
    let local = ann.tictactoe();
    let private = ann.create(json!({"kind": "omok", "mode": "online"}));
    let (open, pooled, started) =
        (public(&ann, "omok", None), public(&hall, "tictactoe", Some("app")), public(&ann, "omok", None));
    started.by(&hall).ask("join").ok();
    local.ask("resign").ok();

    assert_eq!(ids(&hall, ""), [&*open.id]);
    assert_eq!(ids(&hall, "pool=app"), [pooled.id]);
    assert_eq!(ids(&hall, "status=playing"), [&*started.id]);
    assert!(ids(&hall, "pool=app&kind=omok").is_empty() && ids(&hall, "status=finished").is_empty());
    assert_eq!(ids(&ann, "mine=true&status=waiting"), [open.id, private.id]);
    let newest = &ann.get("/v1/games?mine=true").ok()["games"][0];
    assert_eq!([&newest["id"], &newest["you"], &newest["board"]], [&json!(started.id), &json!("black"), &Value::Null]);
    hall.get("/v1/games?mine=true").refused(401, "token_required");

    hall.pass_seconds(300);
    assert!(ids(&hall, "").is_empty());
}

#[test]
fn pages_hold_each_game_once_even_while_more_are_made() {
    let hall = Hall::start();
    let mut made: Vec<_> = (0..6).map(|_| public(&hall, "omok", None).id).collect();
    made.reverse();
    let next = hall.get("/v1/games?limit=4").ok()["next"].as_str().unwrap().to_owned();
    public(&hall, "omok", None);
    assert_eq!(ids(&hall, &format!("limit=2&cursor={next}")), made[4..]);
    assert_eq!(hall.get(&format!("/v1/games?limit=2&cursor={next}")).ok()["next"], Value::Null);
}

#[test]
fn a_hundred_callers_at_once_make_fifty_games() {
    let hall = Hall::start();
    let answers = at_once(100, |_| hall.post("/v1/match", json!({"kind": "tictactoe"})));
    let mut seats: HashMap<_, Vec<_>> = HashMap::new();
    answers.iter().for_each(|answer| seats.entry(answer["id"].to_string()).or_default().push(&answer["you"]));
    assert_eq!((count_status(&answers, 201), count_status(&answers, 200), seats.len()), (50, 50, 50));
    assert!(seats.values().all(|pair| pair.len() == 2 && pair[0] != pair[1]));
}

#[test]
fn a_match_needs_equal_options_and_is_safe_to_repeat() {
    let hall = Hall::start();
    let (ann, wish) = (hall.token(ANN), json!({"kind": "omok", "size": 15, "name": "Ann"}));
    let id = ann.post("/v1/match", wish.clone()).expect(201)["id"].clone();
    for other in [
        json!({"kind": "omok"}),
        json!({"kind": "omok", "size": 15, "pool": "a"}),
        json!({"kind": "omok", "size": 15, "expiry": "idle"}),
    ] {
        hall.post("/v1/match", other).expect(201);
    }
    assert_eq!(ann.post("/v1/match", wish.clone()).ok()["status"], "waiting");

    let joined = hall.post("/v1/match", json!({"kind": "Gomoku", "size": "15", "rule": "standard", "name": "Bo"})).ok();

    assert_eq!(
        [&joined["id"], &joined["players"][0]["name"], &joined["players"][1]["name"]],
        [&id, &json!("Ann"), &json!("Bo")]
    );
    assert_eq!(ann.post("/v1/match", wish.clone()).ok()["status"], "playing");
    for _ in ["the game has expired", "and so has the one that waits"] {
        hall.pass_seconds(300);
        assert_ne!(ann.post("/v1/match", wish.clone()).expect(201)["id"], id);
    }
    hall.post("/v1/match", json!({"kind": "minesweeper"})).refused(422, "invalid_value");
}
