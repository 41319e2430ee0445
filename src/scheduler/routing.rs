//! A coordinator's table of its rooms and of who is in each. It starts and stops their actors.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::driver::{DelveDriver, Notice, Participant};
use super::mail::{Bulletin, DelveSetup, RoomMail, RoomRecord, RoomStart, Ticket, Traveller};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;

enum RoomStatus<P> {
    Live {
        /// Those in it or on their way.
        occupants: usize,
    },
    /// It may still have writes in flight, so whoever comes waits for its last word.
    Stopping(Vec<Traveller<P>>),
}

pub struct RoomRouter<P> {
    setup: DelveSetup,
    bulletin: Arc<Bulletin>,
    running: BTreeMap<Id, RoomStatus<P>>,
    /// Rooms that have no actor and have ever changed.
    stopped: HashMap<Id, Option<RoomRecord>>,
    whereabouts: HashMap<CharacterId, Id>,
    /// Seeds each room's dice, so that a room never repeats its rolls.
    dice: Dice,
}

impl<P: Participant> RoomRouter<P> {
    pub fn new(setup: DelveSetup, bulletin: Bulletin, seed: u64) -> Self {
        let (running, stopped, whereabouts) = Default::default();
        Self {
            setup,
            bulletin: bulletin.into(),
            running,
            stopped,
            whereabouts,
            dice: Dice::new(seed),
        }
    }

    /// Takes the rooms' stored states, which were read together with all their facts.
    pub fn resume(&mut self, states: HashMap<Id, Arc<str>>) {
        let record = |state| Some(RoomRecord { state: Some(state), last_fact: 0 });
        self.stopped = states.into_iter().map(|(id, state)| (id, record(state))).collect();
    }

    pub fn bulletin(&self) -> &Bulletin {
        &self.bulletin
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    pub fn route(&mut self, traveller: Traveller<P>, driver: &mut impl DelveDriver<P>) {
        let id = traveller.player.room().clone();
        self.whereabouts.insert(traveller.who.id(), id.clone());
        match self.running.get_mut(&id) {
            Some(RoomStatus::Stopping(waiting)) => return waiting.push(traveller),
            Some(RoomStatus::Live { occupants }) => *occupants += 1,
            None => {
                self.running.insert(id.clone(), RoomStatus::Live { occupants: 1 });
                driver.start_room(RoomStart {
                    id: id.clone(),
                    seed: self.dice.next_u64(),
                    setup: self.setup.clone(),
                    bulletin: self.bulletin.clone(),
                    record: self.stopped.remove(&id).unwrap_or(Some(RoomRecord::default())),
                });
            }
        }
        driver.post(&id, RoomMail::Arrive(traveller));
    }

    pub fn vacate(&mut self, who: CharacterId, driver: &mut impl DelveDriver<P>) {
        let Some(id) = self.whereabouts.remove(&who) else { return };
        match self.running.get_mut(&id) {
            Some(RoomStatus::Live { occupants: occupants @ 2.. }) => *occupants -= 1,
            Some(status @ RoomStatus::Live { .. }) => {
                *status = RoomStatus::Stopping(Vec::new());
                driver.post(&id, RoomMail::Stop);
            }
            _ => {}
        }
    }

    pub fn stopped(
        &mut self,
        id: Id,
        record: Option<RoomRecord>,
        driver: &mut impl DelveDriver<P>,
    ) {
        let status = self.running.remove(&id);
        self.stopped.insert(id, record);
        if let Some(RoomStatus::Stopping(waiting)) = status {
            waiting.into_iter().for_each(|traveller| self.route(traveller, driver));
        }
    }

    pub fn publish(&mut self, bulletin: Bulletin, driver: &mut impl DelveDriver<P>) {
        self.bulletin = Arc::new(bulletin);
        self.post_to_all(|| RoomMail::Sync(self.bulletin.clone()), driver);
    }

    pub fn post_to_all(&self, mail: impl Fn() -> RoomMail<P>, driver: &mut impl DelveDriver<P>) {
        for (id, status) in &self.running {
            if let RoomStatus::Live { .. } = status {
                driver.post(id, mail());
            }
        }
    }

    /// Ends a command once its player's room has told of the latest bulletin.
    pub fn finish(&self, ticket: Ticket<P>, driver: &mut impl DelveDriver<P>) {
        match self.whereabouts.get(&ticket.who.id()).and_then(|id| self.running.get_key_value(id)) {
            Some((id, RoomStatus::Live { .. })) => driver.post(id, RoomMail::Finish(ticket)),
            _ => driver.answer(Some(ticket), Notice::Done),
        }
    }
}
