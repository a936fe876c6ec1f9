//! Work that outlives a request.

use tokio_util::sync::CancellationToken;

use super::{Error, Result};

pub fn spawn_until(stopping: &CancellationToken, work: impl Future<Output = ()> + Send + 'static) {
    tokio::spawn(stopping.clone().run_until_cancelled_owned(work));
}

/// Runs work to its end even if the caller goes away, as a handler does when its client leaves.
pub async fn run_detached<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    tokio::spawn(work).await.map_err(|_| Error::Bug)?
}
