//! The validation layer. Each field is declared once, and that drives both its reading and the OpenAPI spec.

mod body;
pub mod fields;
mod given;
mod object;
pub mod setup;
mod shapes;

use serde_json::{Value, json};

pub use self::body::read_body;
use self::given::Given;
pub use self::object::Fields;
use super::Reply;

/// A kind of value: how it is read, and how it is described.
pub trait Shape: Sync {
    type Value;

    fn read(&self, given: &Given) -> Reply<Self::Value>;

    /// The clean form alone, as JSON Schema.
    fn schema(&self) -> Value;
}

pub struct Field<S> {
    pub name: &'static str,
    about: &'static str,
    shape: S,
}

/// A field, whatever its shape.
pub trait Described: Sync {
    fn name(&self) -> &'static str;

    fn schema(&self) -> Value;
}

pub type Table = &'static [&'static dyn Described];

impl<S: Shape> Described for Field<S> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn schema(&self) -> Value {
        let mut schema = self.shape.schema();
        schema["description"] = self.about.into();
        schema
    }
}

pub fn object_schema(tables: &[Table]) -> Value {
    let properties: Value = tables.concat().iter().map(|field| (field.name(), field.schema())).collect();
    let names_a_cell = properties.get(fields::AT.name).is_some();
    let mut schema = json!({"type": "object", "properties": properties, "additionalProperties": false});
    if names_a_cell {
        schema["oneOf"] = json!([{"required": ["x", "y"]}, {"required": ["at"]}]);
    }
    schema
}
