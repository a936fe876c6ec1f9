//! What a route is made of.

use futures_util::future::LocalBoxFuture;

use super::Reply;
use super::call::Call;
use super::input::Table;

type Handler = fn(Call) -> LocalBoxFuture<'static, Reply>;

pub struct Route {
    pub path: &'static str,
    pub endpoints: &'static [Endpoint],
}

pub struct Endpoint {
    pub method: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    pub query: &'static [Table],
    pub body: Body,
    pub answer: Answer,
    pub is_rate_limited: bool,
    pub handler: Handler,
}

#[derive(Clone, Copy)]
pub enum Body {
    None,
    Json {
        fields: &'static [Table],
        example: &'static str,
    },
    /// These fields, and those of the kind that the body names.
    Options {
        fields: &'static [Table],
        example: &'static str,
    },
    File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Game,
    NewGame,
    NewOrKnownGame,
    Games,
    History,
    Stream,
    Hint,
    Record,
    Nothing,
    Health,
    Metrics,
    Spec,
    /// For browsers, and left out of the spec.
    Page,
}

impl Route {
    pub fn is_api(&self) -> bool {
        self.path.starts_with("/v1/")
    }
}

pub const fn get(name: &'static str, summary: &'static str, handler: Handler) -> Endpoint {
    Endpoint {
        method: "GET",
        name,
        summary,
        query: &[],
        body: Body::None,
        answer: Answer::Game,
        is_rate_limited: false,
        handler,
    }
}

pub const fn post(name: &'static str, summary: &'static str, handler: Handler) -> Endpoint {
    Endpoint { method: "POST", ..get(name, summary, handler) }
}

pub const fn delete(name: &'static str, summary: &'static str, handler: Handler) -> Endpoint {
    Endpoint { method: "DELETE", ..get(name, summary, handler) }
}

impl Endpoint {
    pub const fn query(self, query: &'static [Table]) -> Self {
        Self { query, ..self }
    }

    pub const fn body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    pub const fn json(self, fields: &'static [Table], example: &'static str) -> Self {
        self.body(Body::Json { fields, example })
    }

    pub const fn answers(self, answer: Answer) -> Self {
        Self { answer, ..self }
    }

    pub const fn rate_limited(self) -> Self {
        Self { is_rate_limited: true, ..self }
    }
}
