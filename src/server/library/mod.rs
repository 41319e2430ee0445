//! The dungeons that this server offers. Nobody waits while one that they do not need is prepared.

mod packs;
mod parsed;
mod workers;

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indexmap::IndexMap;
use tokio::sync::{Mutex as AsyncMutex, OnceCell};
use uuid::Uuid;

pub use packs::{Edition, NamedPacks};
pub use parsed::Priority;

use super::locks::locked;
use super::secrets;
use crate::content;
use crate::generator::{self, Recipe};
use crate::rules::Id;
use crate::store::{self, Content, ContentHash, DelveId, PackSource, Store, Write};
use crate::world::World;
use packs::{OpenedPack, clash, is_same_source, source_name};
use parsed::ParsedWorlds;
use workers::{WorkQueue, off_thread};

/// How long a player waits for the generator to be free.
const GENERATOR_PATIENCE: Duration = Duration::from_secs(20);
const DAILY_ROOMS: u32 = 12;
const DAILY_TIER: u32 = 2;

/// A dungeon on offer. It is read when it is first wanted, which keeps start-up quick.
#[derive(Default)]
struct OfferedDungeon {
    /// A built-in dungeon has none.
    source: Option<PackSource>,
    edition: OnceCell<Edition>,
}

impl OfferedDungeon {
    fn path(&self) -> Option<&str> {
        self.source.as_ref().map(|source| source.path.as_str())
    }
}

#[derive(Default)]
pub struct Library {
    /// The id of the dungeon where newcomers begin.
    pub home: Id,
    offers: Mutex<IndexMap<Id, Arc<OfferedDungeon>>>,
    parsed: ParsedWorlds,
    generator: WorkQueue,
    /// Held while it is generated, by those who all want it.
    daily: AsyncMutex<Option<Edition>>,
    /// Held while a new shared delve is stored, so that newcomers all get the same one.
    sharing: AsyncMutex<()>,
    reloading: AsyncMutex<()>,
}

async fn open(id_or_path: &str) -> Result<OpenedPack, String> {
    let name = id_or_path.to_owned();
    off_thread(move || OpenedPack::open(&name)).await
}

impl Library {
    /// Also returns what the host should be told.
    pub async fn open(mut named: NamedPacks, store: &Store) -> Result<(Self, Vec<String>), String> {
        let built_in = content::built_in_ids().into_iter().map(|id| (id, Arc::default()));
        let mut offers: IndexMap<Id, Arc<OfferedDungeon>> = built_in.collect();
        for (id, source) in store.packs().offered().await.map_err(|error| error.to_string())? {
            let offer = OfferedDungeon { source: Some(source), edition: OnceCell::new() };
            offers.entry(id).or_insert(offer.into());
        }
        let home = named.home.clone();
        let library = Self { home, offers: Mutex::new(offers), ..Self::default() };
        if !named.has_home() {
            named.packs.extend(library.reopen_home().await?);
        }
        let mut notices: Vec<_> =
            named.packs.iter().filter_map(|it| library.displaced(it)).collect();
        library.put_on_offer(named.packs, store).await?;
        let changes = library.changes(store).await;
        notices.extend(changes.map_err(|error| format!("cannot use the database: {error}"))?);
        Ok((library, notices))
    }

    /// The home dungeon from where it was before, if it is still there.
    async fn reopen_home(&self) -> Result<Option<OpenedPack>, String> {
        let home = &self.home;
        let offer = self.offer(home).ok_or_else(|| {
            let known = self.ids().join(", ");
            format!(
                "there is no dungeon or pack \"{home}\"; give a pack's path, or one of: {known}"
            )
        })?;
        match offer.path().filter(|path| Path::new(path).exists()) {
            Some(path) => self.still_called(home, open(path).await?).map(Some),
            None => Ok(None),
        }
    }

    /// A notice, if a pack takes the id of a built-in dungeon or of a pack that is still elsewhere.
    fn displaced(&self, pack: &OpenedPack) -> Option<String> {
        let (id, new) = (pack.id(), pack.path.as_deref());
        let offer = self.offer(id)?;
        let has_moved = offer.path().is_some_and(|old| !Path::new(old).exists());
        (!has_moved && !is_same_source(offer.path(), new)).then(|| {
            let (old, new) = (source_name(offer.path()), source_name(new));
            format!(
                "The id \"{id}\" now means {new}, in place of {old}. \
                 To offer both, give one of them another `dungeon.id`."
            )
        })
    }

    /// Refuses a pack that has been read again and has another id.
    fn still_called(&self, id: &str, pack: OpenedPack) -> Result<OpenedPack, String> {
        let (now, path) = (pack.id(), pack.path.as_deref());
        match self.offer(now) {
            _ if now == id => Ok(pack),
            Some(other) if !is_same_source(other.path(), path) => {
                Err(clash(now, other.path(), path))
            }
            _ => Err(format!(
                "the pack at {0} was \"{id}\" and is now \"{now}\"; \
                 change its id back, or start the server with --dungeon {0}",
                path.unwrap_or_default()
            )),
        }
    }

    /// Stores the packs that are new or have changed, and only then offers them.
    async fn put_on_offer(&self, packs: Vec<OpenedPack>, store: &Store) -> Result<(), String> {
        let (mut offers, mut writes, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        for pack in packs {
            let (id, mut edition) = (pack.id().clone(), self.share(pack.edition));
            let hash = edition.content.hash;
            let source = pack.path.map(|path| PackSource { path, hash, in_folder: false });
            if let Some(source) = &source {
                // From here on its media is only in the store.
                let content = std::mem::replace(&mut edition.content, Content::stored(hash));
                let old = self.offer(&id).and_then(|offer| offer.source.clone());
                if old.as_ref() != Some(source) {
                    writes.extend(Write::pack(&id, source, &content));
                    replaced.extend(old.map(|old| Write::free_content(old.hash)));
                }
            }
            offers.push((id, Arc::new(OfferedDungeon { source, edition: edition.into() })));
        }
        writes.extend(replaced);
        if !writes.is_empty() {
            store
                .commit(writes)
                .await
                .map_err(|error| format!("cannot store the pack: {error}"))?;
        }
        locked(&self.offers).extend(offers);
        Ok(())
    }

    fn share(&self, Edition { world, content }: Edition) -> Edition {
        Edition { world: self.parsed.share(content.hash, world), content }
    }

    fn offer(&self, id: &str) -> Option<Arc<OfferedDungeon>> {
        locked(&self.offers).get(id).cloned()
    }

    fn all_offers(&self) -> IndexMap<Id, Arc<OfferedDungeon>> {
        locked(&self.offers).clone()
    }

    pub fn ids(&self) -> Vec<Id> {
        locked(&self.offers).keys().cloned().collect()
    }

    /// The present version of the dungeon with exactly this id.
    pub async fn edition(&self, id: &str, store: &Store) -> Result<Edition, String> {
        let offer = self.offer(id).ok_or_else(|| format!("there is no dungeon \"{id}\""))?;
        let read = async || match offer.source {
            None => Ok(self.share(open(id).await?.edition)),
            Some(PackSource { hash, .. }) => Ok(Edition {
                world: self.world(hash, Priority::Normal, store).await?,
                content: Content::stored(hash),
            }),
        };
        offer.edition.get_or_try_init(read).await.cloned()
    }

    /// The version of a dungeon that a delve began with.
    pub async fn world(
        &self,
        hash: ContentHash,
        priority: Priority,
        store: &Store,
    ) -> Result<Arc<World>, String> {
        self.parsed.get(hash, priority, store).await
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

    /// A notice for each pack in hand that has changed since its shared delve began.
    async fn changes(&self, store: &Store) -> Result<Vec<String>, store::Error> {
        let mut notices = Vec::new();
        for (id, offer) in self.all_offers() {
            let Some(edition) = offer.edition.get() else { continue };
            let shared = store.delves().shared_delve(&id).await?;
            if shared.is_some_and(|old| !old.finished && old.content != edition.content.hash) {
                notices.push(format!(
                    "The pack \"{id}\" has changed since its shared delve began, and that delve \
                     keeps the old version. To begin again with the new one, the host types \
                     `afresh {id}` in the game; any player can type `delve new {id}`."
                ));
            }
        }
        Ok(notices)
    }

    pub async fn reload(&self, store: &Store) -> Result<Vec<String>, String> {
        let _alone = self.reloading.lock().await;
        let (mut changed, mut news) = (Vec::new(), Vec::new());
        for (id, offer) in self.all_offers() {
            let Some(PackSource { path, hash, .. }) = &offer.source else { continue };
            if !Path::new(path).exists() {
                news.push(format!("{path} has gone, so \"{id}\" stays as it was."));
                continue;
            }
            let pack = open(path).await?;
            let now = pack.id();
            if *now != id && self.offer(now).is_some_and(|it| is_same_source(it.path(), Some(path)))
            {
                news.push(format!("{path} is now \"{now}\", so \"{id}\" stays as it was."));
                continue;
            }
            let pack = self.still_called(&id, pack)?;
            if pack.edition.content.hash != *hash {
                news.push(format!("New delves of \"{id}\" use its new version."));
                changed.push(pack);
            }
        }
        if changed.is_empty() {
            news.push("No pack has changed.".into());
        }
        self.put_on_offer(changed, store).await?;
        news.extend(self.changes(store).await.unwrap_or_default());
        Ok(news)
    }

    /// One at a time, so that players keep most of the processor.
    pub async fn generate(&self, recipe: Recipe) -> Result<Edition, String> {
        let head = tokio::time::timeout(GENERATOR_PATIENCE, self.generator.join()).await;
        let head = head.map_err(|_| "many dungeons are being made; try again in a minute")?;
        Ok(self.share(head.run(move || generator::generate(&recipe).map(Edition::from)).await?))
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
        Ok(kept.insert(self.share(edition)).clone())
    }

    /// Stands for heavy work that never ends, in the generator and for those who change delves.
    #[cfg(test)]
    pub async fn jam(&self) -> impl Sized + use<> {
        (self.generator.join().await, self.parsed.low.join().await)
    }
}

pub fn daily_id(date: &str) -> Id {
    format!("daily-{date}")
}

pub fn daily_date(dungeon: &str) -> Option<&str> {
    dungeon.strip_prefix("daily-")
}
