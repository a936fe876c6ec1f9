//! Requests that change a game.

use actix_web::HttpResponse;
use uuid::Uuid;

use super::patience;
use crate::game::{Action, OfferType, Refusal};
use crate::http::Reply;
use crate::http::call::Call;
use crate::http::input::fields::{ACCEPT, AT, INVITE, MARK, MOVER, NAME, RESIGNER};
use crate::http::problem::Problem;
use crate::service::Error;

pub async fn play(call: Call) -> Reply {
    act(&call, Action::Move { at: call.body.cell()?, seat: call.body.get(&MOVER)? }).await
}

pub async fn reveal(call: Call) -> Reply {
    act(&call, Action::Reveal(call.body.cell()?)).await
}

pub async fn mark(call: Call) -> Reply {
    act(&call, Action::Mark(call.body.cell()?, call.body.get(&MARK)?)).await
}

pub async fn chord(call: Call) -> Reply {
    act(&call, Action::Chord(call.body.cell()?)).await
}

pub async fn resign(call: Call) -> Reply {
    act(&call, Action::Resign(call.body.get(&RESIGNER)?)).await
}

pub async fn join(mut call: Call) -> Reply {
    call.ensure_token();
    let invite = call.body.get(&INVITE)?.map(|invite| invite.trim().to_owned());
    act(&call, Action::Join { name: call.body.get(&NAME)?, invite }).await
}

pub async fn offer(call: Call, offer: OfferType) -> Reply {
    let action = match call.body.get(&ACCEPT)? {
        None => Action::Offer(offer),
        Some(true) => Action::Accept(offer),
        Some(false) => Action::Propose(offer),
    };
    act(&call, action).await
}

pub async fn decline(call: Call, offer: OfferType) -> Reply {
    act(&call, Action::Decline(offer)).await
}

pub async fn rematch(call: Call) -> Reply {
    let request = call.request(Action::Rematch(Uuid::new_v4()))?;
    call.show_game(call.games().rematch(call.id()?, request).await?)
}

pub async fn delete(call: Call) -> Reply {
    call.games().delete(call.id()?, call.caller).await?;
    Ok(HttpResponse::NoContent().finish())
}

async fn act(call: &Call, action: Action) -> Reply {
    let request = call.request(action)?;
    let acted = match patience(call)? {
        Some(patience) => call.games().act_and_wait(call.id()?, request, patience).await,
        None => call.games().act(call.id()?, request).await,
    };
    call.show_game(acted.map_err(|error| match error {
        Error::Refused { refusal: Refusal::OffBoard(_), .. } if call.body.has(AT.name) => {
            Problem::from(error).field(AT.name)
        }
        _ => error.into(),
    })?)
}
