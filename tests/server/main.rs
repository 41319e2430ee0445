//! The real binary, on real sockets and a real database, played by several people at once.

#[path = "../common/mod.rs"]
mod common;
mod support;

mod accounts;
mod backups;
mod faults;
mod fixtures;
mod guards;
mod kills;
mod parties;
mod play;
mod powers;
mod reload;
mod startup;
#[cfg(unix)]
mod stopping;
mod story;
mod upkeep;
