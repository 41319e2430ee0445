//! The running server, as the rest of the program sees it: from its start to its shutdown.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use tokio::sync::{Notify, watch};

use super::attend::attend;
use super::contests::Contests;
use super::deserted::free_deserted;
use super::download::Download;
use super::guards::{Guards, Permit};
use super::guesses::Guesses;
use super::housekeeping::{keep_house, schedule};
use super::hub::Hub;
use super::library::{Library, NamedPacks, News};
use super::link::Link;
use super::online::Online;
use super::options::{DAILY, Options, RANDOM, WEEKLY};
use super::parting::Parting;
use super::passwords::Passwords;
use super::refereeing::{self, Console, PageError};
use super::session::TUTORIAL;
use super::stage::Stage;
use super::time::{Uptime, unix_time};
use super::{commands, prometheus, revision, secrets};
use crate::content::built_in_ids;
use crate::contest::views::BoardView;
use crate::game::Tuning;
use crate::prover::Playable;
use crate::store::{self, Store};

/// How long a shutdown waits for sessions and actors.
const GRACE: Duration = Duration::from_secs(10);

/// A handle on the running server. Cheap to clone.
#[derive(Clone)]
pub struct Server(pub(super) Arc<Hub>);

/// What MSSP tells.
pub struct Census {
    pub name: String,
    pub players: usize,
    /// Unix time.
    pub started: u64,
}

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
        let packs = NamedPacks::read(&options)?;
        let (store, backup) = Store::open(&options.data, &schedule(&options).folder).await?;
        let media_key = match store.media().key().await {
            Ok(key) => key,
            Err(error) => {
                store.close().await;
                return Err(format!("cannot use the database: {error}"));
            }
        };
        let (library, notices) = match Library::open(packs, &options, &store).await {
            Ok(opened) => opened,
            Err(message) => {
                store.close().await;
                return Err(message);
            }
        };
        let hideable = built_in_ids().into_iter().chain([DAILY, WEEKLY, RANDOM].map(String::from));
        let tuning = Tuning {
            turn_seconds: options.game.turn_seconds,
            roll_seconds: options.game.roll_seconds,
            waits: options.limits.rate_limits,
            other_commands: commands::for_rooms(),
            hidden: hideable.filter(|it| options.game.hides(it) && !library.has(it)).collect(),
            media_key,
        };
        let stage = Arc::new(Stage::new(store, tuning, options.game.seed));
        let mut started = match Self::assemble(options, library, notices, stage.clone()).await {
            Ok(started) => started,
            Err(message) => {
                stage.services.store.close().await;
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
        library: Library,
        notices: Vec<String>,
        stage: Arc<Stage>,
    ) -> Result<Started, String> {
        let unreadable = |error: store::Error| format!("cannot use the database: {error}");
        let store = &stage.services.store;
        let has_host = store.accounts().has_host().await.map_err(unreadable)?;
        let host_code = (!has_host || options.access.new_host_code).then(|| secrets::code(10));
        let banned = store.accounts().banned_addresses().await.map_err(unreadable)?;
        let mut hidden_commands = vec![DAILY, WEEKLY];
        hidden_commands.retain(|name| options.game.hides(name));
        hidden_commands.extend((!library.has(TUTORIAL)).then_some(TUTORIAL));
        let contests =
            Contests::load(store, options.game.turn_seconds).await.map_err(unreadable)?;
        let hub = Hub {
            contests,
            guards: Guards::new(&options.limits, banned),
            guesses: Guesses::new(&options.limits, stage.services.metrics.wrong_passwords.clone())
                .into(),
            character_deleted: Notify::new(),
            commands: commands::index(&hidden_commands),
            passwords: Passwords::start()?,
            online: Online::default(),
            host_code: Mutex::new(host_code.clone()),
            stopping: watch::Sender::new(false),
            started: unix_time().as_secs(),
            uptime: Uptime::start(),
            options,
            stage,
            library,
        };
        let reopened = refereeing::reopen(&hub).await;
        reopened.map_err(|it| {
            format!("cannot go on with an event: {}", it.0.lines.first().map_or("", |it| &it.text))
        })?;
        Ok(Started { server: Self(Arc::new(hub)), notices, host_code })
    }

    /// Counts a connection from `peer`.
    pub fn admit(&self, peer: IpAddr) -> Result<Permit, Parting> {
        self.0.guards.admit(peer).inspect_err(|_| {
            self.0.metrics().refused.inc();
        })
    }

    /// Greets, logs in and plays until either side ends it. It has closed the link by then.
    pub fn attend(&self, link: Box<dyn Link>, permit: Permit) -> BoxFuture<'static, ()> {
        Box::pin(attend(self.0.clone(), link, permit))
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

    /// The picture or sound at `/media/NAME`, if a view gave out that address.
    pub async fn download(&self, name: &str) -> Result<Option<Download>, store::Error> {
        Download::find(self.0.clone(), name).await
    }

    /// The board that has this key.
    pub async fn event_board(&self, key: &str) -> Result<BoardView, PageError> {
        refereeing::board(&self.0, key).await
    }

    /// The invitation to the event whose board has this key.
    pub fn event_qr_code(&self, key: &str) -> Result<qrcode::QrCode, PageError> {
        refereeing::board_qr_code(&self.0, key)
    }

    pub async fn event_console(&self, key: &str) -> Result<Console, PageError> {
        Console::open(&self.0, key).await
    }

    /// Prometheus text.
    pub fn metrics(&self) -> String {
        prometheus::encode(&self.0)
    }

    pub fn census(&self) -> Census {
        let hub = &self.0;
        Census {
            name: hub.options.game.name.clone(),
            players: hub.online.count(),
            started: hub.started,
        }
    }

    /// Tells the players, closes their connections, finishes the writes and frees the data folder.
    pub async fn shutdown(&self) {
        let hub = &self.0;
        hub.stopping.send_replace(true);
        for outbox in hub.online.outboxes() {
            outbox.end(Parting::Stopping);
        }
        let give_up = Instant::now() + GRACE;
        while (hub.online.has_sessions() || hub.stage.delves() > 0) && Instant::now() < give_up {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        hub.scribe().flush(hub.store()).await.ok();
        hub.store().note(hub.uptime.lap());
        hub.store().close().await;
    }

    /// Reads the packs again and says what changed. After an `Err`, nothing has.
    pub async fn reload(&self) -> Result<News, String> {
        self.0.library.reload(self.0.store()).await
    }

    /// The id of the dungeon where newcomers begin.
    pub fn home(&self) -> &str {
        &self.0.library.home
    }

    /// Moves the delves of the dungeon `old_id` to `pack`, from `path`, and says what could not be
    /// kept. Nobody may be logged in.
    pub async fn revise(
        &self,
        old_id: &str,
        path: &str,
        pack: Playable,
    ) -> Result<Vec<String>, String> {
        revision::revise(&self.0, old_id, path, pack).await
    }

    async fn keep_house(self) {
        tokio::select! {
                    () = self.stopping() => {}
                    () = keep_house(&self.0) => {}
                    () = free_deserted(&self.0) => {}
        () = refereeing::keep_time(&self.0) => {}
                    () = self.0.scribe().keep_up(self.0.store()) => {}
                }
    }
}
