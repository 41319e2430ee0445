//! The host's settings. Each struct is one section of the settings file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::link::WebAddress;
use crate::content::built_in_ids;
use crate::rules::text::list;

/// Everything that [`Server::start`](super::Server::start) needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The folder of the database, its lock and its backups. Made if it is missing.
    pub data: PathBuf,
    /// Stands in for `access.web_url`, if the page is served.
    pub own_url: Option<String>,
    pub game: Game,
    pub access: Access,
    pub limits: Limits,
    pub backups: Backups,
    pub expiry: Expiry,
}

/// Declares a section, with each setting's default beside it.
macro_rules! section {
    ($name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty = $default:expr,)* }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$meta])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

section! {
    Game {
        /// What the server calls itself in its greeting.
        name: String = "Runehold".into(),
        /// Where new characters begin: a dungeon's id, or the path of a pack.
        dungeon: String = "tutorial".into(),
        /// The paths of further packs that players may start with `delve new`.
        packs: Vec<String> = Vec::new(),
        /// The folder that the host drops packs into, in place of `packs` in the data folder.
        pack_folder: Option<PathBuf> = None,
        /// Built-in dungeons that are not offered: their ids, `daily`, `weekly`, `random`, or `all`.
        hide: Vec<String> = Vec::new(),
        /// Gives each new character a delve of their own in place of the shared one.
        private_delves: bool = false,
        /// The length of a turn.
        turn_seconds: f64 = 6.0,
        /// The least time between one character's rolls.
        roll_seconds: f64 = 1.0,
        /// Fixes the dice.
        seed: Option<u64> = None,
    }
}

section! {
    Access {
        /// Asked of everyone before they may log in.
        password: Option<String> = None,
        /// Whether people may play without a password.
        guests: bool = true,
        /// Whether people may make accounts.
        registration: bool = true,
        /// Where players reach the web client, for the link in an invitation.
        web_url: Option<String> = None,
        /// How long a browser may stay away and still return without logging in.
        token_days: u32 = 30,
        /// Prints a host code at start-up although there is a host, for when a password is lost.
        new_host_code: bool = false,
    }
}

section! {
    Limits {
        /// Connections at once, from everyone.
        max_connections: usize = 15_000,
        /// False lifts every per-address and per-player limit and wait, for benchmarks.
        rate_limits: bool = true,
        /// Connections at once from one address.
        connections_per_address: u32 = 100,
        /// Logins a minute from one address.
        logins_per_minute: u32 = 300,
        /// Wrong passwords and codes a minute, from one address or for one account.
        failures_per_minute: u32 = 10,
        /// New characters an hour from one address.
        characters_per_hour: u32 = 200,
        /// New delves an hour for one character.
        delves_per_hour: u32 = 60,
        /// New delves an hour from one address.
        delves_per_address_per_hour: u32 = 600,
        /// Rooms of random dungeons a day from one address. Each takes about 3 kB of the database.
        rooms_per_address_per_day: u32 = 10_000,
        /// Commands a second from one player, once their burst is spent. Talk counts five times.
        commands_per_second: u32 = 50,
        /// Commands that one player may send at once before they are paced.
        command_burst: u32 = 500,
        /// Lines that may wait their turn; any more are dropped, with a notice.
        queued_commands: usize = 1000,
        /// Messages that may wait for a client; one that falls further behind is dropped.
        queued_messages: usize = 4096,
        /// The memory that those messages may take, in bytes.
        queued_bytes: usize = 786_432,
        /// How long a connection may stay silent before it has logged in.
        login_seconds: f64 = 120.0,
        /// The largest dungeon that `delve new` generates.
        generated_rooms: u32 = 100,
    }
}

section! {
    Backups {
        /// The time between backups. 0 makes none.
        every_hours: f64 = 24.0,
        /// How many are kept.
        keep: usize = 7,
        /// Where they go, in place of `backups` in the data folder.
        folder: Option<PathBuf> = None,
    }
}

section! {
    Expiry {
        /// A guest who stays away this long is deleted. 0 keeps them all.
        guest_days: u32 = 30,
        /// A delve that nobody enters for this long is deleted. 0 keeps them all.
        delve_days: u32 = 180,
        /// Talk is deleted after this long. 0 keeps it until later talk pushes it out.
        talk_days: u32 = 14,
    }
}

/// What `game.hide` takes besides the ids of built-in dungeons.
pub const DAILY: &str = "daily";
pub const WEEKLY: &str = "weekly";
pub const RANDOM: &str = "random";
const ALL: &str = "all";

impl Game {
    pub fn hides(&self, name: &str) -> bool {
        self.hide.iter().any(|it| it.eq_ignore_ascii_case(name) || it.eq_ignore_ascii_case(ALL))
    }
}

impl Options {
    pub fn pack_folder(&self) -> PathBuf {
        self.game.pack_folder.clone().unwrap_or_else(|| self.data.join("packs"))
    }

    pub fn web_address(&self) -> Option<WebAddress> {
        let url = self.access.web_url.as_ref().or(self.own_url.as_ref())?;
        Some(WebAddress {
            url: url.trim_end_matches('/').into(),
            guessed: self.access.web_url.is_none(),
        })
    }

    /// The error names the setting and what it may be.
    pub fn validate(&self) -> Result<(), String> {
        let (game, limits) = (&self.game, &self.limits);
        for (name, value, least, most) in [
            ("game.turn_seconds", game.turn_seconds, 0.001, 3600.0),
            ("game.roll_seconds", game.roll_seconds, 0.0, 3600.0),
            ("limits.login_seconds", limits.login_seconds, 0.1, 86_400.0),
            ("backups.every_hours", self.backups.every_hours, 0.0, 8760.0),
        ] {
            if !(least..=most).contains(&value) {
                return Err(format!("{name} is {value}; it must be from {least} to {most}"));
            }
        }
        let mut hideable = built_in_ids();
        hideable.extend([DAILY, WEEKLY, RANDOM, ALL].map(String::from));
        if let Some(name) = game.hide.iter().find(|name| !hideable.contains(&name.to_lowercase())) {
            return Err(format!("game.hide has \"{name}\"; it takes {}", list(&hideable, "or")));
        }
        let counts = [
            ("access.token_days", self.access.token_days as usize),
            ("backups.keep", self.backups.keep),
            ("limits.max_connections", limits.max_connections),
            ("limits.connections_per_address", limits.connections_per_address as usize),
            ("limits.logins_per_minute", limits.logins_per_minute as usize),
            ("limits.failures_per_minute", limits.failures_per_minute as usize),
            ("limits.characters_per_hour", limits.characters_per_hour as usize),
            ("limits.delves_per_hour", limits.delves_per_hour as usize),
            ("limits.delves_per_address_per_hour", limits.delves_per_address_per_hour as usize),
            ("limits.rooms_per_address_per_day", limits.rooms_per_address_per_day as usize),
            ("limits.commands_per_second", limits.commands_per_second as usize),
            ("limits.command_burst", limits.command_burst as usize),
            ("limits.queued_commands", limits.queued_commands),
            ("limits.queued_messages", limits.queued_messages),
            ("limits.queued_bytes", limits.queued_bytes),
        ];
        match counts.iter().find(|(_, value)| *value == 0) {
            Some((name, _)) => Err(format!("{name} is 0; it must be at least 1")),
            None => Ok(()),
        }
    }
}
