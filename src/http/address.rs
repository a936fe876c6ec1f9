//! An extractor for the address that a request's limits count against.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use actix_web::dev::Payload;
use actix_web::http::header::X_FORWARDED_FOR;
use actix_web::{FromRequest, HttpRequest};

use super::api_key::has_key;
use crate::service::Address;

/// App data: whether to believe `X-Forwarded-For`.
pub struct BehindProxy(pub bool);

impl FromRequest for Address {
    type Error = Infallible;
    type Future = Ready<Result<Self, Infallible>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(address_of(request)))
    }
}

pub fn address_of(request: &HttpRequest) -> Address {
    if has_key(request) {
        return Address(None);
    }
    let behind_proxy = request.app_data().is_some_and(|&BehindProxy(is_behind)| is_behind);
    let forwarded = behind_proxy.then(|| last_forwarded(request)).flatten();
    let address = forwarded.or(request.peer_addr().map(|peer| peer.ip())).unwrap_or(Ipv4Addr::UNSPECIFIED.into());
    Address(Some(match address.to_canonical() {
        // One subscriber is given a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }))
}

/// Only the last entry is the proxy's own. The client may have written the others.
fn last_forwarded(request: &HttpRequest) -> Option<IpAddr> {
    let entry = request.headers().get_all(X_FORWARDED_FOR).last()?.as_bytes().rsplit(|&byte| byte == b',').next()?;
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().ok().or_else(|| entry.parse().ok().map(|with_port: SocketAddr| with_port.ip()))
}
