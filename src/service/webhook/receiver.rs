//! Signing and posting one message, as Standard Webhooks describes. No error shows the URL or the secret.

use std::time::Duration;

use anyhow::{Context, ensure};
use base64::prelude::*;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use ureq::Agent;
use ureq::http::Uri;

const TIMEOUT: Duration = Duration::from_secs(10);
const MIN_SECRET_BYTES: usize = 16;

pub struct Receiver {
    url: Uri,
    signer: Hmac<Sha256>,
    agent: Agent,
}

impl Receiver {
    pub fn new(url: &str, secret: &str) -> anyhow::Result<Self> {
        let is_http = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some();
        let url =
            url.trim().parse().ok().filter(is_http).context("--webhook-url must be an http:// or https:// URL")?;
        let key =
            secret.trim().strip_prefix("whsec_").and_then(|text| BASE64_STANDARD.decode(text).ok()).unwrap_or_default();
        ensure!(
            key.len() >= MIN_SECRET_BYTES,
            "--webhook-secret must be whsec_ and {MIN_SECRET_BYTES} or more random bytes in base64"
        );
        let config = Agent::config_builder().timeout_global(Some(TIMEOUT)).max_redirects(0).http_status_as_error(false);
        Ok(Self {
            url,
            signer: Hmac::new_from_slice(&key)?,
            agent: config.proxy(None).tls_config(crate::tls::config()).build().into(),
        })
    }

    /// Blocks until the receiver has answered.
    pub fn post(&self, id: &str, body: &str) -> Result<(), String> {
        // The real time, even with a test clock: the receiver compares it with its own.
        let sent_at = jiff::Timestamp::now().as_second();
        let signature = self.signer.clone().chain_update(format!("{id}.{sent_at}.{body}")).finalize().into_bytes();
        let request = self
            .agent
            .post(&self.url)
            .content_type("application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", sent_at)
            .header("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode(signature)));
        match request.send(body) {
            Ok(reply) if reply.status().is_success() => Ok(()),
            Ok(reply) => Err(format!("status {}", reply.status().as_u16())),
            Err(ureq::Error::BadUri(_) | ureq::Error::RequireHttpsOnly(_)) => Err("the URL cannot be used".into()),
            Err(error) => Err(error.to_string()),
        }
    }
}
