//! Characters, their passwords and tokens, and bans.

use std::net::IpAddr;

use super::write::{Blob, Bulk, values};
use super::{DelveId, Error, Store, Write};
use crate::rules::character::{Character, CharacterId};
use crate::rules::spelling::squash;

pub type TokenHash = [u8; 32];

/// How many browsers may remember one character.
const TOKENS_EACH: u32 = 10;

/// Who a character is outside the game. It has no `Debug`, to keep the hash out of logs.
pub struct Account {
    pub id: CharacterId,
    pub name: String,
    /// A guest has none.
    pub password_hash: Option<String>,
    /// JSON.
    pub preferences: String,
    pub delve: Option<DelveId>,
    pub previous_delve: Option<DelveId>,
    pub host: bool,
    pub banned: bool,
}

impl Account {
    /// As it stands once [`Write::new_character`] has been committed.
    pub fn new(character: Character, password_hash: Option<String>, delve: DelveId) -> Self {
        Self {
            id: character.id,
            name: character.name,
            password_hash,
            preferences: "{}".into(),
            delve: Some(delve),
            previous_delve: None,
            host: false,
            banned: false,
        }
    }
}

type AccountRow =
    (Blob<16>, String, Option<String>, String, Option<Blob<16>>, Option<Blob<16>>, bool, bool);

macro_rules! select_account {
    ($condition:literal) => {
        concat!(
            "SELECT id, name, password, preferences, delve, previous, host, banned \
             FROM characters WHERE ",
            $condition
        )
    };
}

fn account(row: AccountRow) -> Account {
    let (id, name, password_hash, preferences, delve, previous, host, banned) = row;
    let (delve, previous_delve) = (delve.map(Blob::id), previous.map(Blob::id));
    Account { id: id.id(), name, password_hash, preferences, delve, previous_delve, host, banned }
}

impl Store {
    /// Whatever the name's case and accents.
    pub async fn account(&self, name: &str) -> Result<Option<Account>, Error> {
        Ok(self.first(select_account!("key = ?"), values![squash(name)]).await?.map(account))
    }

    pub async fn account_by_token(&self, token: TokenHash) -> Result<Option<Account>, Error> {
        let sql = select_account!(
            "id = (SELECT character FROM tokens WHERE hash = ? AND expires > unixepoch())"
        );
        Ok(self.first(sql, values![token]).await?.map(account))
    }

    pub async fn has_host(&self) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM characters WHERE host = 1 LIMIT 1";
        Ok(self.first::<(bool,)>(sql, values![]).await?.is_some())
    }

    pub async fn banned_addresses(&self) -> Result<Vec<IpAddr>, Error> {
        let rows = self.all::<(String,)>("SELECT address FROM banned_addresses", values![]).await?;
        Ok(rows.iter().filter_map(|(address,)| address.parse().ok()).collect())
    }
}

static SEEN: Bulk = Bulk { sql: "UPDATE characters SET seen = unixepoch() WHERE id = ?", key: 1 };

impl Write {
    pub fn new_character(
        character: &Character,
        password_hash: Option<&str>,
    ) -> Result<Self, Error> {
        let sql = "INSERT INTO characters (id, key, name, password, state) VALUES (?, ?, ?, ?, ?)";
        let (name, state) = (character.name.as_str(), serde_json::to_string(character)?);
        Ok(Self::statement(sql, values![character.id, squash(name), name, password_hash, state]))
    }

    pub fn delete_character(who: CharacterId) -> Self {
        Self::statement("DELETE FROM characters WHERE id = ?", values![who])
    }

    pub fn seen(who: CharacterId) -> Self {
        Self::row(&SEEN, values![who])
    }

    /// Also forgets every token but `keeping`.
    pub fn password(who: CharacterId, hash: &str, keeping: Option<TokenHash>) -> [Self; 2] {
        let forget = "DELETE FROM tokens WHERE character = ? AND hash IS NOT ?";
        [
            Self::statement("UPDATE characters SET password = ? WHERE id = ?", values![hash, who]),
            Self::statement(forget, values![who, keeping]),
        ]
    }

    pub fn preferences(who: CharacterId, json: String) -> Self {
        Self::statement("UPDATE characters SET preferences = ? WHERE id = ?", values![json, who])
    }

    pub fn whereabouts(who: CharacterId, delve: DelveId) -> Self {
        let sql = "UPDATE characters SET previous = delve, delve = ?1 \
            WHERE id = ?2 AND delve IS NOT ?1";
        Self::statement(sql, values![delve, who])
    }

    pub fn host(who: CharacterId) -> Self {
        Self::statement("UPDATE characters SET host = 1 WHERE id = ?", values![who])
    }

    pub fn banned(who: CharacterId, banned: bool) -> Self {
        Self::statement("UPDATE characters SET banned = ? WHERE id = ?", values![banned, who])
    }

    pub fn ban_address(who: CharacterId, address: IpAddr) -> Self {
        let sql = "INSERT OR IGNORE INTO banned_addresses (character, address) VALUES (?, ?)";
        Self::statement(sql, values![who, address.to_string()])
    }

    pub fn unban_addresses(who: CharacterId) -> Self {
        Self::statement("DELETE FROM banned_addresses WHERE character = ?", values![who])
    }

    /// Adds a token or renews it, and forgets the character's stalest.
    pub fn token(who: CharacterId, token: TokenHash, days: u32) -> [Self; 2] {
        let add = "INSERT OR REPLACE INTO tokens (hash, character, expires) \
            VALUES (?, ?, unixepoch() + ? * 86400)";
        let trim = "DELETE FROM tokens WHERE rowid IN \
            (SELECT rowid FROM tokens WHERE character = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        [
            Self::statement(add, values![token, who, days]),
            Self::statement(trim, values![who, TOKENS_EACH]),
        ]
    }

    pub fn forget_token(token: TokenHash) -> Self {
        Self::statement("DELETE FROM tokens WHERE hash = ?", values![token])
    }
}
