//! Nodes tell one another which games they changed, by `NOTIFY`. It only saves waiting for the next poll,
//! so a message that cannot be sent or heard is dropped.

use std::time::Duration;

use sqlx::AnyPool;
use sqlx::postgres::PgListener;
use uuid::Uuid;

use super::Database;

const CHANNEL: &str = "gridhall";
/// A payload holds 8,000 bytes.
const IDS_PER_MESSAGE: usize = 200;
const QUEUE_LIMIT: usize = 8192;
/// Each `NOTIFY` takes a lock that the whole server shares, so under load they are spaced out.
const PAUSE: Duration = Duration::from_millis(10);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub struct ChangeNotifier {
    outbox: flume::Sender<Uuid>,
    inbox: flume::Receiver<Vec<Uuid>>,
}

impl ChangeNotifier {
    pub fn start(database: &Database, pool: AnyPool) -> Self {
        let node = Uuid::new_v4();
        let (outbox, unsent) = flume::bounded(QUEUE_LIMIT);
        let (heard, inbox) = flume::bounded(QUEUE_LIMIT / IDS_PER_MESSAGE);
        tokio::spawn(speak(database.clone(), pool, node, unsent));
        if let Database::Postgres(url) = database.clone() {
            tokio::spawn(async move {
                while let Err(error) = listen(&url, node, &heard).await {
                    tracing::debug!(%error, "not hearing from other nodes");
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
            });
        }
        Self { outbox, inbox }
    }

    pub fn tell(&self, id: Uuid) {
        self.outbox.try_send(id).ok();
    }

    pub async fn hear(&self) -> Vec<Uuid> {
        match self.inbox.recv_async().await {
            Ok(ids) => ids,
            Err(flume::RecvError::Disconnected) => std::future::pending().await,
        }
    }
}

/// A message is the sender's id, then the games' ids.
async fn speak(database: Database, pool: AnyPool, node: Uuid, unsent: flume::Receiver<Uuid>) {
    while let Ok(first) = unsent.recv_async().await {
        let ids = [node, first].into_iter().chain(unsent.try_iter()).take(IDS_PER_MESSAGE);
        let message = ids.map(|id| id.to_string()).collect::<Vec<_>>().join(" ");
        let notify = sqlx::query("SELECT 1 FROM pg_notify($1, $2)").bind(CHANNEL).bind(message);
        database.with_timeout(notify.execute(&pool)).await.ok();
        if unsent.len() < IDS_PER_MESSAGE {
            tokio::time::sleep(PAUSE).await;
        }
    }
}

async fn listen(url: &str, node: Uuid, heard: &flume::Sender<Vec<Uuid>>) -> sqlx::Result<()> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen(CHANNEL).await?;
    while !heard.is_disconnected() {
        let message = listener.recv().await?;
        let mut ids = message.payload().split(' ').filter_map(|id| id.parse().ok());
        if ids.next() != Some(node) {
            heard.try_send(ids.collect()).ok();
        }
    }
    Ok(())
}
