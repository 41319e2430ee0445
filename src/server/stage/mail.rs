//! What sessions, rooms and coordinators send one another.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::clock::Clock;
use crate::game::{Arrival, Leaving, Needs, Order, Player, Report, RoomInput, Shared};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::server::online::Occupant;
use crate::server::outbox::SeatNews;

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

/// Stands for what a session is waiting on. Dropping it tells the session that this is over, so
/// every request is answered exactly once, whatever path it takes.
pub struct Ticket {
    pub(super) who: Arc<Occupant>,
    again: bool,
}

impl Ticket {
    pub fn new(who: &Arc<Occupant>) -> Self {
        Self { who: who.clone(), again: false }
    }

    /// Has the session send its request again.
    pub(super) fn bounce(mut self) {
        self.again = true;
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.who.outbox.tell(if self.again { SeatNews::Again } else { SeatNews::Done });
    }
}

/// Someone on their way to `player.room()`.
pub struct Traveller {
    pub who: Arc<Occupant>,
    pub player: Box<Player>,
    pub how: Arrival,
    /// Their own command, which is over once they have arrived.
    pub ticket: Option<Ticket>,
}

#[derive(Clone)]
pub struct RoomHandle(pub(super) mpsc::UnboundedSender<RoomMail>);

impl RoomHandle {
    /// False if the room has stopped; the ticket has then been bounced.
    pub fn ask(&self, ticket: Ticket, request: Request) -> bool {
        let sent = self.0.send(RoomMail::Request(ticket, request));
        sent.map_err(|unsent| unsent.0.turn_away()).is_ok()
    }

    pub(super) fn post(&self, mail: RoomMail) {
        self.0.send(mail).ok();
    }
}

/// The coordinator's committed state, and the time.
#[derive(Clone)]
pub(super) struct Outlook {
    pub shared: Shared,
    pub clock: Clock,
}

pub(super) enum RoomMail {
    Request(Ticket, Request),
    Arrive(Traveller),
    Sync(Arc<Outlook>),
    /// Ends a command, after whatever the `Sync` that it led to has to show.
    Finish(Ticket),
    /// Reload, and so tell a reloaded coordinator who is here.
    Reseat,
    /// Nobody is here, and nobody is on the way.
    Stop,
}

impl RoomMail {
    /// For mail that came too late.
    pub fn turn_away(self) {
        if let Self::Request(ticket, _) = self {
            ticket.bounce();
        }
    }
}

pub(super) enum DelveMail {
    Enter(Traveller),
    /// What a room has committed.
    News(News),
    /// A room's last word, with its committed state.
    Stopped(Id, Option<Arc<str>>),
    Survey(oneshot::Sender<Survey>),
    #[cfg(test)]
    Panic,
}

pub(super) struct News {
    pub reports: Vec<Report>,
    pub exits: Vec<Exit>,
    pub ticket: Option<Ticket>,
}

/// Someone has left a room, for another or for nowhere.
pub(super) struct Exit {
    pub who: Arc<Occupant>,
    pub onward: Option<(Box<Player>, Arrival)>,
}

#[derive(Default)]
pub struct Survey {
    pub present: Vec<Arc<Occupant>>,
    pub shared: Shared,
}
