//! A request as a handler sees it, and the replies that carry a game.

use std::ops::RangeInclusive;
use std::sync::Arc;

use actix_web::http::Method;
use actix_web::http::header::{AUTHORIZATION, ContentType, LOCATION};
use actix_web::web::{Bytes, Payload};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder};
use serde::Serialize;
use uuid::Uuid;

use super::endpoint::{Body, Endpoint, Route};
use super::input::fields::{FORMAT, STONES, STYLE, VERSION};
use super::input::{Fields, read_body};
use super::problem::Problem;
use super::text::{self, Style};
use super::{Api, Reply, router};
use crate::game::{Action, Caller, Request, TokenHash, new_token};
use crate::service::{Acted, Effect, Error, Games};

const TOKEN_LENGTHS: RangeInclusive<usize> = 22..=128;
const KEY_LENGTHS: RangeInclusive<usize> = 1..=128;

pub struct Call {
    pub api: Arc<Api>,
    pub caller: Caller,
    pub query: Fields,
    pub body: Fields,
    pub file: Bytes,
    request: HttpRequest,
    text: Option<Style>,
    minted_token: Option<String>,
}

impl Call {
    pub async fn read(
        api: Arc<Api>,
        route: &Route,
        endpoint: &Endpoint,
        request: HttpRequest,
        query: Fields,
        text: Option<Style>,
        payload: Payload,
    ) -> Reply<Self> {
        let (mut body, mut file) = (Fields::default(), Bytes::new());
        match endpoint.body {
            Body::None => {}
            Body::File => file = read_body(&request, payload).await?,
            Body::Json { fields, example } => {
                body = Fields::from_json(&read_body(&request, payload).await?, example)?;
                body.allow(fields)?;
            }
            Body::Options { example, .. } => body = Fields::from_json(&read_body(&request, payload).await?, example)?,
        }
        if route.is_api() && !query.is_empty() {
            query.allow(&[endpoint.query, &[STYLE]].concat())?;
            query.get(&FORMAT).and(query.get(&STONES))?;
        }
        Ok(Self { api, caller: caller_of(&request), query, body, file, request, text, minted_token: None })
    }

    pub fn games(&self) -> &Arc<Games> {
        &self.api.games
    }

    /// Call it after reading the fields, whose faults are reported first.
    pub fn id(&self) -> Reply<Uuid> {
        Ok(self.path_part("id").parse().map_err(|_| Error::NotFound)?)
    }

    pub fn is_head(&self) -> bool {
        self.request.method() == Method::HEAD
    }

    pub fn path_part(&self, name: &str) -> &str {
        router::part(self.request.path(), name).unwrap_or_default()
    }

    pub fn header(&self, name: &str) -> Option<&[u8]> {
        self.request.headers().get(name).map(|value| value.as_bytes())
    }

    /// Gives a caller who brought no token a new one, which the reply will show.
    pub fn ensure_token(&mut self) {
        if self.caller == Caller::Anonymous {
            self.caller = Caller::Token(TokenHash::of(self.minted_token.insert(new_token())));
        }
    }

    pub fn request(&self, action: Action) -> Reply<Request> {
        let bad_key =
            || Problem::invalid("Idempotency-Key", "Idempotency-Key must be 1 to 128 visible ASCII characters.");
        let key = self.header("idempotency-key").map(|key| visible_ascii(key, KEY_LENGTHS).ok_or_else(bad_key));
        let (version, key) = (self.body.get(&VERSION)?, key.transpose()?.map(String::from));
        Ok(Request { version, key, ..Request::new(self.caller, action) })
    }

    pub fn show_game(&self, Acted { mut game, effect }: Acted) -> Reply {
        let mut reply = if effect == Effect::Created { HttpResponse::Created() } else { HttpResponse::Ok() };
        match effect {
            Effect::Created => reply.insert_header((LOCATION, format!("/v1/games/{}", game.id))),
            Effect::Replayed => reply.insert_header(("idempotent-replayed", "true")),
            Effect::Changed | Effect::Unchanged => &mut reply,
        };
        game.token = self.minted_token.clone();
        self.show(reply, &game, text::game)
    }

    pub fn show<T: Serialize>(
        &self,
        mut reply: HttpResponseBuilder,
        value: &T,
        as_text: fn(&T, Style) -> String,
    ) -> Reply {
        Ok(match self.text {
            Some(style) => reply.insert_header(ContentType::plaintext()).body(as_text(value, style)),
            None => reply.json(value),
        })
    }
}

fn caller_of(request: &HttpRequest) -> Caller {
    let Some(header) = request.headers().get(AUTHORIZATION) else { return Caller::Anonymous };
    let bearer = header
        .to_str()
        .ok()
        .and_then(|text| text.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let token = bearer.and_then(|(_, token)| visible_ascii(token.trim().as_bytes(), TOKEN_LENGTHS));
    token.map_or(Caller::Garbled, |token| Caller::Token(TokenHash::of(token)))
}

fn visible_ascii(bytes: &[u8], lengths: RangeInclusive<usize>) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|_| lengths.contains(&bytes.len()) && bytes.iter().all(u8::is_ascii_graphic))
}
