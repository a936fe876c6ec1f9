//! The writer, which commits whatever is waiting, and never sleeps to fill a batch.
//!
//! Large writes have a queue of their own, which on PostgreSQL has its own connection too. SQLite has one writer,
//! so there the queues take turns, and a move waits for one commit of large writes at most.

use std::sync::Arc;
use std::{io, thread};

use prometheus_client::metrics::histogram::Histogram;
use tokio::runtime;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::committer::{Committer, Outcome};
use super::files::Files;
use super::write::{MAX_ROWS_AT_ONCE, Write};
use super::{Database, ReconnectingConnection, StoreError};

const SMALL_QUEUE_LIMIT: usize = 8192;
const LARGE_QUEUE_LIMIT: usize = 2048;
const MAX_SMALL_AT_ONCE: usize = 1024;
const MAX_SMALL_ROWS: usize = 8;

struct Job {
    write: Write,
    reply: oneshot::Sender<Outcome>,
}

pub struct Writer {
    small: mpsc::Sender<Job>,
    large: mpsc::Sender<Job>,
    finishing: CancellationToken,
}

struct BatchWriter {
    small: mpsc::Receiver<Job>,
    large: mpsc::Receiver<Job>,
    committer: Committer,
    batch_sizes: Histogram,
}

impl Writer {
    pub fn start(
        database: &Database,
        files: Arc<Files>,
        max_games: u32,
        batch_sizes: Histogram,
        tasks: &TaskTracker,
    ) -> io::Result<Self> {
        let (small, small_jobs) = mpsc::channel(SMALL_QUEUE_LIMIT);
        let (large, large_jobs) = mpsc::channel(LARGE_QUEUE_LIMIT);
        let finishing = CancellationToken::new();
        let net_opened = Arc::default();
        let spawn = |small, large| {
            let source = ReconnectingConnection::new(database.clone());
            let committer = Committer::new(source, files.clone(), Arc::clone(&net_opened), max_games);
            let writer = BatchWriter { small, large, committer, batch_sizes: batch_sizes.clone() };
            spawn_thread(tasks.track_future(writer.run(finishing.clone())))
        };
        if database.is_shared() {
            let no_jobs = || mpsc::channel(1).1;
            spawn(no_jobs(), large_jobs)?;
            spawn(small_jobs, no_jobs())?;
        } else {
            spawn(small_jobs, large_jobs)?;
        }
        Ok(Self { small, large, finishing })
    }

    pub async fn commit(&self, write: Write) -> Outcome {
        let stopped = || StoreError::Unavailable("the writer has stopped".into());
        let queue = if write.rows() <= MAX_SMALL_ROWS { &self.small } else { &self.large };
        let (reply, outcome) = oneshot::channel();
        match queue.try_send(Job { write, reply }) {
            Ok(()) => outcome.await.map_err(|_| stopped())?,
            Err(TrySendError::Full(_)) => Err(StoreError::Busy),
            Err(TrySendError::Closed(_)) => Err(stopped()),
        }
    }

    /// Ends the task once it has committed what is queued.
    pub fn finish(&self) {
        self.finishing.cancel();
    }

    pub fn has_stopped(&self) -> bool {
        self.small.is_closed() || self.large.is_closed()
    }
}

/// In a runtime of several threads, each step of a commit would wake a second one for nothing.
fn spawn_thread(work: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    thread::Builder::new().name("writer".into()).spawn(move || runtime.block_on(work)).map(drop)
}

impl BatchWriter {
    async fn run(mut self, finishing: CancellationToken) {
        let mut small = Vec::new();
        let mut large = Vec::new();
        loop {
            tokio::select! {
                biased;
                1.. = self.small.recv_many(&mut small, MAX_SMALL_AT_ONCE) => self.commit(&mut small).await,
                Some(job) = self.large.recv() => large.push(job),
                () = finishing.cancelled() => break,
            }
            let mut rows: usize = large.iter().map(|job| job.write.rows()).sum();
            while rows < MAX_ROWS_AT_ONCE
                && let Ok(job) = self.large.try_recv()
            {
                rows += job.write.rows();
                large.push(job);
            }
            if !large.is_empty() {
                self.commit(&mut large).await;
            }
        }
        self.committer.close().await;
    }

    async fn commit(&mut self, jobs: &mut Vec<Job>) {
        self.batch_sizes.observe(jobs.len() as f64);
        let writes: Vec<_> = jobs.iter().map(|job| &job.write).collect();
        let outcomes = self.committer.commit(&writes).await;
        for (job, outcome) in jobs.drain(..).zip(outcomes) {
            job.reply.send(outcome).ok();
        }
    }
}
