//! What programs written against a release rely on.

mod replies;
mod requests;
mod spec;
