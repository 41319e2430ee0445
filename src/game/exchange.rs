//! What goes into the game and what comes out. The scheduler commits an outcome's changes before
//! acting on the rest.

use std::sync::Arc;

use super::event::Event;
use super::parse::Order;
use super::state::{Arrival, Change, Companion, Entry, Leaving, Needs, Player, Ruling, Shared};
use super::view::{Message, Shown};
use crate::rules::Id;
use crate::rules::character::CharacterId;

#[derive(Debug)]
pub enum RoomInput {
    /// The reply ends by showing the room.
    Arrive {
        player: Box<Player>,
        how: Arrival,
    },
    /// A cleaned line that no server command claimed.
    Command {
        who: CharacterId,
        line: String,
    },
    /// The server has checked that `who` may give it.
    Order {
        who: CharacterId,
        order: Order,
    },
    Needs {
        who: CharacterId,
        needs: Needs,
    },
    /// Ends in a [`Departure`] to nowhere.
    Leave {
        who: CharacterId,
        why: Leaving,
    },
    /// The coordinator's latest.
    Sync(Shared),
    /// The room's deadline has come.
    Tick,
}

/// What one input did to a room. In order: commit, deliver, report, hand over.
#[derive(Debug, Default)]
pub struct Outcome {
    pub changes: Vec<Change>,
    /// What the messages tell of, for whatever follows the game and is no screen.
    pub events: Vec<Event>,
    pub messages: Vec<Message>,
    /// For the coordinator, as [`DelveInput::Report`].
    pub reports: Vec<RoomReport>,
    pub departures: Vec<Departure>,
    /// What is left of the line that this input was part of, for its session to run next.
    pub rest_of_line: Option<Box<str>>,
}

#[derive(Debug)]
pub struct Departure {
    pub player: Box<Player>,
    /// How they arrive in `player.room()`, or `None` when they leave the delve.
    pub onward: Option<Arrival>,
}

/// News for the coordinator. Only `game` looks inside.
#[derive(Debug)]
pub enum RoomReport {
    Fact(Entry),
    /// Where someone is and how they fare.
    Presence(Companion),
    Left {
        who: CharacterId,
        why: Leaving,
    },
    /// For those beyond the room.
    Relay(Message),
    /// For those who stand in these rooms.
    Nearby {
        rooms: Vec<Id>,
        view: Arc<Shown>,
    },
}

#[derive(Debug)]
pub enum DelveInput {
    Report(Vec<RoomReport>),
    /// All that an event has decided for this delve so far.
    Rulings(Arc<[Ruling]>),
    /// The deadline has come. Also sent once on opening, to finish what a crash interrupted.
    Tick,
}

/// What one input did to the coordinator. In order: commit, sync the rooms, deliver.
#[derive(Debug, Default)]
pub struct DelveOutcome {
    pub changes: Vec<Change>,
    /// For every live room as [`RoomInput::Sync`], and for rooms that open later. A newer one
    /// replaces an older, but a room must have the latest before anyone arrives in it.
    pub shared: Option<Shared>,
    pub messages: Vec<Message>,
}
