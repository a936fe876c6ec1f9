//! The one task that writes. It commits whatever is waiting, and never sleeps to fill a batch.

use std::time::{Duration, Instant};

use prometheus_client::metrics::histogram::Histogram;
use sqlx::AnyConnection;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::TaskTracker;

use super::reads::COUNT_UNFINISHED;
use super::sql::Session;
use super::write::Write;
use super::{ReconnectingConnection, Result, RowId, StoreError, batch};

const QUEUE_LIMIT: usize = 8192;
const BATCH_LIMIT: usize = 1024;
/// How long the count of unfinished games is trusted where other nodes change it too.
const SHARED_COUNT_LIFE: Duration = Duration::from_secs(1);

/// The row that was written, or `None` if the write no longer applied.
type Outcome = Result<Option<RowId>>;

enum Job {
    Commit(Write, oneshot::Sender<Outcome>),
    Finish,
}

pub struct Writer(mpsc::Sender<Job>);

struct BatchWriter {
    source: ReconnectingConnection,
    max_games: i64,
    /// How many games are unfinished, and when the database last said so.
    unfinished: Option<(i64, Instant)>,
}

impl Writer {
    pub fn start(source: ReconnectingConnection, max_games: u32, batch_sizes: Histogram, tasks: &TaskTracker) -> Self {
        let (sender, mut queue) = mpsc::channel(QUEUE_LIMIT);
        let mut writer = BatchWriter { source, max_games: max_games.into(), unfinished: None };
        tasks.spawn(async move {
            let mut jobs = Vec::new();
            while queue.recv_many(&mut jobs, BATCH_LIMIT).await > 0 {
                let mut writes = Vec::new();
                let mut replies = Vec::new();
                for job in jobs.drain(..) {
                    match job {
                        Job::Commit(write, reply) => {
                            writes.push(write);
                            replies.push(reply);
                        }
                        Job::Finish => queue.close(),
                    }
                }
                batch_sizes.observe(writes.len() as f64);
                for (reply, outcome) in replies.into_iter().zip(writer.commit(&writes).await) {
                    reply.send(outcome).ok();
                }
            }
            writer.source.close().await;
        });
        Self(sender)
    }

    pub async fn commit(&self, write: Write) -> Outcome {
        let stopped = || StoreError::Unavailable("the server is stopping".into());
        let (reply, outcome) = oneshot::channel();
        match self.0.try_send(Job::Commit(write, reply)) {
            Ok(()) => outcome.await.map_err(|_| stopped())?,
            Err(TrySendError::Full(_)) => Err(StoreError::Busy),
            Err(TrySendError::Closed(_)) => Err(stopped()),
        }
    }

    /// Ends the task once it has committed what is queued.
    pub async fn finish(&self) {
        self.0.send(Job::Finish).await.ok();
    }
}

impl BatchWriter {
    async fn commit(&mut self, writes: &[Write]) -> Vec<Outcome> {
        let committed = async {
            let mut connection = self.source.take().await?;
            let database = self.source.database.clone();
            let outcomes = database.with_timeout(self.admit_and_commit(&mut connection, writes)).await;
            self.source.release(connection, outcomes.is_ok()).await;
            outcomes
        };
        committed.await.unwrap_or_else(|error| {
            tracing::error!(%error, writes = writes.len(), "a commit failed");
            vec![Err(error.into()); writes.len()]
        })
    }

    async fn admit_and_commit(
        &mut self,
        connection: &mut AnyConnection,
        writes: &[Write],
    ) -> sqlx::Result<Vec<Outcome>> {
        let database = &self.source.database;
        // Taken, so that a failed commit, which may still have landed, leads to a new count.
        let known = self.unfinished.take().filter(|(_, at)| !database.is_shared() || at.elapsed() < SHARED_COUNT_LIFE);
        let (mut unfinished, counted_at) = match known {
            Some(known) => known,
            None => (sqlx::query_scalar(COUNT_UNFINISHED).fetch_one(&mut *connection).await?, Instant::now()),
        };

        let mut outcomes = vec![Err(StoreError::TooManyGames); writes.len()];
        let mut room = self.max_games - unfinished;
        let mut admitted = Vec::new();
        let mut slots = Vec::new();
        for (write, slot) in writes.iter().zip(&mut outcomes) {
            if write.opens_a_game() {
                if room <= 0 {
                    continue;
                }
                room -= 1;
            }
            admitted.push(write);
            slots.push(slot);
        }
        let rows = batch::commit(Session { database, connection }, &admitted).await?;
        for ((write, slot), row) in admitted.into_iter().zip(slots).zip(rows) {
            if row.is_some() {
                unfinished += i64::from(write.opens_a_game()) - i64::from(write.closes_a_game());
            }
            *slot = Ok(row);
        }
        self.unfinished = Some((unfinished, counted_at));
        Ok(outcomes)
    }
}
