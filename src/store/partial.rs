//! Copying the database whole or not at all, and clearing what a killed process left there.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use sqlx::SqliteConnection;
use tempfile::{NamedTempFile, TempDir};

use super::Error;

const PREFIX: &str = ".partial-";
const RANDOM_LETTERS: usize = 6;
/// A file apart from the copy, on which some systems would not let SQLite take its own lock.
const LOCK: &str = "lock";

/// `out` appears whole or not at all.
pub(super) async fn copy(connection: &mut SqliteConnection, out: &Path) -> Result<(), String> {
    let cannot = |error: &dyn std::fmt::Display| format!("cannot write {}: {error}", out.display());
    let out = std::path::absolute(out).map_err(|error| cannot(&error))?;
    let folder = out.parent().unwrap_or(&out);
    let staged = Partial::new(folder).map_err(|error| cannot(&error.kind()))?;
    let name = staged.path().to_str().ok_or_else(|| cannot(&"its name is not valid Unicode"))?;
    let copied = sqlx::query("VACUUM INTO ?").bind(name).execute(connection).await;
    copied.map_err(|error| cannot(&Error::from(error)))?;
    let folder = folder.to_owned();
    let finish = move || {
        staged.finish(&out)?;
        sync(&folder)
    };
    let finished = tokio::task::spawn_blocking(finish).await.map_err(|error| cannot(&error))?;
    finished.map_err(|error| cannot(&error))
}

/// Makes a rename in `folder` last.
pub(super) fn sync(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// A file in a hidden folder, which is locked while this lives and deleted when it is dropped.
pub(super) struct Partial {
    file: NamedTempFile,
    _lock: File,
    _folder: TempDir,
}

impl Partial {
    pub fn new(inside: &Path) -> io::Result<Self> {
        clear_abandoned(inside);
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .tempdir_in(inside)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // A network disk may have no locks, and still takes a backup.
        lock.try_lock().ok();
        Ok(Self { file: NamedTempFile::new_in(&folder)?, _lock: lock, _folder: folder })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Syncs the file, and moves it to `out`.
    pub fn finish(self, out: &Path) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(out)?;
        Ok(())
    }
}

/// Deletes the partial copies in a folder that no process is working on.
pub(super) fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if !entry.file_name().to_str().is_some_and(is_ours) || is_in_use(&path) {
            continue;
        }
        // Release 0.1.0 left bare files.
        let removed =
            if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
        if let Err(error) = removed {
            tracing::warn!(%error, path = %path.display(), "cannot delete an unfinished backup");
        }
    }
}

fn is_ours(name: &str) -> bool {
    name.trim_end_matches("-journal").strip_prefix(PREFIX).is_some_and(|random| {
        random.len() == RANDOM_LETTERS && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

fn is_in_use(partial: &Path) -> bool {
    let lock = File::open(partial.join(LOCK));
    lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_abandoned_copies_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let live = Partial::new(folder.path()).unwrap();
        let names = [".partial-dead00/lock", ".partial-Ab12Cd", ".partial-Ab12Cd-journal"];
        let (dead, theirs) =
            (names.map(|name| folder.path().join(name)), folder.path().join(".partial-notes.txt"));
        fs::create_dir(dead[0].parent().unwrap()).unwrap();
        dead.iter().chain([&theirs]).for_each(|path| fs::write(path, "").unwrap());

        clear_abandoned(folder.path());
        assert_eq!(dead.map(|path| path.exists()), [false; 3]);
        live.finish(&folder.path().join("whole.db")).unwrap();
        assert!(theirs.exists() && folder.path().join("whole.db").exists());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
