//! Starting, stopping, and the chores in between.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::guards::Guards;
use super::library::{Given, Library};
use super::link::Farewell;
use super::online::Online;
use super::passwords::Passwords;
use super::stage::Stage;
use super::{Hub, Options, STOPPING, Server, commands, secrets, unix_time};
use crate::game::Tuning;
use crate::store::{self, Schedule, Store, Write};

/// How long a shutdown waits for sessions and actors.
const GRACE: Duration = Duration::from_secs(10);
const EXPIRE_EVERY: Duration = Duration::from_secs(3600);
/// The wait for a backup that is already due, after a start or a failure.
const BACKUP_DELAY: Duration = Duration::from_secs(600);

/// What a start has to tell the host.
pub struct Started {
    pub server: Server,
    /// Sentences for standard error: a changed pack, a backup made before a migration.
    pub notices: Vec<String>,
    /// While the server has no host: whoever types `host CODE` in the game becomes it.
    pub host_code: Option<String>,
}

impl Server {
    /// Loads the packs, then locks and opens the data folder. The error is the whole message,
    /// and nothing has been changed.
    pub async fn start(options: Options) -> Result<Started, String> {
        options.validate()?;
        let given = Given::read(&options)?;
        let (store, backup) = Store::open(&options.data, &schedule(&options).folder).await?;
        let tuning = Tuning {
            turn_seconds: options.game.turn_seconds,
            roll_seconds: options.game.roll_seconds,
            waits: options.limits.rate_limits,
            other_commands: commands::all().map(|command| command.spec.name).collect(),
        };
        let stage = Arc::new(Stage::new(store, tuning, options.game.seed));
        let mut started = match Self::assemble(options, given, stage.clone()).await {
            Ok(started) => started,
            Err(message) => {
                stage.store.close().await;
                return Err(message);
            }
        };
        started.notices.extend(backup.map(|path| {
            format!("The database was brought up to date; the old one is {}.", path.display())
        }));
        tokio::spawn(started.server.clone().keep_house());
        Ok(started)
    }

    async fn assemble(
        options: Options,
        given: Given,
        stage: Arc<Stage>,
    ) -> Result<Started, String> {
        let unreadable = |error: store::Error| format!("cannot use the database: {error}");
        let store = &stage.store;
        let library = Library::open(given, store).await?;
        let notices = library.changes(store).await.map_err(unreadable)?;
        let has_host = store.has_host().await.map_err(unreadable)?;
        let host_code = (!has_host || options.access.new_host_code).then(|| secrets::code(10));
        let banned = store.banned_addresses().await.map_err(unreadable)?;
        let hub = Hub {
            guards: Guards::new(&options.limits, banned),
            passwords: Passwords::start()?,
            online: Online::default(),
            host_code: Mutex::new(host_code.clone()),
            stopping: watch::Sender::new(false),
            started: unix_time().as_secs(),
            options,
            stage,
            library,
        };
        Ok(Started { server: Self(Arc::new(hub)), notices, host_code })
    }

    /// Tells the players, closes their connections, finishes the writes and frees the data folder.
    pub async fn shutdown(&self) {
        let hub = &self.0;
        hub.stopping.send_replace(true);
        for outbox in hub.online.outboxes() {
            outbox.end(Farewell::Stopping, STOPPING);
        }
        let give_up = Instant::now() + GRACE;
        while (hub.online.has_sessions() || hub.stage.delves() > 0) && Instant::now() < give_up {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        hub.store().close().await;
    }

    /// Reads the packs again and says what changed. A bad pack is refused, and changes nothing.
    pub async fn reload(&self) -> Result<Vec<String>, String> {
        self.0.library.reload(self.0.store()).await
    }

    async fn keep_house(self) {
        tokio::select! {
            () = self.stopping() => {}
            () = expire(&self.0) => {}
            () = back_up(&self.0) => {}
        }
    }
}

fn schedule(options: &Options) -> Schedule {
    let folder = options.backups.folder.clone().unwrap_or_else(|| options.data.join("backups"));
    Schedule { folder, keep: options.backups.keep }
}

async fn expire(hub: &Hub) {
    let expiry = &hub.options.expiry;
    loop {
        // However long someone has been online, neither they nor their delve is abandoned.
        let mut in_use = Vec::new();
        for who in hub.online.everyone() {
            in_use.push(Write::seen(who.id));
            in_use.extend(who.place().map(|place| Write::visit(place.id, 0)));
        }
        let expired = async {
            if !in_use.is_empty() {
                hub.store().commit(in_use).await?;
            }
            hub.store().expire(expiry.guest_days, expiry.delve_days).await
        };
        match expired.await {
            Ok((0, 0)) => {}
            Ok((guests, delves)) => tracing::info!(guests, delves, "deleted what was abandoned"),
            Err(error) => tracing::warn!(%error, "could not delete what was abandoned"),
        }
        tokio::time::sleep(EXPIRE_EVERY).await;
    }
}

async fn back_up(hub: &Hub) {
    let every = Duration::from_secs_f64(hub.options.backups.every_hours * 3600.0);
    if every.is_zero() {
        return std::future::pending().await;
    }
    let schedule = schedule(&hub.options);
    loop {
        let due = schedule.age().map_or(Duration::ZERO, |age| every.saturating_sub(age));
        tokio::time::sleep(due.max(every.min(BACKUP_DELAY))).await;
        match schedule.run(hub.store()).await {
            Ok(path) => tracing::info!(path = %path.display(), "made a backup"),
            Err(error) => tracing::error!(%error, "the scheduled backup failed"),
        }
    }
}
