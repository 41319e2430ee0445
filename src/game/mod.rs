//! The game as a pure function: state, input, dice and time go in; changes and views come out.
//!
//! A [`Room`] works each input out in a `Scene`. What crosses rooms is a stored fact, which the
//! [`Delve`] folds into a ledger and shares with every room.

mod act;
pub mod catalogue;
mod commands;
mod delve;
mod exchange;
mod naming;
mod room;
mod scene;
mod scope;
mod show;
mod state;
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(test), allow(dead_code))]
mod table;
#[cfg(test)]
mod tests;
pub mod view;
mod wardens;

pub use commands::commands;
pub use delve::{Delve, DelveState};
pub use exchange::*;
pub use room::Room;
pub use state::{Companion, Entry, Member, Player, RoomState, Shared};
#[cfg(any(test, feature = "fuzzing"))]
pub use table::Table;

/// Among more people than this, comings and goings go untold.
const CROWD: usize = 40;

/// The name of a level of the trial ladder.
pub fn level_name(level: u32) -> String {
    crate::rules::ladder::Level(level).name()
}
