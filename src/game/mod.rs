//! The game as a pure function: state, input, dice and time go in; changes and views come out.
//!
//! A [`Room`] parses a line into an intent, acts on that to make events, and presents those to
//! each viewer. What crosses rooms is a stored fact, which the [`Delve`] folds into a ledger and
//! shares with every room. A module here uses only those declared above it.

pub mod view;

mod state;

pub mod event;

mod query;

mod parse;

mod act;

mod present;

mod exchange;

mod room;

mod delve;

#[cfg(test)]
mod tests;

pub use act::DelveState;
pub use delve::Delve;
pub use exchange::*;
pub use parse::{Opening, Order, catalogue, commands, without_courtesy};
pub use room::Room;
pub use state::{
    Arrival, ByCharacter, Change, Entry, EventClock, FACTS_A_SNAPSHOT, Leaving, Member, Milestone,
    Needs, Now, OtherCommand, Player, Replay, RoomState, Ruling, SNAPSHOT_VERSION, Shared, Takes,
    TrialRecord, Tuning,
};

pub use view::{Audience, Message, Shown};
