//! The real binary on SQLite, when things go wrong.

mod clients;
mod crashes;
mod released;
mod starting;
#[cfg(unix)]
mod stopping;
