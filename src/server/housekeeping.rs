//! The chores of a running server: scheduled backups, and deleting what has been abandoned.
//!
//! Both go by the monotonic clock, so setting the machine's clock starts neither.

use std::time::{Duration, Instant};

use super::hub::Hub;
use super::options::Options;
use crate::store::{self, Lifetimes, Schedule, Write};

const EXPIRE_EVERY: Duration = Duration::from_secs(3600);
/// The wait for a backup that is already due, after a start or a failure.
const BACKUP_DELAY: Duration = Duration::from_secs(600);
/// Nothing expires within a day of its last use, so a backup this new holds all that does.
const RECENT: Duration = Duration::from_secs(24 * 3600);

pub fn schedule(options: &Options) -> Schedule {
    let folder = options.backups.folder.clone().unwrap_or_else(|| options.data.join("backups"));
    Schedule { folder, keep: options.backups.keep }
}

/// Never returns.
pub async fn keep_house(hub: &Hub) {
    let mut backups = BackupTimer::new(&hub.options);
    let mut next_expiry = Instant::now();
    loop {
        let next = backups.next.map_or(next_expiry, |backup| backup.min(next_expiry));
        tokio::time::sleep_until(next.into()).await;
        if backups.next == Some(next) {
            backups.make(hub).await;
            continue;
        }
        match expire(hub, &mut backups).await {
            Ok((0, 0)) => {}
            Ok((guests, delves)) => tracing::info!(guests, delves, "deleted what was abandoned"),
            Err(error) => tracing::warn!(%error, "could not delete what was abandoned"),
        }
        next_expiry = Instant::now() + EXPIRE_EVERY;
    }
}

/// Returns how many guests and delves went.
async fn expire(hub: &Hub, backups: &mut BackupTimer) -> Result<(u32, u32), store::Error> {
    // However long someone has been online, neither they nor their delve is abandoned.
    let mut writes = vec![hub.uptime.lap()];
    for who in hub.online.everyone() {
        writes.push(Write::seen(who.id));
        writes.extend(who.delve().map(|delve| Write::visit(delve.id, 0)));
    }
    let (store, options) = (hub.store(), &hub.options);
    store.commit(writes).await?;

    let mut lifetimes = Lifetimes {
        guest_days: options.expiry.guest_days,
        delve_days: options.expiry.delve_days,
        token_days: options.access.token_days,
        talk_days: options.expiry.talk_days,
    };
    if backups.is_stale()
        && store.upkeep().has_abandoned(lifetimes).await?
        && !backups.make(hub).await
    {
        tracing::warn!("what was abandoned is kept until a backup can be made");
        (lifetimes.guest_days, lifetimes.delve_days) = (0, 0);
    }
    store.upkeep().expire(lifetimes).await
}

struct BackupTimer {
    schedule: Schedule,
    every: Duration,
    /// `None` if the host wants none.
    next: Option<Instant>,
    /// The last that this process made.
    last: Option<Instant>,
}

impl BackupTimer {
    fn new(options: &Options) -> Self {
        let every = Duration::from_secs_f64(options.backups.every_hours * 3600.0);
        let schedule = schedule(options);
        let due = schedule.age().map_or(Duration::ZERO, |age| every.saturating_sub(age));
        let next = (!every.is_zero()).then(|| Instant::now() + due.max(every.min(BACKUP_DELAY)));
        Self { schedule, every, next, last: None }
    }

    /// Whether one is wanted before anything is deleted.
    fn is_stale(&self) -> bool {
        self.next.is_some() && self.last.is_none_or(|last| last.elapsed() >= RECENT)
    }

    /// Returns whether it was made.
    async fn make(&mut self, hub: &Hub) -> bool {
        let began = Instant::now();
        let made = self.schedule.run(hub.store()).await;
        match &made {
            Ok(path) => {
                tracing::info!(path = %path.display(), "made a backup");
                self.last = Some(began);
            }
            Err(error) => tracing::error!(%error, "the scheduled backup failed"),
        }
        let wait = if made.is_ok() { self.every } else { self.every.min(BACKUP_DELAY) };
        self.next = Some(Instant::now() + wait);
        made.is_ok()
    }
}
