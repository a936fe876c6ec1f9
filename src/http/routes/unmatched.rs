//! The answer to a request that no route takes.

use actix_web::http::Method;
use actix_web::http::header::ALLOW;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};

use crate::http::code::Code;
use crate::http::problem::{ApiResult, Problem};
use crate::http::spec::Spec;

pub async fn unmatched(request: HttpRequest, spec: Data<Spec>) -> ApiResult<HttpResponse> {
    let Some(pattern) = request.match_pattern() else {
        return Err(Problem::new(
            Code::RouteNotFound,
            "There is nothing at this path. The routes are listed at /docs.",
        ));
    };
    // Only pages are missing from the spec.
    let allowed = spec.methods(&pattern).unwrap_or(vec!["GET", "HEAD"]).join(", ");
    let hint = if request.method() == Method::GET { " With curl, add -X POST or a body." } else { "" };
    Err(Problem::new(Code::MethodNotAllowed, format!("This path takes {allowed}.{hint}")).header(ALLOW, allowed))
}
