//! Steps that many tests share.

use std::path::{Path, PathBuf};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, Row, SqliteConnection};

use crate::common::{Client, Host, gatehouse, runehold};

impl Client {
    /// Opens the porch's gate.
    #[track_caller]
    pub fn ring_bells(&mut self) {
        self.ask("activate tin", "[Step 1/3 correct]");
        self.ask("activate silver", "[Step 2/3 correct]");
        self.ask("activate lead", "[PUZZLE SOLVED]");
    }

    /// From the porch to the last gate.
    #[track_caller]
    pub fn reach_the_sluice(&mut self) {
        self.ring_bells();
        self.ask("north", "Counting House");
        self.ask("input 7142", "[PUZZLE SOLVED]");
        self.ask("east", "Footbridge");
        self.ask("answer rust", "[RIDDLE SOLVED]");
        self.ask("north", "Sluice Hall");
    }

    /// Repeats a roll until its reply has `wanted`, and returns that reply.
    #[track_caller]
    pub fn roll_until(&mut self, line: &str, wanted: &str) -> String {
        let found = (0..200).map(|_| self.reply(line)).find(|reply| reply.contains(wanted));
        found.unwrap_or_else(|| panic!("`{line}` never gave {wanted}:\n{}", self.transcript()))
    }

    /// The word that follows `before`.
    #[track_caller]
    pub fn word_after(&mut self, before: &str) -> String {
        self.expect(before);
        self.expect(" ").trim_end_matches(|letter: char| !letter.is_alphanumeric()).into()
    }

    #[track_caller]
    pub fn invitation(&mut self) -> String {
        self.catch_up();
        self.send("invite");
        self.word_after("join ")
    }

    #[track_caller]
    pub fn join(mut self, code: &str) -> Self {
        self.catch_up();
        self.ask(&format!("join {code}"), "Toll Porch");
        self
    }

    /// Leaves the shared delve for a gatehouse that this player leads.
    #[track_caller]
    pub fn lead(mut self) -> Self {
        self.ask("delve new gatehouse", "You lead this delve");
        self
    }
}

impl Host {
    /// A server that believes what [`Host::telnet_from`] says of a player's address.
    pub fn behind_a_proxy(settings: &[&str]) -> Self {
        let proxy = ["network.proxy_protocol=true", "network.trusted_proxies=[\"127.0.0.1/32\"]"];
        Self::with(&[&proxy, settings].concat())
    }

    /// A loopback connection that the proxy's header puts at one of many addresses.
    pub fn telnet_from(&self, address: u8) -> Client {
        let mut client = self.telnet();
        client.send(&format!("PROXY TCP4 192.0.2.{address} 127.0.0.1 50000 4000"));
        client
    }

    /// Hild, who has an account and is the server's host.
    #[track_caller]
    pub fn hild(&self) -> Client {
        let mut hild = self.telnet().create("Hild", "tank");
        hild.ask(&format!("host {}", self.host_code()), "You are now the host");
        hild
    }

    /// Ann, who leads a delve on telnet, and Bob, who has joined it from a browser.
    #[track_caller]
    pub fn party(&self) -> (Client, Client) {
        let mut ann = self.telnet().guest("Ann").lead();
        let bob = self.websocket().guest("Bob").join(&ann.invitation());
        ann.expect("Bob joins");
        (ann, bob)
    }

    pub fn database(&self) -> Database {
        Database::open(&self.setup.data().join("runehold.db"))
    }
}

/// Another program with the database open.
pub struct Database {
    runtime: tokio::runtime::Runtime,
    connection: Option<SqliteConnection>,
}

impl Database {
    pub fn open(path: &Path) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let connection = runtime.block_on(SqliteConnectOptions::new().filename(path).connect());
        Self { runtime, connection: Some(connection.unwrap()) }
    }

    /// The first column of each row, which must be text.
    #[track_caller]
    pub fn run(&mut self, sql: &'static str) -> Vec<String> {
        let rows = sqlx::raw_sql(sql).fetch_all(self.connection.as_mut().unwrap());
        self.runtime.block_on(rows).unwrap().iter().map(|row| row.get(0)).collect()
    }

    #[track_caller]
    pub fn assert_sound(&mut self) {
        assert_eq!(self.run("PRAGMA integrity_check"), ["ok"]);
        assert_eq!(self.run("PRAGMA foreign_key_check"), [""; 0]);
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let _ = self.connection.take().map(|open| self.runtime.block_on(open.close()));
    }
}

/// Runs a subcommand in `folder`, and gives its standard output, or its standard error if it fails.
pub fn run_in(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = runehold().args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// A copy of the gatehouse that a test may edit.
pub fn copy_gatehouse(into: &Path) -> PathBuf {
    let pack = into.join("gatehouse");
    std::fs::create_dir(&pack).unwrap();
    for file in std::fs::read_dir(gatehouse()).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), pack.join(file.file_name())).unwrap();
    }
    pack
}

#[track_caller]
pub fn edit(file: &Path, old: &str, new: &str) {
    let text = std::fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{old:?} is not in {}", file.display());
    std::fs::write(file, text.replace(old, new)).unwrap();
}

/// Whether any file at the top of `folder` holds this text.
pub fn is_stored_in(folder: &Path, text: &str) -> bool {
    let files =
        std::fs::read_dir(folder).unwrap().filter_map(|file| std::fs::read(file.ok()?.path()).ok());
    files.into_iter().any(|bytes| memchr::memmem::find(&bytes, text.as_bytes()).is_some())
}
