//! Reading `--database`. No error repeats a URL, which may have a password.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sqlx::sqlite::SqliteConnectOptions;
use uuid::Uuid;

use super::Database;

/// psql's variables, and the parameters that they stand for.
const TLS_VARIABLES: [(&str, &str); 9] = [
    ("PGSSLMODE", "sslmode"),
    ("PGREQUIRESSL", "requiressl"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGSSLCRL", "sslcrl"),
    ("PGSSLCRLDIR", "sslcrldir"),
    ("PGSSLMINPROTOCOLVERSION", "ssl_min_protocol_version"),
    ("PGCHANNELBINDING", "channel_binding"),
    ("PGGSSENCMODE", "gssencmode"),
    ("PGREQUIREAUTH", "require_auth"),
];
const TLS_MODES: [&str; 6] = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];

impl Database {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let is_mistyped_url =
            text.contains("password=") || text.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
        let path = match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => return postgres_url(text).map(Self::Postgres),
            Some(("sqlite", rest)) => sqlite_path(rest)?,
            None if !is_mistyped_url => text.strip_prefix("sqlite:").map_or(Ok(text.into()), sqlite_path)?,
            _ => bail!("a database is a file path or a URL like postgres://user@host/name"),
        };
        ensure!(!path.as_os_str().is_empty(), "give the database a file path");
        Ok(if path == Path::new(":memory:") { Self::Memory(Uuid::new_v4()) } else { Self::Sqlite(path) })
    }
}

/// The file that sqlx would open for what follows `sqlite:`.
fn sqlite_path(rest: &str) -> anyhow::Result<PathBuf> {
    let literal = Path::new(rest);
    if !rest.contains(['?', '%']) {
        return Ok(literal.into());
    }
    if literal.exists() {
        // The first release took the whole of it for the file's name, and may have stored games there.
        tracing::warn!(file = ?literal, "using a file that is named like the whole URL; rename it to use the URL's own");
        return Ok(literal.into());
    }
    let options: SqliteConnectOptions = format!("sqlite:{rest}").parse().context("the SQLite URL cannot be read")?;
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        match (&*name, &*value) {
            ("mode", "memory") => return Ok(":memory:".into()),
            ("mode", "rw") => {
                ensure!(options.get_filename().exists(), "{path:?} does not exist, and mode=rw creates nothing")
            }
            ("mode", "rwc") | ("cache", _) | ("immutable", "false" | "0") => {}
            _ => bail!("gridhall cannot use {name}={value} in a SQLite URL"),
        }
    }
    Ok(if path == ":memory:" { path.into() } else { options.get_filename().into() })
}

/// The URL with the TLS that psql would use. sqlx ignores what it does not know, which could mean no TLS at all.
fn postgres_url(url: &str) -> anyhow::Result<String> {
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    let from_environment = TLS_VARIABLES.iter().filter_map(|&(variable, name)| {
        Some((name.into(), std::env::var(variable).ok().filter(|value| !value.is_empty())?.into()))
    });
    let from_url = form_urlencoded::parse(query.as_bytes());
    let overridden: Vec<_> = from_url.map(|(name, _)| name).collect();

    let mut mode = None;
    let mut authority = None;
    let mut others = form_urlencoded::Serializer::new(String::new());
    for (name, value) in from_environment.filter(|(name, _)| !overridden.contains(name)).chain(from_url) {
        match (&*name, &*value.to_lowercase()) {
            ("sslmode" | "ssl-mode", given) => {
                ensure!(TLS_MODES.contains(&given), "sslmode must be one of {}", TLS_MODES.join(", "));
                mode = Some(given.to_owned());
            }
            ("ssl", "true") | ("requiressl", "1") => {
                mode = mode.filter(|mode| mode.starts_with("verify")).or(Some("require".into()));
            }
            ("sslrootcert" | "ssl-root-cert" | "ssl-ca", _) => authority = Some(value.into_owned()),
            (name, given) if asks_for_protection(name, given) => {
                bail!("gridhall cannot honour {name:?}; for TLS it takes sslmode, sslrootcert, sslcert and sslkey")
            }
            _ => drop(others.append_pair(&name, &value)),
        }
    }

    let default_authority =
        std::env::home_dir().map(|home| home.join(".postgresql/root.crt")).filter(|path| path.exists());
    let authority = authority.or_else(|| default_authority?.into_os_string().into_string().ok());
    if authority.as_deref() == Some("system") {
        ensure!(mode.is_none_or(|mode| mode == "verify-full"), "sslrootcert=system needs sslmode=verify-full");
        mode = Some("verify-full".into());
    } else if let Some(authority) = &authority {
        others.append_pair("sslrootcert", authority);
        mode = mode.map(|mode| if mode == "require" { "verify-ca".into() } else { mode });
    }
    if mode.as_deref() == Some("verify-ca") {
        tracing::warn!("any public authority's certificate, for any name, passes this check; use sslmode=verify-full");
    }
    others.extend_pairs(mode.map(|mode| ("sslmode", mode)));
    Ok(format!("{base}?{}", others.finish()))
}

/// Whether ignoring this parameter would leave the connection weaker than was asked.
fn asks_for_protection(name: &str, value: &str) -> bool {
    match (name, value) {
        ("sslcert" | "ssl-cert" | "sslkey" | "ssl-key" | "sslcompression" | "sslsni" | "sslnegotiation", _)
        | ("ssl_max_protocol_version", _)
        | ("ssl_min_protocol_version", "tlsv1" | "tlsv1.1" | "tlsv1.2")
        | (_, "" | "0" | "false" | "disable" | "prefer") => false,
        _ => ["ssl", "tls", "channel", "gssenc", "require"].iter().any(|part| name.to_lowercase().contains(part)),
    }
}
