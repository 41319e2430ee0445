//! What sessions, rooms and coordinators send one another. `P` is the driver's handle on a session.

use std::sync::Arc;

use super::clock::TurnClock;
use crate::game::{
    Arrival, Leaving, Needs, Order, Player, RoomInput, RoomReport, Ruling, Shared, Tuning,
};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::world::World;

/// What a session asks of its room.
#[derive(Clone)]
pub enum Request {
    Line(String),
    Order(Box<Order>),
    Needs(Needs),
    Leave(Leaving),
}

impl Request {
    pub(super) fn input(self, who: CharacterId) -> RoomInput {
        match self {
            Self::Line(line) => RoomInput::Command { who, line },
            Self::Order(order) => RoomInput::Order { who, order: *order },
            Self::Needs(needs) => RoomInput::Needs { who, needs },
            Self::Leave(why) => RoomInput::Leave { who, why },
        }
    }
}

/// Stands for what a session is waiting on. Whoever holds it must answer it or pass it on.
#[must_use]
pub struct Ticket<P> {
    pub who: P,
}

/// Someone on their way to `player.room()`.
pub struct Traveller<P> {
    pub who: P,
    pub player: Box<Player>,
    pub how: Arrival,
    /// Their own command, which is over once they have arrived.
    pub ticket: Option<Ticket<P>>,
}

/// What a delve is played by. It does not change while the delve runs.
#[derive(Clone)]
pub struct DelveSetup {
    pub world: Arc<World>,
    pub tuning: Arc<Tuning>,
}

/// What the coordinator shares with its rooms. All of it is committed.
pub struct Bulletin {
    pub(super) shared: Shared,
    pub(super) clock: TurnClock,
}

/// What a room has committed.
#[derive(Default)]
pub struct RoomRecord {
    /// Absent if it has never changed.
    pub(super) state: Option<Arc<str>>,
    /// The room may open only on a ledger that has heard its facts up to this one. It would
    /// otherwise forget them, and number its next fact twice.
    pub(super) last_fact: u64,
}

/// What a coordinator starts a room with.
pub struct RoomStart {
    pub id: Id,
    /// For the room's dice.
    pub seed: u64,
    pub(super) setup: DelveSetup,
    pub(super) bulletin: Arc<Bulletin>,
    /// `None` if only the store can say.
    pub(super) record: Option<RoomRecord>,
}

pub enum RoomMail<P> {
    Request(Ticket<P>, Request),
    Arrive(Traveller<P>),
    Sync(Arc<Bulletin>),
    /// Ends a command, after whatever the `Sync` that it led to has to show.
    Finish(Ticket<P>),
    /// Reload, and so tell a reloaded coordinator who is here.
    Reseat,
    /// Nobody is here, and nobody is on the way. The coordinator sends nothing after it.
    Stop,
}

pub enum DelveMail<P> {
    Enter(Traveller<P>),
    /// Someone whose seat may be held has come back, and gone straight to another delve.
    SeatGivenUp(CharacterId),
    Dispatch(Dispatch<P>),
    /// All that an event has decided for this delve so far.
    Rulings(Arc<[Ruling]>),
    /// A room's last word. It has no record if it failed and could not then read the store.
    Stopped(Id, Option<RoomRecord>),
    #[cfg(test)]
    Panic,
}

/// What has come of something that a room committed.
pub struct Dispatch<P> {
    pub(super) reports: Vec<RoomReport>,
    pub(super) handovers: Vec<Handover<P>>,
    pub(super) ticket: Option<Ticket<P>>,
}

/// Someone has left a room, for another or for nowhere.
pub(super) struct Handover<P> {
    pub who: P,
    pub onward: Option<(Box<Player>, Arrival)>,
}
