//! The chore of freeing delves that nobody can enter any more.

use std::time::Duration;

use super::hub::Hub;

/// Guests expire, and shared delves are replaced, with no call to look.
const LOOK_EVERY: Duration = Duration::from_secs(3600);
/// Lets the delve's actors stop first, and makes one search serve many deletions.
const DELAY: Duration = Duration::from_secs(1);

pub async fn free_deserted(hub: &Hub) {
    loop {
        tokio::time::sleep(DELAY).await;
        match crate::store::free_deserted(hub.store()).await {
            Ok(0) => {}
            Ok(delves) => tracing::info!(delves, "freed delves that nobody can enter"),
            Err(error) => tracing::warn!(%error, "could not free delves that nobody can enter"),
        }
        tokio::time::timeout(LOOK_EVERY, hub.character_deleted.notified()).await.ok();
    }
}
