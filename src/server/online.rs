//! Who is connected. One character has at most one session in play.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::{Notify, OwnedMutexGuard};

use super::loaded_delve::LoadedDelve;
use super::locks::locked;
use super::outbox::{Outbox, RoomNews};
use super::parting::Parting;
use crate::game::view::Note;
use crate::game::{Leaving, Needs};
use crate::rules::character::CharacterId;
use crate::rules::names;
use crate::store::{Account, DelveId, exact_key};

/// How long a power waits to see someone out. Only a failing disk takes this long.
const SEEING_OUT: Duration = Duration::from_secs(5);

/// A logged-in session, as others see it.
pub struct OnlinePlayer {
    pub id: CharacterId,
    pub name: String,
    key: Box<str>,
    pub address: IpAddr,
    pub outbox: Arc<Outbox>,
    status: Mutex<OnlineStatus>,
    /// Tells of each change of delve.
    moved: Notify,
}

#[derive(Default)]
pub struct OnlineStatus {
    pub host: bool,
    pub needs: Needs,
    /// Set before their right to enter is checked, and cleared once they are in no room.
    pub delve: Option<LoadedDelve>,
    /// Who last sent them a `tell`.
    pub teller: Option<(CharacterId, String)>,
    /// What `afk` left for whoever sends them a tell.
    pub away_note: Option<Box<str>>,
}

impl OnlinePlayer {
    pub fn new(account: &Account, address: IpAddr, outbox: Arc<Outbox>) -> Arc<Self> {
        let (id, name, key) = (account.id, account.name.clone(), account.key.as_str().into());
        let (status, moved) = Default::default();
        Arc::new(Self { id, name, key, address, outbox, status, moved })
    }

    pub fn status(&self) -> MutexGuard<'_, OnlineStatus> {
        locked(&self.status)
    }

    pub fn is_host(&self) -> bool {
        self.status().host
    }

    pub fn delve(&self) -> Option<LoadedDelve> {
        self.status().delve.clone()
    }

    pub fn set_delve(&self, delve: Option<LoadedDelve>) {
        let mut status = self.status();
        status.delve = delve;
        self.outbox.set_urgent(false);
        self.moved.notify_waiters();
    }

    /// Puts them out of a delve whose bar on them is already stored, if they are in it or on their
    /// way. The future ends once they are out, and it happens whether or not that is awaited.
    pub fn expel(&self, (delve, how): (DelveId, Leaving), why: Note) -> impl Future<Output = ()> {
        let status = self.status();
        if status.delve.as_ref().is_some_and(|it| it.id == delve) {
            self.outbox.set_urgent(true);
            self.outbox.show(why);
            self.outbox.tell(RoomNews::Expelled(delve, how));
        }
        self.is_out_of(move |it| it.id == delve)
    }

    /// Ends their session at once. The future ends once they are in no delve.
    pub fn disconnect(&self, parting: Parting) -> impl Future<Output = ()> {
        self.outbox.end(parting);
        self.is_out_of(|_| true)
    }

    async fn is_out_of(&self, closed: impl Fn(&LoadedDelve) -> bool) {
        let out = async {
            loop {
                let moved = self.moved.notified();
                if !self.status().delve.as_ref().is_some_and(&closed) {
                    return;
                }
                moved.await;
            }
        };
        tokio::time::timeout(SEEING_OUT, out).await.ok();
    }
}

#[derive(Default)]
struct CharacterSlot {
    latest: Option<Arc<OnlinePlayer>>,
    /// Held by the session that plays the character, until all it did is stored.
    turnstile: Arc<tokio::sync::Mutex<()>>,
    claims: usize,
}

type CharacterSlots = Arc<Mutex<HashMap<Box<str>, CharacterSlot>>>;

#[derive(Default)]
pub struct Online {
    /// Every session, logged in or not, by the address of its outbox.
    sessions: Mutex<HashMap<usize, Arc<Outbox>>>,
    /// By the key of the name.
    slots: CharacterSlots,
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
    slots: CharacterSlots,
    who: Arc<OnlinePlayer>,
    turn: Option<OwnedMutexGuard<()>>,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let (mut slots, key) = (locked(&self.slots), &self.who.key);
        let Some(slot) = slots.get_mut(key) else { return };
        slot.latest.take_if(|latest| Arc::ptr_eq(latest, &self.who));
        slot.claims -= 1;
        if slot.claims == 0 {
            slots.remove(key);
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
    pub async fn claim(&self, who: &Arc<OnlinePlayer>) -> Option<(Claim, bool)> {
        let (turnstile, replaced) = {
            let mut slots = locked(&self.slots);
            let slot = slots.entry(who.key.clone()).or_default();
            slot.claims += 1;
            (slot.turnstile.clone(), slot.latest.replace(who.clone()))
        };
        let mut claim = Claim { slots: self.slots.clone(), who: who.clone(), turn: None };
        let replaced = replaced.map(|old| old.outbox.end(Parting::Replaced));
        tokio::select! {
            turn = turnstile.lock_owned() => claim.turn = Some(turn),
            () = who.outbox.overflows_or_ends() => return None,
        }
        Some((claim, replaced.is_some()))
    }

    pub fn find(&self, name: &str) -> Option<Arc<OnlinePlayer>> {
        let slots = locked(&self.slots);
        slots.get(&*exact_key(name)).or_else(|| slots.get(&*names::key(name)))?.latest.clone()
    }

    pub fn everyone(&self) -> Vec<Arc<OnlinePlayer>> {
        locked(&self.slots).values().filter_map(|slot| slot.latest.clone()).collect()
    }

    pub fn count(&self) -> usize {
        locked(&self.slots).len()
    }
}
