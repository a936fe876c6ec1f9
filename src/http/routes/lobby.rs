//! Finding games: lists and matches.

use actix_web::web::Data;
use actix_web::{get, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::options::{CommonOptions, KindOptions, OmokOptions, TictactoeOptions};
use super::shared::{Cursor, Name, PageSize, Pool};
use crate::game::{BadOption, Caller, Mode, NewGame, Status, View};
use crate::http::api_key::{MayCreate, key_required};
use crate::http::caller::ensure_token;
use crate::http::fields::{FieldError, Fields, FromFields};
use crate::http::input::{Input, Query};
use crate::http::problem::{ApiResult, Problem};
use crate::http::rate::RateLimited;
use crate::http::reply::{GameReply, Shown};
use crate::http::spec::{Created, Fails};
use crate::http::text;
use crate::rules::{Kind, Seat};
use crate::service::{Address, GameList, Games, Lobby};
use crate::store::{ListScope, Listing, RowId};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListQuery {
    /// List the token's games, in place of the public ones.
    mine: Option<bool>,
    /// List every game, private and local too. Needs the API key.
    all: Option<bool>,
    /// The pool whose games to list.
    #[param(inline)]
    pool: Option<Pool>,
    /// Only games of this kind.
    #[param(inline)]
    kind: Option<Kind>,
    /// Only games in this state; public lists default to waiting.
    status: Option<Status>,
    /// The most games on a page; 50 by default.
    #[param(inline)]
    limit: Option<PageSize>,
    /// The next of the page before.
    #[param(value_type = Option<String>)]
    cursor: Option<Cursor>,
}

#[derive(ToSchema)]
#[schema(examples(json!({"kind": "omok"})))]
struct MatchRequest {
    #[serde(flatten)]
    #[schema(inline, value_type = GameForTwo)]
    board: KindOptions,
    #[serde(flatten)]
    #[schema(inline)]
    own: MatchOptions,
    #[serde(flatten)]
    #[schema(inline)]
    common: CommonOptions,
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(dead_code, reason = "it leaves minesweeper out of the spec")]
enum GameForTwo {
    Omok(#[schema(inline)] OmokOptions),
    Tictactoe(#[schema(inline)] TictactoeOptions),
}

#[derive(Deserialize, ToSchema)]
struct MatchOptions {
    /// The caller's name.
    #[schema(inline)]
    name: Option<Name>,
    /// The caller's seat.
    seat: Option<Seat>,
    // These two may only say what a match always is.
    #[schema(ignore)]
    mode: Option<Mode>,
    #[schema(ignore)]
    public: Option<bool>,
}

impl FromFields for MatchRequest {
    fn from_fields(fields: &mut Fields) -> Result<Self, FieldError> {
        let board = KindOptions::take(fields);
        let own = fields.take();
        let common = fields.take();
        Ok(Self { board: board?, own: own?, common: common? })
    }
}

/// List public games, or the token's
#[utoipa::path(
    operation_id = "listGames",
    params(ListQuery),
    responses((status = OK, description = "A page of games, newest first", body = GameList))
)]
#[get("/v1/games")]
pub async fn list(lobby: Data<Lobby>, caller: Caller, Query(query): Query<ListQuery>) -> ApiResult<Shown<GameList>> {
    let pool = query.pool.map(|pool| pool.0).filter(|pool| !pool.is_empty());
    let (scope, default_status) = match (query.all, query.mine) {
        (Some(true), Some(true)) => return Err(BadOption::clash("mine", "all").into()),
        (Some(true), _) if caller != Caller::BackEnd => {
            return Err(key_required("all, sent with no token,").field("all"));
        }
        (Some(true), _) => (ListScope::All { pool }, None),
        (_, Some(true)) => (ListScope::Seated(caller.token()?), None),
        _ => (ListScope::Public { pool }, Some(Status::Waiting)),
    };
    let listing = Listing {
        scope,
        kind: query.kind,
        status: query.status.or(default_status),
        before: query.cursor.map(|cursor| RowId(cursor.0)),
        limit: query.limit.map_or(50, |limit| limit.0),
    };
    Ok(Shown(lobby.list(listing, caller).await?, text::list))
}

/// Join a waiting public game, or open one
#[utoipa::path(
    operation_id = "match",
    request_body = MatchRequest,
    responses((status = OK, description = "The game that was joined", body = View), Created, Fails<429>)
)]
#[post("/v1/match")]
pub async fn find_match(
    _: RateLimited,
    _: MayCreate,
    games: Data<Games>,
    lobby: Data<Lobby>,
    mut caller: Caller,
    address: Address,
    input: Input<MatchRequest>,
) -> ApiResult<GameReply> {
    let MatchRequest { board, own, common } = input.body;
    if let KindOptions::Minesweeper(_) = board {
        return Err(Problem::invalid("kind", "A match needs a game for two. Create this one with POST /v1/games."));
    }
    BadOption::refuse_any(&[("mode", own.mode == Some(Mode::Local))], "a match, which is always online")?;
    BadOption::refuse_any(&[("public", own.public == Some(false))], "a match, which is always public")?;
    let name = own.name.map(|name| name.0);
    let options = NewGame { mode: Mode::Online, public: true, seat: own.seat, name: name.clone(), ..common.into() };
    let token = ensure_token(&mut caller);
    let offered = games.prepare(board.try_into()?, options, caller).await?;
    Ok(GameReply::from(lobby.find_match(offered, caller.token()?, name, address).await?).with_token(token))
}
