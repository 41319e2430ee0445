//! Where dungeons are parsed, proved and generated: off the async workers, and a few at a time.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A queue for heavy work, which does one job at a time, in the order that they came.
pub struct WorkQueue(Arc<Semaphore>);

/// The head of a [`Queue`].
pub struct QueueHead(OwnedSemaphorePermit);

impl Default for WorkQueue {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(1)))
    }
}

impl WorkQueue {
    pub async fn join(&self) -> QueueHead {
        QueueHead(self.0.clone().acquire_owned().await.expect("a queue is never closed"))
    }
}

impl QueueHead {
    /// The queue moves on when the work ends, even if whoever asked for it has gone before then.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        off_thread(move || {
            let _held = self.0;
            work()
        })
        .await
    }
}

pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|_| "the dungeon could not be prepared, through a fault in Runehold".to_owned())?
}
