//! What a back end attaches to a new game: its own id, and metadata.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use uuid::{Uuid, Version};

use crate::game::{Metadata, is_control};
use crate::http::fields::Text;

const MAX_ENTRIES: usize = 20;
const MAX_NAME: usize = 40;

pub struct ChosenId(pub Uuid);

pub struct GivenMetadata(pub Metadata);

impl<'de> Deserialize<'de> for ChosenId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer).ok().and_then(|text| text.trim().parse::<Uuid>().ok());
        // Whoever can guess an id can watch its game, or play it if it is local.
        let random = id.filter(|id| id.get_version() == Some(Version::Random));
        random.map(Self).ok_or_else(|| Error::custom("a random UUID, of version 4"))
    }
}

impl<'de> Deserialize<'de> for GivenMetadata {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Metadata::new()))
    }
}

impl<'de> Visitor<'de> for GivenMetadata {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an object of up to {MAX_ENTRIES} texts, under different names of 1 to {MAX_NAME} characters")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            let is_valid = (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(is_control);
            if !is_valid || self.0.len() == MAX_ENTRIES || self.0.contains_key(&name) {
                return Err(Error::custom(&self as &dyn serde::de::Expected));
            }
            self.0.insert(name, map.next_value::<Text<500>>()?.0);
        }
        Ok(self)
    }
}
