//! A coordinator's table of its rooms and of who is in each. It starts and stops their tasks.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::mpsc;

use super::mail::{DelveMail, Outlook, RoomMail};
use super::room::{self, Opening};
use super::{Place, RoomHandle, Stage, Ticket, Traveller};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;

enum Slot {
    Live {
        handle: RoomHandle,
        /// Those in it or on their way.
        occupants: usize,
    },
    /// It may still have writes in flight, so whoever comes waits for its last word.
    Stopping(Vec<Traveller>),
}

pub struct Rooms {
    stage: Arc<Stage>,
    place: Place,
    coordinator: mpsc::UnboundedSender<DelveMail>,
    pub outlook: Arc<Outlook>,
    slots: HashMap<Id, Slot>,
    whereabouts: HashMap<CharacterId, Id>,
    /// The committed state of each room that has no task.
    pub states: HashMap<Id, Arc<str>>,
    /// Seeds each room's dice, so that a room never repeats its rolls.
    dice: Dice,
}

impl Rooms {
    pub fn new(
        stage: Arc<Stage>,
        place: Place,
        coordinator: mpsc::UnboundedSender<DelveMail>,
        outlook: Outlook,
    ) -> Self {
        let dice = Dice::new(stage.seed.unwrap_or_else(rand::random));
        let (slots, whereabouts, states) = Default::default();
        Self {
            stage,
            place,
            coordinator,
            outlook: outlook.into(),
            slots,
            whereabouts,
            states,
            dice,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn route(&mut self, traveller: Traveller) {
        let id = traveller.player.room().clone();
        self.whereabouts.insert(traveller.who.id, id.clone());
        match self.slots.get_mut(&id) {
            Some(Slot::Live { handle, occupants }) => {
                *occupants += 1;
                handle.post(RoomMail::Arrive(traveller));
            }
            Some(Slot::Stopping(waiting)) => waiting.push(traveller),
            None => {
                let handle = self.open(&id);
                handle.post(RoomMail::Arrive(traveller));
                self.slots.insert(id, Slot::Live { handle, occupants: 1 });
            }
        }
    }

    fn open(&mut self, id: &Id) -> RoomHandle {
        room::spawn(Opening {
            stage: self.stage.clone(),
            place: self.place.clone(),
            id: id.clone(),
            coordinator: self.coordinator.clone(),
            outlook: self.outlook.clone(),
            state: self.states.remove(id),
            dice: Dice::new(self.dice.next_u64()),
        })
    }

    pub fn vacate(&mut self, who: CharacterId) {
        let Some(slot) = self.whereabouts.remove(&who).and_then(|id| self.slots.get_mut(&id))
        else {
            return;
        };
        match slot {
            Slot::Live { occupants: occupants @ 2.., .. } => *occupants -= 1,
            Slot::Live { handle, .. } => {
                handle.post(RoomMail::Stop);
                *slot = Slot::Stopping(Vec::new());
            }
            Slot::Stopping(_) => {}
        }
    }

    pub fn stopped(&mut self, id: Id, state: Option<Arc<str>>) {
        let slot = self.slots.remove(&id);
        self.states.extend(state.map(|state| (id, state)));
        if let Some(Slot::Stopping(waiting)) = slot {
            waiting.into_iter().for_each(|traveller| self.route(traveller));
        }
    }

    pub fn sync(&mut self, outlook: Outlook) {
        self.outlook = Arc::new(outlook);
        self.to_all(|| RoomMail::Sync(self.outlook.clone()));
    }

    pub fn to_all(&self, mail: impl Fn() -> RoomMail) {
        for slot in self.slots.values() {
            if let Slot::Live { handle, .. } = slot {
                handle.post(mail());
            }
        }
    }

    /// Ends a command once its player's room has told of the latest sync.
    pub fn finish(&self, ticket: Ticket) {
        let room = self.whereabouts.get(&ticket.who.id).and_then(|id| self.slots.get(id));
        if let Some(Slot::Live { handle, .. }) = room {
            handle.post(RoomMail::Finish(ticket));
        }
    }
}
