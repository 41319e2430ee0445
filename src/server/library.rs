//! The dungeons that this server offers, and the parsed ones that running delves share.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

use indexmap::IndexMap;
use tokio::sync::{Mutex, Semaphore};
use uuid::Uuid;

use super::{Options, secrets};
use crate::content::{self, Dungeon, Loaded};
use crate::forge::{self, Recipe};
use crate::rules::Id;
use crate::store::{self, Content, ContentHash, DATABASE, DelveId, Store, Write};

/// How long a player waits for the generator to be free.
const GENERATOR_PATIENCE: Duration = Duration::from_secs(20);
const DAILY_ROOMS: u32 = 12;
const DAILY_TIER: u32 = 2;

/// One version of a dungeon, ready for a new delve.
#[derive(Clone)]
pub struct Edition {
    pub dungeon: Arc<Dungeon>,
    pub content: Content,
}

impl From<Loaded> for Edition {
    fn from(loaded: Loaded) -> Self {
        Self { dungeon: loaded.dungeon, content: Content::new(loaded.canonical) }
    }
}

/// The packs that the settings name, read before the data folder is touched.
pub struct Given {
    /// Each with its path, unless it is built in.
    packs: Vec<(Option<String>, Edition)>,
    /// The id of the dungeon where newcomers begin.
    home: Id,
}

impl Given {
    pub fn read(options: &Options) -> Result<Self, String> {
        let built_in = forge::built_in_ids();
        let read = |name: &String| {
            let whole = std::path::absolute(name).ok().and_then(|p| p.to_str().map(str::to_owned));
            let path = (!built_in.contains(name)).then(|| whole.unwrap_or_else(|| name.clone()));
            forge::open(name).map(|loaded| (path, Edition::from(loaded)))
        };
        let mut packs = options.game.packs.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let mut home = options.game.dungeon.clone();
        let is_at_hand = built_in.contains(&home) || Path::new(&home).exists();
        let is_given = packs.iter().any(|(_, pack)| pack.dungeon.header.id == home);
        if is_at_hand || !(is_given || options.data.join(DATABASE).exists()) {
            let pack = read(&home)?;
            home.clone_from(&pack.1.dungeon.header.id);
            packs.push(pack);
        }
        Ok(Self { packs, home })
    }
}

/// A dungeon on offer. It is read when it is first wanted, which keeps start-up quick.
#[derive(Default)]
struct Book {
    /// Where it came from and the version last read there, unless it is built in.
    source: Option<(String, ContentHash)>,
    edition: Option<Edition>,
}

pub struct Library {
    /// The id of the dungeon where newcomers begin.
    pub home: Id,
    shelf: Mutex<IndexMap<Id, Book>>,
    parsed: Mutex<HashMap<ContentHash, Weak<Dungeon>>>,
    daily: Mutex<Option<Edition>>,
    generator: Semaphore,
    /// Held while a shared delve is found or made, so that newcomers all get the same one.
    sharing: Mutex<()>,
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|_| "the dungeon could not be prepared, through a fault in Runehold".to_owned())?
}

async fn open(name: String) -> Result<Edition, String> {
    off_thread(move || forge::open(&name).map(Edition::from)).await
}

/// Reads a pack from where it was before.
async fn reopen(id: &str, path: &str) -> Result<Edition, String> {
    let edition = open(path.to_owned()).await?;
    match &edition.dungeon.header.id {
        now if now == id => Ok(edition),
        now => Err(format!(
            "the pack at {path} was \"{id}\" and is now \"{now}\"; \
             change its id back, or start the server with --dungeon {path}"
        )),
    }
}

impl Library {
    pub async fn open(given: Given, store: &Store) -> Result<Self, String> {
        let Given { mut packs, home } = given;
        let built_in = forge::built_in_ids().into_iter().map(|id| (id, Book::default()));
        let mut shelf: IndexMap<Id, Book> = built_in.collect();
        for (id, path, hash) in store.packs().await.map_err(|error| error.to_string())? {
            shelf.entry(id).or_insert(Book { source: Some((path, hash)), edition: None });
        }
        if packs.iter().all(|(_, pack)| pack.dungeon.header.id != home) {
            let Some(book) = shelf.get(&home) else {
                let known = shelf.keys().cloned().collect::<Vec<_>>().join(", ");
                return Err(format!(
                    "there is no dungeon or pack \"{home}\"; give a pack's path, or one of: {known}"
                ));
            };
            if let Some((path, _)) = book.source.as_ref().filter(|(at, _)| Path::new(at).exists()) {
                packs.push((Some(path.clone()), reopen(&home, path).await?));
            }
        }
        shelve(&mut shelf, packs, store).await?;
        Ok(Self {
            home,
            shelf: Mutex::new(shelf),
            parsed: Mutex::default(),
            daily: Mutex::default(),
            generator: Semaphore::new(1),
            sharing: Mutex::default(),
        })
    }

    pub async fn ids(&self) -> Vec<Id> {
        self.shelf.lock().await.keys().cloned().collect()
    }

    /// The present version of the dungeon with exactly this id.
    pub async fn edition(&self, id: &str, store: &Store) -> Result<Edition, String> {
        let mut shelf = self.shelf.lock().await;
        let book = shelf.get_mut(id).ok_or_else(|| format!("there is no dungeon \"{id}\""))?;
        let edition = match (&book.edition, &book.source) {
            (Some(edition), _) => return Ok(edition.clone()),
            (None, None) => open(id.to_owned()).await?,
            (None, Some((_, hash))) => Edition {
                dungeon: self.dungeon(*hash, store).await?,
                content: store.content(*hash).await.map_err(|error| error.to_string())?,
            },
        };
        Ok(book.edition.insert(edition).clone())
    }

    /// The version of a dungeon that a delve began with.
    pub async fn dungeon(&self, hash: ContentHash, store: &Store) -> Result<Arc<Dungeon>, String> {
        let mut parsed = self.parsed.lock().await;
        if let Some(dungeon) = parsed.get(&hash).and_then(Weak::upgrade) {
            return Ok(dungeon);
        }
        let content = store.content(hash).await.map_err(|error| error.to_string())?;
        let parse = move || content::from_canonical(&content.pack).map_err(|e| e.to_string());
        let dungeon = Arc::new(off_thread(parse).await?);
        remember(&mut parsed, hash, &dungeon);
        Ok(dungeon)
    }

    /// The id of a new delve, and the writes that make it. Without a leader it is the shared one.
    pub async fn begin(&self, edition: &Edition, leader: Option<Uuid>) -> (DelveId, Vec<Write>) {
        remember(&mut *self.parsed.lock().await, edition.content.hash, &edition.dungeon);
        let id = Uuid::now_v7();
        (id, Write::new_delve(id, &edition.dungeon.header, &edition.content, leader))
    }

    /// A dungeon's shared delve: a new one if the last is complete, or if `afresh`.
    pub async fn shared(&self, id: &str, afresh: bool, store: &Store) -> Result<DelveId, String> {
        let _alone = self.sharing.lock().await;
        let last = store.shared_delve(id).await.map_err(|error| error.to_string())?;
        if let Some(delve) = last.filter(|delve| !delve.finished && !afresh) {
            return Ok(delve.id);
        }
        let (delve, writes) = self.begin(&self.edition(id, store).await?, None).await;
        store.commit(writes).await.map_err(|error| error.to_string())?;
        Ok(delve)
    }

    /// A notice for each pack in hand that has changed since its shared delve began.
    pub async fn changes(&self, store: &Store) -> Result<Vec<String>, store::Error> {
        let mut notices = Vec::new();
        for (id, book) in self.shelf.lock().await.iter() {
            let Some(edition) = &book.edition else { continue };
            let shared = store.shared_delve(id).await?;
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
        let source = |(id, book): (&Id, &Book)| Some((id.clone(), book.source.clone()?));
        let sources: Vec<_> = self.shelf.lock().await.iter().filter_map(source).collect();
        let (mut changed, mut news) = (Vec::new(), Vec::new());
        for (id, (path, hash)) in sources {
            if !Path::new(&path).exists() {
                news.push(format!("{path} has gone, so \"{id}\" stays as it was."));
                continue;
            }
            let edition = reopen(&id, &path).await?;
            if edition.content.hash != hash {
                news.push(format!("New delves of \"{id}\" use its new version."));
                changed.push((Some(path), edition));
            }
        }
        if changed.is_empty() {
            news.push("No pack has changed.".into());
        }
        shelve(&mut *self.shelf.lock().await, changed, store).await?;
        news.extend(self.changes(store).await.unwrap_or_default());
        Ok(news)
    }

    /// One at a time, so that players keep most of the processor.
    pub async fn generate(&self, recipe: Recipe) -> Result<Edition, String> {
        let turn = tokio::time::timeout(GENERATOR_PATIENCE, self.generator.acquire()).await;
        let _turn = turn.map_err(|_| "many dungeons are being made; try again in a minute")?;
        off_thread(move || forge::generate(&recipe).map(Edition::from)).await
    }

    /// The daily dungeon of a date. Its seed comes from this server's secret, so that nobody can
    /// generate it elsewhere and read the answers.
    pub async fn daily(&self, date: &str, store: &Store) -> Result<Edition, String> {
        let id = daily_id(date);
        let mut kept = self.daily.lock().await;
        if let Some(edition) = kept.as_ref().filter(|kept| kept.dungeon.header.id == id) {
            return Ok(edition.clone());
        }
        let secret = store.secret(&secrets::token()).await.map_err(|error| error.to_string())?;
        let recipe = Recipe {
            seed: secrets::hex(&secrets::digest(&format!("{secret} {date}"))[..16]),
            rooms: DAILY_ROOMS,
            tier: DAILY_TIER,
            biome: None,
            identity: Some((id, format!("Daily Dungeon, {date}"))),
        };
        Ok(kept.insert(self.generate(recipe).await?).clone())
    }
}

pub fn daily_id(date: &str) -> Id {
    format!("daily-{date}")
}

fn remember(
    parsed: &mut HashMap<ContentHash, Weak<Dungeon>>,
    hash: ContentHash,
    it: &Arc<Dungeon>,
) {
    if parsed.len() == parsed.capacity() {
        parsed.retain(|_, dungeon| dungeon.strong_count() > 0);
    }
    parsed.insert(hash, Arc::downgrade(it));
}

/// Stores the packs that are new or have changed, and only then offers them.
async fn shelve(
    shelf: &mut IndexMap<Id, Book>,
    packs: Vec<(Option<String>, Edition)>,
    store: &Store,
) -> Result<(), String> {
    let (mut books, mut writes) = (Vec::new(), Vec::new());
    for (path, edition) in packs {
        let id = edition.dungeon.header.id.clone();
        let source = path.map(|path| (path, edition.content.hash));
        let is_known = shelf.get(&id).is_some_and(|book| book.source == source);
        if let Some((path, _)) = source.as_ref().filter(|_| !is_known) {
            writes.extend(Write::pack(&id, path, &edition.content));
        }
        books.push((id, Book { source, edition: Some(edition) }));
    }
    if !writes.is_empty() {
        store.commit(writes).await.map_err(|error| format!("cannot store the pack: {error}"))?;
    }
    shelf.extend(books);
    Ok(())
}
