//! Receiving a body, within limits of size and time.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::header::{ContentLength, Header};
use actix_web::web::{Bytes, Payload};

use crate::http::Reply;
use crate::http::code::Code;
use crate::http::problem::Problem;

const MOST_BYTES: usize = 256 * 1024;
const PATIENCE: Duration = Duration::from_secs(10);

pub async fn read_body(request: &HttpRequest, payload: Payload) -> Reply<Bytes> {
    let too_large = || Problem::new(Code::BodyTooLarge, format!("A body may have at most {} KiB.", MOST_BYTES / 1024));
    let too_slow =
        |_| Problem::new(Code::RequestTimeout, format!("A body must arrive within {} s.", PATIENCE.as_secs()));
    if ContentLength::parse(request).is_ok_and(|length| length > MOST_BYTES) {
        return Err(too_large());
    }
    let received = tokio::time::timeout(PATIENCE, payload.to_bytes_limited(MOST_BYTES)).await.map_err(too_slow)?;
    received.map_err(|_| too_large())?.map_err(|_| Problem::new(Code::MalformedRequest, "The body was cut short."))
}
