//! Copies the write-ahead log into the database, mostly on a thread of its own.
//!
//! A whole checkpoint would hold every player up for tens of milliseconds. But the log starts
//! again only if nothing is added meanwhile, so the writer copies the last few pages itself.

use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

use rusqlite::Connection;

/// Pages in the log before copying begins.
const DUE: i64 = 4000;
/// Pages that are few enough to leave to the writer.
const FEW: i64 = 128;
/// From here the writer stops to catch up, which bounds the log.
const OVERDUE: i64 = 8000;

pub(super) struct Checkpointer(Option<(SyncSender<()>, JoinHandle<()>)>);

impl Checkpointer {
    pub fn start(connection: Connection) -> std::io::Result<Self> {
        // With no room in the channel, a nudge is taken only while the thread is idle.
        let (nudge, nudges) = mpsc::sync_channel(0);
        let work = move || nudges.iter().for_each(|()| copy(&connection));
        let thread = std::thread::Builder::new().name("checkpoint".into()).spawn(work)?;
        Ok(Self(Some((nudge, thread))))
    }

    pub fn after_commit(&self, writer: &Connection) {
        let Ok((logged @ DUE.., copied)) = progress(writer) else { return };
        if logged - copied <= FEW || logged >= OVERDUE {
            copy(writer);
        } else if let Some((nudge, _)) = &self.0 {
            nudge.try_send(()).ok();
        }
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        if let Some((nudge, thread)) = self.0.take() {
            drop(nudge);
            thread.join().ok();
        }
    }
}

/// The pages in the log, and how many of them have been copied.
fn progress(connection: &Connection) -> rusqlite::Result<(i64, i64)> {
    let mut ask = connection.prepare_cached("PRAGMA wal_checkpoint(NOOP)")?;
    ask.query_row([], |row| Ok((row.get(1)?, row.get(2)?)))
}

/// It waits for nobody. What it cannot copy stays safe in the log for the next time.
fn copy(connection: &Connection) {
    if let Err(error) = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
        tracing::debug!(%error, "a checkpoint failed");
    }
}
