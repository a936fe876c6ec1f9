//! Which other sites' pages may call the API.

use std::str::FromStr;

use actix_cors::Cors;
use actix_web::body::{EitherBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::ACCESS_CONTROL_REQUEST_HEADERS;
use actix_web::http::{Method, StatusCode, Uri};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest, ResponseError};

use super::api_key;
use super::code::Code;
use super::problem::{ApiResult, Problem};

const EXPOSED: [&str; 6] =
    ["location", "retry-after", "allow", "idempotent-replayed", "x-request-id", "content-disposition"];
const PREFLIGHT_LIFE_SECONDS: usize = 7200;

#[derive(Clone)]
pub struct Origin {
    /// `None` is any site.
    site: Option<String>,
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let site = text.trim().trim_end_matches('/').to_lowercase();
        match site.parse::<Uri>() {
            _ if site == "*" => Ok(Self { site: None }),
            Ok(uri) if uri.scheme().is_some() && uri.path() == "/" && uri.query().is_none() => {
                Ok(Self { site: Some(site) })
            }
            _ => Err("an origin is * or a scheme and a host, such as https://example.com"),
        }
    }
}

pub fn policy(origins: &[Origin]) -> Cors {
    let cors =
        Cors::default().allow_any_method().allow_any_header().expose_headers(EXPOSED).max_age(PREFLIGHT_LIFE_SECONDS);
    let sites: Option<Vec<&str>> = origins.iter().map(|origin| origin.site.as_deref()).collect();
    match sites {
        Some(sites) => sites.into_iter().fold(cors, Cors::allowed_origin),
        None => cors.allow_any_origin().send_wildcard(),
    }
}

/// A browser sends some POSTs without asking first, and would only hide the reply from the page.
pub fn check_origin(request: &HttpRequest, allowed: &[Origin]) -> ApiResult<()> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(origin) = header("origin").filter(|_| request.method() == Method::POST) else { return Ok(()) };
    let is_listed =
        allowed.iter().any(|allowed| allowed.site.as_ref().is_none_or(|site| site.eq_ignore_ascii_case(origin)));
    // Another site's page could not have sent these without a preflight, and that would have been refused.
    let was_preflighted = header("authorization").is_some() || request.content_type() == "application/json";
    let host = origin.split_once("://").map(|(_, host)| host);
    let is_own = match header("sec-fetch-site") {
        Some(site) => site == "same-origin",
        None => host.is_some() && [header("host"), header("x-forwarded-host")].contains(&host),
    };
    if is_listed || was_preflighted || is_own {
        return Ok(());
    }
    Err(Problem::new(
        Code::OriginNotAllowed,
        "This page's site may not act here. The server lists its sites with --cors-origin.",
    ))
}

/// Goes outside the CORS layer, which would allow any header, and would refuse a preflight in plain text.
pub async fn around_preflights(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<EitherBody<impl MessageBody>>> {
    if request.method() != Method::OPTIONS {
        return Ok(next.call(request).await?.map_into_left_body());
    }
    let refusal = |detail| Problem::new(Code::MalformedRequest, detail).error_response();
    let mut wanted = request
        .headers()
        .get_all(ACCESS_CONTROL_REQUEST_HEADERS)
        .flat_map(|list| list.as_bytes().split(|&byte| byte == b','));
    if wanted.any(|name| name.trim_ascii().eq_ignore_ascii_case(api_key::HEADER.as_bytes())) {
        let detail = "A page may not send X-Api-Key. Keep the key in a back end.";
        return Ok(request.into_response(refusal(detail)).map_into_right_body());
    }
    let reply = next.call(request).await?;
    if reply.status() == StatusCode::BAD_REQUEST {
        let detail = "This preflight's origin is not allowed. The server lists its origins with --cors-origin.";
        return Ok(reply.into_response(refusal(detail)).map_into_right_body());
    }
    Ok(reply.map_into_left_body())
}
