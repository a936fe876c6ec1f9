//! The commands other than `serve`, through pipes and in a pseudo-terminal.

mod pbrain;
mod play;
mod play_online;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod terminal;
mod tls;
