pub mod actions;
pub mod create;
pub mod operate;
pub mod read;
pub mod records;
pub mod stream;

use std::time::Duration;

use super::Reply;
use super::call::Call;
use super::input::fields::WAIT;

const LONGEST_WAIT_SECONDS: i64 = 60;

fn patience(call: &Call) -> Reply<Option<Duration>> {
    Ok(call.query.get(&WAIT)?.map(|seconds| Duration::from_secs(seconds.min(LONGEST_WAIT_SECONDS) as u64)))
}
