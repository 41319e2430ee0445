//! The dungeons that this server offers. Nobody waits while one that they do not need is prepared.

mod folder;
mod offers;
mod packs;
mod parsed;
mod reading;
mod weekly;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex as AsyncMutex;
use uuid::Uuid;

pub use folder::News;
pub use packs::{Edition, NamedPacks, OpenedPack};
pub use parsed::Priority;
pub use weekly::{is_weekly, weekly_biome, weekly_id, weekly_name};

use super::secrets;
use crate::generator::{self, Recipe};
use crate::rules::Id;
use crate::store::{ContentHash, DelveId, Store, Write};
use crate::world::World;
use folder::PackFolder;
use offers::Offers;
use workers::{WorkQueue, off_thread};

/// How long a player waits for the generator to be free.
const GENERATOR_PATIENCE: Duration = Duration::from_secs(20);
const DAILY_ROOMS: u32 = 12;
const DAILY_TIER: u32 = 2;

pub struct Library {
    /// The id of the dungeon where newcomers begin.
    pub home: Id,
    /// The ids of the packs that the settings name.
    named: Vec<Id>,
    offers: Offers,
    folder: PackFolder,
    generator: WorkQueue,
    /// Held while it is generated, by those who all want it.
    daily: AsyncMutex<Option<Edition>>,
    /// Held while a new shared delve is stored, so that newcomers all get the same one.
    sharing: AsyncMutex<()>,
    reloading: AsyncMutex<()>,
}

impl Library {
    pub fn ids(&self) -> Vec<Id> {
        self.offers.ids()
    }

    pub fn has(&self, id: &str) -> bool {
        self.offers.has(id)
    }

    /// The present version of the dungeon with exactly this id.
    pub async fn edition(&self, id: &str, store: &Store) -> Result<Edition, String> {
        self.offers.edition(id, store).await
    }

    /// In place of any dungeon with its id.
    pub async fn offer(&self, pack: OpenedPack, store: &Store) -> Result<(), String> {
        self.offers.put(vec![pack], false, store).await
    }

    /// The version of a dungeon that a delve began with.
    pub async fn world(
        &self,
        hash: ContentHash,
        priority: Priority,
        store: &Store,
    ) -> Result<Arc<World>, String> {
        self.offers.parsed.get(hash, priority, store).await
    }

    /// The id of a new delve, and the writes that make it. Without a leader it is the shared one.
    pub fn begin(&self, edition: &Edition, leader: Option<Uuid>) -> (DelveId, Vec<Write>) {
        let id = Uuid::now_v7();
        (id, Write::new_delve(id, &edition.world.dungeon.header, &edition.content, leader))
    }

    /// A dungeon's shared delve: a new one if the last is complete, or if `afresh`.
    pub async fn shared(&self, id: &str, afresh: bool, store: &Store) -> Result<DelveId, String> {
        let running = || async {
            let last = store.delves().shared_delve(id).await.map_err(|error| error.to_string())?;
            Ok::<_, String>(last.filter(|delve| !delve.finished && !afresh))
        };
        if let Some(delve) = running().await? {
            return Ok(delve.id);
        }
        let (delve, writes) = self.begin(&self.edition(id, store).await?, None);
        let _alone = self.sharing.lock().await;
        if let Some(delve) = running().await? {
            return Ok(delve.id);
        }
        store.commit(writes).await.map_err(|error| error.to_string())?;
        Ok(delve)
    }

    /// One at a time, so that players keep most of the processor.
    pub async fn generate(&self, recipe: Recipe) -> Result<Edition, String> {
        let head = tokio::time::timeout(GENERATOR_PATIENCE, self.generator.join()).await;
        let head = head.map_err(|_| "many dungeons are being made; try again in a minute")?;
        Ok(self
            .offers
            .share(head.run(move || generator::generate(&recipe).map(Edition::from)).await?))
    }

    /// The daily dungeon of a date. Its seed comes from this server's secret, so that nobody can
    /// generate it elsewhere and read the answers.
    pub async fn daily(&self, date: &str, store: &Store) -> Result<Edition, String> {
        let id = daily_id(date);
        let mut kept = self.daily.lock().await;
        if let Some(edition) = kept.as_ref().filter(|kept| kept.world.dungeon.header.id == id) {
            return Ok(edition.clone());
        }
        let secret =
            store.upkeep().secret(&secrets::token()).await.map_err(|error| error.to_string())?;
        let recipe = Recipe {
            seed: secrets::hex(&secrets::digest(&format!("{secret} {date}"))[..16]),
            rooms: DAILY_ROOMS,
            tier: DAILY_TIER,
            biome: None,
            identity: Some((id, format!("Daily Dungeon, {date}"))),
        };
        // It is made once a day, so it need not queue behind players' own dungeons.
        let edition = off_thread(move || generator::generate(&recipe).map(Edition::from)).await?;
        Ok(kept.insert(self.offers.share(edition)).clone())
    }

    /// Stands for heavy work that never ends, in the generator and for those who change delves.
    #[cfg(test)]
    pub async fn jam(&self) -> impl Sized + use<> {
        (self.generator.join().await, self.offers.parsed.low.join().await)
    }
}

pub fn daily_id(date: &str) -> Id {
    format!("daily-{date}")
}

pub fn daily_date(dungeon: &str) -> Option<&str> {
    dungeon.strip_prefix("daily-")
}
