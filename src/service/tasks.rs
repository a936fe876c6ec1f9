//! Work that outlives a request.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::{Error, Result};

const RESTART_PAUSE: Duration = Duration::from_secs(1);

pub fn spawn_until(stopping: &CancellationToken, work: impl Future<Output = ()> + Send + 'static) {
    tokio::spawn(stopping.clone().run_until_cancelled_owned(work));
}

/// Runs a background task until the server stops, and starts it again if it panics.
pub fn supervise<W>(name: &'static str, stopping: &CancellationToken, start: impl Fn() -> W + Send + 'static)
where
    W: Future<Output = ()> + Send + 'static,
{
    let stopping = stopping.clone();
    tokio::spawn(async move {
        while tokio::spawn(stopping.clone().run_until_cancelled_owned(start())).await.is_err_and(|end| end.is_panic()) {
            tracing::error!(task = name, "a background task panicked, and will be started again");
            tokio::time::sleep(RESTART_PAUSE).await;
        }
    });
}

/// Runs work to its end even if the caller goes away, as a handler does when its client leaves.
pub fn run_detached<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> impl Future<Output = Result<T>> {
    let task = tokio::spawn(work);
    async { task.await.map_err(|_| Error::Bug)? }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_task_that_panics_is_started_again() {
        let (starts, mut started) = tokio::sync::mpsc::unbounded_channel();
        supervise("test", &CancellationToken::new(), move || {
            starts.send(()).ok();
            async { panic!("on purpose") }
        });
        assert_eq!([started.recv().await, started.recv().await], [Some(()); 2]);
    }
}
