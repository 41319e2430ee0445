//! Reading the packs, at a start and at a reload.

use std::path::Path;

use super::Library;
use super::folder::{News, PackFolder};
use super::offers::Offers;
use super::packs::{NamedPacks, OpenedPack, clash, hidden_home, is_same_source, source_name};
use crate::content;
use crate::rules::Id;
use crate::server::options::Options;
use crate::store::{self, PackSource, Store};

impl Library {
    /// Also returns what the host should be told.
    pub async fn open(
        mut named: NamedPacks,
        options: &Options,
        store: &Store,
    ) -> Result<(Self, Vec<String>), String> {
        let unusable = |error| format!("cannot use the database: {error}");
        let mut built_in = content::built_in_ids();
        built_in.retain(|id| !options.game.hides(id));
        let offers = Offers::open(built_in, store).await.map_err(unusable)?;
        if !named.has_home() {
            named.packs.extend(reopen(&offers, &named.home).await?);
        }
        let mut notices: Vec<_> =
            named.packs.iter().filter_map(|it| displaced(&offers, it)).collect();
        let library = Self {
            home: named.home,
            named: named.packs.iter().map(|pack| pack.id().clone()).collect(),
            offers,
            folder: PackFolder::new(options),
            generator: Default::default(),
            daily: Default::default(),
            sharing: Default::default(),
            reloading: Default::default(),
        };
        library.offers.put(named.packs, false, store).await?;
        let News { changes, refusals, remarks } = library.read_folder(store).await;
        let home = &library.home;
        if !library.offers.has(home) {
            let cause = match hidden_home(options) {
                Some(cause) => cause,
                None => format!("there is no dungeon or pack \"{home}\"; give a pack's path"),
            };
            let known = library.ids().join(", ");
            let others = if known.is_empty() { known } else { format!(", or one of: {known}") };
            return Err(format!("{cause}{others}\n{}", refusals.join("\n")));
        }
        changes.iter().for_each(|change| tracing::info!("{change}"));
        notices.extend(refusals.into_iter().chain(remarks));
        notices.extend(library.outdated_delves(store).await.map_err(unusable)?);
        Ok((library, notices))
    }

    /// A bad pack that the settings name changes nothing. One in the folder harms no other.
    pub async fn reload(&self, store: &Store) -> Result<News, String> {
        let _alone = self.reloading.lock().await;
        let (offers, mut changed, mut news) = (&self.offers, Vec::new(), News::default());
        for (id, PackSource { path, hash, in_folder }) in offers.sources() {
            if in_folder {
                continue;
            }
            if !Path::new(&path).exists() {
                news.remarks.push(format!("{path} has gone, so \"{id}\" stays as it was."));
                continue;
            }
            let pack = OpenedPack::open_off_thread(&path).await?;
            let now = pack.id();
            if *now != id && is_same_source(path_of(offers, now).as_deref(), Some(&path)) {
                news.remarks.push(format!("{path} is now \"{now}\", so \"{id}\" stays as it was."));
                continue;
            }
            let pack = still_called(offers, &id, pack)?;
            if pack.edition.content.hash != hash {
                news.changes.push(format!("New delves of \"{id}\" use its new version."));
                changed.push(pack);
            }
        }
        offers.put(changed, false, store).await?;
        let News { changes, refusals, remarks } = self.read_folder(store).await;
        news.changes.extend(changes);
        news.remarks.extend(remarks);
        if news.changes.is_empty() {
            news.remarks.push("No pack has changed.".into());
        }
        news.remarks.extend(self.outdated_delves(store).await.unwrap_or_default());
        Ok(News { refusals, ..news })
    }

    /// The packs that only an earlier start named.
    pub fn leftovers(&self) -> Vec<Id> {
        let sources = self.offers.sources().into_iter();
        sources
            .filter(|(id, source)| {
                !source.in_folder && !self.named.contains(id) && *id != self.home
            })
            .map(|(id, _)| id)
            .collect()
    }

    /// Takes one of the [`leftovers`](Self::leftovers) off the list. Any other would come back, so
    /// the error says where it is taken off.
    pub async fn withdraw(&self, id: &Id, store: &Store) -> Result<String, String> {
        let _alone = self.reloading.lock().await;
        let remedy = match self.offers.source(id) {
            _ if *id == self.home => "is where newcomers begin; set game.dungeon to another",
            _ if self.named.contains(id) => "is listed in game.packs; take it out",
            None => "is built in; add it to game.hide",
            Some(PackSource { in_folder: true, path, .. }) => {
                return Err(format!(
                    "\"{id}\" is in the folder of packs. Remove {path}, then `reload`."
                ));
            }
            Some(source) => return self.offers.withdraw(id, &source, store).await,
        };
        Err(format!("\"{id}\" {remedy}, and start the server again."))
    }

    async fn read_folder(&self, store: &Store) -> News {
        self.folder.take_up(&self.offers, &self.named, &self.home, store).await
    }

    /// A notice for each pack in hand that has changed since its shared delve began.
    async fn outdated_delves(&self, store: &Store) -> Result<Vec<String>, store::Error> {
        let mut notices = Vec::new();
        for (id, edition) in self.offers.in_hand() {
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
}

fn path_of(offers: &Offers, id: &str) -> Option<String> {
    offers.source(id).map(|source| source.path)
}

/// A pack from where an earlier start's settings had it, if it is still there.
async fn reopen(offers: &Offers, id: &str) -> Result<Option<OpenedPack>, String> {
    match offers.source(id).filter(|it| !it.in_folder && Path::new(&it.path).exists()) {
        Some(it) => {
            still_called(offers, id, OpenedPack::open_off_thread(&it.path).await?).map(Some)
        }
        None => Ok(None),
    }
}

/// A notice, if a pack takes the id of a built-in dungeon or of a pack that is still elsewhere.
fn displaced(offers: &Offers, pack: &OpenedPack) -> Option<String> {
    let (id, new, old) = (pack.id(), pack.path.as_deref(), path_of(offers, pack.id()));
    let has_moved = old.as_ref().is_some_and(|old| !Path::new(old).exists());
    (offers.has(id) && !has_moved && !is_same_source(old.as_deref(), new)).then(|| {
        let (old, new) = (source_name(old.as_deref()), source_name(new));
        format!(
            "The id \"{id}\" now means {new}, in place of {old}. \
             To offer both, give one of them another `dungeon.id`."
        )
    })
}

/// Refuses a pack that has been read again and has another id.
fn still_called(offers: &Offers, id: &str, pack: OpenedPack) -> Result<OpenedPack, String> {
    let (now, path, other) = (pack.id(), pack.path.as_deref(), path_of(offers, pack.id()));
    if now == id {
        Ok(pack)
    } else if offers.has(now) && !is_same_source(other.as_deref(), path) {
        Err(clash(now, other.as_deref(), path))
    } else {
        Err(format!(
            "the pack at {0} was \"{id}\" and is now \"{now}\"; \
             change its id back, or start the server with --dungeon {0}",
            path.unwrap_or_default()
        ))
    }
}
