//! A serde `Deserializer` for bodies and queries as people write them: numbers may come as strings, words in any
//! case, and `null` is the same as leaving a field out. Its errors name the field and say what it must be.

mod error;
mod given;
mod object;
mod types;

pub use self::error::{Fault, FieldError};
pub use self::object::{Fields, FromFields};
pub use self::types::{Between, CellName, Label, Natural, Text, TextOr, cell};
