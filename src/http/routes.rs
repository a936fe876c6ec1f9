//! Every route. This one table drives routing, validation, `Allow` and the OpenAPI spec.

use super::assets;
use super::endpoint::{Answer, Body, Endpoint, Route, delete, get, post};
use super::handlers::{actions, create, operate, read, records, stream};
use super::input::fields::{
    ACCEPT, AFTER, CELL, EVENT_LIMIT, GUARD, INVITE, LISTING, MARK, MOVER, NAME, RESIGNER, WAIT,
};
use super::input::setup::{FOR_CREATE, FOR_IMPORT, FOR_MATCH};
use crate::game::OfferType::{Draw, Takeback};

const A_CELL: &str = r#"{"x":3,"y":2}"#;
const A_GAME: &str = r#"{"kind":"omok"}"#;

#[rustfmt::skip]
pub static ROUTES: &[Route] = &[
    Route { path: "/v1/games/{id}/moves", endpoints: &[
        post("play", "Place a stone or a mark", |call| Box::pin(actions::play(call)))
            .json(&[CELL, &[&MOVER], GUARD], A_CELL).query(&[&[&WAIT]]),
    ]},
    Route { path: "/v1/games", endpoints: &[
        post("createGame", "Create a game", |call| Box::pin(create::create(call)))
            .body(Body::Options { fields: FOR_CREATE, example: A_GAME }).answers(Answer::NewGame).rate_limited(),
        get("listGames", "List public games, or the token's", |call| Box::pin(read::list(call)))
            .query(&[LISTING]).answers(Answer::Games),
    ]},
    Route { path: "/v1/games/{id}", endpoints: &[
        get("getGame", "Read a game, or wait for it to change", |call| Box::pin(read::game(call)))
            .query(&[&[&WAIT, &AFTER]]),
        delete("deleteGame", "Remove a local game, or one that never started", |call| Box::pin(actions::delete(call)))
            .json(&[], "{}").answers(Answer::Nothing),
    ]},
    Route { path: "/v1/games/{id}/reveal", endpoints: &[
        post("reveal", "Open a cell", |call| Box::pin(actions::reveal(call))).json(&[CELL, GUARD], A_CELL),
    ]},
    Route { path: "/v1/games/{id}/mark", endpoints: &[
        post("mark", "Flag or question a cell", |call| Box::pin(actions::mark(call)))
            .json(&[CELL, &[&MARK], GUARD], A_CELL),
    ]},
    Route { path: "/v1/games/{id}/chord", endpoints: &[
        post("chord", "Open the unflagged neighbours of a number", |call| Box::pin(actions::chord(call)))
            .json(&[CELL, GUARD], A_CELL),
    ]},
    Route { path: "/v1/games/{id}/events", endpoints: &[
        get("getEvents", "Read a game's history", |call| Box::pin(read::events(call)))
            .query(&[&[&AFTER, &EVENT_LIMIT]]).answers(Answer::History),
    ]},
    Route { path: "/v1/games/{id}/stream", endpoints: &[
        get("streamEvents", "Follow a game live", |call| Box::pin(stream::stream(call)))
            .query(&[&[&AFTER]]).answers(Answer::Stream),
    ]},
    Route { path: "/v1/games/{id}/hint", endpoints: &[
        get("getHint", "Ask for the best move or the safest cell", |call| Box::pin(read::hint(call)))
            .answers(Answer::Hint).rate_limited(),
    ]},
    Route { path: "/v1/games/{id}/join", endpoints: &[
        post("join", "Take the open seat", |call| Box::pin(actions::join(call)))
            .json(&[&[&NAME, &INVITE], GUARD], r#"{"name":"Bo"}"#),
    ]},
    Route { path: "/v1/games/{id}/resign", endpoints: &[
        post("resign", "Give up", |call| Box::pin(actions::resign(call))).json(&[&[&RESIGNER], GUARD], "{}"),
    ]},
    Route { path: "/v1/games/{id}/draw", endpoints: &[
        post("offerDraw", "Offer or accept a draw", |call| Box::pin(actions::offer(call, Draw)))
            .json(&[&[&ACCEPT], GUARD], "{}"),
        delete("declineDraw", "Decline or withdraw a draw", |call| Box::pin(actions::decline(call, Draw)))
            .json(&[GUARD], "{}"),
    ]},
    Route { path: "/v1/games/{id}/takeback", endpoints: &[
        post("offerTakeback", "Ask for or accept a takeback", |call| Box::pin(actions::offer(call, Takeback)))
            .json(&[&[&ACCEPT], GUARD], "{}"),
        delete("declineTakeback", "Decline or withdraw a takeback", |call| Box::pin(actions::decline(call, Takeback)))
            .json(&[GUARD], "{}"),
    ]},
    Route { path: "/v1/games/{id}/rematch", endpoints: &[
        post("rematch", "Begin or join the next game", |call| Box::pin(actions::rematch(call)))
            .json(&[GUARD], "{}").answers(Answer::NewOrKnownGame).rate_limited(),
    ]},
    Route { path: "/v1/match", endpoints: &[
        post("match", "Join a waiting public game, or open one", |call| Box::pin(create::find_match(call)))
            .body(Body::Options { fields: FOR_MATCH, example: A_GAME }).answers(Answer::NewOrKnownGame).rate_limited(),
    ]},
    Route { path: "/v1/games/{id}/record/{format}", endpoints: &[
        get("exportRecord", "Download a game as a file", |call| Box::pin(records::export(call))).answers(Answer::Record),
    ]},
    Route { path: "/v1/import/{format}", endpoints: &[
        post("importRecord", "Create a local game from a file", |call| Box::pin(records::import(call)))
            .body(Body::File).query(FOR_IMPORT).answers(Answer::NewGame).rate_limited(),
    ]},
    Route { path: "/healthz", endpoints: &[
        get("health", "Check that the server is alive", |call| Box::pin(operate::health(call))).answers(Answer::Health),
    ]},
    Route { path: "/readyz", endpoints: &[
        get("readiness", "Check that storage answers", |call| Box::pin(operate::readiness(call))).answers(Answer::Health),
    ]},
    Route { path: "/metrics", endpoints: &[
        get("metrics", "Read the Prometheus metrics", |call| Box::pin(operate::metrics(call))).answers(Answer::Metrics),
    ]},
    Route { path: "/openapi.json", endpoints: &[
        get("spec", "Read this spec", |call| Box::pin(operate::spec(call))).answers(Answer::Spec),
    ]},
    Route { path: "/", endpoints: APP },
    Route { path: "/app/{*file}", endpoints: APP },
    Route { path: "/docs", endpoints: VIEWER },
    Route { path: "/docs/{file}", endpoints: VIEWER },
];

const APP: &[Endpoint] = &[get("app", "The web app", |call| Box::pin(assets::app(call))).answers(Answer::Page)];
const VIEWER: &[Endpoint] =
    &[get("viewer", "The spec's viewer", |call| Box::pin(assets::viewer(call))).answers(Answer::Page)];
