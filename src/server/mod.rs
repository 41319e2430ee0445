//! Room actors, delve coordinators, accounts and sessions.

mod commands;
mod guards;
mod library;
mod lifecycle;
pub mod link;
mod metrics;
mod online;
pub mod options;
mod outbox;
mod passwords;
mod secrets;
mod session;
mod stage;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::future::BoxFuture;
use tokio::sync::watch;

pub use guards::Permit;
pub use options::Options;

use crate::store::Store;

const STOPPING: &str = "The server is stopping. Your progress is saved.";

/// A handle on the running server. Cheap to clone.
#[derive(Clone)]
pub struct Server(Arc<Hub>);

/// What every session shares. None of it is game state, which only the actors on the stage hold.
struct Hub {
    options: Options,
    stage: Arc<stage::Stage>,
    library: library::Library,
    online: online::Online,
    guards: guards::Guards,
    passwords: passwords::Passwords,
    /// Until someone has used it.
    host_code: Mutex<Option<String>>,
    stopping: watch::Sender<bool>,
    started: u64,
}

impl Hub {
    fn store(&self) -> &Store {
        &self.stage.store
    }

    fn metrics(&self) -> &metrics::Metrics {
        &self.stage.metrics
    }
}

impl Server {
    /// Counts a connection from `peer`. The error is a sentence for whoever is turned away.
    pub fn admit(&self, peer: IpAddr) -> Result<Permit, String> {
        self.0.guards.admit(peer).inspect_err(|_| {
            self.0.metrics().refused.inc();
        })
    }

    /// Greets, logs in and plays until either side ends it. It has closed the link by then.
    pub fn attend(&self, link: Box<dyn link::Link>, permit: Permit) -> BoxFuture<'static, ()> {
        Box::pin(session::attend(self.0.clone(), link, permit))
    }

    /// Resolves when the server begins to stop; listeners then stop accepting.
    pub async fn stopping(&self) {
        self.0.stopping.subscribe().wait_for(|stopping| *stopping).await.ok();
    }

    /// `Err` says why the server cannot serve players at present.
    pub fn health(&self) -> Result<(), String> {
        if *self.0.stopping.borrow() {
            return Err("the server is stopping".into());
        }
        self.0.store().health().map_err(|error| format!("nothing can be saved: {error}"))
    }

    /// Prometheus text.
    pub fn metrics(&self) -> String {
        metrics::encode(&self.0)
    }

    pub fn census(&self) -> Census {
        let hub = &self.0;
        Census {
            name: hub.options.game.name.clone(),
            players: hub.online.count(),
            started: hub.started,
        }
    }
}

/// What MSSP tells.
pub struct Census {
    pub name: String,
    pub players: usize,
    /// Unix time.
    pub started: u64,
}

/// Our locks guard small tables that a panic cannot leave half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Never resolves without a time. The timer is boxed to keep idle tasks small.
async fn sleep_until(time: Option<std::time::Instant>) {
    match time {
        Some(time) => Box::pin(tokio::time::sleep_until(time.into())).await,
        None => std::future::pending().await,
    }
}

fn unix_time() -> std::time::Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}
