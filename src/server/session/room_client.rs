//! A session's hold on its room, and the one request that it may have in flight.

use std::sync::Arc;

use crate::game::Leaving;
use crate::scheduler::{Request, Ticket};
use crate::server::online::OnlinePlayer;
use crate::server::outbox::{RoomLine, RoomNews};
use crate::store::DelveId;

#[derive(Default)]
pub struct RoomClient {
    room: Option<Box<dyn RoomLine>>,
    /// Who is in a delve, and which.
    taken: Option<(Arc<OnlinePlayer>, DelveId)>,
    /// Kept until it is done, in case it has to be sent again.
    request: Option<Request>,
    ticket_out: bool,
    /// How they are to leave the delve that they last entered, if they have been put out of it.
    expelled: Option<Leaving>,
    /// What is left of a line of several commands.
    pub rest_of_line: Option<Box<str>>,
}

impl RoomClient {
    pub fn in_delve(&self) -> bool {
        self.taken.is_some()
    }

    /// Whether they have been put out of the delve that they last entered.
    pub fn is_expelled(&self) -> bool {
        self.expelled.is_some()
    }

    /// Whether the last command is over and the character is not between rooms.
    pub fn is_ready(&self) -> bool {
        !self.ticket_out && self.request.is_none() && (self.room.is_some() || !self.in_delve())
    }

    /// The ticket for entering a delve.
    pub fn enter(&mut self, who: &Arc<OnlinePlayer>, delve: DelveId) -> Ticket<Arc<OnlinePlayer>> {
        (self.taken, self.ticket_out, self.expelled) = (Some((who.clone(), delve)), true, None);
        Ticket { who: who.clone() }
    }

    /// Sends a request to the character's room, wherever that turns out to be.
    pub fn ask(&mut self, request: Request) {
        self.request = Some(request);
        self.send();
    }

    pub fn hear(&mut self, news: RoomNews) {
        match news {
            RoomNews::Entered(room) => self.room = Some(room),
            RoomNews::Moving => self.room = None,
            RoomNews::Outside => {
                self.room = None;
                self.taken.take().inspect(|(who, _)| who.set_delve(None));
            }
            RoomNews::Then(line) => self.rest_of_line = Some(line),
            RoomNews::Done => (self.request, self.ticket_out) = (None, false),
            RoomNews::Again => self.ticket_out = false,
            RoomNews::Expelled(from, how) => {
                let is_there = self.taken.as_ref().is_some_and(|&(_, delve)| delve == from);
                self.expelled = self.expelled.or(is_there.then_some(how));
            }
        }
        self.send();
    }

    /// An expulsion is obeyed here, so that no prompt or command can put that off.
    fn send(&mut self) {
        if self.ticket_out {
            return;
        }
        if self.taken.is_none() {
            return self.request = None;
        }
        if let Some(how) = self.expelled {
            self.request = Some(Request::Leave(how));
        }
        if let (Some(room), Some(request)) = (&self.room, &self.request) {
            self.ticket_out = room.ask(request.clone());
            if !self.ticket_out {
                self.room = None;
            }
        }
    }
}
