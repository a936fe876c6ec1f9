use std::collections::BTreeMap;

use super::{Client, Game, Stream, Value, without};

/// A client of `/v1/stream`, which keeps the list as the messages describe it.
pub struct Live {
    stream: Stream,
    /// By id.
    pub games: BTreeMap<String, Value>,
    pub heard: Vec<Value>,
}

impl Client {
    /// Returns once the snapshot has come.
    #[track_caller]
    pub fn follow(&self, query: &str) -> Live {
        let stream = Stream::new(self.open("GET", &format!("/v1/stream?{query}"), b"").unwrap());
        assert_eq!(stream.status, 200);
        let mut live = Live { stream, games: BTreeMap::new(), heard: Vec::new() };
        assert_eq!(live.hear()["type"], "snapshot");
        live
    }
}

impl Live {
    /// The next message that is not a ping.
    pub fn hear(&mut self) -> Value {
        let is_message = |line: &String| line.starts_with(r#"data: {"type""#);
        let line = self.stream.lines.by_ref().map(Result::unwrap).find(is_message).expect("the stream is open");
        let message: Value = line["data: ".len()..].parse().unwrap();
        match message["type"].as_str().unwrap() {
            "snapshot" => message["games"].as_array().unwrap().iter().for_each(|game| self.note(game)),
            "game" => self.note(&message["game"]),
            "gone" => drop(self.games.remove(message["id"].as_str().unwrap())),
            _ => {}
        }
        self.heard.push(message.clone());
        message
    }

    /// The next message of this type.
    pub fn hear_of(&mut self, kind: &str) -> Value {
        loop {
            let message = self.hear();
            if message["type"] == kind {
                return message;
            }
        }
    }

    /// Listens until it has the game at this version, and returns it.
    pub fn reach(&mut self, game: &Game, version: u32) -> Value {
        while self.games.get(&game.id).is_none_or(|known| known["version"] != version) {
            self.hear();
        }
        self.games[&game.id].clone()
    }

    /// Listens until the games that `belongs` keeps are these, apart from what changes with the time.
    pub fn agree_with(&mut self, listed: &[Value], belongs: impl Fn(&Value) -> bool) {
        let timeless = |game: &Value| (game["id"].to_string(), without(game, &["now", "clock"]));
        let wanted: BTreeMap<_, _> = listed.iter().map(timeless).collect();
        while self.games.values().filter(|game| belongs(game)).map(timeless).collect::<BTreeMap<_, _>>() != wanted {
            self.hear();
        }
    }

    fn note(&mut self, game: &Value) {
        let before = self.games.insert(game["id"].as_str().unwrap().into(), game.clone());
        assert!(before.is_none_or(|before| before["version"].as_u64() <= game["version"].as_u64()), "{game} is old");
    }
}
