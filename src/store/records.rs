//! Tables of results.

use super::value::values;
use super::{DelveId, Error, Store};
use crate::game::TrialRecord;
use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::Level;
use crate::rules::character::CharacterId;

const ROWS_SHOWN: u32 = 10;
const CREWS_OF_A_SIZE: u32 = 3;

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

pub struct Records<'a>(pub(super) &'a Store);

impl Records<'_> {
    /// The best first solves, each with its rank. Those who solved a board together share a row, and
    /// crews rank among those of their size.
    pub async fn best_trials(
        &self,
        level: Level,
        difficulty: Difficulty,
    ) -> Result<Vec<(u32, TrialRecord)>, Error> {
        let sql = "SELECT place, size, hints, slips, moves, millis, team FROM ( \
                SELECT *, row_number() OVER (PARTITION BY size ORDER BY hints, slips, moves, millis) AS place \
                FROM (SELECT DISTINCT size, hints, slips, moves, millis, team FROM first_solves \
                    WHERE board = ? AND ranked)) \
            WHERE place <= iif(size, ?, ?) ORDER BY size, place";
        let values = values![format!("{level} {difficulty}"), CREWS_OF_A_SIZE, ROWS_SHOWN];
        let rows = self.0.all::<(u32, u32, u32, u32, u32, u64, String)>(sql, values).await?;
        let results = rows.into_iter().map(|(rank, size, hints, slips, moves, millis, team)| {
            let team = serde_json::from_str(&team)?;
            Ok((rank, TrialRecord { level, difficulty, size, hints, slips, moves, millis, team }))
        });
        results.collect()
    }

    /// A character's bests on their highest levels.
    pub async fn trials_of(&self, who: CharacterId) -> Result<Vec<TrialResult>, Error> {
        let sql = "SELECT level, difficulty, moves, millis, team FROM trials WHERE character = ? \
            ORDER BY level DESC, instr('easy normal hard expert', difficulty) DESC LIMIT ?";
        trials(self.0.all(sql, values![who, ROWS_SHOWN]).await?)
    }

    /// The quickest ranked completions of a dungeon.
    pub async fn best_delves(&self, dungeon: &str) -> Result<Vec<DelveResult>, Error> {
        let sql = "SELECT party, seconds, peak_alert, hints FROM results WHERE dungeon = ? \
            AND NOT EXISTS (SELECT 1 FROM runs WHERE delve = results.delve AND unranked NOT NULL) \
            ORDER BY seconds, hints, finished, rowid LIMIT ?";
        let rows = self.0.all::<(String, u32, u32, u32)>(sql, values![dungeon, ROWS_SHOWN]).await?;
        let results = rows.into_iter().map(|(party, seconds, peak_alert, hints)| {
            Ok(DelveResult { party: serde_json::from_str(&party)?, seconds, peak_alert, hints })
        });
        results.collect()
    }

    /// A ranked completion, its place among those of its dungeon, and how many those are.
    pub async fn rank(&self, delve: DelveId) -> Result<Option<(DelveResult, u32, u32)>, Error> {
        let sql = "SELECT party, seconds, peak_alert, hints, place, total FROM ( \
                SELECT *, row_number() OVER (ORDER BY seconds, hints, finished, rowid) AS place, \
                    count(*) OVER () AS total \
                FROM results WHERE dungeon = (SELECT dungeon FROM results WHERE delve = ?1) \
                AND NOT EXISTS (SELECT 1 FROM runs WHERE delve = results.delve AND unranked NOT NULL)) \
            WHERE delve = ?1";
        let row = self.0.first::<(String, u32, u32, u32, u32, u32)>(sql, values![delve]).await?;
        let Some((party, seconds, peak_alert, hints, place, total)) = row else { return Ok(None) };
        let party = serde_json::from_str(&party)?;
        Ok(Some((DelveResult { party, seconds, peak_alert, hints }, place, total)))
    }

    /// Whether any delve of a dungeon is complete, ranked or not.
    pub async fn has_results(&self, dungeon: &str) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM results WHERE dungeon = ? LIMIT 1";
        Ok(self.0.first::<(bool,)>(sql, values![dungeon]).await?.is_some())
    }

    /// The date in UTC this many days ago, as `2030-01-31`.
    pub async fn date(&self, days_ago: u32) -> Result<String, Error> {
        let sql = "SELECT date(unixepoch() - ? * 86400, 'unixepoch')";
        Ok(self.0.first::<(String,)>(sql, values![days_ago]).await?.unwrap_or_default().0)
    }
}
