//! Nodes send one another notices by `NOTIFY`. One that cannot be sent or heard is dropped: polling finds what
//! changed, and presence is told again.

use std::time::Duration;

use serde_json::json;
use sqlx::AnyPool;
use sqlx::postgres::PgListener;
use uuid::Uuid;

use super::{Database, Notice};

const CHANNEL: &str = "gridhall";
const MAX_PAYLOAD_BYTES: usize = 7999;
const NOTICES_AT_ONCE: usize = 1024;
const OUTBOX_LIMIT: usize = 8192;
const INBOX_LIMIT: usize = 1024;
/// Each commit with a `NOTIFY` takes a lock that the whole server shares, so under load they are spaced out.
const PAUSE: Duration = Duration::from_millis(10);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub struct ChangeNotifier {
    outbox: flume::Sender<Notice>,
    inbox: flume::Receiver<Vec<Notice>>,
}

impl ChangeNotifier {
    pub fn start(database: &Database, pool: AnyPool) -> Self {
        let node = Uuid::new_v4().to_string();
        let (outbox, unsent) = flume::bounded(OUTBOX_LIMIT);
        let (heard, inbox) = flume::bounded(INBOX_LIMIT);
        tokio::spawn(speak(database.clone(), pool, node.clone(), unsent));
        if let Database::Postgres(url) = database.clone() {
            tokio::spawn(async move {
                while let Err(error) = listen(&url, &node, &heard).await {
                    tracing::debug!(%error, "not hearing from other nodes");
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
            });
        }
        Self { outbox, inbox }
    }

    pub fn tell(&self, notice: Notice) {
        self.outbox.try_send(notice).ok();
    }

    pub async fn hear(&self) -> Vec<Notice> {
        match self.inbox.recv_async().await {
            Ok(first) => first.into_iter().chain(self.inbox.drain().flatten()).collect(),
            Err(flume::RecvError::Disconnected) => std::future::pending().await,
        }
    }
}

async fn speak(database: Database, pool: AnyPool, node: String, unsent: flume::Receiver<Notice>) {
    while let Ok(first) = unsent.recv_async().await {
        let payloads = pack(&node, [first].into_iter().chain(unsent.try_iter()).take(NOTICES_AT_ONCE));
        let notify = sqlx::query("SELECT 1 FROM jsonb_array_elements_text($2::jsonb), pg_notify($1, value)");
        database.with_timeout(notify.bind(CHANNEL).bind(json!(payloads).to_string()).execute(&pool)).await.ok();
        if unsent.len() < NOTICES_AT_ONCE {
            tokio::time::sleep(PAUSE).await;
        }
    }
}

/// A payload is the sender's id, and then a line for each notice.
fn pack(node: &str, notices: impl Iterator<Item = Notice>) -> Vec<String> {
    let mut payloads: Vec<String> = Vec::new();
    for line in notices.map(|notice| format!("\n{}", json!(notice))) {
        match payloads.last_mut() {
            Some(payload) if payload.len() + line.len() <= MAX_PAYLOAD_BYTES => payload.push_str(&line),
            _ => payloads.push(format!("{node}{line}")),
        }
    }
    payloads
}

async fn listen(url: &str, node: &str, heard: &flume::Sender<Vec<Notice>>) -> sqlx::Result<()> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen(CHANNEL).await?;
    while !heard.is_disconnected() {
        let message = listener.recv().await?;
        let mut lines = message.payload().lines();
        if lines.next() != Some(node) {
            heard.try_send(lines.filter_map(|line| serde_json::from_str(line).ok()).collect()).ok();
        }
    }
    Ok(())
}
