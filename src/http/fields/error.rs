//! What is wrong with a field, and where it is.

use std::fmt::{self, Display};

use serde::de::{Expected, Unexpected};

use crate::game::is_control;

const MAX_ECHO: usize = 48;

#[derive(Debug)]
pub struct FieldError {
    /// As in `players[0].name`.
    pub path: String,
    pub fault: Fault,
}

#[derive(Debug)]
pub enum Fault {
    Invalid { given: Option<String>, expected: String },
    Missing { advice: &'static str },
    Unknown { valid: Vec<&'static str> },
    Repeated,
    Clash { other: &'static str },
}

impl FieldError {
    pub fn new(name: &str, fault: Fault) -> Self {
        Self { path: echo(name), fault }
    }

    /// Adds a field's name, or an `[index]`, to the front of the path.
    pub fn inside(mut self, parent: impl Display) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{parent}{dot}{}", self.path);
        self
    }

    /// Notes the value at fault, unless one further in is known.
    pub(super) fn given(mut self, json: &str) -> Self {
        if let Fault::Invalid { given, .. } = &mut self.fault {
            given.get_or_insert_with(|| echo(json));
        }
        self
    }
}

impl Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = &self.path;
        match &self.fault {
            Fault::Invalid { given: Some(given), expected } => {
                write!(f, "{path} is {given}, but it must be {expected}.")
            }
            Fault::Invalid { given: None, expected } => write!(f, "{path} must be {expected}."),
            Fault::Missing { advice } => write!(f, "{path} is missing. {advice}"),
            Fault::Unknown { valid } if valid.is_empty() => write!(f, "\"{path}\" is unknown here. This takes none."),
            Fault::Unknown { valid } => {
                write!(f, "\"{path}\" is unknown here. The valid names are {}.", valid.join(", "))
            }
            Fault::Repeated => write!(f, "{path} is given twice. Give it once."),
            Fault::Clash { other } => write!(f, "{path} cannot go with {other}. Leave it out."),
        }
    }
}

impl std::error::Error for FieldError {}

impl serde::de::Error for FieldError {
    /// The message is what the value must be.
    fn custom<T: Display>(expected: T) -> Self {
        Self::new("", Fault::Invalid { given: None, expected: expected.to_string() })
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(expected)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(name, Fault::Missing { advice: "It has no default." })
    }

    fn unknown_field(name: &str, valid: &'static [&'static str]) -> Self {
        Self::new(name, Fault::Unknown { valid: valid.into() })
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(name, Fault::Repeated)
    }
}

/// A client's text, made short and safe to print.
fn echo(text: &str) -> String {
    let escape = |symbol: char| if is_control(symbol) { symbol.escape_default().to_string() } else { symbol.into() };
    let mut symbols = text.chars();
    let start: String = symbols.by_ref().take(MAX_ECHO).map(escape).collect();
    if symbols.next().is_some() { start + "…" } else { start }
}
