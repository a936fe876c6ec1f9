//! The HTTP API. Handlers translate, and hold no rule and no SQL.

mod assets;
mod call;
mod code;
mod cors;
mod dispatch;
mod endpoint;
mod handlers;
mod input;
mod openapi;
mod problem;
mod rate;
mod router;
mod routes;
mod text;

use std::sync::Arc;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};

use actix_web::{App, Error, web};

pub use self::cors::Origin;
use self::dispatch::{RequestIds, dispatch};
use self::rate::RateLimit;

use crate::metrics::Metrics;
use crate::service::Games;

pub struct Options {
    pub ttl_seconds: u32,
    pub max_ttl_seconds: u32,
    pub rate_limit: u32,
    pub behind_proxy: bool,
    pub cors_origins: Vec<Origin>,
}

/// What every request shares.
pub struct Api {
    games: Arc<Games>,
    metrics: Arc<Metrics>,
    rate_limit: RateLimit,
    request_ids: RequestIds,
    options: Options,
}

impl Api {
    pub fn new(games: Arc<Games>, metrics: Arc<Metrics>, options: Options) -> Arc<Self> {
        let rate_limit = RateLimit::new(options.rate_limit, options.behind_proxy);
        Arc::new(Self { games, metrics, rate_limit, request_ids: RequestIds::new(), options })
    }
}

type Reply<T = actix_web::HttpResponse> = Result<T, problem::Problem>;

pub fn app(
    api: Arc<Api>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = Error,
        InitError = (),
    >,
> {
    let cors = cors::policy(&api.options.cors_origins);
    App::new()
        .default_service(web::to(move |request, payload| dispatch(api.clone(), request, payload)))
        .wrap(cors)
        .wrap(cors::refusals_as_problems())
}
