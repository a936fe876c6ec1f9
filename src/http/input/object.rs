//! The named values of a JSON object or a query string.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::{RawValue, to_raw_value};

use super::given::{Given, echo};
use super::{Field, Shape, Table};
use crate::http::Reply;
use crate::http::code::Code;
use crate::http::problem::Problem;

#[derive(Default)]
pub struct Fields {
    /// The path to this object, with its final dot.
    prefix: String,
    /// In order and with any repeats, which a map would hide.
    entries: Vec<Given>,
}

impl Fields {
    /// `example` is a body that would work.
    pub fn from_json(bytes: &[u8], example: &str) -> Reply<Self> {
        let malformed =
            |fault: String| Problem::new(Code::MalformedRequest, format!("{fault}. A body that works: {example}"));
        let (text, encoding, has_invalid_bytes) = encoding_rs::UTF_8.decode(bytes);
        if has_invalid_bytes {
            return Err(malformed(format!("The body is not valid {}", encoding.name())));
        }
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let not_json = |error| malformed(format!("The body is not JSON: {error}"));
        let json: &RawValue = serde_json::from_str(&text).map_err(not_json)?;
        if !json.get().starts_with('{') {
            return Err(Problem::new(Code::InvalidValue, format!("The body must be a JSON object, such as {example}")));
        }
        json.deserialize_map(Self::default()).map_err(not_json)
    }

    pub fn from_query(query: &str) -> Self {
        let entries = form_urlencoded::parse(query.as_bytes()).filter_map(|(name, value)| {
            // Lists and objects have no form of their own in a query, so they come as JSON.
            let nested =
                matches!(&*name, "players" | "time_control").then(|| serde_json::from_str(&value).ok()).flatten();
            Some(Given { json: nested.or_else(|| to_raw_value(&value).ok())?, path: name.into() })
        });
        Self { prefix: String::new(), entries: entries.collect() }
    }

    pub(super) fn inside(given: &Given, table: Table, expected: &str) -> Reply<Self> {
        let empty = Self { prefix: format!("{}.", given.path), entries: Vec::new() };
        let fields = given.json.deserialize_map(empty).map_err(|_| given.must_be(expected))?;
        fields.allow(&[table]).map(|()| fields)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Refuses a name that is repeated, or that is in none of the tables.
    pub fn allow(&self, tables: &[Table]) -> Reply<()> {
        let names = || tables.iter().copied().flatten().map(|field| field.name());
        let mut seen = Vec::new();
        for entry in &self.entries {
            let name = self.name_of(entry);
            if seen.contains(&name) {
                return Err(Problem::invalid(&entry.path, format!("{} is given twice. Give it once.", entry.path)));
            } else if names().any(|known| known == name) {
                seen.push(name);
            } else if !entry.is_null() {
                let (unknown, valid) = (echo(&entry.path), names().collect::<Vec<_>>().join(", "));
                let advice =
                    if valid.is_empty() { "This takes none.".into() } else { format!("The valid names are {valid}.") };
                return Err(Problem::new(Code::UnknownField, format!("\"{unknown}\" is unknown here. {advice}"))
                    .field(&unknown));
            }
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn get<S: Shape>(&self, field: &Field<S>) -> Reply<Option<S::Value>> {
        self.find(field.name).map(|given| field.shape.read(given)).transpose()
    }

    pub fn need<S: Shape>(&self, field: &Field<S>) -> Reply<S::Value> {
        self.get(field)?.ok_or_else(|| {
            let path = self.path_of(field.name);
            Problem::new(Code::MissingField, format!("{path} is missing. {}", field.about)).field(&path)
        })
    }

    /// Refuses the first of `names` that is given, saying that it cannot go with `other`.
    pub fn refuse(&self, names: &[&str], other: &str) -> Reply<()> {
        names.iter().find_map(|name| self.find(name)).map_or(Ok(()), |Given { path, .. }| {
            Err(Problem::invalid(path, format!("{path} cannot go with {other}. Leave it out.")))
        })
    }

    fn find(&self, name: &str) -> Option<&Given> {
        self.entries.iter().find(|entry| self.name_of(entry) == name && !entry.is_null())
    }

    fn name_of<'a>(&self, entry: &'a Given) -> &'a str {
        &entry.path[self.prefix.len()..]
    }

    fn path_of(&self, name: &str) -> String {
        [&self.prefix, name].concat()
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, json)) = map.next_entry::<String, _>()? {
            self.entries.push(Given { path: self.path_of(&name), json });
        }
        Ok(self)
    }
}
