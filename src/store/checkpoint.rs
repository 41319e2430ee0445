//! Copies the write-ahead log into the database, mostly on a thread of its own.
//!
//! A whole checkpoint would hold every player up for tens of milliseconds. But the log starts
//! again only if nothing is added meanwhile, so the writer copies the last few pages itself.

use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

use sqlx::{Connection, Executor, SqliteConnection};

/// Pages in the log before copying begins.
const DUE: i64 = 4000;
/// Pages that are few enough to leave to the writer.
const FEW: i64 = 128;
/// From here the writer stops to catch up, which bounds the log.
const OVERDUE: i64 = 8000;

/// Measuring the log takes a trip to another thread, so while it is short these commits go without.
const UNMEASURED: u32 = 7;

pub(super) struct Checkpointer {
    nudge: SyncSender<()>,
    thread: JoinHandle<()>,
    /// Commits until the log is next measured.
    unmeasured: u32,
}

impl Checkpointer {
    pub fn start(mut connection: SqliteConnection) -> std::io::Result<Self> {
        // With no room in the channel, a nudge is taken only while the thread is idle.
        let (nudge, nudges) = mpsc::sync_channel(0);
        let runtime = tokio::runtime::Handle::current();
        let thread = std::thread::Builder::new().name("checkpoint".into()).spawn(move || {
            nudges.iter().for_each(|()| runtime.block_on(copy(&mut connection)));
            runtime.block_on(connection.close()).ok();
        })?;
        Ok(Self { nudge, thread, unmeasured: 0 })
    }

    pub async fn after_commit(&mut self, writer: &mut SqliteConnection) {
        if let Some(fewer) = self.unmeasured.checked_sub(1) {
            return self.unmeasured = fewer;
        }
        let Ok((logged @ DUE.., copied)) = progress(writer).await else {
            return self.unmeasured = UNMEASURED;
        };
        if logged - copied <= FEW || logged >= OVERDUE {
            copy(writer).await;
        } else {
            self.nudge.try_send(()).ok();
        }
    }

    /// Blocks until its connection has closed.
    pub fn stop(self) {
        drop(self.nudge);
        self.thread.join().ok();
    }
}

/// The pages in the log, and how many of them have been copied.
async fn progress(connection: &mut SqliteConnection) -> sqlx::Result<(i64, i64)> {
    let ask = sqlx::query_as::<_, (bool, _, _)>("PRAGMA wal_checkpoint(NOOP)");
    ask.fetch_one(connection).await.map(|(_busy, logged, copied)| (logged, copied))
}

/// It waits for nobody. What it cannot copy stays safe in the log for the next time.
async fn copy(connection: &mut SqliteConnection) {
    if let Err(error) = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").await {
        tracing::debug!(%error, "a checkpoint failed");
    }
}
