//! Tables of results.

use super::value::values;
use super::{DelveId, Error, Store, Write};
use crate::mechanisms::Difficulty;
use crate::rules::character::CharacterId;

const ROWS_SHOWN: u32 = 10;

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

    /// The quickest ranked completions of a dungeon.
    pub async fn best_delves(&self, dungeon: &str) -> Result<Vec<DelveResult>, Error> {
        let sql = "SELECT party, seconds, peak_alert, hints FROM results WHERE dungeon = ? \
            AND NOT EXISTS (SELECT 1 FROM runs WHERE delve = results.delve AND unranked NOT NULL) \
            ORDER BY seconds, hints, finished LIMIT ?";
        let rows = self.all::<(String, u32, u32, u32)>(sql, values![dungeon, ROWS_SHOWN]).await?;
        let results = rows.into_iter().map(|(party, seconds, peak_alert, hints)| {
            Ok(DelveResult { party: serde_json::from_str(&party)?, seconds, peak_alert, hints })
        });
        results.collect()
    }

    /// Whether any delve of a dungeon is complete, ranked or not.
    pub async fn has_results(&self, dungeon: &str) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM results WHERE dungeon = ? LIMIT 1";
        Ok(self.first::<(bool,)>(sql, values![dungeon]).await?.is_some())
    }

    /// The date in UTC this many days ago, as `2030-01-31`.
    pub async fn date(&self, days_ago: u32) -> Result<String, Error> {
        let sql = "SELECT date(unixepoch() - ? * 86400, 'unixepoch')";
        Ok(self.first::<(String,)>(sql, values![days_ago]).await?.unwrap_or_default().0)
    }
}

impl Write {
    /// A delve keeps its first result. A run credits all its members, online or not; any other
    /// delve may have thousands, and credits only those in `result`.
    pub(super) fn result(delve: DelveId, dungeon: &str, clock: u32, result: DelveResult) -> Self {
        let sql = "INSERT INTO results (delve, dungeon, seconds, clock, peak_alert, hints, party) \
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, coalesce(( \
                SELECT nullif(json_group_array(c.name ORDER BY m.rowid), '[]') FROM runs r \
                JOIN members m ON m.delve = r.delve JOIN characters c ON c.id = m.character \
                WHERE r.delve = ?1), ?7)) ON CONFLICT DO NOTHING";
        let DelveResult { party, seconds, peak_alert, hints } = result;
        Self::statement(sql, values![delve, dungeon, seconds, clock, peak_alert, hints, party])
    }
}
