//! Asking the engine.

use actix_web::get;
use actix_web::web::Data;

use crate::http::caller::Target;
use crate::http::input::Query;
use crate::http::problem::ApiResult;
use crate::http::rate::RateLimited;
use crate::http::reply::Shown;
use crate::http::spec::{Fails, Refused};
use crate::http::text;
use crate::service::{Bots, Hint};

/// Ask for the best move or the safest cell
#[utoipa::path(
    operation_id = "getHint",
    responses((status = OK, description = "The hint", body = Hint), Refused, Fails<429>)
)]
#[get("/hint")]
pub async fn hint(_: RateLimited, bots: Data<Bots>, target: Target, _: Query) -> ApiResult<Shown<Hint>> {
    Ok(Shown(bots.hint(target.id()?, target.caller).await?, text::hint))
}
