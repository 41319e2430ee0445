//! Notices edits to a pack. It polls, which sees every way of saving on every file system.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::content;
use crate::prover::{self, Playable};

/// An editor may save in several steps, so files are read only once they have been still this long.
const SETTLE: Duration = Duration::from_millis(40);

/// The size and the time of each file that is there.
type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

pub enum Edit {
    /// With a line for each warning.
    Sound(Playable, Vec<String>),
    /// What to tell the author.
    Broken(String),
}

pub struct Watcher {
    pack: String,
    /// What the pack named when it was last read, even if that was missing.
    media: Vec<String>,
    stamps: Stamps,
    /// The pack or the errors last given out, so that a save with no change says nothing.
    last: String,
}

impl Watcher {
    /// Takes the pack as it is now for the version in play.
    pub fn new(pack: &str) -> Result<Self, String> {
        if content::is_built_in(pack) {
            return Err(format!(
                "{pack} is built in, and cannot be edited; --watch takes a path, such as ./{pack}"
            ));
        }
        let (media, stamps, last) = Default::default();
        let mut watcher = Self { pack: pack.to_owned(), media, stamps, last };
        watcher.stamps = watcher.stamp();
        match watcher.read() {
            Some(Edit::Broken(errors)) => Err(errors),
            _ => Ok(watcher),
        }
    }

    pub fn look(&mut self) -> Option<Edit> {
        let mut now = self.stamp();
        if now == self.stamps {
            return None;
        }
        while now != self.stamps {
            std::thread::sleep(SETTLE);
            self.stamps = std::mem::replace(&mut now, self.stamp());
        }
        self.read()
    }

    fn stamp(&self) -> Stamps {
        let stamp = |path: PathBuf| {
            let facts = path.metadata().ok().and_then(|it| Some((it.len(), it.modified().ok()?)));
            (path, facts)
        };
        content::paths_of(Path::new(&self.pack), &self.media).into_iter().map(stamp).collect()
    }

    fn read(&mut self) -> Option<Edit> {
        let edit = content::pack_files(&self.pack).and_then(|files| {
            let judgement = prover::judge(&files);
            self.media = judgement.media.paths().map(str::to_owned).collect();
            let warnings = judgement.report.lines();
            Ok(Edit::Sound(judgement.playable(&self.pack)?, warnings))
        });
        let edit = edit.unwrap_or_else(Edit::Broken);
        let outcome = match &edit {
            Edit::Sound(pack, warnings) => format!("{}{warnings:?}", pack.canonical),
            Edit::Broken(errors) => errors.clone(),
        };
        (std::mem::replace(&mut self.last, outcome) != self.last).then_some(edit)
    }
}
