//! Live lists: all of a player's games, or a pool's lobby, on one connection.
//!
//! A list has no history. Each subscriber's mailbox keeps the latest word on each game, so a slow one skips versions.

mod feed;
mod mailbox;
mod message;
mod presence;
mod topics;

pub use self::feed::ListFeed;
pub use self::message::ListMessage;
pub use self::presence::keep_presence;
pub use self::topics::Topics;
