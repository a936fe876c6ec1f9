//! How fast one address may ask for new games and hints.

use std::future::{Ready, ready};
use std::net::IpAddr;
use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};

use actix_web::dev::Payload;
use actix_web::http::header::RETRY_AFTER;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::address::address_of;
use super::code::Code;
use super::problem::{ApiResult, Problem};
use crate::service::Address;

const CHECKS_PER_SWEEP: u32 = 16_384;

/// A handler that takes this counts against its caller's rate limit. Put it first, so that no body is read in vain.
pub struct RateLimited;

impl FromRequest for RateLimited {
    type Error = Problem;
    type Future = Ready<ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(request.app_data::<Data<RateLimit>>().map_or(Ok(()), |limit| limit.check(request)).map(|()| Self))
    }
}

pub struct RateLimit {
    limiter: Option<DefaultKeyedRateLimiter<IpAddr>>,
    per_minute: u32,
    checks: AtomicU32,
}

impl RateLimit {
    pub fn new(per_minute: u32) -> Self {
        let limiter = NonZero::new(per_minute).map(|limit| RateLimiter::keyed(Quota::per_minute(limit)));
        Self { limiter, per_minute, checks: AtomicU32::new(0) }
    }

    fn check(&self, request: &HttpRequest) -> ApiResult<()> {
        let (Some(limiter), Address(Some(address))) = (&self.limiter, address_of(request)) else { return Ok(()) };
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(CHECKS_PER_SWEEP) {
            limiter.retain_recent();
        }
        limiter.check_key(&address).map_err(|refused| {
            let seconds = refused.wait_time_from(limiter.clock().now()).as_secs() + 1;
            let detail = format!(
                "An address may ask for {} games and hints a minute. Try again in {seconds} s.",
                self.per_minute
            );
            Problem::new(Code::RateLimited, detail).header(RETRY_AFTER, seconds.to_string())
        })
    }
}
