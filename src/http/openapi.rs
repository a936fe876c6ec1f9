//! The OpenAPI spec, built from the route table, the field tables and the types of the replies.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::code::Code;
use super::endpoint::{Answer, Body, Endpoint, Route};
use super::handlers::operate::METRICS_TYPE;
use super::handlers::records::media_type;
use super::input::fields::{STYLE, VERSION};
use super::input::setup::{KIND, options_of};
use super::input::{Table, object_schema};
use super::problem::{self, Details};
use super::routes::ROUTES;
use crate::game::{History, View};
use crate::records::Format;
use crate::rules::Kind;
use crate::service::{GameList, Hint};

const ABOUT: &str = "A referee for omok, tic-tac-toe and minesweeper. Cells count from 1, from the top left. \
    Fields, kinds, event types, reasons and error codes are open sets: ignore those that you do not know.";

pub fn spec() -> Value {
    let mut paths = json!({});
    for route in ROUTES {
        for endpoint in route.endpoints.iter().filter(|endpoint| endpoint.answer != Answer::Page) {
            paths[route.path][endpoint.method.to_lowercase()] = operation(route, endpoint);
        }
    }
    json!({
        "openapi": "3.1.0",
        "info": {"title": "gridhall", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT},
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {"schemas": schemas(), "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    })
}

fn operation(route: &Route, endpoint: &Endpoint) -> Value {
    let mut operation = json!({
        "operationId": endpoint.name,
        "summary": endpoint.summary,
        "tags": [if route.is_api() { "games" } else { "server" }],
        "parameters": parameters(route, endpoint),
        "responses": successes(endpoint.answer),
    });
    let responses = &mut operation["responses"];
    for (status, codes) in codes_by_status().into_iter().filter(|&(status, _)| route.is_api() || status >= 500) {
        let content = json!({problem::MEDIA_TYPE: {"schema": named("Problem")}, "text/plain": text()});
        responses[status.to_string()] = json!({"description": codes.join(", "), "content": content});
    }
    let json = |schema: Value, example: &str| json!({"application/json": {"schema": schema, "example": example.parse::<Value>().unwrap_or_default()}});
    operation["requestBody"] = match endpoint.body {
        Body::None | Body::Json { fields: [], .. } => return operation,
        Body::Json { fields, example } => json!({"content": json(object_schema(fields), example)}),
        Body::Options { fields, example } => {
            json!({"required": true, "content": json(options_schema(fields), example)})
        }
        Body::File => json!({"required": true, "content": {"application/octet-stream": file()}}),
    };
    operation
}

fn parameters(route: &Route, endpoint: &Endpoint) -> Vec<Value> {
    let in_path = [
        ("id", json!({"type": "string", "format": "uuid"})),
        ("format", json!({"type": "string", "enum": Format::VARIANTS})),
    ];
    let in_path = in_path.into_iter().filter(|(name, _)| route.path.contains(&format!("{{{name}}}")));
    let mut parameters: Vec<_> =
        in_path.map(|(name, schema)| json!({"name": name, "in": "path", "required": true, "schema": schema})).collect();

    let style = if route.is_api() { STYLE } else { &[] };
    for field in endpoint.query.concat().iter().chain(style) {
        let schema = field.schema();
        let mut parameter = json!({"name": field.name(), "in": "query", "description": schema["description"]});
        match schema["type"].as_str() {
            Some("array" | "object") => parameter["content"] = json!({"application/json": {"schema": schema}}),
            _ => parameter["schema"] = schema,
        }
        parameters.push(parameter);
    }

    let header = |name, about, pattern| json!({"name": name, "in": "header", "description": about, "schema": {"type": "string", "pattern": pattern}});
    if matches!(endpoint.body, Body::Json { fields, .. } if fields.concat().iter().any(|field| field.name() == VERSION.name))
    {
        parameters.push(header("Idempotency-Key", "Sent again, the action is not done again.", "^[!-~]{1,128}$"));
    } else if endpoint.answer == Answer::Stream {
        parameters.push(header("Last-Event-ID", "As after, which it overrides.", "^[0-9]+$"));
    }
    parameters
}

fn successes(answer: Answer) -> Value {
    let reply = |about: &str, content: Value| json!({"description": about, "content": content});
    let json_or_text = |name| json!({"application/json": {"schema": named(name)}, "text/plain": text()});
    let game = |about, header: &str| json!({"description": about, "content": json_or_text("Game"), "headers": {header: text()}});
    let (known, new) = (game("The game", "Idempotent-Replayed"), game("The new game", "Location"));
    match answer {
        Answer::Game => json!({"200": known}),
        Answer::NewGame => json!({"201": new}),
        Answer::NewOrKnownGame => json!({"200": known, "201": new}),
        Answer::Games => json!({"200": reply("A page of games, newest first", json_or_text("GameList"))}),
        Answer::Hint => json!({"200": reply("The hint", json_or_text("Hint"))}),
        Answer::History => {
            json!({"200": reply("A page of events", json!({"application/json": {"schema": named("History")}}))})
        }
        Answer::Stream => json!({
            "200": reply("A snapshot or an Event in each message's data", json!({"text/event-stream": {}})),
            "204": {"description": "The caller has seen the game's end"},
        }),
        Answer::Record => {
            json!({"200": reply("The file", Format::VARIANTS.iter().map(|&format| (media_type(format), file())).collect())})
        }
        Answer::Nothing | Answer::Page => json!({"204": {"description": "Done"}}),
        Answer::Health | Answer::Spec => {
            json!({"200": reply("Well", json!({"application/json": {"schema": {"type": "object"}}}))})
        }
        Answer::Metrics => json!({"200": reply("The metrics", json!({METRICS_TYPE: text()}))}),
    }
}

fn codes_by_status() -> BTreeMap<u16, Vec<String>> {
    let mut statuses: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for code in Code::VARIANTS {
        statuses.entry(code.status_and_title().0.as_u16()).or_default().push(code.to_string());
    }
    statuses
}

fn options_schema(shared: &[Table]) -> Value {
    let of_kind = |&kind: &Kind| {
        let mut schema = object_schema(&[shared, &[options_of(kind)]].concat());
        schema["properties"][KIND.name] = json!({"type": "string", "const": kind});
        schema["required"] = json!([KIND.name]);
        schema
    };
    json!({"oneOf": Kind::VARIANTS.iter().map(of_kind).collect::<Vec<_>>()})
}

fn schemas() -> Map<String, Value> {
    let settings = SchemaSettings::draft2020_12()
        .for_serialize()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    generator.subschema_for::<(View, GameList, History, Hint, Details)>();
    let mut schemas = generator.take_definitions(true);

    // `Game` comes out as shared fields beside a choice. Code generators narrow better on a bare choice.
    let mut shared = schemas["Game"].take();
    let variants = shared.as_object_mut().and_then(|shared| shared.remove("oneOf")).unwrap_or_default();
    let mut mapping = Map::new();
    for (index, kind) in Kind::VARIANTS.iter().enumerate() {
        let name = format!("{kind:?}Game");
        mapping.insert(kind.to_string(), named(&name)["$ref"].take());
        schemas.insert(name, json!({"allOf": [named("GameCommon"), variants[index]]}));
    }
    let choices: Vec<_> = mapping.values().map(|path| json!({"$ref": path})).collect();
    schemas["Game"] = json!({"oneOf": choices, "discriminator": {"propertyName": KIND.name, "mapping": mapping}});
    schemas.insert("GameCommon".into(), shared);
    schemas
}

fn named(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

fn text() -> Value {
    json!({"schema": {"type": "string"}})
}

fn file() -> Value {
    json!({"schema": {"type": "string", "format": "binary"}})
}
