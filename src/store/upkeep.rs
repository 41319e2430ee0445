//! Deleting what has been abandoned, and the server's own few values.

use super::value::values;
use super::{Error, Store, Write, overtures};

/// Rows deleted in one commit, so that players' writes are not held up.
const STEP: u32 = 100;

/// A statement that counts some expired rows, and one that deletes them.
type SweepSql = (&'static str, &'static str);

macro_rules! expiry {
    ($table:literal, $condition:expr) => {
        expiry!(@ $table, concat!("(SELECT rowid FROM ", $table, " WHERE ", $condition, " LIMIT ?2)"))
    };
    (@ $table:literal, $rows:expr) => {
        (concat!("SELECT count(*) FROM ", $rows), concat!("DELETE FROM ", $table, " WHERE rowid IN ", $rows))
    };
}

/// Rows that have gone unused while the server ran for `?1` days.
macro_rules! unused {
    ($table:literal $(, $and:literal)?) => {
        expiry!($table, concat!("used < (SELECT seconds FROM uptime) - ?1 * 86400" $(, " AND ", $and)?))
    };
}

/// A banned guest stays, or the ban would go with them.
const GUESTS: SweepSql = unused!("characters", "password IS NULL AND NOT banned");
const DELVES: SweepSql = unused!("delves", "id NOT IN (SELECT delve FROM contest_delves)");
/// A bound guest's token is their only way back, so it lasts as long as they do.
const TOKENS: SweepSql = unused!(
    "tokens",
    "NOT EXISTS (SELECT 1 FROM characters WHERE id = character AND bound AND password IS NULL)"
);
const TALK: SweepSql = unused!("talk");
const OVERTURES: SweepSql = expiry!("overtures", "at < unixepoch() - ?1 * 86400");

/// How many days of the server's running each kind of thing may go unused. 0 is for ever.
#[derive(Clone, Copy, Default)]
pub struct Lifetimes {
    pub guest_days: u32,
    pub delve_days: u32,
    pub token_days: u32,
    pub talk_days: u32,
}

pub struct Upkeep<'a>(pub(super) &'a Store);

impl Upkeep<'_> {
    /// Whether [`Self::expire`] would delete a guest or a delve.
    pub async fn has_abandoned(&self, lifetimes: Lifetimes) -> Result<bool, Error> {
        for ((count, _), days) in [(GUESTS, lifetimes.guest_days), (DELVES, lifetimes.delve_days)] {
            if days > 0 && self.0.first(count, values![days, STEP]).await? != Some((0_u32,)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Deletes what has outlived its time, and returns how many guests and delves went.
    pub async fn expire(&self, lifetimes: Lifetimes) -> Result<(u32, u32), Error> {
        let Lifetimes { guest_days, delve_days, token_days, talk_days } = lifetimes;
        let guests = if guest_days > 0 { self.sweep(GUESTS, guest_days).await? } else { 0 };
        let delves = if delve_days > 0 { self.sweep(DELVES, delve_days).await? } else { 0 };
        let others = [(TOKENS, token_days), (TALK, talk_days), (OVERTURES, overtures::DAYS_KEPT)];
        for (rows, days) in others {
            if days > 0 {
                self.sweep(rows, days).await?;
            }
        }
        if delves > 0 {
            let unused = expiry!(
                "contents",
                "NOT EXISTS (SELECT 1 FROM delves WHERE content = hash) \
                 AND NOT EXISTS (SELECT 1 FROM weekly_dungeons WHERE content = hash) \
                 AND NOT EXISTS (SELECT 1 FROM contests WHERE content = hash) \
                 AND NOT EXISTS (SELECT 1 FROM packs WHERE content = hash)"
            );
            self.sweep(unused, 0).await?;
        }
        self.0.commit([Write::trim_audit()]).await?;
        Ok((guests, delves))
    }

    async fn sweep(&self, (count, delete): SweepSql, days: u32) -> Result<u32, Error> {
        let mut total = 0;
        while let Some((found @ 1..,)) = self.0.first::<(u32,)>(count, values![days, STEP]).await? {
            self.0.commit([Write::statement(delete, values![days, STEP])]).await?;
            total += found;
        }
        Ok(total)
    }

    /// This server's secret, which is `fresh` if it had none.
    pub async fn secret(&self, fresh: &str) -> Result<String, Error> {
        let read = "SELECT value FROM settings WHERE key = 'secret'";
        if let Some((secret,)) = self.0.first(read, values![]).await? {
            return Ok(secret);
        }
        let keep = "INSERT INTO settings (key, value) VALUES ('secret', ?) ON CONFLICT DO NOTHING";
        self.0.commit([Write::statement(keep, values![fresh])]).await?;
        // Another may have been kept in the same moment.
        let kept = self.0.first(read, values![]).await?;
        kept.map(|(secret,)| secret)
            .ok_or_else(|| Error::Data("the server's secret is missing".into()))
    }
}

impl Write {
    /// Adds to the time that the server has run.
    pub fn uptime(seconds: u64) -> Self {
        Self::statement("UPDATE uptime SET seconds = seconds + ?", values![seconds])
    }

    /// Shows whether the disk takes writes. It always differs, so SQLite cannot skip it.
    pub(super) fn probe() -> Self {
        let sql =
            "INSERT OR REPLACE INTO settings (key, value) VALUES ('probe', hex(randomblob(8)))";
        Self::statement(sql, values![])
    }
}
