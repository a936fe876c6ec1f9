//! The general shapes. Each reads the forms that people type as well as the clean one.

use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use strum::VariantArray;

use super::{Given, Shape};
use crate::game::is_control;
use crate::http::Reply;

pub struct Whole<T>(pub RangeInclusive<T>);

pub const ANY_WHOLE: Whole<i64> = Whole(i64::MIN..=i64::MAX);

impl<T: Copy + Sync + Into<i64> + TryFrom<i64>> Whole<T> {
    fn bounds(&self) -> (i64, i64) {
        ((*self.0.start()).into(), (*self.0.end()).into())
    }
}

impl<T: Copy + Sync + Into<i64> + TryFrom<i64>> Shape for Whole<T> {
    type Value = T;

    fn read(&self, given: &Given) -> Reply<T> {
        let (least, most) = self.bounds();
        let number =
            given.text().and_then(|text| whole_number(text.trim())).filter(|number| (least..=most).contains(number));
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| match (least, most) {
            (i64::MIN, _) => given.must_be("a whole number of at most 64 bits"),
            (_, i64::MAX) => given.must_be(format_args!("a whole number, {least} or more")),
            _ => given.must_be(format_args!("a whole number from {least} to {most}")),
        })
    }

    fn schema(&self) -> Value {
        match self.bounds() {
            (i64::MIN, _) => json!({"type": "integer", "format": "int64"}),
            (least, i64::MAX) => json!({"type": "integer", "format": "int64", "minimum": least}),
            (least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
        }
    }
}

/// Some languages write 15 as `15.0` or `1.5e1`.
fn whole_number(text: &str) -> Option<i64> {
    const EXACT_IN_A_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let as_float = || text.parse::<f64>().ok().filter(|float| float.fract() == 0.0 && float.abs() < EXACT_IN_A_FLOAT);
    text.parse().ok().or_else(|| as_float().map(|float| float as i64))
}

pub struct Word<T>(PhantomData<T>);

impl<T> Word<T> {
    pub const ANY: Self = Self(PhantomData);
}

impl<T: DeserializeOwned + VariantArray + Display + Sync> Shape for Word<T> {
    type Value = T;

    fn read(&self, given: &Given) -> Reply<T> {
        let word = given.string().and_then(|text| T::deserialize(Value::from(text.trim().to_lowercase())).ok());
        word.ok_or_else(|| given.must_be(format_args!("one of {}", spellings::<T>().join(", "))))
    }

    fn schema(&self) -> Value {
        json!({"type": "string", "enum": spellings::<T>()})
    }
}

fn spellings<T: VariantArray + Display>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}

pub struct Flag;

impl Shape for Flag {
    type Value = bool;

    fn read(&self, given: &Given) -> Reply<bool> {
        given
            .text()
            .and_then(|text| text.trim().to_lowercase().parse().ok())
            .ok_or_else(|| given.must_be("true or false"))
    }

    fn schema(&self) -> Value {
        json!({"type": "boolean"})
    }
}

/// Any text, exactly as given.
pub struct Text {
    pub longest: usize,
}

impl Shape for Text {
    type Value = String;

    fn read(&self, given: &Given) -> Reply<String> {
        let text = given.text().filter(|text| text.chars().count() <= self.longest);
        text.ok_or_else(|| given.must_be(format_args!("text of at most {} characters", self.longest)))
    }

    fn schema(&self) -> Value {
        json!({"type": "string", "maxLength": self.longest})
    }
}

/// Text that others will see: trimmed, and with no control characters.
pub struct Label(pub RangeInclusive<usize>);

impl Shape for Label {
    type Value = String;

    fn read(&self, given: &Given) -> Reply<String> {
        let label = given.text().filter(|text| !text.contains(is_control)).map(|text| text.trim().to_owned());
        label.filter(|label| self.0.contains(&label.chars().count())).ok_or_else(|| {
            given.must_be(format_args!(
                "{} to {} characters, none of them a control character",
                self.0.start(),
                self.0.end()
            ))
        })
    }

    fn schema(&self) -> Value {
        json!({"type": "string", "minLength": self.0.start(), "maxLength": self.0.end()})
    }
}

pub struct List<S>(pub S);

impl<S: Shape> Shape for List<S> {
    type Value = Vec<S::Value>;

    fn read(&self, given: &Given) -> Reply<Self::Value> {
        given.items().ok_or_else(|| given.must_be("a JSON array"))?.iter().map(|item| self.0.read(item)).collect()
    }

    fn schema(&self) -> Value {
        json!({"type": "array", "items": self.0.schema()})
    }
}
