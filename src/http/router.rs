//! Finding a request's endpoint. actix's own router is slower, as it tries a regular expression for each route.

use std::sync::LazyLock;

use actix_web::http::Method;
use actix_web::http::header::ALLOW;
use matchit::{Match, Router};

use super::Reply;
use super::code::Code;
use super::endpoint::{Endpoint, Route};
use super::problem::Problem;
use super::routes::ROUTES;

static UNMATCHED: Route = Route { path: "unmatched", endpoints: &[] };

static ROUTER: LazyLock<Router<&Route>> = LazyLock::new(|| {
    let mut router = Router::new();
    ROUTES.iter().try_for_each(|route| router.insert(route.path, route)).expect("no two routes clash");
    router
});

pub fn route(path: &str) -> &'static Route {
    find(path).map_or(&UNMATCHED, |found| found.value)
}

/// What stands in the path for `{name}`.
pub fn part<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    find(path)?.params.get(name)
}

pub fn endpoint(route: &'static Route, method: &Method) -> Reply<&'static Endpoint> {
    if route.endpoints.is_empty() {
        return Err(Problem::new(
            Code::RouteNotFound,
            "There is nothing at this path. The routes are listed at /docs.",
        ));
    }
    let method = if method == Method::HEAD { "GET" } else { method.as_str() };
    route.endpoints.iter().find(|endpoint| endpoint.method == method).ok_or_else(|| {
        let allowed = route.endpoints.iter().map(|endpoint| endpoint.method).collect::<Vec<_>>().join(", ");
        let hint = if method == "GET" { " With curl, add -X POST or a body." } else { "" };
        Problem::new(Code::MethodNotAllowed, format!("This path takes {allowed}.{hint}")).header(ALLOW, allowed)
    })
}

fn find(path: &str) -> Option<Match<'static, '_, &'static &'static Route>> {
    ROUTER.at(path.strip_suffix('/').filter(|rest| !rest.is_empty()).unwrap_or(path)).ok()
}
