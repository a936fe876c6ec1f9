//! Asking what other nodes have written. Every request asks, so those that wait share one query.

use tokio::sync::{mpsc, oneshot};

use super::sql::{Session, decode, rows};
use super::{ReconnectingConnection, Result, RowId, StoreError};

const QUEUE_LIMIT: usize = 8192;
const BATCH_LIMIT: usize = 1024;

/// `None` for a game that is gone.
type Events = Option<Vec<String>>;

struct Question {
    row: RowId,
    version: u32,
    reply: oneshot::Sender<Result<Events>>,
}

rows! {
    struct Asked {
        question: i64,
        game: i64,
        version: i64,
    }

    struct Found {
        question: i64,
        event: Option<String>,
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
                    let answer = answers.as_mut().map(|answers| answers[index].take());
                    question.reply.send(answer.map_err(|error| error.clone())).ok();
                }
            }
        });
        Self(sender)
    }

    pub async fn events_after(&self, row: RowId, version: u32) -> Result<Events> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send(Question { row, version, reply }).map_err(|_| StoreError::Busy)?;
        answer.await.map_err(|_| StoreError::Busy)?
    }
}

async fn ask(source: &mut ReconnectingConnection, questions: &[Question]) -> sqlx::Result<Vec<Events>> {
    let asked = questions.iter().zip(0..);
    let asked: Vec<_> =
        asked.map(|(asked, question)| Asked { question, game: asked.row.0, version: asked.version.into() }).collect();
    let sql = "SELECT question, event FROM batch JOIN games ON id = batch.game
        LEFT JOIN events ON events.game = batch.game AND events.version > batch.version ORDER BY events.version";
    let mut connection = source.take().await?;
    let mut session = Session { database: &source.database, connection: &mut connection };
    let rows = source.database.with_timeout(session.over(&asked, sql)).await;
    source.release(connection, rows.is_ok()).await;

    let mut answers: Vec<Events> = vec![None; questions.len()];
    for Found { question, event } in decode(&rows?)? {
        answers[question as usize].get_or_insert_default().extend(event);
    }
    Ok(answers)
}
