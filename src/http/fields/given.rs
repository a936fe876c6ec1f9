//! One value as the client wrote it. It stays JSON text until its type is known, so no digit is lost.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use serde_json::value::RawValue;

use super::error::FieldError;

const SYNONYMS: [(&str, &str); 2] = [("gomoku", "omok"), ("tic-tac-toe", "tictactoe")];

type Result<T> = std::result::Result<T, FieldError>;

/// An object's members, in order and with any repeats, which a map would hide.
#[derive(Default)]
pub struct Members(pub Vec<(String, Box<RawValue>)>);

#[derive(Clone, Copy)]
pub struct Given<'a>(pub &'a RawValue);

impl<'a> Given<'a> {
    pub fn is_null(self) -> bool {
        self.0.get() == "null"
    }

    fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.0.get()).ok()
    }

    /// A string's content, or a number or a boolean as it was written.
    fn text(self) -> Option<Cow<'a, str>> {
        match self.0.get() {
            json if json.starts_with('"') => self.parse().map(Cow::Owned),
            json if json.starts_with(['[', '{', 'n']) => None,
            json => Some(json.into()),
        }
    }

    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| error.given(self.0.get()))
    }
}

impl<'de> Deserializer<'de> for Given<'_> {
    type Error = FieldError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Some(Members(members)) = self.parse() {
            let given = members.iter().map(|(name, json)| (name.as_str(), Given(json)));
            visitor.visit_map(Entries::new(given.filter(|(_, value)| !value.is_null())))
        } else if let Some(text) = self.parse() {
            visitor.visit_string(text)
        } else {
            Err(FieldError::invalid_type(Unexpected::Other("JSON"), &visitor))
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let flag = self.text().and_then(|text| text.trim().to_lowercase().parse().ok());
        visitor.visit_bool(flag.ok_or_else(|| FieldError::custom("true or false"))?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = self.text().and_then(|text| whole_number(text.trim()));
        visitor.visit_i64(number.ok_or_else(|| FieldError::custom("a whole number of at most 64 bits"))?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.text().and_then(|text| whole_number(text.trim())) {
            Some(number) => visitor.visit_i64(number),
            None => Err(FieldError::invalid_type(Unexpected::Other("JSON"), &visitor)),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text().ok_or_else(|| FieldError::custom("text"))?.into())
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: &'static [&str], visitor: V) -> Result<V::Value> {
        let text = self.parse::<String>().unwrap_or_default().trim().to_lowercase();
        let meant = SYNONYMS.iter().find(|(synonym, _)| *synonym == text).map_or(&*text, |(_, word)| word);
        if !words.contains(&meant) {
            return Err(FieldError::custom(format_args!("one of {}", words.join(", "))));
        }
        visitor.visit_enum(meant.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let items: Vec<&RawValue> = self.parse().ok_or_else(|| FieldError::custom("a JSON array"))?;
        visitor.visit_seq(Items(items.into_iter().enumerate()))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
        map struct identifier ignored_any
    }
}

/// Some languages write 15 as `15.0` or `1.5e1`.
fn whole_number(text: &str) -> Option<i64> {
    const EXACT_IN_A_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let as_float = || text.parse::<f64>().ok().filter(|float| float.fract() == 0.0 && float.abs() < EXACT_IN_A_FLOAT);
    text.parse().ok().or_else(|| as_float().map(|float| float as i64))
}

pub struct Entries<'a, I> {
    rest: I,
    current: (&'a str, Given<'a>),
}

impl<I> Entries<'_, I> {
    pub fn new(entries: I) -> Self {
        Self { rest: entries, current: ("", Given(RawValue::NULL)) }
    }
}

impl<'a, 'de, I: Iterator<Item = (&'a str, Given<'a>)>> MapAccess<'de> for Entries<'a, I> {
    type Error = FieldError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some(entry) = self.rest.next() else { return Ok(None) };
        self.current = entry;
        seed.deserialize(entry.0.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, value) = self.current;
        value.read(seed).map_err(|error| error.inside(name))
    }
}

struct Items<I>(I);

impl<'a, 'de, I: Iterator<Item = (usize, &'a RawValue)>> SeqAccess<'de> for Items<I> {
    type Error = FieldError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, json)) = self.0.next() else { return Ok(None) };
        Given(json).read(seed).map(Some).map_err(|error| error.inside(format_args!("[{index}]")))
    }
}

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
