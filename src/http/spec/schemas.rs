//! Putting derived schemas into the forms that client generators handle well.

use serde_json::{Map, Value, json};

/// The requests whose fields depend on `kind`.
const REQUESTS_BY_KIND: [&str; 2] = ["CreateRequest", "MatchRequest"];
const HINTS: [&str; 3] = ["MoveHint", "RevealHint", "ChoiceHint"];

pub fn tidy(schemas: &mut Value) {
    tidy_fields(schemas);
    schemas["Snapshot"] = schemas["Snapshot"]["oneOf"][0].take();

    let (common, variants) = split(&schemas["Hint"]);
    for (name, variant) in HINTS.iter().zip(&variants) {
        schemas[name] = merge([&common, variant]);
    }
    schemas["Hint"] = json!({"oneOf": HINTS.map(reference)});

    let (common, variants) = split(&schemas["Game"]);
    schemas["GamePatch"] = patch(&common, &variants);
    schemas["GameCommon"] = common;
    name_variants(schemas, "Game", "kind", variants, |variant| json!({"allOf": [reference("GameCommon"), variant]}));

    let messages = schemas["ListMessage"]["oneOf"].as_array().cloned().unwrap_or_default();
    name_variants(schemas, "ListMessage", "type", messages, |message| message);

    for name in REQUESTS_BY_KIND {
        let (common, variants) = split(&schemas[name]);
        name_variants(schemas, name, "kind", variants, |variant| {
            let mut request = merge([&variant, &common]);
            request["additionalProperties"] = false.into();
            request
        });
    }
}

/// Leaves `null` out of what a schema allows.
pub fn drop_null(schema: &mut Value) {
    if let Some([only, null]) = schema["type"].as_array().map(Vec::as_slice)
        && null == "null"
    {
        schema["type"] = only.clone();
    } else if let Some(choices @ [_, _]) = schema["oneOf"].as_array().map(Vec::as_slice)
        && let [only] = choices.iter().filter(|choice| choice["type"] != "null").collect::<Vec<_>>()[..]
    {
        let description = schema.get("description").cloned();
        *schema = only.clone();
        description.into_iter().for_each(|description| schema["description"] = description);
    }
}

fn tidy_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy_fields),
        Value::Object(object) => {
            let required = object.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
            for (name, schema) in object.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
                join_description(schema);
                // A field that may be left out is described in that one way, although `null` is read as the same.
                if !required.iter().any(|required| required == name) {
                    drop_null(schema);
                }
            }
            object.values_mut().for_each(tidy_fields);
        }
        _ => {}
    }
}

/// utoipa describes an inlined number or string by pairing it with an object, which no value could match.
fn join_description(schema: &mut Value) {
    if let Some([value, about]) = schema["allOf"].as_array().map(Vec::as_slice)
        && matches!(value["type"].as_str(), Some("integer" | "string"))
    {
        let description = about["description"].clone();
        *schema = value.clone();
        schema["description"] = description;
    }
}

/// A struct with a flattened enum comes as a choice beside shared fields. Returns those fields, and the choices.
fn split(schema: &Value) -> (Value, Vec<Value>) {
    let parts = schema["allOf"].as_array().into_iter().flatten();
    let variants = parts.clone().filter_map(|part| part["oneOf"].as_array()).flatten();
    (merge(parts), variants.map(|variant| merge([variant])).collect())
}

/// One object with the fields of all these, and of all that they are made of.
fn merge<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Value {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for part in parts {
        let part = part["allOf"].as_array().map_or_else(|| part.clone(), merge);
        properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
        required.extend(part["required"].as_array().cloned().unwrap_or_default());
    }
    json!({"type": "object", "properties": properties, "required": required})
}

/// Makes `name` a bare choice between named schemas, on which generators can narrow.
fn name_variants(schemas: &mut Value, name: &str, tag: &str, variants: Vec<Value>, complete: impl Fn(Value) -> Value) {
    let mut choices = Vec::new();
    let mut mapping = Map::new();
    for mut variant in variants {
        let kind = variant["properties"][tag]["enum"][0].as_str().unwrap_or_default().to_owned();
        let variant_name = format!("{}{}{name}", kind[..1].to_uppercase(), &kind[1..]);
        variant["properties"][tag] = json!({"type": "string", "const": kind});
        schemas[&variant_name] = complete(variant);
        mapping.insert(kind, reference(&variant_name)["$ref"].take());
        choices.push(reference(&variant_name));
    }
    let examples = schemas[name].get("examples").cloned();
    schemas[name] = json!({"oneOf": choices, "discriminator": {"propertyName": tag, "mapping": mapping}});
    examples.into_iter().for_each(|examples| schemas[name]["examples"] = examples);
}

/// Any of a game's fields that an event can change.
fn patch(common: &Value, variants: &[Value]) -> Value {
    const NEVER_PATCHED: [&str; 10] =
        ["id", "kind", "settings", "board", "now", "you", "token", "invite", "notes", "skipped"];
    let mut properties = merge([common].into_iter().chain(variants))["properties"].take();
    properties
        .as_object_mut()
        .into_iter()
        .for_each(|all| all.retain(|name, _| !NEVER_PATCHED.contains(&name.as_str())));
    json!({"type": "object", "description": "The fields of the game that an event changed.", "properties": properties})
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}
