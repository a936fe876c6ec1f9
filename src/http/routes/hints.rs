//! Asking the engine.

use actix_web::get;
use actix_web::web::Data;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::http::caller::Target;
use crate::http::fields::Natural;
use crate::http::input::Query;
use crate::http::problem::ApiResult;
use crate::http::rate::RateLimited;
use crate::http::reply::Shown;
use crate::http::spec::{Fails, Refused};
use crate::http::text;
use crate::service::{Bots, Hint};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct HintQuery {
    /// Reviews the position at this version of an ended game. Anyone who can see the game may.
    #[param(inline)]
    version: Option<Natural>,
}

/// Ask for the best move or the safest cell
#[utoipa::path(
    operation_id = "getHint",
    params(HintQuery),
    responses((status = OK, description = "The hint", body = Hint), Refused, Fails<429>)
)]
#[get("/hint")]
pub async fn hint(
    _: RateLimited,
    bots: Data<Bots>,
    target: Target,
    Query(query): Query<HintQuery>,
) -> ApiResult<Shown<Hint>> {
    let version = query.version.map(Natural::version);
    Ok(Shown(bots.hint(target.id()?, target.caller, version).await?, text::hint))
}
