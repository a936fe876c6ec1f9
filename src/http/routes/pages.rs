//! The pages that are built into the binary: the web app, and the viewer for the spec.

use std::sync::Arc;

use actix_web::http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use actix_web::web::{Bytes, Data, Json};
use actix_web::{HttpRequest, HttpResponse, get, routes};
use serde_json::{Value, json};
use utoipa_swagger_ui::Config;

use crate::http::ApiKeys;
use crate::http::code::Code;
use crate::http::problem::{ApiResult, Problem};
use crate::service::Games;

const APP_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const VIEWER_POLICY: &str =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";
const INDEX: &str = "index.html";

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

/// What the app must know of the server's flags. It is no part of the API.
#[get("/app/server.json")]
pub async fn settings(games: Data<Games>, keys: Data<ApiKeys>) -> Json<Value> {
    let lifetimes = games.lifetimes();
    Json(json!({
        "require_api_key": keys.are_needed_to_create,
        "ttl_seconds": lifetimes.default_seconds,
        "max_ttl_seconds": lifetimes.max_seconds,
    }))
}

#[routes]
#[get("/")]
#[get("/app/{file:.*}")]
pub async fn app(request: HttpRequest) -> ApiResult<HttpResponse> {
    let file = Web::get(file_name(&request)).ok_or_else(not_found)?;
    let media_type = file.metadata.mimetype().to_owned();
    Ok(page(&media_type, APP_POLICY, file.data.into_owned()))
}

#[routes]
#[get("/docs")]
#[get("/docs/{file}")]
pub async fn viewer(request: HttpRequest) -> ApiResult<HttpResponse> {
    let config = Arc::new(Config::new(["/openapi.json"]).validator_url("none").use_base_layout());
    let file = utoipa_swagger_ui::serve(file_name(&request), config).map_err(Problem::bug)?.ok_or_else(not_found)?;
    let mut body = file.bytes.into_owned();
    if file_name(&request) == INDEX {
        // The page names its files by relative paths, and is served with no slash at its end.
        body = String::from_utf8_lossy(&body).replacen("<head>", r#"<head><base href="/docs/">"#, 1).into();
    }
    Ok(page(&file.content_type, VIEWER_POLICY, body))
}

fn file_name(request: &HttpRequest) -> &str {
    request.match_info().get("file").unwrap_or(INDEX)
}

fn page(media_type: &str, policy: &'static str, body: impl Into<Bytes>) -> HttpResponse {
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    HttpResponse::Ok()
        .content_type(format!("{media_type}{charset}"))
        .insert_header((CONTENT_SECURITY_POLICY, policy))
        .insert_header((REFERRER_POLICY, "no-referrer"))
        .body(body.into())
}

fn not_found() -> Problem {
    Problem::new(Code::RouteNotFound, "There is no such file. The app is at /, and the API's viewer at /docs.")
}
