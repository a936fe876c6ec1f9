//! The OpenAPI spec. utoipa makes it from the handlers and their types, and this adds what all routes share.

mod responses;
mod schemas;

use std::sync::{LazyLock, OnceLock};

use actix_web::web::Bytes;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::{OpenApi, ToSchema, openapi};

use self::responses::failure;
pub use self::responses::{Acted, Created, Fails, Refused};
use super::problem::Details;
use crate::game::{EventView, Status, View};
use crate::records::Format;
use crate::service::{ListMessage, Ping, SnapshotMessage};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "gridhall",
        description = "A referee for omok, tic-tac-toe and minesweeper. Cells count from 1, from the top left. \
            Fields, kinds, event types, reasons and error codes are open sets: ignore those that you do not know.\n\n\
            This describes the JSON. For people, a route under /v1 answers in plain text if it is given ?format=text \
            or Accept: text/plain, and ?stones=digits then draws black as 1 and white as 0."
    ),
    security((), ("token" = []), ("apiKey" = [])),
    components(schemas(Details, Format, ListMessage, Ping, Status, StreamMessage, View))
)]
struct Frame;

/// The data of a message in a game's stream.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "each is written by itself")]
enum StreamMessage {
    Snapshot(Box<SnapshotMessage>),
    Event(EventView),
}

/// It takes no memory until it is asked for.
pub struct Spec {
    operations: LazyLock<openapi::OpenApi>,
    json: OnceLock<Bytes>,
}

impl Spec {
    pub fn new(operations: fn() -> openapi::OpenApi) -> Self {
        Self { operations: LazyLock::new(operations), json: OnceLock::new() }
    }

    pub fn json(&self) -> Bytes {
        self.json.get_or_init(|| self.complete().to_string().into()).clone()
    }

    /// The methods that a route's pattern takes.
    pub fn methods(&self, pattern: &str) -> Option<Vec<&'static str>> {
        let item = self.operations.paths.get_path_item(pattern)?;
        let operations = [("POST", &item.post), ("GET", &item.get), ("HEAD", &item.get), ("DELETE", &item.delete)];
        Some(operations.iter().filter(|(_, operation)| operation.is_some()).map(|&(method, _)| method).collect())
    }

    fn complete(&self) -> Value {
        let mut spec = json!(Frame::openapi().merge_from(self.operations.clone()));
        spec["components"]["securitySchemes"] = json!({
            "token": {"type": "http", "scheme": "bearer"},
            "apiKey": {"type": "apiKey", "in": "header", "name": "X-Api-Key"},
        });
        schemas::tidy(&mut spec["components"]["schemas"]);
        for (path, item) in spec["paths"].as_object_mut().into_iter().flatten() {
            for (_, operation) in item.as_object_mut().into_iter().flatten() {
                complete_operation(path, operation);
            }
        }
        spec
    }
}

fn complete_operation(path: &str, operation: &mut Value) {
    let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
    let mut statuses = Vec::new();
    if path.starts_with("/v1/games/{id}") {
        let id = json!({"name": "id", "in": "path", "required": true, "schema": {"type": "string", "format": "uuid"}});
        parameters.insert(0, id);
        statuses.push(404);
    }
    if let Some(body) = operation.pointer_mut("/requestBody/content/application~1json/schema") {
        schemas::drop_null(body);
    }
    if operation.get("requestBody").is_some() {
        statuses.extend([400, 408, 413]);
    }
    let is_api = path.starts_with("/v1/");
    if is_api {
        statuses.extend([401, 422, 500, 503]);
    }
    parameters.iter_mut().for_each(|parameter| schemas::drop_null(&mut parameter["schema"]));
    operation["parameters"] = parameters.into();
    operation["tags"] = json!([if is_api { "games" } else { "server" }]);
    for status in statuses {
        operation["responses"][status.to_string()] = json!(failure(status));
    }
    operation["responses"].sort_all_objects();
}
