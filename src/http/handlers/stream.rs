//! A game's events as Server-Sent Events.

use std::convert::Infallible;

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};
use serde_json::json;

use crate::http::Reply;
use crate::http::call::Call;
use crate::http::problem::Problem;
use crate::service::Message;

/// Sent at once, since some proxies and clients hold the headers back until there is a body.
const GREETING: &str = ": connected\n\n";

pub async fn stream(call: Call) -> Reply {
    let after = last_event_id(&call)?.or(call.query.after()?);
    let Some(feed) = call.games().feed(call.id()?, after).await? else { return Ok(HttpResponse::NoContent().finish()) };
    let feed = feed.take(if call.is_head() { 0 } else { usize::MAX });
    let frames = stream::iter([GREETING.into()]).chain(feed.map(frame)).map(Ok::<Bytes, Infallible>);
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames))
}

fn last_event_id(call: &Call) -> Reply<Option<u32>> {
    let Some(header) = call.header("last-event-id").filter(|header| !header.is_empty()) else { return Ok(None) };
    let version: Option<u64> = str::from_utf8(header).ok().and_then(|text| text.parse().ok());
    let version =
        version.ok_or_else(|| Problem::invalid("Last-Event-ID", "Last-Event-ID must be an event's version."))?;
    Ok(Some(version.try_into().unwrap_or(u32::MAX)))
}

fn frame(message: Message) -> Bytes {
    match message {
        Message::Data { version, json } => format!("id: {version}\ndata: {json}\n\n").into(),
        Message::Ping(now) => format!("event: ping\ndata: {}\n\n", json!({"now": now})).into(),
    }
}
