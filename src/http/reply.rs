//! Replies that are JSON or text, as the request asks.

use actix_web::body::BoxBody;
use actix_web::http::header::{ContentType, LOCATION};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, Responder};
use serde::Serialize;

use super::style::Style;
use super::text;
use crate::game::View;
use crate::service::{ActionOutcome, Effect};

/// A value, and how to put it in words.
pub struct Shown<T>(pub T, pub fn(&T, Style) -> String);

impl<T: Serialize> Shown<T> {
    pub fn finish(self, mut reply: HttpResponseBuilder, request: &HttpRequest) -> HttpResponse {
        let Self(value, as_text) = self;
        match Style::wanted(request) {
            Some(style) => reply.insert_header(ContentType::plaintext()).body(as_text(&value, style)),
            None => reply.json(value),
        }
    }
}

impl<T: Serialize> Responder for Shown<T> {
    type Body = BoxBody;

    fn respond_to(self, request: &HttpRequest) -> HttpResponse {
        self.finish(HttpResponse::Ok(), request)
    }
}

pub struct GameReply(ActionOutcome);

impl GameReply {
    pub fn with_token(mut self, token: Option<String>) -> Self {
        self.0.game.token = token;
        self
    }
}

impl From<ActionOutcome> for GameReply {
    fn from(outcome: ActionOutcome) -> Self {
        Self(outcome)
    }
}

impl From<View> for GameReply {
    fn from(game: View) -> Self {
        Self(ActionOutcome { game, effect: Effect::Unchanged })
    }
}

impl Responder for GameReply {
    type Body = BoxBody;

    fn respond_to(self, request: &HttpRequest) -> HttpResponse {
        let ActionOutcome { game, effect } = self.0;
        let mut reply = reply_for(effect);
        if effect == Effect::Created {
            reply.insert_header((LOCATION, format!("/v1/games/{}", game.id)));
        }
        Shown(game, text::game).finish(reply, request)
    }
}

pub fn reply_for(effect: Effect) -> HttpResponseBuilder {
    let mut reply = if effect == Effect::Created { HttpResponse::Created() } else { HttpResponse::Ok() };
    if effect == Effect::Replayed {
        reply.insert_header(("idempotent-replayed", "true"));
    }
    reply
}
