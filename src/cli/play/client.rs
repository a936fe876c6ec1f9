//! The public API, as any client would call it.

use std::time::Duration;

use anyhow::Context;
use serde::Deserialize;
use serde_json::Value;
use ureq::Agent;
use ureq::http::Request;

use crate::game::is_control;

/// Longer than the longest wait that the server grants.
const TIMEOUT: Duration = Duration::from_secs(75);

/// The fields of a game that this client reads.
#[derive(Deserialize)]
pub struct Game {
    pub id: String,
    pub kind: String,
    pub version: u32,
    pub players: Vec<Player>,
    pub turn: Option<String>,
    pub offer: Option<Offer>,
    pub result: Option<Value>,
    pub you: Option<String>,
    pub token: Option<String>,
    pub invite: Option<String>,
}

#[derive(Deserialize)]
pub struct Player {
    pub seat: String,
    pub name: Option<String>,
    pub bot: Option<u8>,
}

#[derive(Deserialize)]
pub struct Offer {
    pub r#type: String,
    pub seat: String,
}

/// The server said no, and why.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{}", printable(.detail))]
pub struct Refused {
    pub status: u16,
    pub code: Option<String>,
    detail: String,
}

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    pub server: String,
    pub token: Option<String>,
}

impl Client {
    pub fn new(server: &str, token: Option<String>) -> Self {
        let scheme = if server.contains("://") { "" } else { "http://" };
        let server = format!("{scheme}{}", server.trim().trim_end_matches('/'));
        let mut config = Agent::config_builder().http_status_as_error(false).timeout_global(Some(TIMEOUT));
        // A proxy from the environment cannot reach this machine's loopback.
        if ["//127.", "//localhost", "//[::1]"].iter().any(|host| server.contains(host)) {
            config = config.proxy(None);
        }
        Self { agent: config.build().into(), server, token }
    }

    pub fn game(&self, method: &str, path: &str, body: &Value) -> anyhow::Result<Game> {
        serde_json::from_str(&self.send(method, path, body)?).with_context(|| self.stranger())
    }

    pub fn text(&self, path: &str) -> anyhow::Result<String> {
        self.send("GET", path, &Value::Null).map(|text| printable(&text))
    }

    fn send(&self, method: &str, path: &str, body: &Value) -> anyhow::Result<String> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.server));
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let reply = if body.is_null() {
            self.agent.run(request.body(())?)
        } else {
            self.agent.run(request.body(body.to_string())?)
        };
        let mut reply = reply.with_context(|| format!("cannot reach {}", self.server))?;
        let status = reply.status();
        let text = reply.body_mut().read_to_string()?;
        if status.is_success() {
            Ok(text)
        } else if path.contains("format=text") {
            Err(Refused { status: status.as_u16(), code: None, detail: text.lines().last().unwrap_or_default().into() }
                .into())
        } else {
            Err(serde_json::from_str::<Refused>(&text).with_context(|| self.stranger())?.into())
        }
    }

    fn stranger(&self) -> String {
        format!("{} does not answer as a gridhall server", self.server)
    }
}

/// Another server's text must not drive this terminal.
pub fn printable(text: &str) -> String {
    text.replace(|symbol| symbol != '\n' && is_control(symbol), "\u{fffd}")
}
