//! Databases that earlier releases wrote, each beside what its release showed of it. Never rewrite them.

use std::collections::BTreeSet;

use gridhall_test_support::*;

/// Later releases may add fields.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, value)| found.get(name).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len() && found.iter().zip(items).all(|(a, b)| holds(a, b))
        }
        _ => found == expected,
    }
}

/// Serves a copy of the file, and checks its games against what was shown of them.
fn open(file: &[u8], shown: &str, expected_event_types: usize) -> (Process, Vec<Game>, Database) {
    let database = Database::sqlite();
    std::fs::write(&database.location, file).unwrap();
    let server = Process::start(&database.location, &format!("--max-ttl 4000000000 --api-key {API_KEY}"));

    let (mut games, mut event_types) = (Vec::new(), BTreeSet::new());
    for line in shown.lines() {
        let shown: Value = line.parse().unwrap();
        let game = Game::new(&server.token(ANN), shown["game"].clone());
        assert!(holds(&json!({"game": game.state(), "events": game.events()}), &shown), "{line}");
        event_types.extend(game.event_types());
        games.push(game);
    }
    assert_eq!((games.len() as i64, event_types.len()), (database.count("games"), expected_event_types));
    (server, games, database)
}

#[test]
fn format_1_opens_whole() {
    let (server, games, _database) =
        open(include_bytes!("../released/format-1.sqlite"), include_str!("../released/format-1.jsonl"), 13);

    let named = |name| games.iter().find(|game| game.first["players"][0]["name"] == name).unwrap();
    assert_eq!(named("Keyed").with("idempotency-key", "first").play("h8").header("idempotent-replayed"), "true");
    named("Keyed").by(&server.token(BO)).play("i9").ok();
    named("Private").by(&server).post("join", json!({"invite": named("Private").first["invite"]})).ok();
    let wish = json!({"kind": "tictactoe", "pool": "lasting", "ttl_seconds": 4_000_000_000_u32});
    assert_eq!(server.post("/v1/match", wish).ok()["id"], named("Public").id);
}

#[test]
fn format_2_opens_whole() {
    let (server, games, _database) =
        open(include_bytes!("../released/format-2.sqlite"), include_str!("../released/format-2.jsonl"), 15);
    for line in include_str!("../released/format-2-lists.jsonl").lines() {
        let shown: Value = line.parse().unwrap();
        let client = if shown["with_key"] == true { server.key() } else { server.token(ANN) };
        assert!(holds(&client.get(shown["path"].as_str().unwrap()).ok(), &shown["reply"]), "{line}");
    }

    let named = |name| games.iter().find(|game| game.first["players"][0]["name"] == name).unwrap();
    let repeat = named("Chatty").with("idempotency-key", "hello").post("chat", json!({"text": "Good luck"}));
    assert_eq!(repeat.header("idempotent-replayed"), "true");
    named("Chatty").by(&server.token(BO)).play("c3").ok();
    named("Choosing").by(&server.token(BO)).post("choose", json!({"choice": "black"})).ok();
    let wish = json!({"kind": "tictactoe", "pool": "lasting", "seat": "x", "ttl_seconds": 4_000_000_000_u32});
    assert_eq!(server.post("/v1/match", wish).ok()["id"], named("Public").id);
}
