//! One player's stay in the delve, standing in for their session: one request in flight at a time.

use super::transit::{Actor, Cargo, Parcel, Transit};
use crate::rules::character::CharacterId;
use crate::scheduler::{Notice, Request, RoomMail, Ticket};

pub struct SimulatedSession {
    who: CharacterId,
    room: Option<Actor>,
    is_inside: bool,
    /// Kept until it is done, in case it has to be sent again.
    request: Option<Request>,
    then: Option<Request>,
    ticket_out: bool,
}

impl SimulatedSession {
    /// With the ticket for entering.
    pub fn begin(who: CharacterId) -> (Self, Ticket<CharacterId>) {
        (
            Self { who, room: None, is_inside: true, request: None, then: None, ticket_out: true },
            Ticket { who },
        )
    }

    pub fn is_ready(&self) -> bool {
        self.room.is_some() && self.request.is_none() && !self.ticket_out
    }

    pub fn is_over(&self) -> bool {
        !self.is_inside && !self.ticket_out
    }

    pub fn ask(&mut self, request: Request, transit: &mut Transit) {
        self.request = Some(request);
        self.send(transit);
    }

    pub fn hear(&mut self, parcel: Parcel, transit: &mut Transit) {
        match parcel.cargo {
            Cargo::Seated => self.room = Some(parcel.from),
            Cargo::Notice(Notice::Moving) => self.room = None,
            Cargo::Notice(Notice::Outside) => self.is_inside = false,
            Cargo::Notice(Notice::Then(line)) => self.then = Some(Request::Line(line.into())),
            Cargo::Notice(answer @ (Notice::Done | Notice::Again)) => {
                assert!(std::mem::take(&mut self.ticket_out), "a ticket was answered twice");
                if matches!(answer, Notice::Done) {
                    self.request = self.then.take();
                }
            }
            _ => unreachable!("that is not for a session"),
        }
        self.send(transit);
    }

    fn send(&mut self, transit: &mut Transit) {
        if let (Some(room), Some(request), false) = (&self.room, &self.request, self.ticket_out) {
            self.ticket_out = true;
            let mail = RoomMail::Request(Ticket { who: self.who }, request.clone());
            transit.send(Actor::Session(self.who), room.clone(), Cargo::ForRoom(mail));
        }
    }
}
