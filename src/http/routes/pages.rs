//! What the web app and the spec's viewer share.

use actix_web::http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder};

use crate::http::code::Code;
use crate::http::problem::Problem;

pub const INDEX: &str = "index.html";

pub fn file_name(request: &HttpRequest) -> &str {
    request.match_info().get("file").unwrap_or(INDEX)
}

pub fn page(media_type: &str, policy: &'static str) -> HttpResponseBuilder {
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let mut reply = HttpResponse::Ok();
    reply
        .content_type(format!("{media_type}{charset}"))
        .insert_header((CONTENT_SECURITY_POLICY, policy))
        .insert_header((REFERRER_POLICY, "no-referrer"));
    reply
}

pub fn not_found() -> Problem {
    Problem::new(Code::RouteNotFound, "There is no such file. The app is at /, and the API's viewer at /docs.")
}
