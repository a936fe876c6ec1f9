//! Bots' turns and hints. The engine thinks about a copy of the board, while the game stays free.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::mpsc;
use utoipa::ToSchema;
use uuid::Uuid;

use super::tasks::spawn_until;
use super::workers::WorkerPool;
use super::{Error, Games, Result};
use crate::engine::{self, Advice};
use crate::game::{Action, Caller, Request};

#[derive(Serialize, ToSchema)]
pub struct Hint {
    /// The version that the hint was worked out for.
    pub version: u32,
    #[serde(flatten)]
    #[schema(inline)]
    pub advice: Advice,
}

pub struct Bots {
    games: Arc<Games>,
    searchers: WorkerPool,
    /// The games that have a task playing their bot.
    at_work: Mutex<HashSet<Uuid>>,
}

impl Bots {
    pub(super) fn new(games: Arc<Games>) -> Self {
        Self { games, searchers: WorkerPool::start("search"), at_work: Mutex::default() }
    }

    pub async fn hint(&self, id: Uuid, caller: Caller) -> Result<Hint> {
        let guard = self.games.lock(id).await?;
        let version = guard.version();
        let board = guard.board_for_hint(caller).map_err(Error::at(&guard))?.clone();
        drop(guard);
        let advice = self.searchers.run_if_room(move || engine::advise(&board)).await?;
        Ok(Hint { version, advice: advice.ok_or(Error::Bug)? })
    }

    /// Sets the bot of each game that `turns` names to work, unless it is at work already.
    pub(super) async fn play(self: Arc<Self>, mut turns: mpsc::UnboundedReceiver<Uuid>) {
        while let Some(id) = turns.recv().await {
            if self.at_work.lock().insert(id) {
                spawn_until(&self.games.stopping, self.clone().play_game(id));
            }
        }
    }

    async fn play_game(self: Arc<Self>, id: Uuid) {
        let Err(error) = self.move_while_due(id).await else { return };
        // The reaper prompts it again.
        self.at_work.lock().remove(&id);
        if !matches!(error, Error::NotFound) {
            tracing::warn!(%error, "a bot could not move");
        }
    }

    async fn move_while_due(&self, id: Uuid) -> Result<()> {
        loop {
            let guard = self.games.lock(id).await?;
            let Some(level) = guard.bot_to_move() else {
                // While the game is locked, so that the next prompt cannot be missed.
                self.at_work.lock().remove(&id);
                return Ok(());
            };
            let version = guard.version();
            let board = guard.board().clone();
            let seed = guard.setup().seed.text.clone();
            let grid = guard.setup().settings.grid();
            drop(guard);

            let cell = self.searchers.run(move || engine::bot_move(&board, level, &seed)).await?.ok_or(Error::Bug)?;
            let request = Request::new(Caller::Bot, Action::Move { at: grid.point(cell), seat: None });
            match self.games.act(id, Request { version: Some(version.into()), ..request }).await {
                Err(Error::Refused { version: actual, .. }) if actual != version => {}
                outcome => drop(outcome?),
            }
        }
    }
}
