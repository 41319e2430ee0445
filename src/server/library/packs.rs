//! Reading the packs that the host names, and making sure that each id means one of them.

use std::path::Path;
use std::sync::Arc;

use super::folder::PackFolder;
use super::workers::off_thread;
use crate::content;
use crate::prover::{self, Playable};
use crate::rules::Id;
use crate::server::options::Options;
use crate::store::{Content, DATABASE};
use crate::world::{Compiled, World};

/// One version of a dungeon, ready for a new delve.
#[derive(Clone)]
pub struct Edition {
    pub world: Arc<World>,
    pub content: Content,
}

impl From<Compiled> for Edition {
    fn from(compiled: Compiled) -> Self {
        Self { world: compiled.world, content: Content::new(compiled.canonical) }
    }
}

impl From<Playable> for Edition {
    fn from(Playable { world, canonical, media }: Playable) -> Self {
        let media = media.files().map(|(_, file)| file.clone());
        Self { world, content: Content::with_media(canonical, media) }
    }
}

/// A pack that has just been read and proved.
pub struct OpenedPack {
    /// Absolute. A built-in dungeon has none.
    pub path: Option<String>,
    pub edition: Edition,
}

impl OpenedPack {
    pub fn new(id_or_path: &str, pack: Playable) -> Self {
        let whole = std::path::absolute(id_or_path).ok();
        let whole = whole.as_deref().and_then(Path::to_str).unwrap_or(id_or_path);
        let path = (!content::is_built_in(id_or_path)).then(|| whole.to_owned());
        Self { path, edition: pack.into() }
    }

    fn open(id_or_path: &str) -> Result<Self, String> {
        prover::open(id_or_path).map(|pack| Self::new(id_or_path, pack))
    }

    pub async fn open_off_thread(id_or_path: &str) -> Result<Self, String> {
        let name = id_or_path.to_owned();
        off_thread(move || Self::open(&name)).await
    }

    pub fn id(&self) -> &Id {
        &self.edition.world.dungeon.header.id
    }
}

/// The packs that the settings name, read before the data folder is touched.
pub struct NamedPacks {
    pub(super) packs: Vec<OpenedPack>,
    /// The id of the dungeon where newcomers begin.
    pub(super) home: Id,
}

impl NamedPacks {
    pub fn read(options: &Options) -> Result<Self, String> {
        let mut named = Self { packs: Vec::new(), home: options.game.dungeon.clone() };
        for name in &options.game.packs {
            named.add(OpenedPack::open(name)?)?;
        }
        let home = &options.game.dungeon;
        let may_be_elsewhere = named.has_home()
            || options.data.join(DATABASE).exists()
            || PackFolder::new(options).has_entries();
        if let Some(refusal) = hidden_home(options) {
            return if may_be_elsewhere { Ok(named) } else { Err(refusal) };
        }
        let is_at_hand = content::built_in_ids().contains(home) || Path::new(home).exists();
        if is_at_hand || !may_be_elsewhere {
            let pack = OpenedPack::open(home)?;
            named.home.clone_from(pack.id());
            named.add(pack)?;
        }
        Ok(named)
    }

    pub(super) fn has_home(&self) -> bool {
        self.packs.iter().any(|pack| *pack.id() == self.home)
    }

    /// One pack may be named twice.
    fn add(&mut self, pack: OpenedPack) -> Result<(), String> {
        let earlier = self.packs.iter().find(|earlier| earlier.id() == pack.id());
        match (earlier.map(|earlier| earlier.path.as_deref()), pack.path.as_deref()) {
            (None, _) => self.packs.push(pack),
            (Some(first), second) if is_same_source(first, second) => {}
            (Some(first), second) => return Err(clash(pack.id(), first, second)),
        }
        Ok(())
    }
}

/// The refusal of a start whose newcomers would begin in a hidden dungeon.
pub fn hidden_home(options: &Options) -> Option<String> {
    let home = &options.game.dungeon;
    (content::is_built_in(home) && options.game.hides(home)).then(|| {
        format!("newcomers begin in \"{home}\", which game.hide hides; set game.dungeon to a pack's path")
    })
}

/// Whether two paths lead to one pack, however they are spelt. `None` is the built-in dungeon.
pub fn is_same_source(first: Option<&str>, second: Option<&str>) -> bool {
    let real = |path: &str| std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
    first.map(real) == second.map(real)
}

/// The refusal of two packs that have one id.
pub fn clash(id: &str, first: Option<&str>, second: Option<&str>) -> String {
    let (first, second) = (source_name(first), source_name(second));
    format!("{first} and {second} both have the id \"{id}\"; give one of them another `dungeon.id`")
}

pub fn source_name(path: Option<&str>) -> String {
    path.map_or("the built-in dungeon".into(), |path| format!("the pack at {path}"))
}
