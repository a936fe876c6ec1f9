//! Writing and reading a game's chat.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::games::Purpose;
use super::tasks::run_detached;
use super::{Effect, Error, Games, Result};
use crate::game::{Caller, ChatDecision, ChatLine, ChatMessage};

#[derive(Serialize, ToSchema)]
pub struct ChatPage {
    pub messages: Vec<ChatMessage>,
}

impl Games {
    pub async fn say(
        self: &Arc<Self>,
        id: Uuid,
        caller: Caller,
        text: String,
        key: Option<String>,
    ) -> Result<(ChatMessage, Effect)> {
        let games = self.clone();
        run_detached(async move {
            loop {
                let guard = games.lock(id).await?;
                let side = guard.chat_speaker(caller).map_err(Error::at(&guard))?;
                let said = games.store.chat_after(guard.row(), 0).await?;
                let draft = ChatLine { number: 0, side, text: text.clone(), time: guard.now, key: key.clone() };
                let line = match draft.decide(&said).map_err(Error::at(&guard))? {
                    ChatDecision::Replayed(line) => return Ok((guard.chat_message(line), Effect::Replayed)),
                    ChatDecision::Record(line) => line,
                };
                if games.store.add_chat(guard.row(), &guard, &line).await? {
                    games.topics.publish_chat(&guard, line.clone());
                    return Ok((guard.chat_message(line), Effect::Created));
                }
            }
        })
        .await
    }

    pub async fn chat(self: &Arc<Self>, id: Uuid, caller: Caller, after: u32) -> Result<ChatPage> {
        let guard = self.lock_for(Purpose::Read, id).await?;
        guard.check_chat_reader(caller).map_err(Error::at(&guard))?;
        let lines = self.store.chat_after(guard.row(), after).await?;
        Ok(ChatPage { messages: lines.into_iter().map(|line| guard.chat_message(line)).collect() })
    }
}
