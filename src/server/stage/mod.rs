//! The tasks that drive the scheduler's actors: one for each delve that has someone in it, and one
//! for each occupied room.
//!
//! Their mailboxes have no fixed size, and are bounded all the same: a session has one ticket out
//! at a time, and all other mail comes of a ticket or of a turn.

mod delve_task;
mod mailboxes;
mod room_task;
mod services;
mod shell;

use std::sync::Arc;

use tokio::sync::oneshot;

use super::loaded_delve::LoadedDelve;
use super::locks::locked;
use super::online::OnlinePlayer;
use crate::content::media::MediaKey;
use crate::game::{Ruling, Tuning};
use crate::scheduler::{DelveMail, DelveSetup, Traveller};
use crate::store::{DelveId, Store};
use mailboxes::{DelveCall, LiveDelves, Survey};
use services::Services;

pub struct Stage {
    pub services: Arc<Services>,
    tuning: Arc<Tuning>,
    seed: Option<u64>,
    live: LiveDelves,
}

impl Stage {
    pub fn new(store: Store, tuning: Tuning, seed: Option<u64>) -> Self {
        let (services, tuning) = (Arc::new(Services::new(store)), Arc::new(tuning));
        Self { services, tuning, seed, live: LiveDelves::default() }
    }

    /// Takes someone into a delve, which is started if it has to be. Its `rulings` are read under
    /// the lock, so that none falls between this and [`Self::hand_down`].
    pub fn enter(
        &self,
        delve: &LoadedDelve,
        traveller: Traveller<Arc<OnlinePlayer>>,
        rulings: impl FnOnce() -> Option<Arc<[Ruling]>>,
    ) {
        let start = || {
            let setup = DelveSetup { world: delve.world.clone(), tuning: self.tuning.clone() };
            let seed = self.seed.unwrap_or_else(rand::random);
            delve_task::spawn(&self.services, &self.live, delve, setup, seed)
        };
        let mut live = locked(&self.live);
        let coordinator = live.entry(delve.id).or_insert_with(start);
        for mail in
            rulings().map(DelveMail::Rulings).into_iter().chain([DelveMail::Enter(traveller)])
        {
            coordinator.send(DelveCall::Mail(mail)).ok();
        }
    }

    /// Gives an event's rulings to a delve, if it is running.
    pub fn hand_down(&self, delve: DelveId, rulings: Arc<[Ruling]>) {
        self.call(delve, DelveCall::Mail(DelveMail::Rulings(rulings)));
    }

    /// Call it only for someone who is in no room.
    pub fn give_up_seat(&self, delve: DelveId, who: &OnlinePlayer) {
        self.call(delve, DelveCall::Mail(DelveMail::SeatGivenUp(who.id)));
    }

    /// Who is in a delve and how it stands. Empty if nobody is.
    pub async fn survey(&self, delve: DelveId) -> Survey {
        let (reply, answer) = oneshot::channel();
        self.call(delve, DelveCall::Survey(reply));
        answer.await.unwrap_or_default()
    }

    fn call(&self, delve: DelveId, call: DelveCall) {
        if let Some(coordinator) = locked(&self.live).get(&delve) {
            coordinator.send(call).ok();
        }
    }

    /// Makes a delve's coordinator panic.
    #[cfg(test)]
    pub fn sabotage(&self, delve: DelveId) {
        self.call(delve, DelveCall::Mail(DelveMail::Panic));
    }

    pub fn media_key(&self) -> &MediaKey {
        &self.tuning.media_key
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub fn delves(&self) -> usize {
        locked(&self.live).len()
    }
}
