//! Thousands of requests get the replies that the first release gave. Fields and headers may only be added.
//!
//! The recording was made by running this test with `GRIDHALL_RECORD_FROM` naming that release's binary.
//! Each run leaves its replies in full in `target/tmp/`, so that two builds can be compared word for word.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use gridhall_test_support::*;
use sha2::{Digest, Sha256};

use crate::requests::{Generator, Request};

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/replies-1.txt");
const GAMES: u64 = 200;
const REQUESTS_PER_GAME: usize = 30;

/// Values that differ from run to run. Only their types are compared.
const CHANCE_FIELDS: &str = "id rematch_id token invite commitment now time created_at started_at expires_at ended_at \
    first_reveal_at elapsed_ms";
const HEADERS: &str = "content-type cache-control x-content-type-options www-authenticate idempotent-replayed vary \
    content-security-policy referrer-policy access-control-allow-origin";
const CHANCE_HEADERS: &str = "location x-request-id content-disposition allow access-control-expose-headers";

#[test]
fn replies_are_those_of_the_first_release() {
    let database = Database::sqlite();
    if let Some(binary) = std::env::var_os("GRIDHALL_RECORD_FROM") {
        return record(&exchange(&Process::start_binary(binary.into(), &database.location, ""), "released"));
    }
    let exchanges = exchange(&Process::start(&database.location, ""), "current");

    let recording = fs::read_to_string(RECORDING).unwrap();
    let (fields, digests) = recording.split_once('\n').unwrap();
    let fields = fields.split(' ').map(String::from).collect();
    assert_eq!(digests.split_whitespace().count(), exchanges.len());
    for ((request, reply), recorded) in exchanges.iter().zip(digests.split_whitespace()) {
        assert_eq!(digest(reply, &fields), recorded, "{request}\n{reply}");
    }
}

/// The first line names the fields that the release had. Then each reply has its status and a hash.
fn record(exchanges: &[(String, Value)]) {
    let mut fields = BTreeSet::new();
    exchanges.iter().for_each(|(_, reply)| collect_names(reply, "", &mut fields));
    // Words for people may be improved.
    fields.retain(|name| name != "body.detail" && name != ".words");
    let mut lines = vec![Vec::from_iter(fields.clone()).join(" ")];
    for some in exchanges.chunks(10) {
        lines.push(some.iter().map(|(_, reply)| digest(reply, &fields)).collect::<Vec<_>>().join(" "));
    }
    fs::write(RECORDING, lines.join("\n") + "\n").unwrap();
}

fn exchange(server: &Client, name: &str) -> Vec<(String, Value)> {
    let mut exchanges = Vec::new();
    let mut send = |Request { method, path, headers, body }| {
        let client = headers.iter().fold(server.clone(), |client, (name, value)| client.with(name, value));
        let answer = client.send(method, &path, &body);
        exchanges.push((format!("{method} {path} {headers:?} {body:?}"), steady_part(&answer)));
        answer
    };
    for seed in 0..GAMES {
        let mut generator = Generator(fastrand::Rng::with_seed(seed));
        let game = send(generator.create());
        if game.status == 201 {
            (0..REQUESTS_PER_GAME).for_each(|_| drop(send(generator.follow_up(&game))));
        }
    }
    let mut transcript = String::new();
    exchanges.iter().for_each(|(_, reply)| writeln!(transcript, "{reply}").unwrap());
    fs::write(format!("{}/replies-{name}.jsonl", env!("CARGO_TARGET_TMPDIR")), transcript).unwrap();
    exchanges
}

fn steady_part(answer: &Answer) -> Value {
    let mut headers = json!({});
    for name in HEADERS.split_whitespace() {
        headers[name] = answer.header(name).into();
    }
    for name in CHANCE_HEADERS.split_whitespace() {
        headers[name] = answer.headers.contains_key(name).into();
    }
    // The web app's page may be kept now, if it is checked before each use.
    if answer.header("content-type").starts_with("text/html") && answer.header("cache-control") == "no-cache" {
        headers["cache-control"] = "no-store".into();
    }
    let is_text = answer.header("content-type").starts_with("text/plain");
    json!({"status": answer.status, "headers": headers, "body": steady(&answer.json), "words": is_text.then(|| answer.text())})
}

fn steady(value: &Value) -> Value {
    let field = |(name, value): (&String, &Value)| {
        let is_random_seed = name == "seed" && value.as_str().is_some_and(|seed| seed.len() == 64);
        let steady = match value {
            Value::Object(clock) if name == "clock" => clock.keys().cloned().collect(),
            Value::String(_) if is_random_seed || is_by_chance(name) => "text".into(),
            Value::Number(_) if is_by_chance(name) => "number".into(),
            _ => steady(value),
        };
        (name.clone(), steady)
    };
    match value {
        Value::Object(fields) => fields.iter().map(field).collect(),
        Value::Array(items) => items.iter().map(steady).collect(),
        // The last digits of a probability depend on the machine.
        Value::Number(number) if number.is_f64() => format!("{:.6}", number.as_f64().unwrap()).into(),
        _ => value.clone(),
    }
}

fn is_by_chance(name: &str) -> bool {
    CHANCE_FIELDS.split_whitespace().any(|field| field == name)
}

/// Names are taken with their parents', as in `players.name`, since a later release may use one in another place.
fn collect_names(value: &Value, parent: &str, names: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields) => {
            for (name, value) in fields {
                names.insert(format!("{parent}.{name}"));
                collect_names(value, name, names);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| collect_names(item, parent, names)),
        _ => {}
    }
}

fn digest(reply: &Value, names: &BTreeSet<String>) -> String {
    let mut known = only(reply, "", names);
    known.sort_all_objects();
    format!("{}:{}", reply["status"], hex::encode(&Sha256::digest(known.to_string())[..3]))
}

fn only(value: &Value, parent: &str, names: &BTreeSet<String>) -> Value {
    match value {
        Value::Object(fields) => {
            let known = fields.iter().filter(|(name, _)| names.contains(&format!("{parent}.{name}")));
            known.map(|(name, value)| (name.clone(), only(value, name, names))).collect()
        }
        Value::Array(items) => items.iter().map(|item| only(item, parent, names)).collect(),
        _ => value.clone(),
    }
}
