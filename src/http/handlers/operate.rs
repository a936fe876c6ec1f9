//! Requests from those who run the server.

use std::sync::LazyLock;

use actix_web::HttpResponse;
use actix_web::http::header::ContentType;
use serde_json::json;

use crate::http::call::Call;
use crate::http::problem::Problem;
use crate::http::{Reply, openapi};

pub const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub async fn health(_: Call) -> Reply {
    Ok(HttpResponse::Ok().json(json!({"status": "ok"})))
}

pub async fn readiness(call: Call) -> Reply {
    call.games().check_storage().await?;
    health(call).await
}

pub async fn metrics(call: Call) -> Reply {
    call.games().measure().await;
    Ok(HttpResponse::Ok().content_type(METRICS_TYPE).body(call.api.metrics.encode().map_err(Problem::bug)?))
}

pub async fn spec(_: Call) -> Reply {
    static SPEC: LazyLock<String> = LazyLock::new(|| openapi::spec().to_string());
    Ok(HttpResponse::Ok().insert_header(ContentType::json()).body(SPEC.as_str()))
}
