use super::{Answer, Client, Stream, Value, json};

/// One game, as one client reaches it.
#[derive(Clone)]
pub struct Game {
    pub client: Client,
    pub id: String,
    /// The reply that first showed it.
    pub first: Value,
}

impl Game {
    pub fn new(client: &Client, first: Value) -> Self {
        Self { client: client.clone(), id: first["id"].as_str().unwrap().into(), first }
    }

    pub fn by(&self, client: &Client) -> Self {
        Self { client: client.clone(), ..self.clone() }
    }

    pub fn with(&self, header: &str, value: &str) -> Self {
        self.by(&self.client.with(header, value))
    }

    pub fn path(&self, rest: &str) -> String {
        let slash = if rest.is_empty() || rest.starts_with('?') { "" } else { "/" };
        format!("/v1/games/{}{slash}{rest}", self.id)
    }

    pub fn get(&self, rest: &str) -> Answer {
        self.client.get(&self.path(rest))
    }

    pub fn post(&self, rest: &str, body: Value) -> Answer {
        self.client.post(&self.path(rest), body)
    }

    pub fn ask(&self, rest: &str) -> Answer {
        self.client.send("POST", &self.path(rest), "")
    }

    pub fn delete(&self, rest: &str) -> Answer {
        self.client.send("DELETE", &self.path(rest), "")
    }

    pub fn at(&self, route: &str, cell: &str) -> Answer {
        self.post(route, json!({"at": cell}))
    }

    pub fn play(&self, cell: &str) -> Answer {
        self.at("moves", cell)
    }

    #[track_caller]
    pub fn after(self, cells: &str) -> Self {
        for cell in cells.split_whitespace() {
            self.play(cell).ok();
        }
        self
    }

    #[track_caller]
    pub fn state(&self) -> Value {
        self.get("").ok()
    }

    pub fn events(&self) -> Vec<Value> {
        let (mut events, mut after) = (Vec::new(), json!(0));
        while !after.is_null() {
            let page = self.get(&format!("events?after={after}")).ok();
            events.extend(page["events"].as_array().unwrap().clone());
            after = page["next"].clone();
        }
        events
    }

    pub fn event_types(&self) -> Vec<String> {
        self.events().iter().map(|event| event["type"].as_str().unwrap().into()).collect()
    }

    pub fn stream(&self, query: &str) -> Stream {
        Stream::new(self.client.open("GET", &self.path(&format!("stream{query}")), b"").unwrap())
    }
}

/// All that a client has to do to follow a game.
pub fn apply_event(game: &mut Value, event: &Value) {
    assert_eq!(event["version"], game["version"].as_u64().unwrap() + 1);
    for change in event["changes"].as_array().unwrap() {
        let [x, y] = ["x", "y"].map(|name| change[name].as_u64().unwrap() as usize - 1);
        let (mut row, text) = (game["board"][y].as_str().unwrap().to_owned(), change["text"].as_str().unwrap());
        row.replace_range(x..x + text.len(), text);
        game["board"][y] = row.into();
    }
    game.as_object_mut().unwrap().extend(event["patch"].as_object().unwrap().clone());
}

/// The value with these fields removed at every depth.
pub fn without(value: &Value, names: &[&str]) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| without(item, names)).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(name, _)| !names.contains(&name.as_str()));
            kept.map(|(name, value)| (name.clone(), without(value, names))).collect()
        }
        _ => value.clone(),
    }
}
