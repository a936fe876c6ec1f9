//! One value as the client wrote it. It stays JSON text until its shape is known, so no digit is lost.

use std::fmt::Display;

use serde_json::value::RawValue;

use crate::game::is_control;
use crate::http::problem::Problem;

const LONGEST_ECHO: usize = 48;

pub struct Given {
    /// Where it is in the request, as in `players[0].name`.
    pub path: String,
    pub json: Box<RawValue>,
}

impl Given {
    pub fn is_null(&self) -> bool {
        self.json.get() == "null"
    }

    pub fn is_object(&self) -> bool {
        self.json.get().starts_with('{')
    }

    pub fn string(&self) -> Option<String> {
        serde_json::from_str(self.json.get()).ok()
    }

    /// A string's content, or a number or a boolean as it was written.
    pub fn text(&self) -> Option<String> {
        match self.json.get() {
            json if json.starts_with('"') => self.string(),
            json => (!json.starts_with(['[', '{', 'n'])).then(|| json.into()),
        }
    }

    pub fn items(&self) -> Option<Vec<Self>> {
        let items: Vec<Box<RawValue>> = serde_json::from_str(self.json.get()).ok()?;
        Some(
            items
                .into_iter()
                .zip(0..)
                .map(|(json, index)| Self { path: format!("{}[{index}]", self.path), json })
                .collect(),
        )
    }

    pub fn must_be(&self, expected: impl Display) -> Problem {
        Problem::invalid(&self.path, format!("{} is {}, but it must be {expected}.", self.path, echo(self.json.get())))
    }
}

/// A client's text, made short and safe to print.
pub fn echo(text: &str) -> String {
    let escape = |symbol: char| if is_control(symbol) { symbol.escape_default().to_string() } else { symbol.into() };
    let mut symbols = text.chars();
    let start: String = symbols.by_ref().take(LONGEST_ECHO).map(escape).collect();
    if symbols.next().is_some() { start + "…" } else { start }
}
