//! The sessions that an actor speaks to.

use std::sync::Arc;
use std::task::Waker;

use indexmap::IndexMap;

use crate::game::{Audience, Message};
use crate::rules::character::CharacterId;
use crate::server::online::Occupant;
use crate::server::outbox::Event;

#[derive(Default)]
pub struct Listeners {
    pub all: IndexMap<CharacterId, Arc<Occupant>>,
    /// Sessions are woken once for a whole batch, so that each makes one write to its socket.
    wakers: Vec<Waker>,
}

impl Listeners {
    pub fn deliver(&mut self, message: &Message) {
        let show = |who: &Arc<Occupant>| who.outbox.put(Event::Show(message.view.clone()));
        match &message.to {
            Audience::One(one) => self.wakers.extend(self.all.get(one).and_then(show)),
            Audience::These(these) => {
                self.wakers.extend(these.iter().filter_map(|id| self.all.get(id)).filter_map(show));
            }
            many => {
                let hearers = self.all.iter().filter(|(id, _)| many.includes(**id));
                self.wakers.extend(hearers.filter_map(|(_, who)| show(who)));
            }
        }
    }

    /// Call it before every wait.
    pub fn wake(&mut self) {
        self.wakers.drain(..).for_each(Waker::wake);
    }
}
