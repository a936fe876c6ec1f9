//! The commands other than `serve`, through pipes.

mod pbrain;
mod play;
