//! The folder that the host drops packs into. Each is taken or refused by itself.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::offers::Offers;
use super::packs::{OpenedPack, clash, is_same_source};
use crate::content::{self, File};
use crate::rules::Id;
use crate::server::options::Options;
use crate::store::{PackSource, Store};

/// Of one pack's report, so that the others' news is not lost in it.
const MOST_LINES: usize = 12;
/// What people take for a zip.
const OTHER_ARCHIVES: [&str; 5] = ["7z", "rar", "tar", "gz", "tgz"];

/// What a reading of the packs has to tell the host.
#[derive(Default)]
pub struct News {
    pub changes: Vec<String>,
    /// Each may have several lines.
    pub refusals: Vec<String>,
    /// What stays as it was, and why.
    pub remarks: Vec<String>,
}

pub struct PackFolder {
    path: PathBuf,
    /// Only the default is made. Another that is missing may be a slip, or a disk not yet mounted.
    is_default: bool,
}

impl PackFolder {
    pub fn new(options: &Options) -> Self {
        let path = options.pack_folder();
        let path = std::path::absolute(&path).unwrap_or(path);
        Self { path, is_default: options.game.pack_folder.is_none() }
    }

    pub fn has_entries(&self) -> bool {
        self.entries().is_ok_and(|entries| !entries.is_empty())
    }

    /// What may be packs, in order of name. The rest may be the media of a pack that is one file.
    fn entries(&self) -> io::Result<Vec<PathBuf>> {
        let paths = fs::read_dir(&self.path)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_pack_file = File::belongs(&name) || extension(path) == "zip" || is_foreign(path);
            !content::is_dropping(&name)
                && if path.is_dir() {
                    content::may_hold_a_pack(path)
                } else {
                    is_pack_file && path.is_file()
                }
        });
        paths.sort();
        Ok(paths)
    }

    /// Makes the offers match the folder. It takes no id of `named`, and `home` is never withdrawn.
    pub async fn take_up(&self, offers: &Offers, named: &[Id], home: &str, store: &Store) -> News {
        if self.is_default {
            fs::create_dir_all(&self.path).ok();
        }
        let paths = match self.entries() {
            Ok(paths) => paths.iter().map(|path| path.to_string_lossy().into_owned()).collect(),
            Err(error) => {
                let refusal = format!(
                    "The folder of packs, {}, cannot be read: {error}. Its packs stay as they \
                     were; make the folder, or set game.pack_folder to another.",
                    self.path.display()
                );
                return News { refusals: vec![refusal], ..News::default() };
            }
        };
        let mut pass =
            Pass { offers, store, named, paths, kept: HashSet::new(), news: News::default() };
        // One at a time, so that only one pack's media is ever in memory.
        while !pass.paths.is_empty() {
            let path = pass.paths.remove(0);
            pass.take(&path).await;
        }
        pass.withdraw_the_rest(home).await;
        pass.news
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_foreign(path: &Path) -> bool {
    path.is_file() && OTHER_ARCHIVES.contains(&extension(path).as_str())
}

/// One reading of the folder.
struct Pass<'a> {
    offers: &'a Offers,
    store: &'a Store,
    named: &'a [Id],
    /// Those still to be read.
    paths: Vec<String>,
    /// The ids that the paths read so far stand for.
    kept: HashSet<Id>,
    news: News,
}

impl Pass<'_> {
    async fn take(&mut self, path: &str) {
        let path_of = |id: &Id| self.offers.source(id).map(|source| source.path);
        if self.named.iter().any(|id| is_same_source(path_of(id).as_deref(), Some(path))) {
            return;
        }
        let Err(cause) = self.offer(path).await else { return };
        let mut lines: Vec<_> = cause.lines().take(MOST_LINES + 1).map(str::to_owned).collect();
        if lines.len() > MOST_LINES {
            lines[MOST_LINES] = "...and more, which `runehold check` lists.".into();
        }
        let old = self.in_folder().find(|(_, source)| source.path == path).map(|(id, _)| id);
        let outcome =
            old.as_ref().map_or(String::new(), |id| format!(", so \"{id}\" stays as it was"));
        self.news.refusals.push(format!("{path} was refused{outcome}:\n{}", lines.join("\n")));
        self.kept.extend(old);
    }

    async fn offer(&mut self, path: &str) -> Result<(), String> {
        if is_foreign(Path::new(path)) {
            return Err("only a zip is opened; unpack this here, or make a zip of it".into());
        }
        let pack = OpenedPack::open_off_thread(path).await?;
        let (id, old) = (pack.id().clone(), self.offers.source(pack.id()));
        if self.offers.has(&id) && self.is_spoken_for(&id, old.as_ref()) {
            return Err(clash(&id, old.as_ref().map(|old| old.path.as_str()), Some(path)));
        }
        let change = match &old {
            None => Some(format!("\"{id}\" is now on offer, from {path}.")),
            Some(old) if old.hash == pack.edition.content.hash => None,
            Some(old) if old.in_folder => {
                Some(format!("New delves of \"{id}\" use its new version."))
            }
            Some(old) => Some(format!("\"{id}\" now means {path}, in place of {}.", old.path)),
        };
        self.offers.put(vec![pack], true, self.store).await?;
        self.news.changes.extend(change);
        self.kept.insert(id);
        Ok(())
    }

    /// An id stays with the pack that has it, for as long as that is there.
    fn is_spoken_for(&self, id: &Id, source: Option<&PackSource>) -> bool {
        self.named.contains(id)
            || self.kept.contains(id)
            || source.is_none_or(|source| self.paths.contains(&source.path))
    }

    fn in_folder(&self) -> impl Iterator<Item = (Id, PackSource)> + use<> {
        self.offers.sources().into_iter().filter(|(_, source)| source.in_folder)
    }

    async fn withdraw_the_rest(&mut self, home: &str) {
        for (id, source) in self.in_folder().filter(|(id, _)| !self.kept.contains(id)) {
            if id == home {
                self.news.remarks.push(format!(
                    "\"{id}\" has left the folder of packs, and stays while newcomers begin there."
                ));
                continue;
            }
            match self.offers.withdraw(&id, &source, self.store).await {
                Ok(change) => self.news.changes.push(change),
                Err(refusal) => self.news.refusals.push(refusal),
            }
        }
    }
}
