//! Asking what other nodes have written. Every request asks, so those that wait share one query.

use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

use super::sql::{Session, decode, rows};
use super::{ReconnectingConnection, Result, RowId, StoreError};
use crate::game::Game;

const QUEUE_LIMIT: usize = 8192;
const BATCH_LIMIT: usize = 1024;
/// A game that is further behind is loaded afresh, which holds up no other.
const MAX_BEHIND: i64 = 256;

struct Question {
    row: RowId,
    id: Uuid,
    version: u32,
    reply: oneshot::Sender<Result<Vec<String>>>,
}

rows! {
    struct Asked {
        question: i64,
        game: i64,
        uuid: String,
        version: i64,
    }

    struct Found {
        question: i64,
        version: i64,
        json: String,
    }
}

pub struct CatchUp(mpsc::Sender<Question>);

impl CatchUp {
    pub fn start(mut source: ReconnectingConnection) -> Self {
        let (sender, mut queue) = mpsc::channel(QUEUE_LIMIT);
        tokio::spawn(async move {
            let mut questions = Vec::new();
            while queue.recv_many(&mut questions, BATCH_LIMIT).await > 0 {
                let mut answers = ask(&mut source, &questions).await.map_err(StoreError::from);
                for (index, question) in questions.drain(..).enumerate() {
                    let answer = answers.as_mut().map(|answers| std::mem::take(&mut answers[index]));
                    question.reply.send(answer.map_err(|error| error.clone())).ok();
                }
            }
        });
        Self(sender)
    }

    /// The JSON that is stored at the game's version, and at each later one. At version 0 that is the setup.
    /// It is empty if the row is now another game's, or if any of those versions is missing.
    pub async fn since(&self, row: RowId, game: &Game) -> Result<Vec<String>> {
        let (reply, answer) = oneshot::channel();
        let question = Question { row, id: game.id(), version: game.version(), reply };
        self.0.try_send(question).map_err(|_| StoreError::Busy)?;
        answer.await.map_err(|_| StoreError::Busy)?
    }

    pub fn has_stopped(&self) -> bool {
        self.0.is_closed()
    }
}

async fn ask(source: &mut ReconnectingConnection, questions: &[Question]) -> sqlx::Result<Vec<Vec<String>>> {
    let asked = questions.iter().zip(0..).map(|(asked, question)| Asked {
        question,
        game: asked.row.0,
        uuid: asked.id.to_string(),
        version: asked.version.into(),
    });
    let asked: Vec<_> = asked.collect();
    let sql = format!(
        "SELECT question, found.version, json FROM batch JOIN games ON id = batch.game AND games.uuid = batch.uuid,
        LATERAL (
            SELECT batch.version, setup AS json WHERE batch.version = 0
            UNION ALL SELECT version, body FROM events
            WHERE game = batch.game AND version BETWEEN batch.version AND batch.version + {MAX_BEHIND}
        ) AS found ORDER BY found.version"
    );
    let mut connection = source.take().await?;
    let mut session = Session { database: &source.database, connection: &mut connection };
    let rows = source.database.with_timeout(session.over(&asked, &sql)).await;
    source.release(connection, rows.is_ok()).await;

    let mut answers = vec![Some(Vec::new()); questions.len()];
    for Found { question, version, json } in decode(&rows?)? {
        let distance = version - asked[question as usize].version;
        match &mut answers[question as usize] {
            Some(found) if found.len() as i64 == distance && distance < MAX_BEHIND => found.push(json),
            broken => *broken = None,
        }
    }
    Ok(answers.into_iter().map(Option::unwrap_or_default).collect())
}
