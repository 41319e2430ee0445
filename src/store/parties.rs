//! Named parties, which last from week to week, and who is in them.

use super::value::{Blob, Value, values};
use super::{DelveId, Error, Store, Write};
use crate::rules::character::CharacterId;
use crate::rules::party_names;

pub type PartyId = uuid::Uuid;

pub struct Party {
    pub id: PartyId,
    pub name: String,
    /// In the order that they joined.
    pub members: Vec<(CharacterId, String)>,
}

impl Party {
    /// Its longest-standing member.
    pub fn captain(&self) -> Option<&(CharacterId, String)> {
        self.members.first()
    }
}

macro_rules! select_party {
    ($id:literal) => {
        concat!(
            "SELECT p.id, p.name, c.id, c.name FROM parties p \
             JOIN party_members m ON m.party = p.id JOIN characters c ON c.id = m.character \
             WHERE p.id = (",
            $id,
            ") ORDER BY m.place"
        )
    };
}

pub struct Parties<'a>(pub(super) &'a Store);

impl Parties<'_> {
    pub async fn of(&self, who: CharacterId) -> Result<Option<Party>, Error> {
        let sql = select_party!("SELECT party FROM party_members WHERE character = ?");
        self.party(sql, values![who]).await
    }

    pub async fn called(&self, name: &str) -> Result<Option<Party>, Error> {
        let sql = select_party!("SELECT party FROM party_likenesses WHERE likeness = ?");
        self.party(sql, values![party_names::key(name)]).await
    }

    /// A party other than `own` whose name could be taken for this one.
    pub async fn rival(&self, name: &str, own: PartyId) -> Result<Option<Party>, Error> {
        let sql = select_party!(
            "SELECT party FROM party_likenesses \
             WHERE likeness IN (SELECT value FROM json_each(?)) AND party != ? LIMIT 1"
        );
        self.party(sql, values![party_names::likenesses(name), own]).await
    }

    async fn party(&self, sql: &'static str, values: Vec<Value>) -> Result<Option<Party>, Error> {
        let mut party = None;
        for row in self.0.all::<(Blob<16>, String, Blob<16>, String)>(sql, values).await? {
            let (id, name, member, member_name) = row;
            let party = party.get_or_insert(Party { id: id.id(), name, members: Vec::new() });
            party.members.push((member.id(), member_name));
        }
        Ok(party)
    }

    pub async fn was_removed(&self, party: PartyId, who: CharacterId) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM party_removals WHERE party = ? AND character = ?";
        Ok(self.0.first::<(bool,)>(sql, values![party, who]).await?.is_some())
    }
}

impl Write {
    /// Makes a party or renames it. It fails if another has a name that is like this one.
    pub fn party_name(party: PartyId, name: &str) -> Vec<Self> {
        let named = "INSERT INTO parties VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2";
        let likenesses = "INSERT INTO party_likenesses SELECT value, ? FROM json_each(?)";
        vec![
            Self::statement(named, values![party, name]),
            Self::statement("DELETE FROM party_likenesses WHERE party = ?", values![party]),
            Self::statement(likenesses, values![party, party_names::likenesses(name)]),
        ]
    }

    /// It fails if they are in a party already.
    pub fn join_party(party: PartyId, who: CharacterId) -> Self {
        let sql = "INSERT INTO party_members (party, character) VALUES (?, ?)";
        Self::statement(sql, values![party, who])
    }

    /// Takes in those members of a delve who have no party and have not been put out.
    pub fn enrol_members(party: PartyId, delve: DelveId) -> Self {
        let sql = "INSERT OR IGNORE INTO party_members (party, character) \
            SELECT ?1, character FROM members WHERE delve = ?2 \
            AND character NOT IN (SELECT character FROM barred WHERE delve = ?2) ORDER BY rowid";
        Self::statement(sql, values![party, delve])
    }

    /// A party ends when its last member leaves.
    pub fn leave_party(who: CharacterId) -> Self {
        Self::statement("DELETE FROM party_members WHERE character = ?", values![who])
    }

    pub fn remove_from_party(party: PartyId, who: CharacterId) -> [Self; 2] {
        [
            "INSERT OR IGNORE INTO party_removals (party, character) VALUES (?, ?)",
            "DELETE FROM party_members WHERE party = ? AND character = ?",
        ]
        .map(|sql| Self::statement(sql, values![party, who]))
    }

    pub fn forget_removal(party: PartyId, who: CharacterId) -> Self {
        let sql = "DELETE FROM party_removals WHERE party = ? AND character = ?";
        Self::statement(sql, values![party, who])
    }

    pub fn disband(party: PartyId) -> Self {
        Self::statement("DELETE FROM parties WHERE id = ?", values![party])
    }
}
