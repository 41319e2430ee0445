//! The server as its players meet it, over links held in memory and a real database.

mod accounts;
mod actors;
mod delves;
mod events;
mod habits;
mod inputs;
mod names;
mod plain;
mod powers;
mod sessions;
mod weekly;

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::BoxFuture;
use sqlx::{ConnectOptions, Executor, SqliteConnection};
use tempfile::TempDir;
use tokio::sync::mpsc;

use super::link::{Abilities, Input, Link, Preferences, Prompt, Signal};
use super::parting::Parting;
use super::{Options, Server};
use crate::game::Shown;
use crate::render::{self, Profile};
use crate::store::DATABASE;

const GATEHOUSE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/gatehouse");
const PATIENCE: Duration = Duration::from_secs(60);

/// Everything comes out as text: a prompt as `<label>`, a hidden one as `<*label>`.
struct Wire {
    input: mpsc::UnboundedReceiver<Input>,
    output: mpsc::UnboundedSender<String>,
    buffer: String,
    profile: Profile,
    stalled: Arc<AtomicBool>,
}

impl Link for Wire {
    fn poll_read(&mut self, cx: &mut Context) -> Poll<Option<Input>> {
        self.input.poll_recv(cx)
    }

    fn show(&mut self, shown: &Arc<Shown>) {
        self.buffer += &render::text(&shown.view, self.profile);
    }

    fn prompt(&mut self, prompt: &Prompt) {
        self.buffer += &format!("<{}{}>", if prompt.secret { "*" } else { "" }, prompt.label);
    }

    fn signal(&mut self, signal: &Signal) {
        match signal {
            Signal::LoggedIn { token: Some(token), .. } => {
                self.buffer += &format!("token {token} ")
            }
            Signal::ResumeFailed => self.buffer += "resume failed ",
            _ => {}
        }
    }

    fn prefer(&mut self, preferences: &Preferences) {
        self.profile.reader = preferences.reader.unwrap_or(false);
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            transport: "test",
            profile: self.profile,
            panels: false,
            patches: false,
            tokens: true,
        }
    }

    fn buffered(&self) -> usize {
        self.buffer.len()
    }

    fn poll_flush(&mut self, _: &mut Context) -> Poll<std::io::Result<()>> {
        if self.stalled.load(Ordering::SeqCst) {
            return Poll::Pending;
        }
        self.output.send(std::mem::take(&mut self.buffer)).map_err(std::io::Error::other).into()
    }

    fn close(self: Box<Self>, parting: Parting) -> BoxFuture<'static, ()> {
        self.output.send(format!("{}<closed: {:?}>", self.buffer, parting.farewell())).ok();
        Box::pin(async {})
    }
}

struct Client {
    input: mpsc::UnboundedSender<Input>,
    output: mpsc::UnboundedReceiver<String>,
    unread: String,
    stalled: Arc<AtomicBool>,
}

impl Client {
    /// Each line of `lines`, all at once.
    fn send(&self, lines: &str) {
        lines.split('\n').for_each(|line| drop(self.input.send(Input::Line(line.into()))));
    }

    /// Reads up to `wanted`, and returns what came before it.
    async fn sees(&mut self, wanted: &str) -> String {
        loop {
            if let Some((before, after)) = self.unread.split_once(wanted) {
                let (before, after) = (before.to_owned(), after.to_owned());
                self.unread = after;
                return before;
            }
            match tokio::time::timeout(PATIENCE, self.output.recv()).await {
                Ok(Some(more)) => self.unread += &more,
                _ => panic!("never saw {wanted:?} in:\n{}", self.unread),
            }
        }
    }

    async fn ask(&mut self, lines: &str, wanted: &str) -> String {
        self.send(lines);
        self.sees(wanted).await
    }

    /// All that these lines show, and anything still unread.
    async fn reply(&mut self, lines: &str) -> String {
        self.ask(&format!("{lines}\nhelp repeat"), "Shows the last thing again").await
    }

    async fn word_after(&mut self, wanted: &str) -> String {
        self.sees(wanted).await;
        self.unread.chars().take_while(char::is_ascii_alphanumeric).collect()
    }
}

struct Rig {
    server: Server,
    options: Options,
    notices: Vec<String>,
    host_code: Option<String>,
    folder: TempDir,
}

impl Rig {
    async fn new() -> Self {
        Self::with(|_| {}).await
    }

    async fn with(change: impl FnOnce(&mut Options)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut options = Options { data: folder.path().join("data"), ..Options::default() };
        (options.game.dungeon, options.limits.rate_limits) = (GATEHOUSE.into(), false);
        change(&mut options);
        Self::start(options, folder).await
    }

    async fn start(options: Options, folder: TempDir) -> Self {
        let started = Server::start(options.clone()).await.unwrap();
        let (server, notices, host_code) = (started.server, started.notices, started.host_code);
        Self { server, options, notices, host_code, folder }
    }

    async fn restart(mut self, change: impl FnOnce(&mut Options)) -> Self {
        self.server.shutdown().await;
        change(&mut self.options);
        Self::start(self.options, self.folder).await
    }

    fn connect(&self) -> Client {
        self.connect_from(1)
    }

    fn connect_from(&self, address: u8) -> Client {
        let (client, wire, permit) = self.wire(address);
        tokio::spawn(self.server.attend(Box::new(wire), permit));
        client
    }

    fn wire(&self, address: u8) -> (Client, Wire, super::guards::Permit) {
        let ((typing, input), (output, screen)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let (stalled, buffer) = (Arc::<AtomicBool>::default(), String::new());
        let wire =
            Wire { input, output, buffer, profile: Profile::PLAIN, stalled: stalled.clone() };
        let permit = self.server.admit(IpAddr::from([192, 0, 2, address])).unwrap();
        (Client { input: typing, output: screen, unread: String::new(), stalled }, wire, permit)
    }

    async fn log_in(&self, line: &str) -> Client {
        let mut client = self.connect();
        client.ask(line, "<> >").await;
        client
    }

    async fn guest(&self, name: &str) -> Client {
        self.log_in(&format!("guest {name}")).await
    }

    async fn host(&self) -> Client {
        let mut host = self.log_in("create Odin ravens-two").await;
        host.ask(&format!("host {}", self.host_code.as_ref().unwrap()), "now the host").await;
        host
    }

    /// A leader in a delve of their own, a friend who has joined it, and its code.
    async fn party(&self) -> (Client, Client, String) {
        let (mut ada, mut bo) = (self.guest("Ada").await, self.guest("Bo").await);
        ada.ask("delve new gatehouse", "You lead").await;
        ada.send("invite");
        let code = ada.word_after("join ").await;
        bo.send(&format!("join {code}"));
        ada.sees("Bo joins").await;
        bo.reply("").await;
        (ada, bo, code)
    }

    /// Runs SQL as another program would. A lock that it takes lasts as long as the connection.
    async fn meddle(&self, sql: &'static str) -> SqliteConnection {
        let path = self.options.data.join(DATABASE);
        let options = sqlx::sqlite::SqliteConnectOptions::new().filename(path);
        let mut connection = options.connect().await.unwrap();
        connection.execute(sql).await.unwrap();
        connection
    }

    async fn until(&self, condition: impl Fn(&super::hub::Hub) -> bool) {
        let met = async {
            while !condition(&self.server.0) {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        };
        tokio::time::timeout(PATIENCE, met).await.expect("the condition was never met");
    }
}

/// Opens the gatehouse's first door.
const BELLS: &str = "activate tin\nactivate silver\nactivate lead";
/// From the porch to the last door, which has no mechanism.
const TO_THE_SLUICE: &str = "activate tin\nactivate silver\nactivate lead\nnorth\ninput 7142\neast\n\
    talk keeper\nanswer rust\nnorth";
