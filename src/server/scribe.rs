//! Stores talk, and how far each player has heard it, without anyone waiting for the disk.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::locks::locked;
use super::throttle::Rate;
use crate::game::event::Remark;
use crate::store::{Allowance, Error, Scope, Store, Write};

/// A quiet server stores each remark at once, and a busy one gathers them.
const COMMITS: Rate = Rate::every(Duration::from_millis(50), 40);
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// What may wait while nothing can be saved. Later talk is still heard, and is not kept.
const MOST_BYTES: usize = 8 * 1024 * 1024;
const MARK_BYTES: usize = 128;
/// An allowance is trimmed when it is first used, and whenever this much has been added to it.
const TRIM_BYTES: usize = Allowance::BYTES / 4;
const ALLOWANCES_TRACKED: usize = 16_384;

#[derive(Clone, Default)]
struct Unsaved {
    remarks: Vec<Write>,
    /// They refer to the remarks, and so are written after them.
    marks: Vec<Write>,
    bytes: usize,
}

#[derive(Default)]
struct State {
    unsaved: Unsaved,
    /// Commits that have been begun and have not ended.
    in_flight: usize,
    since_trim: HashMap<Allowance, usize>,
}

#[derive(Default)]
pub struct Scribe {
    state: Mutex<State>,
    has_work: Notify,
}

/// Counts a commit as in flight, even if whoever began it gives up waiting.
struct InFlight<'a>(&'a Scribe);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        locked(&self.0.state).in_flight -= 1;
    }
}

impl Scribe {
    pub fn record(&self, scope: Scope, remark: &Remark) {
        let write = Write::remark(scope, remark);
        self.add(Some(write), Allowance::of(scope, remark));
    }

    /// Returns once the remark is on disk. If that fails, it is never stored.
    pub async fn record_now(
        &self,
        store: &Store,
        scope: Scope<'_>,
        remark: &Remark,
    ) -> Result<(), Error> {
        self.flush(store).await?;
        store.commit([Write::remark(scope, remark)]).await?;
        self.add(None, Allowance::of(scope, remark));
        Ok(())
    }

    fn add(&self, write: Option<Write>, (allowance, bytes): (Allowance, usize)) {
        let State { unsaved, since_trim, .. } = &mut *locked(&self.state);
        if unsaved.bytes >= MOST_BYTES {
            return;
        }
        unsaved.remarks.extend(write);
        unsaved.bytes += bytes;
        if since_trim.len() >= ALLOWANCES_TRACKED {
            since_trim.clear();
        }
        let added = since_trim.entry(allowance).or_insert(TRIM_BYTES);
        *added += bytes;
        if *added >= TRIM_BYTES {
            *added = 0;
            unsaved.marks.push(Write::trim_talk(allowance));
        }
        self.has_work.notify_one();
    }

    pub fn mark(&self, write: Write) {
        let unsaved = &mut locked(&self.state).unsaved;
        if unsaved.bytes < MOST_BYTES {
            unsaved.marks.push(write);
            unsaved.bytes += MARK_BYTES;
            self.has_work.notify_one();
        }
    }

    /// Returns once reads see all that it has been given.
    pub async fn flush(&self, store: &Store) -> Result<(), Error> {
        store.health()?;
        let (batch, receipt) = {
            let mut state = locked(&self.state);
            if state.unsaved.bytes == 0 && state.in_flight == 0 {
                return Ok(());
            }
            state.in_flight += 1;
            let batch = std::mem::take(&mut state.unsaved);
            // Commits are made in order, so even an empty one waits for those before it.
            let receipt = store.commit([&batch.remarks[..], &batch.marks].concat());
            (batch, receipt)
        };
        let _counted = InFlight(self);
        receipt.await.inspect_err(|error| {
            if error.is_general() {
                self.put_back(batch);
            }
        })
    }

    fn put_back(&self, batch: Unsaved) {
        let unsaved = &mut locked(&self.state).unsaved;
        unsaved.remarks.splice(..0, batch.remarks);
        unsaved.marks.splice(..0, batch.marks);
        unsaved.bytes += batch.bytes;
        self.has_work.notify_one();
    }

    /// Never returns.
    pub async fn keep_up(&self, store: &Store) {
        let mut paid_by = Instant::now();
        loop {
            self.has_work.notified().await;
            if let Some(wait) = COMMITS.wait(paid_by, Instant::now(), 1) {
                tokio::time::sleep(wait).await;
            }
            paid_by = COMMITS.charge(paid_by, Instant::now(), 1);
            if self.flush(store).await.is_err() {
                tokio::time::sleep(RETRY_AFTER).await;
                self.has_work.notify_one();
            }
        }
    }
}
