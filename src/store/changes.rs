//! Asking for a change. Each call returns once it is durable.

use super::write::{Append, DamagedGame, NewGame, RowState, Write};
use super::{Notice, Result, RowId, Store};
use crate::game::{Game, Timestamp};

impl Store {
    /// `None` means that a game has this id already.
    pub async fn create(&self, game: &Game, lapses_at: Option<Timestamp>) -> Result<Option<RowId>> {
        let row = self.writer.commit(Write::Create(NewGame::of(game, lapses_at))).await?;
        // No one can be watching it yet, except in a list.
        if row.is_some() && self.is_shared() && !game.topics().is_empty() {
            self.tell_of(game);
        }
        Ok(row)
    }

    /// Stores the game's latest event. False means that another node changed the game first.
    pub async fn append(&self, row: RowId, game: &Game, before: RowState, rematch: Option<&Game>) -> Result<bool> {
        let Some(append) = Append::of(row, game, before, rematch) else { return Ok(false) };
        let landed = self.change(game, Write::Append(append)).await?;
        rematch.filter(|_| landed).inspect(|rematch| self.tell_of(rematch));
        Ok(landed)
    }

    /// False means that another node changed the game first.
    pub async fn delete(&self, row: RowId, game: &Game) -> Result<bool> {
        self.change(game, Write::Delete(game.id(), RowState::of(game).at(row))).await
    }

    pub async fn discard(&self, game: DamagedGame) -> Result<()> {
        self.writer.commit(Write::Discard(game)).await?;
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

    async fn change(&self, game: &Game, write: Write) -> Result<bool> {
        let landed = self.writer.commit(write).await?.is_some();
        if landed {
            self.tell_of(game);
        }
        Ok(landed)
    }

    fn tell_of(&self, game: &Game) {
        self.tell(|| Notice::Changed(game.id(), game.topics()));
    }
}
