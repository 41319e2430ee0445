//! A session's hold on its room, and the one request that it may have in flight.

use std::sync::Arc;

use crate::server::online::Occupant;
use crate::server::outbox::SeatNews;
use crate::server::stage::{Request, RoomHandle, Ticket};

#[derive(Default)]
pub struct Seat {
    room: Option<RoomHandle>,
    in_delve: bool,
    /// Kept until it is done, in case it has to be sent again.
    request: Option<(Arc<Occupant>, Request)>,
    ticket_out: bool,
    pub expelled: bool,
}

impl Seat {
    pub fn in_delve(&self) -> bool {
        self.in_delve
    }

    /// Whether the last command is over and the character is not between rooms.
    pub fn is_ready(&self) -> bool {
        !self.ticket_out && self.request.is_none() && (self.room.is_some() || !self.in_delve)
    }

    /// The ticket for entering a delve.
    pub fn enter(&mut self, who: &Arc<Occupant>) -> Ticket {
        (self.in_delve, self.ticket_out) = (true, true);
        Ticket::new(who)
    }

    /// Sends a request to the character's room, wherever that turns out to be.
    pub fn ask(&mut self, who: &Arc<Occupant>, request: Request) {
        self.request = Some((who.clone(), request));
        self.send();
    }

    pub fn hear(&mut self, news: SeatNews) {
        match news {
            SeatNews::Seated(room) => self.room = Some(room),
            SeatNews::Moving => self.room = None,
            SeatNews::Outside => (self.room, self.in_delve) = (None, false),
            SeatNews::Done => (self.request, self.ticket_out) = (None, false),
            SeatNews::Again => self.ticket_out = false,
            SeatNews::Expelled => self.expelled = true,
        }
        self.send();
    }

    fn send(&mut self) {
        let Some((who, request)) = self.request.as_ref().filter(|_| !self.ticket_out) else {
            return;
        };
        if let Some(room) = &self.room {
            self.ticket_out = true;
            if !room.ask(Ticket::new(who), request.clone()) {
                self.room = None;
            }
        } else if !self.in_delve {
            self.request = None;
        }
    }
}
