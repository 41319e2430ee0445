//! Taking the data folder, and making its database ready.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};

use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Executor, SqliteConnection};

use super::migrations::migrator;
use super::{Error, partial, writer};

/// The database's `application_id`.
pub(super) const MARK: [u8; 4] = *b"RUNE";

/// Makes a folder that only its owner can read, if it is missing.
pub(super) fn make(folder: &Path) -> Result<(), String> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    made.map_err(|error| format!("cannot make the folder {}: {error}", folder.display()))
}

/// The folder is ours until the file is dropped, or the process ends.
pub(super) fn lock(data: &Path) -> Result<File, String> {
    make(data)?;
    let cannot = |error| format!("cannot use the data folder {}: {error}", data.display());
    let file = File::options().create(true).append(true).open(data.join("runehold.lock"));
    let file = file.map_err(cannot)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(cannot(error)),
        Err(TryLockError::WouldBlock) => Err(format!(
            "the data folder {} is in use by another Runehold server; \
             stop that one first, or choose another folder with --data",
            data.display()
        )),
    }
}

fn options(path: &Path) -> SqliteConnectOptions {
    // Absolute, so that SQLite never takes a folder called `file:...` for a URI.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let options = SqliteConnectOptions::new().filename(path).disable_statement_logging();
    // On macOS a plain sync stops at the drive's cache.
    options.pragma("fullfsync", "ON").pragma("checkpoint_fullfsync", "ON")
}

pub(super) fn reading(path: &Path) -> SqliteConnectOptions {
    options(path).read_only(true)
}

pub(super) fn cannot_open(path: &Path, error: impl Into<Error>) -> String {
    format!("cannot open the database {}: {}", path.display(), error.into())
}

pub(super) fn writing(path: &Path) -> SqliteConnectOptions {
    options(path)
        .synchronous(SqliteSynchronous::Full)
        .foreign_keys(true)
        .busy_timeout(writer::PATIENCE)
        // Each kind of bulk row has a statement for each of nine sizes.
        .statement_cache_capacity(256)
        .pragma("wal_autocheckpoint", "0")
        .pragma("journal_size_limit", "41943040")
        .pragma("cache_size", "-16384")
        .pragma("temp_store", "MEMORY")
}

/// The connection that made the database ready, and the backup that was made if a migration was due.
pub(super) async fn prepare(
    path: &Path,
    backups: &Path,
) -> Result<(SqliteConnection, Option<PathBuf>), String> {
    let options = options(path).create_if_missing(true).synchronous(SqliteSynchronous::Full);
    let options = options.busy_timeout(writer::PATIENCE);
    let mut connection = options.connect().await.map_err(|error| cannot_open(path, error))?;
    let backup = migrate(&mut connection, path, backups, &migrator()).await?;
    super::rekey::rekey(&mut connection).await.map_err(|error| cannot_open(path, error))?;
    Ok((connection, backup))
}

pub(super) async fn migrate(
    connection: &mut SqliteConnection,
    path: &Path,
    backups: &Path,
    migrator: &Migrator,
) -> Result<Option<PathBuf>, String> {
    let version = version(connection, path, migrator).await?;
    let mut kept = None;
    if (1..newest(migrator)).contains(&version) {
        let out = backups.join(format!("before-migration-{version}.db"));
        make(backups)?;
        partial::copy(connection, &out).await?;
        kept = Some(out);
    }
    let switched = connection.execute("PRAGMA journal_mode = WAL").await;
    switched.map_err(|error| cannot_open(path, error))?;
    let migrated = migrator.run_direct(None, connection, false).await;
    migrated.map_err(|error| format!("cannot bring {} up to date: {error}", path.display()))?;
    Ok(kept)
}

fn newest(migrator: &Migrator) -> i64 {
    migrator.iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// Refuses any database but one that this release, or an earlier, has written.
pub(super) async fn vet(connection: &mut SqliteConnection, path: &Path) -> Result<(), String> {
    match version(connection, path, &migrator()).await? {
        0 => Err(foreign(path)),
        _ => Ok(()),
    }
}

fn foreign(path: &Path) -> String {
    format!("{} is not a Runehold database", path.display())
}

/// The last migration that the database has had, or 0 if it is empty.
async fn version(
    connection: &mut SqliteConnection,
    path: &Path,
    migrator: &Migrator,
) -> Result<i64, String> {
    let sql = "SELECT application_id, \
        (SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations') \
        FROM pragma_application_id";
    let found = sqlx::query_as::<_, (i32, i64)>(sql).fetch_one(&mut *connection).await;
    match found.map_err(|error| cannot_open(path, error))? {
        (_, 0) => return Ok(0),
        (mark, _) if mark.to_be_bytes() != MARK => return Err(foreign(path)),
        _ => {}
    }
    let last = sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations");
    let version: i64 = last.fetch_one(connection).await.map_err(|e| cannot_open(path, e))?;
    if version > newest(migrator) {
        return Err(format!(
            "{} was written by a newer release of Runehold (its format is {version}, and this \
             release reads up to {}); run that release, or restore a backup from before it",
            path.display(),
            newest(migrator)
        ));
    }
    Ok(version)
}
