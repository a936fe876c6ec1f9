//! The public API, as any client would call it.

use std::time::Duration;

use anyhow::{Context, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::header::{ACCEPT, AUTHORIZATION, LOCATION};
use ureq::http::{Method, Request, StatusCode};

/// Longer than the longest wait that the server grants.
const TIMEOUT: Duration = Duration::from_secs(75);

/// The server said no, and why.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{}", super::printable(.detail))]
pub struct Refused {
    pub status: u16,
    pub code: String,
    pub field: Option<String>,
    pub detail: String,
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
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(TIMEOUT))
            .tls_config(crate::tls::config());
        // A proxy from the environment cannot reach this machine's loopback.
        if ["//127.", "//localhost", "//[::1]"].iter().any(|host| server.contains(host)) {
            config = config.proxy(None);
        }
        Self { agent: config.build().into(), server, token }
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        self.json(Method::GET, path, &Value::Null)
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> anyhow::Result<T> {
        self.json(Method::POST, path, body)
    }

    /// A reply with no content reads as `null`.
    pub fn json<T: DeserializeOwned>(&self, method: Method, path: &str, body: &Value) -> anyhow::Result<T> {
        let (status, text) = self.send(method, path, body, "application/json")?;
        let stranger = || format!("{} does not answer as a gridhall server", self.server);
        if !status.is_success() {
            return Err(serde_json::from_str::<Refused>(&text).ok().with_context(stranger)?.into());
        }
        serde_json::from_str(if status == StatusCode::NO_CONTENT { "null" } else { &text }).with_context(stranger)
    }

    pub fn text(&self, path: &str) -> anyhow::Result<String> {
        let (status, text) = self.send(Method::GET, path, &Value::Null, "text/plain")?;
        if !status.is_success() {
            // Only as JSON does a refusal have its code.
            self.get::<Value>(path)?;
            bail!("{} answered {status}", self.server);
        }
        Ok(super::printable(&text))
    }

    fn send(&self, method: Method, path: &str, body: &Value, accept: &str) -> anyhow::Result<(StatusCode, String)> {
        let mut request =
            Request::builder().method(method).uri(format!("{}{path}", self.server)).header(ACCEPT, accept);
        if let Some(token) = &self.token {
            request = request.header(AUTHORIZATION, format!("Bearer {token}"));
        }
        let bad_flags = "--server must be an address, and --token a token";
        let reply = if body.is_null() {
            self.agent.run(request.body(()).context(bad_flags)?)
        } else {
            self.agent.run(request.body(body.to_string()).context(bad_flags)?)
        };
        let mut reply = reply.map_err(|error| self.unreachable(error))?;
        if let Some(location) = reply.headers().get(LOCATION).filter(|_| reply.status().is_redirection()) {
            // To follow it would send the token wherever the reply says.
            let location = super::printable(&String::from_utf8_lossy(location.as_bytes()));
            let server = location.split("/v1/").next().unwrap_or_default().trim_end_matches('/');
            bail!("{} has moved: use --server {server}", self.server);
        }
        Ok((reply.status(), reply.body_mut().read_to_string()?))
    }

    fn unreachable(&self, error: ureq::Error) -> anyhow::Error {
        let is_untrusted = error.to_string().contains("UnknownIssuer");
        let advice = if is_untrusted { " (to trust its certificate, name it in SSL_CERT_FILE)" } else { "" };
        anyhow::Error::new(error).context(format!("cannot reach {}{advice}", self.server))
    }
}
