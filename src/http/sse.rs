//! Replies that are Server-Sent Events.

use std::convert::Infallible;

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde_json::json;

use crate::service::{Message, Ping};

/// Sent at once, since some proxies and clients hold the headers back until there is a body.
const GREETING: &str = ": connected\n\n";
/// A connection's buffer never shrinks, so a large snapshot goes through it in pieces.
const PIECE_BYTES: usize = 4096;

pub fn reply(messages: impl Stream<Item = Message> + 'static) -> HttpResponse {
    let frames = stream::iter([GREETING.into()]).chain(messages.map(frame).flat_map(pieces));
    HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames.map(Ok::<Bytes, Infallible>))
}

fn frame(message: Message) -> Bytes {
    match message {
        Message::Data { version: Some(version), json } => format!("id: {version}\ndata: {json}\n\n").into(),
        Message::Data { version: None, json } => format!("data: {json}\n\n").into(),
        Message::Ping(now) => format!("event: ping\ndata: {}\n\n", json!(Ping { now })).into(),
    }
}

fn pieces(mut frame: Bytes) -> impl Stream<Item = Bytes> {
    stream::iter(std::iter::from_fn(move || (!frame.is_empty()).then(|| frame.split_to(frame.len().min(PIECE_BYTES)))))
}
