//! What an import assumed or left out. Notes are in its reply, and are not stored.

use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::words;

words! {
    pub enum NoteCode {
        RuleAssumed,
        MoreGames,
        MovesSkipped,
        StonesSkipped,
        ResultIgnored,
        NameGarbled,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Note {
    pub code: NoteCode,
    pub detail: String,
}

impl NoteCode {
    pub fn saying(self, detail: impl Into<String>) -> Note {
        Note { code: self, detail: detail.into() }
    }
}
