//! Deleting what has been abandoned, and the server's own few values.

use super::write::values;
use super::{Error, Store, Write};

/// Rows deleted in one commit, so that players' writes are not held up.
const STEP: u32 = 100;

/// A statement that counts some expired rows, and one that deletes them.
macro_rules! expiry {
    ($table:literal, $condition:literal) => {
        expiry!(@ $table, concat!("(SELECT rowid FROM ", $table, " WHERE ", $condition, " LIMIT ?2)"))
    };
    (@ $table:literal, $rows:expr) => {
        (concat!("SELECT count(*) FROM ", $rows), concat!("DELETE FROM ", $table, " WHERE rowid IN ", $rows))
    };
}

impl Store {
    /// Deletes guests and delves that have been idle for so many days (0 for never), and returns
    /// how many of each went. A banned guest stays, or the ban would go with them.
    pub async fn expire(&self, guest_days: u32, delve_days: u32) -> Result<(u32, u32), Error> {
        let guests = expiry!(
            "characters",
            "password IS NULL AND seen < unixepoch() - ?1 * 86400 AND NOT banned"
        );
        let delves = expiry!("delves", "visited < unixepoch() - ?1 * 86400");
        let guests = if guest_days > 0 { self.sweep(guests, guest_days).await? } else { 0 };
        let delves = if delve_days > 0 { self.sweep(delves, delve_days).await? } else { 0 };
        self.sweep(expiry!("tokens", "expires < unixepoch()"), 0).await?;
        if delves > 0 {
            let unused = expiry!(
                "contents",
                "NOT EXISTS (SELECT 1 FROM delves WHERE content = hash) \
                 AND NOT EXISTS (SELECT 1 FROM packs WHERE content = hash)"
            );
            self.sweep(unused, 0).await?;
        }
        self.commit([Write::trim_audit()]).await?;
        Ok((guests, delves))
    }

    async fn sweep(
        &self,
        (count, delete): (&'static str, &'static str),
        days: u32,
    ) -> Result<u32, Error> {
        let mut total = 0;
        while let Some((found @ 1..,)) = self.first::<(u32,)>(count, values![days, STEP]).await? {
            self.commit([Write::statement(delete, values![days, STEP])]).await?;
            total += found;
        }
        Ok(total)
    }

    /// This server's secret, which is `fresh` if it had none.
    pub async fn secret(&self, fresh: &str) -> Result<String, Error> {
        let read = "SELECT value FROM settings WHERE key = 'secret'";
        if let Some((secret,)) = self.first(read, values![]).await? {
            return Ok(secret);
        }
        let keep = "INSERT INTO settings (key, value) VALUES ('secret', ?)";
        self.commit([Write::statement(keep, values![fresh])]).await?;
        Ok(fresh.to_owned())
    }
}

impl Write {
    /// Shows whether the disk takes writes. It always differs, so SQLite cannot skip it.
    pub(super) fn probe() -> Self {
        let sql =
            "INSERT OR REPLACE INTO settings (key, value) VALUES ('probe', hex(randomblob(8)))";
        Self::statement(sql, values![])
    }
}
