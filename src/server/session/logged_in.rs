//! Who is playing, once they have logged in.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::server::link::Preferences;
use crate::server::online::{Claim, OnlinePlayer};
use crate::store::{Account, Write};

/// A player's own words for commands, by their first word in lower case.
pub type Aliases = BTreeMap<String, String>;

/// What the `preferences` column holds.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    preferences: Preferences,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    aliases: Aliases,
}

pub struct LoggedInAccount {
    pub me: Arc<OnlinePlayer>,
    _claim: Claim,
    /// A guest has none.
    pub password_hash: Option<String>,
    pub token: Option<String>,
    /// A guest whom only `token` logs in.
    pub is_bound: bool,
    pub preferences: Preferences,
    pub aliases: Aliases,
    /// They have said that they are not at the keyboard.
    pub is_away: bool,
}

impl LoggedInAccount {
    pub fn new(
        me: Arc<OnlinePlayer>,
        claim: Claim,
        account: Account,
        token: Option<String>,
    ) -> Self {
        let Stored { preferences, aliases } =
            serde_json::from_str(&account.preferences).unwrap_or_default();
        Self {
            me,
            _claim: claim,
            password_hash: account.password_hash,
            token,
            is_bound: account.bound,
            preferences,
            aliases,
            is_away: false,
        }
    }

    pub fn is_guest(&self) -> bool {
        self.password_hash.is_none()
    }

    /// Goes first in any change to the account, which must not undo what the host has just done.
    pub fn require_unchanged(&self) -> Write {
        Write::require_unchanged(self.me.id, self.password_hash.as_deref())
    }

    pub fn saved_preferences(&self) -> Write {
        let stored = Stored { preferences: self.preferences, aliases: self.aliases.clone() };
        Write::preferences(self.me.id, serde_json::to_string(&stored).unwrap_or_default())
    }
}
