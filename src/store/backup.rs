//! Backups, by hand and on a schedule, and restoring one.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::partial::{copy, sync};
use super::{DATABASE, Error, Store, folder};

/// Copies the database in `data` to `out`, which may be an earlier backup. Safe while a server runs.
pub async fn backup(data: &Path, out: &Path) -> Result<(), String> {
    let path = data.join(DATABASE);
    if !path.is_file() {
        let data = data.display();
        return Err(format!("there is no database in {data}; give the server's folder as --data"));
    }
    if out.exists() && !is_replaceable(out) {
        let out = out.display();
        return Err(format!("{out} exists and is not a backup; choose another name for --out"));
    }
    let mut connection = open(&path).await?;
    let copied = copy(&mut connection, out).await;
    connection.close().await.ok();
    copied
}

/// Replaces the database in `data` with the backup `from`, and returns where the old one was kept.
pub async fn restore(data: &Path, from: &Path) -> Result<Option<PathBuf>, String> {
    if !from.is_file() {
        return Err(format!("there is no backup at {}", from.display()));
    }
    let mut connection = open(from).await?;
    let check = sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut connection).await;
    let verdict: String = check.unwrap_or_else(|error| Error::from(error).to_string());
    if verdict != "ok" {
        return Err(format!("{} is damaged ({verdict}); try another backup", from.display()));
    }
    let _lock = folder::lock(data)?;
    let staged = data.join("restoring.db");
    copy(&mut connection, &staged).await?;
    connection.close().await.ok();
    swap_in(data, &staged).map_err(|error| format!("cannot restore to {}: {error}", data.display()))
}

async fn open(path: &Path) -> Result<SqliteConnection, String> {
    let connection = folder::reading(path).connect().await;
    let mut connection = connection.map_err(|error| folder::cannot_open(path, error))?;
    folder::vet(&mut connection, path).await?;
    Ok(connection)
}

/// An empty file, or one of our databases that is not in WAL mode, as a server's own always is.
fn is_replaceable(path: &Path) -> bool {
    let mut header = Vec::new();
    let read = File::open(path).and_then(|file| file.take(72).read_to_end(&mut header));
    let is_backup = header.get(18) == Some(&1) && header.get(68..72) == Some(&folder::MARK[..]);
    read.is_ok() && (header.is_empty() || is_backup)
}

fn swap_in(data: &Path, staged: &Path) -> std::io::Result<Option<PathBuf>> {
    let path = data.join(DATABASE);
    let mut names = (1_u32..).map(|number| format!("replaced-{number}.db"));
    let aside = names.find(|name| !data.join(name).exists()).unwrap_or_default();
    let kept = path.exists().then(|| data.join(&aside));
    // The old log goes with the old database: left behind, it would be replayed into the new.
    for ending in ["", "-wal", "-shm"] {
        let old = data.join(format!("{DATABASE}{ending}"));
        if old.exists() {
            fs::rename(old, data.join(format!("{aside}{ending}")))?;
        }
    }
    fs::rename(staged, path)?;
    sync(data)?;
    Ok(kept)
}

/// Where scheduled backups go, and how many stay.
pub struct Schedule {
    pub folder: PathBuf,
    pub keep: usize,
}

impl Schedule {
    const PREFIX: &str = "scheduled-";

    /// The time since the last one, unless the clock says that it is yet to come.
    pub fn age(&self) -> Option<Duration> {
        let made = self.existing().pop()?.1.metadata().ok()?.modified().ok()?;
        SystemTime::now().duration_since(made).ok()
    }

    /// Makes one, then deletes those beyond the number to keep.
    pub async fn run(&self, store: &Store) -> Result<PathBuf, String> {
        let stamp = store.first::<(String,)>("SELECT strftime('%Y%m%d-%H%M%f')", Vec::new()).await;
        let (stamp,) = stamp.map_err(|error| error.to_string())?.unwrap_or_default();
        let number = self.existing().pop().map_or(0, |(last, _)| last).saturating_add(1);
        let out = self.folder.join(format!("{}{stamp}-no{number}.db", Self::PREFIX));
        folder::make(&self.folder)?;
        backup(&store.data, &out).await?;
        for (_, old) in self.existing().iter().rev().skip(self.keep) {
            fs::remove_file(old).map_err(|e| format!("cannot delete {}: {e}", old.display()))?;
        }
        Ok(out)
    }

    /// Oldest first: by number, since the dates are only as good as the clock was. Those of
    /// release 0.1.0 have none, and count as 0.
    fn existing(&self) -> Vec<(u64, PathBuf)> {
        let numbered = |entry: fs::DirEntry| {
            let name = entry.file_name();
            let middle = name.to_str()?.strip_prefix(Self::PREFIX)?.strip_suffix(".db")?;
            let number = middle.rsplit_once("-no").and_then(|(_, number)| number.parse().ok());
            Some((number.unwrap_or(0), entry.path()))
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut backups: Vec<_> = entries.filter_map(numbered).collect();
        backups.sort();
        backups
    }
}
