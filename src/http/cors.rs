//! Which other sites' pages may call the API.

use std::str::FromStr;

use actix_cors::Cors;
use actix_web::dev::ServiceResponse;
use actix_web::http::{Method, StatusCode, Uri};
use actix_web::middleware::{ErrorHandlerResponse, ErrorHandlers};

use super::code::Code;
use super::problem::Problem;

const EXPOSED: [&str; 6] =
    ["location", "retry-after", "allow", "idempotent-replayed", "x-request-id", "content-disposition"];
const PREFLIGHT_LIFE_SECONDS: usize = 7200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Any,
    Site(String),
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let site = text.trim().trim_end_matches('/').to_lowercase();
        match site.parse::<Uri>() {
            _ if site == "*" => Ok(Self::Any),
            Ok(uri) if uri.scheme().is_some() && uri.path() == "/" && uri.query().is_none() => Ok(Self::Site(site)),
            _ => Err("an origin is * or a scheme and a host, such as https://example.com"),
        }
    }
}

pub fn policy(origins: &[Origin]) -> Cors {
    let cors =
        Cors::default().allow_any_method().allow_any_header().expose_headers(EXPOSED).max_age(PREFLIGHT_LIFE_SECONDS);
    origins.iter().fold(cors, |cors, origin| match origin {
        Origin::Any => cors.allow_any_origin().send_wildcard(),
        Origin::Site(site) => cors.allowed_origin(site),
    })
}

/// The CORS layer answers a preflight that it refuses by itself, in plain text.
pub fn refusals_as_problems<B>() -> ErrorHandlers<B> {
    ErrorHandlers::new().handler(StatusCode::BAD_REQUEST, |reply: ServiceResponse<B>| {
        let reply = if reply.request().method() == Method::OPTIONS {
            let detail = "This preflight's origin is not allowed. The server lists its origins with --cors-origin.";
            reply.into_response(Problem::new(Code::MalformedRequest, detail).respond(None)).map_into_right_body()
        } else {
            reply.map_into_left_body()
        };
        Ok(ErrorHandlerResponse::Response(reply))
    })
}
