//! All SQL: the writer, readers and backups.
//!
//! Every change is a [`Write`], and goes through the one writer. Reads go by topic, as in
//! `store.accounts()`, and see every write whose receipt has come.

mod accounts;
mod backup;
mod bulk;
mod checkpoint;
mod contests;
mod delves;
mod deserted;
mod error;
mod facts;
mod folder;
mod media;
mod migrations;
mod overtures;
mod packs;
mod partial;
mod parties;
mod play;
mod powers;
mod readers;
mod records;
mod rekey;
mod revision;
mod runs;
mod talk;
#[cfg(test)]
mod tests;
mod upkeep;
mod value;
mod weekly;
mod write;
mod writer;

use std::path::{Path, PathBuf};

use sqlx::sqlite::SqliteRow;
use sqlx::{ConnectOptions, Connection, FromRow};

pub use accounts::{Account, Token};
pub use backup::{Schedule, backup, restore};
pub use contests::{SavedContest, read_contest};
pub use delves::{DelveId, DelveRecord, DelveSummary, MemberRecord};
pub use deserted::free_deserted;
pub use error::Error;
pub use overtures::{Between, Overture, OvertureKind, Tiding};
pub use packs::{Content, ContentHash, PackSource};
pub use parties::{Party, PartyId};
pub use records::{DelveResult, TrialResult};
pub use rekey::exact_key;
pub use revision::DelveRows;
pub use runs::{Run, Unranking};
pub use talk::{Allowance, Recalled, Recaller, Scope};
pub use upkeep::Lifetimes;
pub use weekly::{Finish, WeeklyRun};
pub use write::Write;
pub use writer::{Lane, Meters, Receipt};

use checkpoint::Checkpointer;
use readers::Readers;
use value::Value;
use writer::Writer;

/// The database's name in the data folder.
pub const DATABASE: &str = "runehold.db";

pub struct Store {
    data: PathBuf,
    writer: Writer,
    readers: Readers,
}

impl Store {
    /// Locks the data folder and brings its database up to date. If that took a migration, the
    /// path is that of the backup made in `backups` beforehand.
    pub async fn open(data: &Path, backups: &Path) -> Result<(Self, Option<PathBuf>), String> {
        let lock = folder::lock(data)?;
        [data, backups].into_iter().for_each(partial::clear_abandoned);
        let path = data.join(DATABASE);
        let (preparer, backup) = folder::prepare(&path, backups).await?;
        let readers = Readers::open(&path).await.map_err(|e| folder::cannot_open(&path, e))?;
        let options = folder::writing(&path);
        let connect = async || options.connect().await.map_err(|e| folder::cannot_open(&path, e));
        let (connection, second) = (connect().await?, connect().await?);
        preparer.close().await.ok();
        let writer = Checkpointer::start(second)
            .and_then(|checkpointer| Writer::start(connection, checkpointer, lock))
            .map_err(|error| format!("cannot start the database's writer: {error}"))?;
        Ok((Self { data: data.to_owned(), writer, readers }, backup))
    }

    pub fn accounts(&self) -> accounts::Accounts<'_> {
        accounts::Accounts(self)
    }

    pub fn contests(&self) -> contests::Contests<'_> {
        contests::Contests(&self.readers)
    }

    pub fn delves(&self) -> delves::Delves<'_> {
        delves::Delves(self)
    }

    pub fn media(&self) -> media::StoredMedia<'_> {
        media::StoredMedia(self)
    }

    pub fn overtures(&self) -> overtures::Overtures<'_> {
        overtures::Overtures(self)
    }

    pub fn packs(&self) -> packs::Packs<'_> {
        packs::Packs(self)
    }

    pub fn parties(&self) -> parties::Parties<'_> {
        parties::Parties(self)
    }

    pub fn play(&self) -> play::SavedPlay<'_> {
        play::SavedPlay(self)
    }

    pub fn powers(&self) -> powers::Powers<'_> {
        powers::Powers(self)
    }

    pub fn records(&self) -> records::Records<'_> {
        records::Records(self)
    }

    pub fn revisions(&self) -> revision::Revisions<'_> {
        revision::Revisions(self)
    }

    pub fn runs(&self) -> runs::Runs<'_> {
        runs::Runs(self)
    }

    pub fn talk(&self) -> talk::Talk<'_> {
        talk::Talk(self)
    }

    pub fn upkeep(&self) -> upkeep::Upkeep<'_> {
        upkeep::Upkeep(self)
    }

    pub fn weekly(&self) -> weekly::Weekly<'_> {
        weekly::Weekly(self)
    }

    /// Queues writes that stand or fall together. Once one set in a lane fails, so do all later.
    pub fn submit(&self, lane: &Lane, writes: Vec<Write>) -> Receipt {
        self.writer.submit(Some(lane.clone()), writes)
    }

    /// Resolves when the writes are on disk. They are queued at once, awaited or not.
    pub fn commit(&self, writes: impl Into<Vec<Write>>) -> Receipt {
        self.writer.submit(None, writes.into())
    }

    /// Queues bookkeeping that nobody is told of, and that can be lost without harm.
    pub fn note(&self, write: Write) {
        drop(self.commit([write]));
    }

    /// Why nothing can be written at present. It clears by itself.
    pub fn health(&self) -> Result<(), Error> {
        self.writer.health()
    }

    pub fn meters(&self) -> &Meters {
        self.writer.meters()
    }

    /// Finishes the queued writes and frees the data folder.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    async fn all<T: Readable>(
        &self,
        sql: &'static str,
        values: Vec<Value>,
    ) -> Result<Vec<T>, Error> {
        self.readers.all(sql, values).await
    }

    async fn first<T: Readable>(
        &self,
        sql: &'static str,
        values: Vec<Value>,
    ) -> Result<Option<T>, Error> {
        Ok(self.readers.rows(sql, values).await?.first().map(T::from_row).transpose()?)
    }
}

/// What a row can be read as.
trait Readable: for<'row> FromRow<'row, SqliteRow> {}
impl<T: for<'row> FromRow<'row, SqliteRow>> Readable for T {}
