//! Threads for work that blocks, kept apart so that moves in other games stay fast.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::thread;

use tokio::sync::oneshot;

use super::{Error, Result};

const QUEUED_PER_THREAD: usize = 16;

type Job = Box<dyn FnOnce() + Send>;

/// Its threads start with its first job.
pub struct WorkerPool {
    name: &'static str,
    queue: OnceLock<flume::Sender<Job>>,
}

impl WorkerPool {
    pub fn new(name: &'static str) -> Self {
        Self { name, queue: OnceLock::new() }
    }

    /// Waits for a place in the queue.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (job, answer) = job(work);
        self.queue().send_async(job).await.map_err(|_| Error::Bug)?;
        answer.await.map_err(|_| Error::Bug)
    }

    pub async fn run_if_room<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (job, answer) = job(work);
        self.queue().try_send(job).map_err(|_| Error::EnginesBusy)?;
        answer.await.map_err(|_| Error::Bug)
    }

    fn queue(&self) -> &flume::Sender<Job> {
        self.queue.get_or_init(|| start_threads(self.name))
    }
}

fn start_threads(name: &str) -> flume::Sender<Job> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let (sender, jobs) = flume::bounded::<Job>(threads * QUEUED_PER_THREAD);
    for jobs in std::iter::repeat_n(jobs, threads) {
        let work = move || {
            // Only Linux gives each thread a priority of its own.
            #[cfg(target_os = "linux")]
            rustix::process::nice(10).ok();
            jobs.iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))));
        };
        thread::Builder::new().name(name.into()).spawn(work).expect("a thread can be started");
    }
    sender
}

fn job<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> (Job, oneshot::Receiver<T>) {
    let (reply, answer) = oneshot::channel();
    let job = move || {
        if !reply.is_closed() {
            reply.send(work()).ok();
        }
    };
    (Box::new(job), answer)
}
