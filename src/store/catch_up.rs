//! Asking what other nodes have written. Every request asks, so those that wait share one query.

use sqlx::Row;
use tokio::sync::{mpsc, oneshot};

use super::sql::Column::Number;
use super::sql::Session;
use super::{Link, Result, RowId, StoreError};

const QUEUE_LIMIT: usize = 8192;
const BATCH_LIMIT: usize = 1024;

/// `None` for a game that is gone.
type Events = Option<Vec<String>>;

struct Question {
    row: RowId,
    version: u32,
    reply: oneshot::Sender<Result<Events>>,
}

pub struct CatchUp(mpsc::Sender<Question>);

impl CatchUp {
    pub fn start(mut link: Link) -> Self {
        let (sender, mut queue) = mpsc::channel(QUEUE_LIMIT);
        tokio::spawn(async move {
            let mut questions = Vec::new();
            while queue.recv_many(&mut questions, BATCH_LIMIT).await > 0 {
                let mut answers = ask(&mut link, &questions).await.map_err(StoreError::from);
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

async fn ask(link: &mut Link, questions: &[Question]) -> sqlx::Result<Vec<Events>> {
    let asked: Vec<_> = questions.iter().zip(0..).map(|(question, n)| (n, question.row, question.version)).collect();
    let sql = "SELECT n, event FROM batch JOIN games ON id = batch.game
        LEFT JOIN events ON events.game = batch.game AND events.version > batch.version ORDER BY events.version";
    let mut connection = link.take().await?;
    let mut session = Session { database: &link.database, connection: &mut connection };
    let rows =
        link.database.in_time(session.over(&[Number("n"), Number("game"), Number("version")], &asked, sql)).await;
    link.give_back(connection, rows.is_ok()).await;

    let mut answers: Vec<Events> = vec![None; questions.len()];
    for row in rows? {
        let event: Option<String> = row.try_get(1)?;
        answers[row.try_get::<i64, _>(0)? as usize].get_or_insert_default().extend(event);
    }
    Ok(answers)
}
