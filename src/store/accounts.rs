//! Characters, their passwords and tokens, and bans.

use std::net::IpAddr;

use super::bulk::Bulk;
use super::value::{Blob, values};
use super::{DelveId, Error, Store, Write, exact_key};
use crate::rules::character::{Character, CharacterId};
use crate::rules::names;
use crate::rules::spelling::squash;

pub type TokenHash = [u8; 32];

/// How many browsers may remember one character.
const TOKENS_EACH: u32 = 10;
/// How many addresses are remembered for one account.
const ADDRESSES_EACH: u32 = 10;

/// What is kept of a token.
pub struct Token {
    pub hash: TokenHash,
    /// Shows which server password its holder has given, if any.
    pub admission: Option<[u8; 32]>,
}

/// Who a character is outside the game. It has no `Debug`, to keep the hash out of logs.
pub struct Account {
    pub id: CharacterId,
    pub name: String,
    /// Unique, as the id is, and found from the name.
    pub key: String,
    /// A guest has none.
    pub password_hash: Option<String>,
    /// JSON.
    pub preferences: String,
    pub delve: Option<DelveId>,
    pub previous_delve: Option<DelveId>,
    pub host: bool,
    pub banned: bool,
    /// A guest whom only a token logs in.
    pub bound: bool,
    /// They have not logged out, whether or not they are connected.
    pub held: bool,
    /// Seconds since they were last connected.
    pub away: u64,
}

impl Account {
    /// As it stands once [`Write::new_character`] has been committed.
    pub fn new(character: Character, password_hash: Option<String>, delve: DelveId) -> Self {
        Self {
            id: character.id,
            key: names::key(&character.name),
            name: character.name,
            password_hash,
            preferences: "{}".into(),
            delve: Some(delve),
            previous_delve: None,
            host: false,
            banned: false,
            bound: false,
            held: false,
            away: 0,
        }
    }
}

type AccountRow = (
    Blob<16>,
    String,
    String,
    Option<String>,
    String,
    Option<Blob<16>>,
    Option<Blob<16>>,
    bool,
    bool,
    bool,
    bool,
    u64,
);

macro_rules! select_account {
    ($condition:literal) => {
        concat!(
            "SELECT id, name, key, password, preferences, delve, previous, host, banned, \
             bound AND password IS NULL, held, max(unixepoch() - seen, 0) \
             FROM characters WHERE ",
            $condition
        )
    };
}

fn account(row: AccountRow) -> Account {
    let (
        id,
        name,
        key,
        password_hash,
        preferences,
        delve,
        previous,
        host,
        banned,
        bound,
        held,
        away,
    ) = row;
    let (delve, previous_delve) = (delve.map(Blob::id), previous.map(Blob::id));
    Account {
        id: id.id(),
        name,
        key,
        password_hash,
        preferences,
        delve,
        previous_delve,
        host,
        banned,
        bound,
        held,
        away,
    }
}

pub struct Accounts<'a>(pub(super) &'a Store);

impl Accounts<'_> {
    /// Whatever the name's case and accents.
    pub async fn account(&self, name: &str) -> Result<Option<Account>, Error> {
        let sql = select_account!("key IN (?1, ?2) ORDER BY key = ?1");
        Ok(self.0.first(sql, values![names::key(name), exact_key(name)]).await?.map(account))
    }

    /// An account from release 0.1.0, by the romanised spelling that also logged it in then.
    pub async fn formerly_called(&self, name: &str) -> Result<Option<Account>, Error> {
        let sql = select_account!("former_key = ? AND former_key != key AND password NOT NULL");
        Ok(self.0.first(sql, values![squash(name)]).await?.map(account))
    }

    /// A name in use that this one could be taken for.
    pub async fn look_alike(&self, name: &str) -> Result<Option<String>, Error> {
        let sql = "SELECT name FROM likenesses JOIN characters ON id = character \
            WHERE likeness IN (SELECT value FROM json_each(?))";
        let likenesses = serde_json::to_string(&names::likenesses(name))?;
        Ok(self.0.first::<(String,)>(sql, values![likenesses]).await?.map(|(name,)| name))
    }

    /// Whose a token is, and its [`Token::admission`].
    pub async fn token_holder(
        &self,
        token: TokenHash,
    ) -> Result<Option<(Account, Option<[u8; 32]>)>, Error> {
        let sql = "SELECT admission FROM tokens JOIN characters ON id = character \
            WHERE hash = ? AND (expires > unixepoch() OR bound AND password IS NULL)";
        let Some((admission,)) = self.0.first::<(Option<Blob<32>>,)>(sql, values![token]).await?
        else {
            return Ok(None);
        };
        let sql = select_account!("id = (SELECT character FROM tokens WHERE hash = ?)");
        let holder = self.0.first(sql, values![token]).await?.map(account);
        Ok(holder.map(|holder| (holder, admission.map(|blob| blob.0))))
    }

    pub async fn is_known_address(&self, who: CharacterId, address: IpAddr) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM known_addresses WHERE character = ? AND address = ?";
        Ok(self.0.first::<(bool,)>(sql, values![who, address.to_string()]).await?.is_some())
    }

    /// The name of a character, if they are a host.
    pub async fn host_name(&self, who: CharacterId) -> Result<Option<String>, Error> {
        let sql = "SELECT name FROM characters WHERE id = ? AND host AND NOT banned";
        Ok(self.0.first(sql, values![who]).await?.map(|(name,)| name))
    }

    pub async fn has_host(&self) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM characters WHERE host = 1 LIMIT 1";
        Ok(self.0.first::<(bool,)>(sql, values![]).await?.is_some())
    }

    /// Each with the character whose ban it is part of.
    pub async fn banned_addresses(&self) -> Result<Vec<(CharacterId, IpAddr)>, Error> {
        let sql = "SELECT character, address FROM banned_addresses";
        let rows = self.0.all::<(Blob<16>, String)>(sql, values![]).await?;
        Ok(rows.into_iter().filter_map(|(who, at)| Some((who.id(), at.parse().ok()?))).collect())
    }
}

/// It only puts off expiry, so it does not matter if the character has gone.
static SEEN: Bulk = Bulk {
    sql: "UPDATE characters SET seen = unixepoch() FROM ({rows}) WHERE id = column1",
    key: 1,
    must_change: false,
};

impl Write {
    pub fn new_character(
        character: &Character,
        password_hash: Option<&str>,
    ) -> Result<Self, Error> {
        let sql = "INSERT INTO characters (id, key, name, password, state, outsider_until) \
            VALUES (?, ?, ?, ?, ?, (SELECT coalesce(max(id), 0) FROM talk))";
        let (name, state) = (character.name.as_str(), serde_json::to_string(character)?);
        Ok(Self::statement(
            sql,
            values![character.id, names::key(name), name, password_hash, state],
        ))
    }

    /// Follows [`Self::new_character`], and fails its commit if the name looks like another's.
    pub fn claim_likenesses(character: &Character) -> Result<Self, Error> {
        let sql = "INSERT INTO likenesses SELECT value, ? FROM json_each(?)";
        let likenesses = serde_json::to_string(&names::likenesses(&character.name))?;
        Ok(Self::statement(sql, values![character.id, likenesses]))
    }

    /// Fails its commit if the character is banned, or no longer has this password.
    pub fn require_unchanged(who: CharacterId, password_hash: Option<&str>) -> Self {
        Self::statement("INSERT INTO unchanged_accounts VALUES (?, ?)", values![who, password_hash])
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
            Self::update("UPDATE characters SET password = ? WHERE id = ?", values![hash, who]),
            Self::statement(forget, values![who, keeping]),
        ]
    }

    pub fn preferences(who: CharacterId, json: String) -> Self {
        Self::update("UPDATE characters SET preferences = ? WHERE id = ?", values![json, who])
    }

    pub fn whereabouts(who: CharacterId, delve: DelveId) -> Self {
        let sql = "UPDATE characters SET previous = iif(delve IS ?1, previous, delve), delve = ?1 \
            WHERE id = ?2";
        Self::update(sql, values![delve, who])
    }

    pub fn bind_guest(who: CharacterId) -> Self {
        Self::update("UPDATE characters SET bound = 1 WHERE id = ?", values![who])
    }

    pub fn host(who: CharacterId) -> Self {
        Self::update("UPDATE characters SET host = 1 WHERE id = ?", values![who])
    }

    pub fn banned(who: CharacterId, banned: bool) -> Self {
        Self::update("UPDATE characters SET banned = ? WHERE id = ?", values![banned, who])
    }

    pub fn ban_address(who: CharacterId, address: IpAddr) -> Self {
        let sql = "INSERT INTO banned_addresses (character, address) VALUES (?, ?) \
            ON CONFLICT DO NOTHING";
        Self::statement(sql, values![who, address.to_string()])
    }

    pub fn unban_addresses(who: CharacterId) -> Self {
        Self::statement("DELETE FROM banned_addresses WHERE character = ?", values![who])
    }

    /// Adds a token or renews it, and forgets the character's stalest.
    pub fn token(
        who: CharacterId,
        password_hash: Option<&str>,
        token: Token,
        days: u32,
    ) -> [Self; 3] {
        let add = "INSERT OR REPLACE INTO tokens (hash, admission, character, expires) \
            VALUES (?, ?, ?, unixepoch() + ? * 86400)";
        let trim = "DELETE FROM tokens WHERE rowid IN \
            (SELECT rowid FROM tokens WHERE character = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        [
            Self::require_unchanged(who, password_hash),
            Self::statement(add, values![token.hash, token.admission, who, days]),
            Self::statement(trim, values![who, TOKENS_EACH]),
        ]
    }

    /// Remembers an address that an account is used from, and forgets its stalest.
    pub fn known_address(who: CharacterId, address: IpAddr) -> [Self; 2] {
        let add = "INSERT OR REPLACE INTO known_addresses (character, address) VALUES (?, ?)";
        let trim = "DELETE FROM known_addresses WHERE rowid IN (SELECT rowid \
            FROM known_addresses WHERE character = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        [
            Self::statement(add, values![who, address.to_string()]),
            Self::statement(trim, values![who, ADDRESSES_EACH]),
        ]
    }

    pub fn forget_token(token: TokenHash) -> Self {
        Self::statement("DELETE FROM tokens WHERE hash = ?", values![token])
    }
}
