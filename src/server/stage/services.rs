//! What every task uses: the store, the metrics and the time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::game::Player;
use crate::scheduler::{ClockTime, SteadyTime};
use crate::server::loaded_delve::LoadedDelve;
use crate::server::metrics::Metrics;
use crate::server::online::OnlinePlayer;
use crate::server::time::unix_time;
use crate::store::{Error, Store};

pub struct Services {
    pub store: Store,
    pub metrics: Metrics,
    started: Instant,
}

impl Services {
    pub(super) fn new(store: Store) -> Self {
        Self { store, metrics: Metrics::default(), started: Instant::now() }
    }

    pub(super) fn now(&self) -> ClockTime {
        ClockTime { steady: self.started.elapsed(), millis: unix_time().as_millis() as u64 }
    }

    pub(super) fn instant(&self, time: Option<SteadyTime>) -> Option<Instant> {
        self.started.checked_add(time?)
    }

    /// A character as stored. It is their latest state only while they are in no room.
    pub async fn player(
        &self,
        delve: &LoadedDelve,
        who: &OnlinePlayer,
    ) -> Result<Box<Player>, Error> {
        let dungeon = &delve.world.dungeon;
        let saved = self.store.saved_player(delve.id, &dungeon.header.id, who.id).await?;
        let needs = who.status().needs;
        let make = || Player::new(dungeon, saved.character, saved.member, saved.awarded, needs);
        catch_unwind(AssertUnwindSafe(make)).map_err(|_| {
            self.metrics.panics.inc();
            Error::Data("the character cannot be read".into())
        })
    }
}
