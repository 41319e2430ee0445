//! The clocks: the date, timers, and how long the server has run.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::locks::locked;
use crate::store::Write;

/// Never resolves without a time. The timer is boxed to keep idle tasks small.
pub async fn sleep_until(time: Option<Instant>) {
    match time {
        Some(time) => Box::pin(tokio::time::sleep_until(time.into())).await,
        None => std::future::pending().await,
    }
}

/// The host's clock is read once, so that setting it moves no wait and no trial's time.
pub fn unix_time() -> Duration {
    use std::time::{Duration, Instant, UNIX_EPOCH};
    static START: std::sync::LazyLock<(Duration, Instant)> =
        std::sync::LazyLock::new(|| (UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now()));
    START.0 + START.1.elapsed()
}

pub fn unix_millis() -> u64 {
    unix_time().as_millis() as u64
}

/// The moment up to which the server's running has been added to the store.
pub struct Uptime(Mutex<Instant>);

impl Uptime {
    pub fn start() -> Self {
        Self(Mutex::new(Instant::now()))
    }

    /// Adds the time since the last. If it is lost, things are only kept that much longer.
    pub fn lap(&self) -> Write {
        let since = std::mem::replace(&mut *locked(&self.0), Instant::now());
        Write::uptime(since.elapsed().as_secs())
    }
}
