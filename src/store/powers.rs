//! The record of powers used, and the mutes that they leave in force.

use super::bulk::Bulk;
use super::value::{Value, values};
use super::{DelveId, Error, Store, Write};
use crate::rules::character::CharacterId;

const AUDIT_ROWS_KEPT: u32 = 10_000;

static AUDIT: Bulk =
    Bulk { sql: "INSERT INTO audit (actor, delve, action) {rows}", key: 0, must_change: true };

pub struct Powers<'a>(pub(super) &'a Store);

impl Powers<'_> {
    /// The latest uses of powers, oldest first: when, who and what.
    pub async fn audit(&self) -> Result<Vec<(String, String, String)>, Error> {
        let sql = "SELECT strftime('%Y-%m-%d %H:%M', at, 'unixepoch'), actor, action \
            FROM (SELECT * FROM audit ORDER BY id DESC LIMIT 20) ORDER BY id";
        self.0.all(sql, values![]).await
    }

    pub async fn is_muted(&self, delve: DelveId, who: CharacterId) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM mutes WHERE character = ? AND delve = ?";
        Ok(self.0.first::<(bool,)>(sql, values![who, delve]).await?.is_some())
    }

    /// Whether `who` is muted by `hearer`, in a delve that `hearer` leads, or in `delve`.
    pub async fn is_muted_for(
        &self,
        who: CharacterId,
        hearer: CharacterId,
        delve: Option<DelveId>,
    ) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM mutes m JOIN delves d ON d.id = m.delve \
            WHERE m.character = ?1 AND (m.muter = ?2 OR d.leader = ?2 OR m.delve = ?3)";
        Ok(self.0.first::<(bool,)>(sql, values![who, hearer, delve]).await?.is_some())
    }
}

impl Write {
    /// Goes in the same commit as the power's effect. `target` is the server's own name for what it
    /// was used on, never what was typed.
    pub fn audit(actor: &str, delve: Option<DelveId>, power: &str, target: Option<&str>) -> Self {
        let action =
            target.map_or(power.to_owned(), |target| format!("{power} {}", target.to_lowercase()));
        Self::row(&AUDIT, values![actor, delve, action])
    }

    /// Called once a write is committed, so that the log and the audit table agree.
    pub(super) fn log_power(&self) {
        if let Some([Value::Text(actor), delve, Value::Text(action)]) = self.row_of(&AUDIT) {
            let delve = if let Value::Id(id) = delve { Some(id.to_string()) } else { None };
            let (actor, action) = (&**actor, &**action);
            tracing::info!(
                actor,
                action,
                delve = delve.map(tracing::field::display),
                "used a power"
            );
        }
    }

    pub(super) fn trim_audit() -> Self {
        let sql = "DELETE FROM audit WHERE id <= (SELECT max(id) FROM audit) - ?";
        Self::statement(sql, values![AUDIT_ROWS_KEPT])
    }

    /// With no muter, the mute is lifted.
    pub(super) fn mute(delve: DelveId, who: CharacterId, muter: Option<CharacterId>) -> Self {
        if muter.is_none() {
            let sql = "DELETE FROM mutes WHERE character = ? AND delve = ?";
            return Self::statement(sql, values![who, delve]);
        }
        let sql = "INSERT OR REPLACE INTO mutes (character, delve, muter) \
            SELECT id, ?2, ?3 FROM characters WHERE id = ?1";
        Self::statement(sql, values![who, delve, muter])
    }
}
