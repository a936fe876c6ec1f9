//! What happens around every handler.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use actix_web::http::header::{CACHE_CONTROL, HeaderName, HeaderValue, X_CONTENT_TYPE_OPTIONS};
use actix_web::{HttpRequest, HttpResponse, web};
use futures_util::FutureExt;
use uuid::Uuid;

use super::call::Call;

use super::input::Fields;
use super::problem::Problem;
use super::text::Style;
use super::{Api, router};
use crate::metrics::{ReplyLabels, RouteLabels};

pub struct RequestIds {
    process: u32,
    count: AtomicU64,
}

impl RequestIds {
    pub fn new() -> Self {
        Self { process: Uuid::new_v4().as_fields().0, count: AtomicU64::new(1) }
    }

    fn next(&self) -> String {
        format!("{:08x}-{}", self.process, self.count.fetch_add(1, Ordering::Relaxed))
    }
}

pub async fn dispatch(api: Arc<Api>, request: HttpRequest, payload: web::Payload) -> HttpResponse {
    let (began, request_id) = (Instant::now(), api.request_ids.next());
    let query = Fields::from_query(request.query_string());
    let text = Style::wanted(&request, &query);
    let route = router::route(request.path());
    let endpoint = router::endpoint(route, request.method());
    let method = endpoint.as_ref().map_or("other", |endpoint| endpoint.method);

    let handled = async {
        let endpoint = endpoint?;
        if endpoint.is_rate_limited {
            api.rate_limit.check(&request)?;
        }
        let call = Call::read(api.clone(), route, endpoint, request, query, text, payload).await?;
        (endpoint.handler)(call).await
    };
    let handled =
        AssertUnwindSafe(handled).catch_unwind().await.unwrap_or_else(|_| Err(Problem::bug("a handler panicked")));
    let mut reply = handled.unwrap_or_else(|problem| {
        if let Some(cause) = &problem.0.cause {
            tracing::error!(request_id, method, route = route.path, code = %problem.0.code, cause, "a request failed");
        }
        problem.respond(text)
    });

    // The pattern is logged, never the path: a local game's id is all that it takes to play it.
    let (route, status, seconds) = (route.path, reply.status().as_u16(), began.elapsed().as_secs_f64());
    tracing::debug!(request_id, method, route, status, seconds, "answered");
    api.metrics.requests.get_or_create(&ReplyLabels { method, route, status }).inc();
    api.metrics.request_seconds.get_or_create(&RouteLabels { method, route }).observe(seconds);

    let headers = reply.headers_mut();
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if let Ok(request_id) = request_id.try_into() {
        headers.insert(HeaderName::from_static("x-request-id"), request_id);
    }
    reply
}
