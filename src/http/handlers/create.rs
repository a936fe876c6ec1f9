//! Requests that begin a game.

use crate::game::Mode;
use crate::http::Reply;
use crate::http::call::Call;
use crate::http::input::fields::NAME;
use crate::http::input::setup::{Draft, FOR_CREATE, FOR_MATCH, KIND, MODE, PUBLIC};
use crate::http::problem::Problem;

pub async fn create(mut call: Call) -> Reply {
    let board = Draft::board(&call.body, FOR_CREATE)?;
    let mode = call.body.get(&MODE)?.unwrap_or_default();
    let draft = Draft::read(&call.body, board, mode, &call.api.options, call.games().now())?;
    let mut creator = None;
    if mode == Mode::Online {
        call.ensure_token();
        creator = Some(call.caller.token()?);
    }
    call.show_game(call.games().create(draft.into_game(creator)?, call.caller).await?)
}

pub async fn find_match(mut call: Call) -> Reply {
    let board = Draft::board(&call.body, FOR_MATCH)?;
    if board.settings.seats().len() == 1 {
        return Err(Problem::invalid(KIND.name, "A match needs a game for two. Create this one with POST /v1/games."));
    } else if call.body.get(&MODE)? == Some(Mode::Local) {
        call.body.refuse(&[MODE.name], "a match, which is always online")?;
    } else if call.body.get(&PUBLIC)? == Some(false) {
        call.body.refuse(&[PUBLIC.name], "a match, which is always public")?;
    }
    let mut draft = Draft::read(&call.body, board, Mode::Online, &call.api.options, call.games().now())?;
    draft.setup.public = true;
    call.ensure_token();
    let token = call.caller.token()?;
    call.show_game(call.games().find_match(draft.into_game(Some(token))?, token, call.body.get(&NAME)?).await?)
}
