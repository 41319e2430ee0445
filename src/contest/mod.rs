//! What players call an event: teams that race through one dungeon, on one clock. In the code an
//! `Event` is anything that happens in a game, so this is a contest.
//!
//! A [`Contest`] is its log of [`Record`]s, folded. Each team is an ordinary delve, whose facts fold
//! into its [`Play`]. A [`Scoresheet`] reads both, and every view and file is made from one.

pub mod views;

mod clock;

mod record;

mod state;

mod naming;

pub mod entering;

mod play;

mod scoresheet;

pub mod refereeing;

mod narration;

mod console;

mod replay;

pub mod export;

#[cfg(test)]
mod tests;

pub use clock::on_the_clock;
pub use console::console;
pub use naming::{find_puzzle, find_team};
pub use narration::{log_line, sentence};
pub use play::{Deed, Footprint, Moment, Play};
pub use record::{Ending, Entrant, Record, Setup, Step, TeamId};
pub use replay::replay;
pub use scoresheet::Scoresheet;
pub use state::{Contest, Team};
