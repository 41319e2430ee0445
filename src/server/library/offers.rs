//! Which dungeon each id means at present.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use tokio::sync::OnceCell;

use super::packs::{Edition, OpenedPack};
use super::parsed::{ParsedWorlds, Priority};
use crate::rules::Id;
use crate::server::locks::locked;
use crate::store::{self, Content, PackSource, Store, Write};

/// It is read when it is first wanted, which keeps start-up quick.
#[derive(Default)]
struct Offer {
    /// A built-in dungeon has none.
    source: Option<PackSource>,
    edition: OnceCell<Edition>,
}

pub struct Offers {
    by_id: Mutex<IndexMap<Id, Arc<Offer>>>,
    pub parsed: ParsedWorlds,
}

impl Offers {
    /// These built-in dungeons, and the packs of earlier starts.
    pub async fn open(built_in: Vec<Id>, store: &Store) -> Result<Self, store::Error> {
        let mut by_id: IndexMap<_, _> =
            built_in.into_iter().map(|id| (id, Arc::default())).collect();
        for (id, source) in store.packs().offered().await? {
            let offer = Offer { source: Some(source), edition: OnceCell::new() };
            by_id.entry(id).or_insert(Arc::new(offer));
        }
        Ok(Self { by_id: Mutex::new(by_id), parsed: ParsedWorlds::default() })
    }

    pub fn ids(&self) -> Vec<Id> {
        locked(&self.by_id).keys().cloned().collect()
    }

    pub fn has(&self, id: &str) -> bool {
        locked(&self.by_id).contains_key(id)
    }

    pub fn source(&self, id: &str) -> Option<PackSource> {
        locked(&self.by_id).get(id)?.source.clone()
    }

    /// Of all that are not built in.
    pub fn sources(&self) -> Vec<(Id, PackSource)> {
        let source = |(id, offer): (&Id, &Arc<Offer>)| Some((id.clone(), offer.source.clone()?));
        locked(&self.by_id).iter().filter_map(source).collect()
    }

    /// Those that have been read.
    pub fn in_hand(&self) -> Vec<(Id, Edition)> {
        let edition =
            |(id, offer): (&Id, &Arc<Offer>)| Some((id.clone(), offer.edition.get()?.clone()));
        locked(&self.by_id).iter().filter_map(edition).collect()
    }

    pub async fn edition(&self, id: &str, store: &Store) -> Result<Edition, String> {
        let offer = locked(&self.by_id).get(id).cloned();
        let offer = offer.ok_or_else(|| format!("there is no dungeon \"{id}\""))?;
        let read = async || match offer.source {
            None => Ok(self.share(OpenedPack::open_off_thread(id).await?.edition)),
            Some(PackSource { hash, .. }) => Ok(Edition {
                world: self.parsed.get(hash, Priority::Normal, store).await?,
                content: Content::stored(hash),
            }),
        };
        offer.edition.get_or_try_init(read).await.cloned()
    }

    pub fn share(&self, Edition { world, content }: Edition) -> Edition {
        Edition { world: self.parsed.share(content.hash, world), content }
    }

    /// Stores the packs that are new or have changed, and only then offers them.
    pub async fn put(
        &self,
        packs: Vec<OpenedPack>,
        in_folder: bool,
        store: &Store,
    ) -> Result<(), String> {
        let (mut offers, mut writes, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        for pack in packs {
            let (id, mut edition) = (pack.id().clone(), self.share(pack.edition));
            let hash = edition.content.hash;
            let source = pack.path.map(|path| PackSource { path, hash, in_folder });
            if let Some(source) = &source {
                // From here on its media is only in the store.
                let content = std::mem::replace(&mut edition.content, Content::stored(hash));
                let old = self.source(&id);
                if old.as_ref() != Some(source) {
                    writes.extend(Write::pack(&id, source, &content));
                    replaced.extend(old.map(|old| Write::free_content(old.hash)));
                }
            }
            offers.push((id, Arc::new(Offer { source, edition: edition.into() })));
        }
        writes.extend(replaced);
        if !writes.is_empty() {
            store
                .commit(writes)
                .await
                .map_err(|error| format!("cannot store the pack: {error}"))?;
        }
        locked(&self.by_id).extend(offers);
        Ok(())
    }

    /// Either way, the result is words for the host.
    pub async fn withdraw(
        &self,
        id: &str,
        source: &PackSource,
        store: &Store,
    ) -> Result<String, String> {
        let stored = store.commit([Write::withdraw_pack(id), Write::free_content(source.hash)]);
        stored.await.map_err(|error| format!("\"{id}\" cannot be withdrawn: {error}"))?;
        locked(&self.by_id).shift_remove(id);
        Ok(format!("\"{id}\" is no longer on offer. Its delves go on."))
    }
}
