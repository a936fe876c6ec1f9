//! The viewer for the spec, which is built into the binary.

use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse, routes};
use utoipa_swagger_ui::Config;

use super::pages::{INDEX, file_name, not_found, page};
use crate::http::problem::{ApiResult, Problem};

const POLICY: &str =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

#[routes]
#[get("/docs")]
#[get("/docs/{file}")]
pub async fn serve(request: HttpRequest) -> ApiResult<HttpResponse> {
    let config = Arc::new(Config::new(["/openapi.json"]).validator_url("none").use_base_layout());
    let file = utoipa_swagger_ui::serve(file_name(&request), config).map_err(Problem::bug)?.ok_or_else(not_found)?;
    let mut body = file.bytes.into_owned();
    if file_name(&request) == INDEX {
        // The page names its files by relative paths, and is served with no slash at its end.
        body = String::from_utf8_lossy(&body).replacen("<head>", r#"<head><base href="/docs/">"#, 1).into();
    }
    Ok(page(&file.content_type, POLICY).body(body))
}
