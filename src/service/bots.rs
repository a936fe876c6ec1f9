//! Bots' turns and hints. The engine thinks about a copy of the board, while the game stays free.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use super::{Error, Games, Result};
use crate::engine::{self, Advice};
use crate::game::{Action, Caller, Game, Request};

#[derive(Serialize, JsonSchema)]
pub struct Hint {
    /// The version that the hint was worked out for.
    pub version: u32,
    #[serde(flatten)]
    pub advice: Advice,
}

impl Games {
    pub async fn hint(self: &Arc<Self>, id: Uuid, caller: Caller) -> Result<Hint> {
        let (version, board) =
            self.consult(id, |game| Ok((game.version(), game.board_for_hint(caller)?.clone()))).await?;
        let advice = self.searchers.run_if_room(move || engine::advise(&board)).await?;
        Ok(Hint { version, advice: advice.ok_or(Error::Bug)? })
    }

    /// Sets the game's bot to work, if it is to move and is not at work already.
    pub(super) fn prompt_bot(self: &Arc<Self>, game: &Game) {
        let id = game.id();
        if game.bot_to_move().is_none() || !self.bots_at_work.lock().insert(id) {
            return;
        }
        let games = self.clone();
        self.in_background(async move {
            if let Err(error) = games.play_bot(id).await {
                // The reaper prompts it again.
                games.bots_at_work.lock().remove(&id);
                if !matches!(error, Error::NotFound) {
                    tracing::warn!(%error, "a bot could not move");
                }
            }
        });
    }

    async fn play_bot(self: &Arc<Self>, id: Uuid) -> Result<()> {
        loop {
            let held = self.hold(id).await?;
            let Some(level) = held.bot_to_move() else {
                // While the game is held, so that the next prompt cannot be missed.
                self.bots_at_work.lock().remove(&id);
                return Ok(());
            };
            let (version, board, seed) = (held.version(), held.board().clone(), held.setup().seed.text.clone());
            let grid = held.setup().settings.grid();
            drop(held);

            let cell = self.searchers.run(move || engine::bot_move(&board, level, &seed)).await?.ok_or(Error::Bug)?;
            let request = Request::new(Caller::Bot, Action::Move { at: grid.point(cell), seat: None });
            match self.act(id, Request { version: Some(version.into()), ..request }).await {
                Err(Error::Refused { version: actual, .. }) if actual != version => {}
                acted => drop(acted?),
            }
        }
    }
}
