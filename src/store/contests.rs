//! Events: their logs, and what their teams have done.

use std::path::Path;

use serde::Serialize;

use super::readers::Readers;
use super::value::{Blob, values};
use super::{Content, ContentHash, DATABASE, DelveId, Error, Write, folder};
use crate::contest::{Contest, Deed, Footprint, Moment, Record, Setup};
use crate::game::Entry;

pub struct SavedContest {
    pub contest: Contest,
    pub content: ContentHash,
    /// Its clock had run at least until then, in Unix milliseconds.
    pub alive: u64,
    /// How many rows its log has.
    pub commits: u64,
}

/// What teams have done since the last reading, and where the next begins.
pub struct Doings {
    pub moments: Vec<(DelveId, Moment)>,
    pub cursor: u64,
}

macro_rules! facts_of_teams {
    ($delve:literal) => {
        concat!(
            "SELECT id, delve, entry FROM facts WHERE id > ?2 AND ",
            $delve,
            " IN (SELECT delve FROM contest_delves WHERE contest = ?1) ORDER BY id"
        )
    };
}

pub struct Contests<'a>(pub(super) &'a Readers);

impl Contests<'_> {
    /// The oldest first.
    pub async fn codes(&self) -> Result<Vec<String>, Error> {
        let rows = self.0.all("SELECT code FROM contests ORDER BY rowid", values![]).await?;
        Ok(rows.into_iter().map(|(code,)| code).collect())
    }

    pub async fn contest(&self, code: &str) -> Result<Option<SavedContest>, Error> {
        let sql = "SELECT setup, content, alive FROM contests WHERE code = ?";
        let found = self.0.all::<(String, Blob<32>, u64)>(sql, values![code]).await?.pop();
        let Some((setup, content, alive)) = found else { return Ok(None) };
        let sql = "SELECT records FROM contest_log WHERE contest = ? ORDER BY seq";
        let rows = self.0.all::<(String,)>(sql, values![code]).await?;
        let log = rows.iter().map(|(json,)| serde_json::from_str::<Vec<Record>>(json));
        let log = log.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        let contest = Contest::new(serde_json::from_str(&setup)?, log);
        Ok(Some(SavedContest { contest, content: content.0, alive, commits: rows.len() as u64 }))
    }

    /// The first reading has a `cursor` of 0.
    pub async fn doings(&self, code: &str, cursor: u64) -> Result<Doings, Error> {
        // The plus has SQLite look through the few latest facts, and not through all of each delve's.
        let sql = if cursor == 0 { facts_of_teams!("delve") } else { facts_of_teams!("+delve") };
        let mut doings = Doings { moments: Vec::new(), cursor };
        for (id, delve, json) in
            self.0.all::<(u64, Blob<16>, String)>(sql, values![code, cursor]).await?
        {
            let milestone = serde_json::from_str::<Entry>(&json)?.milestone();
            let moment = milestone.map(|(at, it)| Moment { at, deed: Deed::Reached(it) });
            doings.moments.extend(moment.map(|moment| (delve.id(), moment)));
            doings.cursor = id;
        }
        Ok(doings)
    }

    pub async fn footprints(&self, code: &str) -> Result<Vec<Footprint>, Error> {
        let sql = "SELECT footprints FROM contest_trails WHERE contest = ? ORDER BY id";
        let rows = self.0.all::<(String,)>(sql, values![code]).await?;
        let trails = rows.iter().map(|(json,)| serde_json::from_str::<Vec<Footprint>>(json));
        Ok(trails.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}

/// An event, its dungeon's text and all that its teams have done. Safe while a server runs.
pub async fn read_contest(
    data: &Path,
    code: &str,
) -> Result<(SavedContest, String, Doings), String> {
    let (path, shown) = (data.join(DATABASE), data.display());
    if !path.is_file() {
        return Err(format!("there is no database in {shown}; give the server's folder as --data"));
    }
    let readers = Readers::open(&path).await.map_err(|error| folder::cannot_open(&path, error))?;
    let read = async {
        let (contests, sql) =
            (Contests(&readers), "SELECT 1 FROM sqlite_schema WHERE name = 'contests'");
        if readers.all::<(bool,)>(sql, values![]).await?.is_empty() {
            return Ok(Err(Vec::new()));
        }
        let Some(saved) = contests.contest(code).await? else {
            return Ok(Err(contests.codes().await?));
        };
        let sql = "SELECT pack FROM contents WHERE hash = ?";
        let (pack,) = readers.all(sql, values![saved.content]).await?.pop().unwrap_or_default();
        Ok::<_, Error>(Ok((saved, pack, contests.doings(code, 0).await?)))
    };
    let read = read.await.map_err(|error| folder::cannot_open(&path, error));
    readers.close().await;
    read?.map_err(|codes| match codes.is_empty() {
        true => format!("no event has been held in {shown}; give the server's folder as --data"),
        false => format!("no event has that code; give one of {} as --event", codes.join(", ")),
    })
}

fn json(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("an event's rows hold no map")
}

impl Write {
    pub fn new_contest(setup: &Setup, content: &Content) -> Vec<Self> {
        let sql = "INSERT INTO contests (code, setup, content) VALUES (?, ?, ?)";
        let contest = Self::statement(sql, values![&*setup.code, json(setup), content.hash]);
        [Self::content(content), vec![contest]].concat()
    }

    pub fn contest_delve(code: &str, delve: DelveId) -> Self {
        let sql = "INSERT INTO contest_delves (delve, contest) VALUES (?, ?)";
        Self::statement(sql, values![delve, code])
    }

    /// It replaces any row that a commit left behind which was reported to have failed.
    pub fn contest_log(code: &str, seq: u64, records: &[Record]) -> Self {
        let sql = "INSERT OR REPLACE INTO contest_log (contest, seq, records) VALUES (?, ?, ?)";
        Self::statement(sql, values![code, seq, json(records)])
    }

    pub fn contest_alive(code: &str, at: u64) -> Self {
        Self::statement("UPDATE contests SET alive = ? WHERE code = ?", values![at, code])
    }

    pub fn contest_trail(code: &str, footprints: &[Footprint]) -> Self {
        let sql = "INSERT INTO contest_trails (contest, footprints) \
            SELECT code, ?2 FROM contests WHERE code = ?1";
        Self::statement(sql, values![code, json(footprints)])
    }

    /// Its delves are then ordinary ones, which expire.
    pub fn delete_contest(setup: &Setup, content: ContentHash) -> Vec<Self> {
        vec![
            Self::statement("DELETE FROM contests WHERE code = ?", values![&*setup.code]),
            Self::free_content(content),
        ]
    }
}
