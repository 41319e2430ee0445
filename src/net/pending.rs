//! Connections that are not players: page loads, handshakes and refusals. Their number is bounded,
//! and the oldest gives way, so peers that dawdle cannot keep anyone out.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::task::AbortHandle;

const CAPACITY: usize = 1024;
/// Nobody is put out sooner than this.
const GRACE: Duration = Duration::from_secs(1);
/// Nobody stays longer than this.
const LONGEST_STAY: Duration = Duration::from_secs(120);

type Visits = VecDeque<(Instant, AbortHandle)>;

#[derive(Default)]
pub struct PendingConnections(Mutex<Visits>);

impl PendingConnections {
    pub fn enter(&self, visit: impl Future<Output = ()> + Send + 'static) {
        // Boxed, so that the handle kept here does not hold a finished visit's memory.
        let task = tokio::spawn(Box::pin(tokio::time::timeout(LONGEST_STAY, visit)));
        self.visits().push_back((Instant::now(), task.abort_handle()));
    }

    /// False while it is full of visits that have only just begun.
    pub fn make_room(&self) -> bool {
        let mut visits = self.visits();
        while visits.pop_front_if(|(_, task)| task.is_finished()).is_some() {}
        if visits.len() >= CAPACITY {
            visits.retain(|(_, task)| !task.is_finished());
        }
        visits.len() < CAPACITY || evict_oldest(&mut visits)
    }

    /// Frees a descriptor, if any visit has had its time.
    pub fn evict(&self) -> bool {
        let mut visits = self.visits();
        visits.retain(|(_, task)| !task.is_finished());
        evict_oldest(&mut visits)
    }

    fn visits(&self) -> MutexGuard<'_, Visits> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn evict_oldest(visits: &mut Visits) -> bool {
    let oldest = visits.pop_front_if(|(since, _)| since.elapsed() >= GRACE);
    oldest.inspect(|(_, task)| task.abort()).is_some()
}
