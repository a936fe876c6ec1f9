//! Requests that change nothing.

use actix_web::HttpResponse;

use super::patience;
use crate::game::Status;
use crate::http::call::Call;
use crate::http::input::fields::{CURSOR, EVENT_LIMIT, GAME_LIMIT, MINE, OF_KIND, OF_POOL, OF_STATUS};
use crate::http::{Reply, text};
use crate::service::{Acted, Effect, Until};
use crate::store::{Listing, RowId, Shelf};

pub async fn game(call: Call) -> Reply {
    let until = call.query.after()?.map_or(Until::Turn, Until::VersionPasses);
    let game = match patience(&call)? {
        Some(patience) => call.games().wait(call.id()?, call.caller, until, patience).await?,
        None => call.games().read(call.id()?, call.caller).await?,
    };
    call.show_game(Acted { game, effect: Effect::Unchanged })
}

pub async fn events(call: Call) -> Reply {
    let (after, limit) = (call.query.after()?.unwrap_or(0), call.query.get(&EVENT_LIMIT)?.unwrap_or(200));
    Ok(HttpResponse::Ok().json(call.games().consult(call.id()?, |game| Ok(game.history(after, limit.into()))).await?))
}

pub async fn hint(call: Call) -> Reply {
    call.show(HttpResponse::Ok(), &call.games().hint(call.id()?, call.caller).await?, text::hint)
}

pub async fn list(call: Call) -> Reply {
    let query = &call.query;
    let (kind, status, pool) = (query.get(&OF_KIND)?, query.get(&OF_STATUS)?, query.get(&OF_POOL)?);
    let (before, limit) = (query.get(&CURSOR)?.map(RowId), query.get(&GAME_LIMIT)?.unwrap_or(50).into());
    let (shelf, status) = match query.get(&MINE)? {
        Some(true) => (Shelf::Seated(call.caller.token()?), status),
        _ => (Shelf::Public { pool }, status.or(Some(Status::Waiting))),
    };
    let games = call.games().list(Listing { shelf, kind, status, before, limit }, call.caller).await?;
    call.show(HttpResponse::Ok(), &games, text::list)
}
