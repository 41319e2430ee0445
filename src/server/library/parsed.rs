//! The parsed dungeons that running delves share, and parsing the others from the store.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::workers::WorkQueue;
use crate::content;
use crate::server::locks::locked;
use crate::store::{ContentHash, Store};
use crate::world::World;

/// Which queue someone waits in for a dungeon that has to be parsed.
#[derive(Clone, Copy)]
pub enum Priority {
    /// A login, or an ordinary change of delve.
    Normal,
    /// Someone who keeps changing delves, and so waits only with others who do.
    Low,
}

#[derive(Default)]
pub struct ParsedWorlds {
    in_use: Mutex<HashMap<ContentHash, Weak<World>>>,
    normal: WorkQueue,
    pub(super) low: WorkQueue,
}

impl ParsedWorlds {
    /// A dungeon that is in use costs no wait. The store is read only from the head of a queue, so
    /// that a crowd cannot fill its readers with packs.
    pub async fn get(
        &self,
        hash: ContentHash,
        priority: Priority,
        store: &Store,
    ) -> Result<Arc<World>, String> {
        if let Some(world) = self.find(hash) {
            return Ok(world);
        }
        let head = match priority {
            Priority::Normal => self.normal.join().await,
            Priority::Low => self.low.join().await,
        };
        if let Some(world) = self.find(hash) {
            return Ok(world);
        }
        let text = store.packs().text(hash).await.map_err(|error| error.to_string())?;
        let parse =
            move || content::from_canonical(&text).map(World::new).map_err(|e| e.to_string());
        Ok(self.share(hash, Arc::new(head.run(parse).await?)))
    }

    fn find(&self, hash: ContentHash) -> Option<Arc<World>> {
        locked(&self.in_use).get(&hash)?.upgrade()
    }

    /// Offers a dungeon to others for as long as it is in use, and returns the copy to use.
    pub fn share(&self, hash: ContentHash, world: Arc<World>) -> Arc<World> {
        let mut in_use = locked(&self.in_use);
        if in_use.len() == in_use.capacity() {
            in_use.retain(|_, world| world.strong_count() > 0);
        }
        let shared = in_use.entry(hash).or_default();
        shared.upgrade().unwrap_or_else(|| {
            *shared = Arc::downgrade(&world);
            world
        })
    }
}
