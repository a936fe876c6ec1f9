//! Smart Game Format, as renju databases and editors write it.

mod encoding;
mod properties;
mod syntax;
mod write;

use self::properties::SiteOpening;
pub use self::write::write;
use super::reading::Reading;
use super::{BadRecord, Wishes, choose_game};
use crate::game::NoteCode;

const COORDINATES: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The ways to read the file, best first. There is at least one.
pub fn readings(bytes: &[u8], wishes: Wishes) -> Vec<Result<Reading, BadRecord>> {
    let mut readings = Vec::new();
    for text in encoding::texts(bytes, wishes.game) {
        readings.push(read(&text, wishes, SiteOpening::Played));
        if properties::SITE_OPENING.iter().any(|name| text.contains(name)) {
            readings.push(read(&text, wishes, SiteOpening::Skipped));
        }
    }
    readings
}

fn read(text: &str, wishes: Wishes, site_opening: SiteOpening) -> Result<Reading, BadRecord> {
    let trees = syntax::trees(text)?;
    let (tree, more_games) = choose_game(&trees, wishes)?;
    let mut reading = properties::read(&tree.main_line()?, wishes, site_opening)?;
    reading.notes.extend(more_games);
    if tree.has_variations {
        reading.notes.push(NoteCode::MovesSkipped.saying("The game has variations, and only its main line is read."));
    }
    Ok(reading)
}
