//! Asking for a change. Each call returns once it is durable.

use uuid::Uuid;

use super::write::{Append, DamagedGame, NewGame, RowState, Write};
use super::{Result, RowId, Store};
use crate::game::{Game, Timestamp};

impl Store {
    /// `None` means that a game has this id already.
    pub async fn create(&self, game: &Game) -> Result<Option<RowId>> {
        self.writer.commit(Write::Create(NewGame::of(game))).await
    }

    /// Stores the game's latest event. False means that another node changed the game first.
    pub async fn append(&self, row: RowId, game: &Game, before: RowState, rematch: Option<&Game>) -> Result<bool> {
        let Some(append) = Append::of(row, game, before, rematch) else { return Ok(false) };
        self.change(game.id(), Write::Append(append)).await
    }

    /// False means that another node changed the game first.
    pub async fn delete(&self, row: RowId, game: &Game) -> Result<bool> {
        self.change(game.id(), Write::Delete(game.id(), RowState::of(game).at(row))).await
    }

    pub async fn discard(&self, game: DamagedGame) -> Result<()> {
        self.change(game.id, Write::Discard(game)).await?;
        self.damaged.lock().remove(&game.row);
        Ok(())
    }

    /// Notes when the reaper should next look at the game.
    pub async fn postpone(&self, row: RowId, game: &Game) -> Result<()> {
        self.writer.commit(Write::Postpone(game.id(), RowState::of(game).at(row))).await.map(drop)
    }

    /// Deletes some of the games that ended by this time. False means that there were none.
    pub async fn purge(&self, ended_by: Timestamp) -> Result<bool> {
        Ok(self.writer.commit(Write::Purge { ended_by }).await?.is_some())
    }

    async fn change(&self, id: Uuid, write: Write) -> Result<bool> {
        let landed = self.writer.commit(write).await?.is_some();
        if let Some(cluster) = self.cluster.as_ref().filter(|_| landed) {
            cluster.notifier.tell(id);
        }
        Ok(landed)
    }
}
