//! The real binary, on real sockets and a real database, played by several people at once.

#[path = "../common/mod.rs"]
mod common;
mod museum;
mod support;

mod accounts;
mod backups;
mod choosing;
mod deserted;
mod events;
mod fair_play;
mod faults;
mod fixtures;
mod guards;
mod guesses;
mod guests;
mod hiding;
mod history;
mod kills;
mod media;
mod media_checks;
mod pack_folder;
mod pack_ids;
mod parties;
mod plain;
mod play;
mod powers;
mod ranking;
mod reload;
mod removals;
mod schema;
mod startup;
#[cfg(unix)]
mod stopping;
mod story;
#[cfg(target_os = "linux")]
mod terminal;
mod upkeep;
mod watch;
mod weekly;
mod zips;
