//! Tables of results, and the log of powers used.

use super::write::values;
use super::{DelveId, Error, Store, Write};
use crate::rules::character::CharacterId;
use crate::rules::mechanism::Difficulty;

const ROWS_SHOWN: u32 = 10;
const AUDIT_ROWS_KEPT: u32 = 10_000;

pub struct TrialResult {
    pub level: u32,
    pub difficulty: String,
    pub moves: u32,
    pub millis: u64,
    pub team: Vec<String>,
}

pub struct DelveResult {
    pub party: Vec<String>,
    pub seconds: u32,
    pub peak_alert: u32,
    pub hints: u32,
}

fn trials(rows: Vec<(u32, String, u32, u64, String)>) -> Result<Vec<TrialResult>, Error> {
    let results = rows.into_iter().map(|(level, difficulty, moves, millis, team)| {
        Ok(TrialResult { level, difficulty, moves, millis, team: serde_json::from_str(&team)? })
    });
    results.collect()
}

impl Store {
    /// Fewest moves, then least time. Those who solved a board together share a row.
    pub async fn best_trials(
        &self,
        level: u32,
        difficulty: Difficulty,
    ) -> Result<Vec<TrialResult>, Error> {
        let sql = "SELECT DISTINCT level, difficulty, moves, millis, team FROM trials \
            WHERE level = ? AND difficulty = ? ORDER BY moves, millis LIMIT ?";
        trials(self.all(sql, values![level, difficulty.name(), ROWS_SHOWN]).await?)
    }

    /// A character's bests on their highest levels.
    pub async fn trials_of(&self, who: CharacterId) -> Result<Vec<TrialResult>, Error> {
        let sql = "SELECT level, difficulty, moves, millis, team FROM trials WHERE character = ? \
            ORDER BY level DESC, instr('easy normal hard expert', difficulty) DESC LIMIT ?";
        trials(self.all(sql, values![who, ROWS_SHOWN]).await?)
    }

    /// The quickest completions of a dungeon.
    pub async fn best_delves(&self, dungeon: &str) -> Result<Vec<DelveResult>, Error> {
        let sql = "SELECT party, seconds, peak_alert, hints FROM results WHERE dungeon = ? \
            ORDER BY seconds, hints, finished LIMIT ?";
        let rows = self.all::<(String, u32, u32, u32)>(sql, values![dungeon, ROWS_SHOWN]).await?;
        let results = rows.into_iter().map(|(party, seconds, peak_alert, hints)| {
            Ok(DelveResult { party: serde_json::from_str(&party)?, seconds, peak_alert, hints })
        });
        results.collect()
    }

    /// The latest uses of powers, oldest first: when, who and what.
    pub async fn audit(&self) -> Result<Vec<(String, String, String)>, Error> {
        let sql = "SELECT strftime('%Y-%m-%d %H:%M', at, 'unixepoch'), actor, action \
            FROM (SELECT * FROM audit ORDER BY id DESC LIMIT 20) ORDER BY id";
        self.all(sql, values![]).await
    }

    /// The date in UTC this many days ago, as `2030-01-31`.
    pub async fn date(&self, days_ago: u32) -> Result<String, Error> {
        let sql = "SELECT date(unixepoch() - ? * 86400, 'unixepoch')";
        Ok(self.first::<(String,)>(sql, values![days_ago]).await?.unwrap_or_default().0)
    }
}

impl Write {
    pub fn audit(actor: &str, delve: Option<DelveId>, action: &str) -> Self {
        let sql = "INSERT INTO audit (actor, delve, action) VALUES (?, ?, ?)";
        Self::statement(sql, values![actor, delve, action])
    }

    pub(super) fn trim_audit() -> Self {
        let sql = "DELETE FROM audit WHERE id <= (SELECT max(id) FROM audit) - ?";
        Self::statement(sql, values![AUDIT_ROWS_KEPT])
    }
}
