//! All SQL: the writer, readers and backups.

use std::path::{Path, PathBuf};

/// The database's name in the data folder.
pub const DATABASE: &str = "runehold.db";

/// Copies the database in `data` to the new file `out`. Safe while a server runs.
pub async fn backup(_data: &Path, _out: &Path) -> Result<(), String> {
    todo!()
}

/// Replaces the database in `data` with the backup `from`, and returns where the old one was kept.
pub async fn restore(_data: &Path, _from: &Path) -> Result<Option<PathBuf>, String> {
    todo!()
}
