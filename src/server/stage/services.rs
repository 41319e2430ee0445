//! What every task uses: the store, the scribe, the metrics and the time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::game::Player;
use crate::scheduler::{ClockTime, SteadyTime};
use crate::server::loaded_delve::LoadedDelve;
use crate::server::metrics::Metrics;
use crate::server::online::OnlinePlayer;
use crate::server::scribe::Scribe;
use crate::server::time::unix_millis;
use crate::store::{Error, Store};

pub struct Services {
    pub store: Store,
    pub scribe: Scribe,
    pub metrics: Metrics,
    started: Instant,
}

impl Services {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            scribe: Scribe::default(),
            metrics: Metrics::default(),
            started: Instant::now(),
        }
    }

    pub(super) fn now(&self) -> ClockTime {
        ClockTime { steady: self.started.elapsed(), millis: unix_millis() }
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
        let saved = self.store.play().saved_player(delve.id, &dungeon.header.id, who.id).await?;
        let needs = who.status().needs;
        let make = || Player::new(dungeon, saved.character, saved.member, saved.awarded, needs);
        let mut player = catch_unwind(AssertUnwindSafe(make)).map_err(|_| {
            self.metrics.panics.inc();
            Error::Data("the character cannot be read".into())
        })?;
        player.away_since = saved.away_since;
        Ok(player)
    }
}
