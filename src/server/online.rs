//! Who is connected. One character has at most one session in play.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::OwnedMutexGuard;

use super::link::Farewell;
use super::locked;
use super::outbox::Outbox;
use super::stage::Place;
use crate::game::Needs;
use crate::rules::character::CharacterId;
use crate::rules::spelling::squash;

const REPLACED: &str = "You have logged in from somewhere else, which takes over from here.";

/// A logged-in session, as others see it.
pub struct Occupant {
    pub id: CharacterId,
    pub name: String,
    pub address: IpAddr,
    pub outbox: Arc<Outbox>,
    status: Mutex<Status>,
}

#[derive(Default)]
pub struct Status {
    pub host: bool,
    pub needs: Needs,
    pub place: Option<Place>,
    /// Who last sent them a `tell`.
    pub teller: Option<String>,
    pub ignored: Vec<CharacterId>,
}

impl Occupant {
    pub fn new(id: CharacterId, name: String, address: IpAddr, outbox: Arc<Outbox>) -> Arc<Self> {
        Arc::new(Self { id, name, address, outbox, status: Mutex::default() })
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        locked(&self.status)
    }

    pub fn is_host(&self) -> bool {
        self.status().host
    }

    pub fn place(&self) -> Option<Place> {
        self.status().place.clone()
    }
}

#[derive(Default)]
struct Slot {
    latest: Option<Arc<Occupant>>,
    /// Held by the session that plays the character, until all it did is stored.
    turnstile: Arc<tokio::sync::Mutex<()>>,
    claims: usize,
}

type Slots = Arc<Mutex<HashMap<String, Slot>>>;

#[derive(Default)]
pub struct Online {
    /// Every session, logged in or not, by the address of its outbox.
    sessions: Mutex<HashMap<usize, Arc<Outbox>>>,
    /// By squashed name.
    slots: Slots,
}

/// A session's entry in the list of those to tell when the server stops.
pub struct Attendance<'a>(&'a Online, usize);

impl Drop for Attendance<'_> {
    fn drop(&mut self) {
        locked(&self.0.sessions).remove(&self.1);
    }
}

/// The sole right to play a character.
pub struct Claim {
    slots: Slots,
    who: Arc<Occupant>,
    turn: Option<OwnedMutexGuard<()>>,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let (mut slots, key) = (locked(&self.slots), squash(&self.who.name));
        let Some(slot) = slots.get_mut(&key) else { return };
        slot.latest.take_if(|latest| Arc::ptr_eq(latest, &self.who));
        slot.claims -= 1;
        if slot.claims == 0 {
            slots.remove(&key);
        }
    }
}

impl Online {
    pub fn attend(&self, outbox: &Arc<Outbox>) -> Attendance<'_> {
        let key = Arc::as_ptr(outbox).addr();
        locked(&self.sessions).insert(key, outbox.clone());
        Attendance(self, key)
    }

    pub fn outboxes(&self) -> Vec<Arc<Outbox>> {
        locked(&self.sessions).values().cloned().collect()
    }

    pub fn has_sessions(&self) -> bool {
        !locked(&self.sessions).is_empty()
    }

    /// Ends any other session of this character and waits until it has left the game. The flag
    /// says whether there was one. `None` if this session is itself ended meanwhile.
    pub async fn claim(&self, who: &Arc<Occupant>) -> Option<(Claim, bool)> {
        let (turnstile, replaced) = {
            let mut slots = locked(&self.slots);
            let slot = slots.entry(squash(&who.name)).or_default();
            slot.claims += 1;
            (slot.turnstile.clone(), slot.latest.replace(who.clone()))
        };
        let mut claim = Claim { slots: self.slots.clone(), who: who.clone(), turn: None };
        let replaced = replaced.map(|old| old.outbox.end(Farewell::Replaced, REPLACED));
        tokio::select! {
            turn = turnstile.lock_owned() => claim.turn = Some(turn),
            () = who.outbox.overflows_or_ends() => return None,
        }
        Some((claim, replaced.is_some()))
    }

    pub fn find(&self, name: &str) -> Option<Arc<Occupant>> {
        locked(&self.slots).get(&squash(name))?.latest.clone()
    }

    pub fn everyone(&self) -> Vec<Arc<Occupant>> {
        locked(&self.slots).values().filter_map(|slot| slot.latest.clone()).collect()
    }

    pub fn count(&self) -> usize {
        locked(&self.slots).len()
    }
}
