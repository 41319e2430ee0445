//! Delves as the server sees them: their members, leaders and invitations.

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};

use super::value::{Blob, Value, values};
use super::{Content, ContentHash, Error, Store, Write};
use crate::content::format::Header;
use crate::rules::character::CharacterId;

pub type DelveId = uuid::Uuid;

#[derive(Clone, Debug)]
pub struct DelveRecord {
    pub id: DelveId,
    pub content: ContentHash,
    /// A shared delve has none.
    pub leader: Option<CharacterId>,
    pub code: Option<String>,
    pub finished: bool,
    /// Whether it is a [run](super::Run), and whether anyone has been put out of it. Most are
    /// neither, and this saves asking.
    pub is_run: bool,
    pub has_barred: bool,
}

/// A line in the list of a character's delves.
pub struct DelveSummary {
    pub id: DelveId,
    pub dungeon: String,
    pub name: String,
    pub shared: bool,
    pub leader: Option<String>,
    pub members: u32,
    pub finished: bool,
    pub idle_days: u32,
    pub solved: u32,
    /// Seconds since it was begun.
    pub age: u64,
    /// The first few of its other members.
    pub companions: Vec<String>,
}

impl FromRow<'_, SqliteRow> for DelveSummary {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let names: Option<&str> = row.try_get(10)?;
        Ok(Self {
            id: row.try_get(0).map(Blob::id)?,
            dungeon: row.try_get(1)?,
            name: row.try_get(2)?,
            shared: row.try_get(3)?,
            leader: row.try_get(4)?,
            members: row.try_get(5)?,
            finished: row.try_get(6)?,
            idle_days: row.try_get(7)?,
            solved: row.try_get(8)?,
            age: row.try_get(9)?,
            companions: names.iter().flat_map(|it| it.split(' ')).map(Into::into).collect(),
        })
    }
}

pub struct MemberRecord {
    pub id: CharacterId,
    pub name: String,
    pub host: bool,
    pub banned: bool,
    pub barred: bool,
}

macro_rules! select_delve {
    ($condition:literal) => {
        concat!(
            "SELECT id, content, leader, code, \
             EXISTS (SELECT 1 FROM results WHERE results.delve = delves.id), \
             EXISTS (SELECT 1 FROM runs WHERE runs.delve = delves.id), \
             EXISTS (SELECT 1 FROM barred WHERE barred.delve = delves.id) FROM delves WHERE ",
            $condition
        )
    };
}

pub struct Delves<'a>(pub(super) &'a Store);

impl Delves<'_> {
    pub async fn delve(&self, id: DelveId) -> Result<Option<DelveRecord>, Error> {
        self.find_delve(select_delve!("id = ?"), values![id]).await
    }

    pub async fn delve_by_code(&self, code: &str) -> Result<Option<DelveRecord>, Error> {
        self.find_delve(select_delve!("code = ?"), values![code]).await
    }

    pub async fn shared_delve(&self, dungeon: &str) -> Result<Option<DelveRecord>, Error> {
        let sql = select_delve!("id = (SELECT delve FROM shared_delves WHERE dungeon = ?)");
        self.find_delve(sql, values![dungeon]).await
    }

    async fn find_delve(
        &self,
        sql: &'static str,
        values: Vec<Value>,
    ) -> Result<Option<DelveRecord>, Error> {
        type Row = (Blob<16>, Blob<32>, Option<Blob<16>>, Option<String>, bool, bool, bool);
        let row = self.0.first::<Row>(sql, values).await?;
        Ok(row.map(|(id, content, leader, code, finished, is_run, has_barred)| DelveRecord {
            id: id.id(),
            content: content.0,
            leader: leader.map(Blob::id),
            code,
            finished,
            is_run,
            has_barred,
        }))
    }

    /// The delves that a character has been in and may return to, in the order they first entered.
    pub async fn delves_of(&self, who: CharacterId) -> Result<Vec<DelveSummary>, Error> {
        let sql = "SELECT d.id, d.dungeon, d.name, d.leader IS NULL, \
                (SELECT name FROM characters WHERE id = d.leader), \
                (SELECT count(*) FROM members WHERE delve = d.id), \
                EXISTS (SELECT 1 FROM results WHERE delve = d.id), \
                max(unixepoch() - d.visited, 0) / 86400, \
                (SELECT count(*) FROM facts INDEXED BY solves_by_delve \
                    WHERE delve = d.id AND source != '' AND instr(entry, '\"fact\":{\"Solved\":')), \
                max(unixepoch() - d.created, 0), \
                (SELECT group_concat(name, ' ') FROM characters WHERE id IN \
                    (SELECT character FROM members WHERE delve = d.id AND character != ?1 \
                    AND character NOT IN (SELECT character FROM barred WHERE delve = d.id) LIMIT 3)) \
            FROM members m JOIN delves d ON d.id = m.delve WHERE m.character = ?1 \
            AND NOT EXISTS (SELECT 1 FROM barred WHERE delve = d.id AND character = ?1) \
            ORDER BY m.rowid";
        self.0.all(sql, values![who]).await
    }

    /// Whether a character has begun a dungeon with a party, and not finished it.
    pub async fn has_under_way(&self, who: CharacterId, dungeon: &str) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM members m JOIN delves d ON d.id = m.delve \
            WHERE m.character = ? AND d.dungeon = ? AND d.leader NOT NULL \
            AND NOT EXISTS (SELECT 1 FROM results WHERE delve = d.id) LIMIT 1";
        Ok(self.0.first::<(bool,)>(sql, values![who, dungeon]).await?.is_some())
    }

    /// Those who have been put out, then those who played last.
    pub async fn members(&self, delve: DelveId, most: u32) -> Result<Vec<MemberRecord>, Error> {
        let sql = "SELECT id, name, host, banned, \
                EXISTS (SELECT 1 FROM barred WHERE delve = ?1 AND character = id) AS is_out \
            FROM members m JOIN characters c ON id = m.character WHERE m.delve = ?1 \
            ORDER BY is_out DESC, m.turn DESC LIMIT ?2";
        let member = |(id, name, host, banned, barred): (Blob<16>, _, _, _, _)| MemberRecord {
            id: id.id(),
            name,
            host,
            banned,
            barred,
        };
        Ok(self.0.all(sql, values![delve, most]).await?.into_iter().map(member).collect())
    }

    /// Where people have gone on to from a delve, newest first: the delve, its name and its leader.
    /// Those of a muted leader are left out, since a dungeon's opening quotes its seed.
    pub async fn sequels(&self, origin: DelveId) -> Result<Vec<(DelveId, String, String)>, Error> {
        let sql = "SELECT d.id, d.name, c.name FROM delves d JOIN characters c ON c.id = d.leader \
            WHERE d.origin = ?1 \
            AND NOT EXISTS (SELECT 1 FROM mutes WHERE character = d.leader AND delve = ?1) \
            ORDER BY d.rowid DESC LIMIT 100";
        let rows = self.0.all::<(Blob<16>, String, String)>(sql, values![origin]).await?;
        Ok(rows.into_iter().map(|(id, name, leader)| (id.id(), name, leader)).collect())
    }

    /// Whether a code leads to this delve, or another's party may follow to it.
    pub async fn is_inviting(&self, delve: DelveId) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM delves WHERE id = ? AND (code IS NOT NULL OR origin IS NOT NULL)";
        Ok(self.0.first::<(bool,)>(sql, values![delve]).await?.is_some())
    }

    pub async fn is_member(&self, delve: DelveId, who: CharacterId) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM members WHERE delve = ? AND character = ?";
        Ok(self.0.first::<(bool,)>(sql, values![delve, who]).await?.is_some())
    }

    pub async fn is_barred(&self, delve: DelveId, who: CharacterId) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM barred WHERE delve = ? AND character = ?";
        Ok(self.0.first::<(bool,)>(sql, values![delve, who]).await?.is_some())
    }
}

impl Write {
    /// Without a leader, it becomes its dungeon's shared delve.
    pub fn new_delve(
        id: DelveId,
        header: &Header,
        content: &Content,
        leader: Option<CharacterId>,
    ) -> Vec<Self> {
        let (dungeon, name) = (header.id.as_str(), header.name.as_str());
        let sql = "INSERT INTO delves (id, dungeon, name, content, leader) VALUES (?, ?, ?, ?, ?)";
        let delve = Self::statement(sql, values![id, dungeon, name, content.hash, leader]);
        let mut writes = Self::content(content);
        writes.push(delve);
        if leader.is_none() {
            let sql = "INSERT OR REPLACE INTO shared_delves (dungeon, delve) VALUES (?, ?)";
            writes.push(Self::statement(sql, values![dungeon, id]));
        }
        writes
    }

    /// Lets the party of `origin` follow to `delve`, or nobody.
    pub fn origin(delve: DelveId, origin: Option<DelveId>) -> Self {
        Self::update("UPDATE delves SET origin = ? WHERE id = ?", values![origin, delve])
    }

    /// A delve that has an invitation keeps it.
    pub fn invitation(delve: DelveId, code: &str) -> Self {
        let sql = "UPDATE delves SET code = coalesce(code, ?) WHERE id = ?";
        Self::update(sql, values![code, delve])
    }

    pub fn revoke_invitation(delve: DelveId) -> Self {
        Self::update("UPDATE delves SET code = NULL, origin = NULL WHERE id = ?", values![delve])
    }

    pub fn leader(delve: DelveId, who: CharacterId) -> Self {
        Self::update("UPDATE delves SET leader = ? WHERE id = ?", values![who, delve])
    }

    pub fn barred(delve: DelveId, who: CharacterId, barred: bool) -> Self {
        let sql = match barred {
            true => "INSERT INTO barred (delve, character) VALUES (?, ?) ON CONFLICT DO NOTHING",
            false => "DELETE FROM barred WHERE delve = ? AND character = ?",
        };
        Self::statement(sql, values![delve, who])
    }
}
