//! The named values of a body or a query. Several structs can each take their share of them, which
//! `#[serde(flatten)]` cannot do while unknown names are refused.

use serde::de::{DeserializeOwned, Deserializer, Error, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::value::to_raw_value;

use super::error::{Fault, FieldError};
use super::given::{Entries, Given, Members};

/// Lists and objects have no form of their own in a query, so these come as JSON.
const JSON_IN_A_QUERY: [&str; 2] = ["players", "time_control"];

#[derive(Default)]
pub struct Fields {
    members: Members,
    /// The names that some struct has asked for.
    known: Vec<&'static str>,
}

/// A whole body or query. A derived struct is one already.
pub trait FromFields: Sized {
    /// Takes every part before it fails on any, so that all their names are known.
    fn from_fields(fields: &mut Fields) -> Result<Self, FieldError>;
}

impl<T: DeserializeOwned> FromFields for T {
    fn from_fields(fields: &mut Fields) -> Result<Self, FieldError> {
        fields.take()
    }
}

impl Fields {
    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        Ok(Self { members: serde_json::from_str(json)?, known: Vec::new() })
    }

    pub fn from_query(query: &str) -> Self {
        let members = form_urlencoded::parse(query.as_bytes()).filter_map(|(name, value)| {
            let nested = JSON_IN_A_QUERY.contains(&&*name).then(|| serde_json::from_str(&value).ok()).flatten();
            Some((name.into(), nested.or_else(|| to_raw_value(&value).ok())?))
        });
        Self { members: Members(members.collect()), known: Vec::new() }
    }

    /// Reads the fields that this struct has, and leaves the others.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T, FieldError> {
        T::deserialize(self)
    }

    /// Reads all that is left. A name that is unknown or repeated is reported before any bad value.
    pub fn finish<T: FromFields>(mut self) -> Result<T, FieldError> {
        let value = T::from_fields(&mut self);
        let mut seen = Vec::new();
        for (name, json) in &self.members.0 {
            if seen.contains(&name) {
                return Err(FieldError::new(name, Fault::Repeated));
            } else if self.known.contains(&name.as_str()) {
                seen.push(name);
            } else if !Given(json).is_null() {
                return Err(FieldError::new(name, Fault::Unknown { valid: self.known }));
            }
        }
        value
    }

    fn find(&self, wanted: &str) -> Option<Given<'_>> {
        let named = self.members.0.iter().filter(|(name, _)| name == wanted);
        named.map(|(_, json)| Given(json)).find(|value| !value.is_null())
    }
}

impl<'de> Deserializer<'de> for &mut Fields {
    type Error = FieldError;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        self.known.extend(names);
        visitor.visit_map(Entries::new(names.iter().filter_map(|&name| Some((name, self.find(name)?)))))
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, FieldError> {
        Err(FieldError::custom("read into a struct"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
