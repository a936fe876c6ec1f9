//! What `gridhall play` and the webhook trust.

use std::sync::Arc;

use ureq::tls::{Certificate, TlsConfig};

/// The system's authorities, or those of `SSL_CERT_FILE` and `SSL_CERT_DIR`.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but aws-lc takes minutes to build")]
pub fn config() -> TlsConfig {
    let authorities = rustls_native_certs::load_native_certs().certs;
    TlsConfig::builder()
        .root_certs(authorities.iter().map(|der| Certificate::from_der(der).to_owned()).into())
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build()
}
