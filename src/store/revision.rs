//! Reading and replacing all that is stored of a delve, to move it to another version of its pack.

use super::value::{Blob, values};
use super::{ContentHash, DelveId, Error, Store, Write};
use crate::content::format::Header;
use crate::rules::character::CharacterId;
use crate::rules::{Id, Turn};

/// Each row has its turn and its JSON.
pub struct DelveRows {
    pub state: Option<(Turn, String)>,
    /// In the order that they were committed.
    pub facts: Vec<(Turn, String)>,
    pub rooms: Vec<(Id, Turn, String)>,
    pub members: Vec<(CharacterId, Turn, String)>,
}

pub struct Revisions<'a>(pub(super) &'a Store);

impl Revisions<'_> {
    pub async fn delves_with(&self, content: ContentHash) -> Result<Vec<DelveId>, Error> {
        let rows = self.0.all("SELECT id FROM delves WHERE content = ?", values![content]).await?;
        Ok(rows.into_iter().map(|(id,): (Blob<16>,)| id.id()).collect())
    }

    pub async fn rows(&self, delve: DelveId) -> Result<DelveRows, Error> {
        let state = "SELECT turn, state FROM delves WHERE id = ? AND state NOT NULL";
        let facts = "SELECT turn, entry FROM facts WHERE delve = ? ORDER BY id";
        let rooms = "SELECT room, turn, state FROM rooms WHERE delve = ?";
        let members = "SELECT character, turn, state FROM members WHERE delve = ?";
        let members = self.0.all::<(Blob<16>, _, _)>(members, values![delve]).await?;
        Ok(DelveRows {
            state: self.0.first(state, values![delve]).await?,
            facts: self.0.all(facts, values![delve]).await?,
            rooms: self.0.all(rooms, values![delve]).await?,
            members: members.into_iter().map(|(who, turn, json)| (who.id(), turn, json)).collect(),
        })
    }
}

impl Write {
    /// Gives a delve other content. Its facts and rooms must be written again with this.
    pub fn revise(delve: DelveId, header: &Header, content: ContentHash) -> Vec<Self> {
        let sql = "UPDATE delves SET dungeon = ?, name = ?, content = ? WHERE id = ?";
        vec![
            Self::update(sql, values![&*header.id, &*header.name, content, delve]),
            Self::statement("DELETE FROM snapshots WHERE delve = ?", values![delve]),
            Self::statement("DELETE FROM facts WHERE delve = ?", values![delve]),
            Self::statement("DELETE FROM rooms WHERE delve = ?", values![delve]),
        ]
    }
}
