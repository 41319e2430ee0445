//! The actors: a coordinator for each delve that has someone in it, and a task for each occupied room.
//!
//! Their mailboxes have no fixed size, and are bounded all the same: a session has one [`Ticket`]
//! out at a time, and all other mail comes of a ticket or of a turn.

mod clock;
mod coordinator;
mod listeners;
mod mail;
mod pipeline;
mod recovery;
mod room;
mod routing;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use tokio::sync::{mpsc, oneshot};

pub use mail::{Request, RoomHandle, Survey, Ticket, Traveller};

use super::locked;
use super::metrics::Metrics;
use super::online::Occupant;
use crate::content::Dungeon;
use crate::game::{Change, Player, Tuning};
use crate::rules::Turn;
use crate::store::{DelveId, Error, Store, Write};
use mail::DelveMail;

/// Mail that an actor takes in one go.
const BATCH: usize = 256;

/// A delve, and the dungeon as it was when the delve began.
#[derive(Clone)]
pub struct Place {
    pub id: DelveId,
    pub dungeon: Arc<Dungeon>,
}

impl Place {
    fn writes(&self, turn: Turn, changes: Vec<Change>) -> Vec<Write> {
        let write = |change| Write::change(self.id, &self.dungeon.header.id, turn, change);
        changes.into_iter().map(write).collect()
    }
}

pub struct Stage {
    pub store: Store,
    pub metrics: Metrics,
    tuning: Arc<Tuning>,
    seed: Option<u64>,
    /// A coordinator leaves this only with an empty mailbox and with all its writes committed, so
    /// no mail is lost, and the next one reads the last state.
    live: Mutex<HashMap<DelveId, mpsc::UnboundedSender<DelveMail>>>,
}

impl Stage {
    pub fn new(store: Store, tuning: Tuning, seed: Option<u64>) -> Self {
        let (metrics, live) = Default::default();
        Self { store, metrics, tuning: Arc::new(tuning), seed, live }
    }

    /// Takes someone into a delve, which is started if it has to be.
    pub fn enter(self: &Arc<Self>, place: &Place, traveller: Traveller) {
        let mut live = locked(&self.live);
        let coordinator = live.entry(place.id);
        let coordinator = coordinator.or_insert_with(|| coordinator::spawn(self, place));
        coordinator.send(DelveMail::Enter(traveller)).ok();
    }

    /// Who is in a delve and how it stands. Empty if nobody is.
    pub async fn survey(&self, delve: DelveId) -> Survey {
        let (reply, answer) = oneshot::channel();
        self.post(delve, DelveMail::Survey(reply));
        answer.await.unwrap_or_default()
    }

    fn post(&self, delve: DelveId, mail: DelveMail) {
        if let Some(coordinator) = locked(&self.live).get(&delve) {
            coordinator.send(mail).ok();
        }
    }

    /// Makes a delve's coordinator panic.
    #[cfg(test)]
    pub fn sabotage(&self, delve: DelveId) {
        self.post(delve, DelveMail::Panic);
    }

    pub fn delves(&self) -> usize {
        locked(&self.live).len()
    }

    /// A character as stored. It is their latest state only while they are in no room.
    pub async fn player(&self, place: &Place, who: &Occupant) -> Result<Box<Player>, Error> {
        let saved = self.store.saved_player(place.id, &place.dungeon.header.id, who.id).await?;
        let needs = who.status().needs;
        let make =
            || Player::new(&place.dungeon, saved.character, saved.member, saved.awarded, needs);
        self.guarded(place, make).ok_or_else(|| Error::Data("the character cannot be read".into()))
    }

    /// Runs game code. After `None`, whatever it was changing must be thrown away.
    fn guarded<T>(&self, place: &Place, game: impl FnOnce() -> T) -> Option<T> {
        let result = catch_unwind(AssertUnwindSafe(game)).ok();
        if result.is_none() {
            self.metrics.panics.inc();
            tracing::error!(delve = %place.id, "the game panicked; going back to what is stored");
        }
        result
    }
}
