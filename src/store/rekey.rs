//! The part of migration 7 that SQL cannot do: each stored name's key and likenesses.

use std::collections::HashSet;

use sqlx::{Connection, SqliteConnection};

use crate::rules::names;

/// Does nothing once it has been done. If two stored names now have one key, the older keeps it, and
/// the other answers to its exact spelling.
pub async fn rekey(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let is_due = sqlx::query("SELECT 1 FROM settings WHERE key = 'names'");
    if is_due.fetch_optional(&mut *connection).await?.is_none() {
        return Ok(());
    }
    let mut all = connection.begin().await?;
    let stored =
        sqlx::query_as::<_, (Vec<u8>, String)>("SELECT id, name FROM characters ORDER BY rowid");
    let stored = stored.fetch_all(&mut *all).await?;
    sqlx::query("UPDATE characters SET key = '#' || rowid").execute(&mut *all).await?;
    let mut taken = HashSet::new();
    for (id, name) in stored {
        let key = Some(names::key(&name)).filter(|key| taken.insert(key.clone()));
        let set = sqlx::query("UPDATE characters SET key = ? WHERE id = ?");
        set.bind(key.unwrap_or_else(|| exact_key(&name))).bind(&id).execute(&mut *all).await?;
        for likeness in names::likenesses(&name) {
            let add = sqlx::query("INSERT OR IGNORE INTO likenesses VALUES (?, ?)");
            add.bind(likeness).bind(&id).execute(&mut *all).await?;
        }
    }
    sqlx::query("DELETE FROM settings WHERE key = 'names'").execute(&mut *all).await?;
    all.commit().await
}

pub fn exact_key(name: &str) -> String {
    format!("={name}")
}
