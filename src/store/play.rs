//! The game's own state: its changes as rows, and reading them back.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::bulk::Bulk;
use super::records::DelveResult;
use super::value::values;
use super::{DelveId, Error, Store, Write, facts};
use crate::game::{Change, DelveState, Entry, Member, SNAPSHOT_VERSION, TrialRecord};
use crate::rules::character::{Character, CharacterId};
use crate::rules::{Id, Turn};
use crate::scheduler::SavedDelve;
use crate::world::World;

static ROOMS: Bulk = Bulk {
    sql: "INSERT INTO rooms (delve, room, turn, state) \
        {rows} ON CONFLICT DO UPDATE SET turn = excluded.turn, state = excluded.state",
    key: 2,
    must_change: true,
};
static MEMBERS: Bulk = Bulk {
    sql: "INSERT INTO members (delve, character, turn, state) \
        {rows} ON CONFLICT DO UPDATE SET turn = excluded.turn, state = excluded.state",
    key: 2,
    must_change: true,
};
static CHARACTERS: Bulk = Bulk {
    sql: "UPDATE characters SET state = column2 FROM ({rows}) WHERE id = column1",
    key: 1,
    must_change: true,
};
static DELVES: Bulk = Bulk {
    sql: "UPDATE delves SET turn = max(turn, column2), state = column3 FROM ({rows}) \
        WHERE id = column1",
    key: 1,
    must_change: true,
};
static SNAPSHOTS: Bulk = Bulk {
    sql: "INSERT OR REPLACE INTO snapshots (delve, version, turn, ledger) {rows}",
    key: 1,
    must_change: true,
};
/// It only puts off expiry, so it does not matter if the delve has gone.
static VISITS: Bulk = Bulk {
    sql: "UPDATE delves SET turn = max(turn, column2), visited = unixepoch() FROM ({rows}) \
        WHERE id = column1",
    key: 1,
    must_change: false,
};
/// A second award or fact under one key was made from stale state, and must fail.
static AWARDS: Bulk = Bulk {
    sql: "INSERT INTO awards (character, dungeon, puzzle) {rows}",
    key: 0,
    must_change: true,
};
static FACTS: Bulk = Bulk {
    sql: "INSERT INTO facts (delve, source, seq, turn, entry) {rows}",
    key: 0,
    must_change: true,
};
static TRIALS: Bulk = Bulk {
    sql: "INSERT INTO trials (character, level, difficulty, moves, millis, team) \
        {rows} ON CONFLICT DO UPDATE \
        SET moves = excluded.moves, millis = excluded.millis, team = excluded.team \
        WHERE (excluded.moves, excluded.millis) < (moves, millis)",
    key: 0,
    must_change: false,
};

impl Write {
    /// A change that the game made on `turn` of a delve of `dungeon`.
    pub fn change(delve: DelveId, dungeon: &str, turn: Turn, change: Change) -> Self {
        match change {
            Change::Room { room, state } => Self::row(&ROOMS, values![delve, room, turn, state]),
            Change::Member { character, state } => {
                Self::row(&MEMBERS, values![delve, character, turn, state])
            }
            Change::Character { id, state } => Self::row(&CHARACTERS, values![id, state]),
            Change::Award { character, puzzle } => {
                Self::row(&AWARDS, values![character, dungeon, puzzle])
            }
            Change::Fact { source, seq, entry } => {
                Self::row(&FACTS, values![delve, source, seq, turn, entry])
            }
            Change::Delve { state } => Self::row(&DELVES, values![delve, turn, state]),
            Change::Snapshot { ledger } => {
                Self::row(&SNAPSHOTS, values![delve, SNAPSHOT_VERSION, turn, ledger])
            }
            Change::Trial { character, level, difficulty, moves, millis, team } => Self::row(
                &TRIALS,
                values![character, level, difficulty.name(), moves, millis, team],
            ),
            Change::FirstSolve { character, name, result } => {
                Self::first_solve(character, name, result)
            }
            Change::Finished { seconds, clock, peak_alert, hints, party, marks } => {
                let result = DelveResult { party, seconds, peak_alert, hints };
                Self::result(delve, dungeon, clock, marks, result)
            }
            Change::Power { actor, power, target } => {
                Self::audit(&actor, Some(delve), power, target.as_deref())
            }
            Change::Unranked { by, power } => Self::unrank(delve, power, &by),
            Change::Muted { who, by } => Self::mute(delve, who, by),
        }
    }

    fn first_solve(character: CharacterId, name: String, result: TrialRecord) -> Self {
        let sql = "INSERT INTO first_solves VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, NOT EXISTS ( \
                SELECT 1 FROM first_solves WHERE board = ?3 AND size = ?4 \
                AND name IN (SELECT value FROM json_each(?9)) AND (millis, team) != (?8, ?9))) \
            ON CONFLICT DO NOTHING";
        let TrialRecord { level, difficulty, size, hints, slips, moves, millis, team } = result;
        let board = format!("{level} {difficulty}");
        Self::statement(
            sql,
            values![character, name, board, size, hints, slips, moves, millis, team],
        )
    }

    /// A delve keeps its first result. A run credits all its members, online or not; any other
    /// delve may have thousands, and credits only those in `result`.
    fn result(
        delve: DelveId,
        dungeon: &str,
        clock: u32,
        marks: String,
        result: DelveResult,
    ) -> Self {
        let sql = "INSERT INTO results (delve, dungeon, seconds, clock, peak_alert, hints, marks, party) \
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?8, coalesce(( \
                SELECT nullif(json_group_array(c.name ORDER BY m.rowid), '[]') FROM runs r \
                JOIN members m ON m.delve = r.delve JOIN characters c ON c.id = m.character \
                WHERE r.delve = ?1), ?7)) ON CONFLICT DO NOTHING";
        let DelveResult { party, seconds, peak_alert, hints } = result;
        Self::statement(
            sql,
            values![delve, dungeon, seconds, clock, peak_alert, hints, party, marks],
        )
    }

    /// Someone was in the delve just now, on this turn.
    pub fn visit(delve: DelveId, turn: Turn) -> Self {
        Self::row(&VISITS, values![delve, turn])
    }
}

pub struct SavedPlayer {
    pub character: Character,
    pub member: Option<Member>,
    pub awarded: BTreeSet<Id>,
    pub away_since: Option<u64>,
}

pub struct SavedPlay<'a>(pub(super) &'a Store);

impl SavedPlay<'_> {
    pub async fn saved_delve(
        &self,
        delve: DelveId,
        world: &Arc<World>,
    ) -> Result<SavedDelve, Error> {
        let sql = "SELECT 'delve', '', coalesce(state, '{}'), \
                max(turn, coalesce((SELECT max(turn) FROM members WHERE delve = ?1), 0)) \
                FROM delves WHERE id = ?1 \
            UNION ALL SELECT 'room', room, state, turn FROM rooms WHERE delve = ?1 \
            UNION ALL SELECT 'snapshot', '', ledger, turn FROM snapshots \
                WHERE delve = ?1 AND version = ?2";
        let rows: Vec<(String, Id, String, Turn)> =
            self.0.all(sql, values![delve, SNAPSHOT_VERSION]).await?;
        let (mut state, mut rooms, mut snapshot) = (DelveState::default(), HashMap::new(), None);
        let turn = rows.iter().map(|(.., turn)| *turn).max().unwrap_or(0);
        for (kind, room, json, _) in rows {
            match kind.as_str() {
                "room" => drop(rooms.insert(room, json.into())),
                "snapshot" => snapshot = Some(json),
                _ => state = serde_json::from_str(&json)?,
            }
        }
        let replay = facts::replay(self.0, delve, world, snapshot).await?;
        Ok(SavedDelve { turn: turn.max(replay.turn()), state, replay, rooms })
    }

    /// A room's JSON, if it has ever changed, and its facts after the one numbered `heard`.
    pub async fn saved_room(
        &self,
        delve: DelveId,
        room: &str,
        heard: u64,
    ) -> Result<(Option<Arc<str>>, Vec<Entry>), Error> {
        let sql = "SELECT 0, state FROM rooms WHERE delve = ?1 AND room = ?2 \
            UNION ALL SELECT seq, entry FROM facts WHERE delve = ?1 AND source = ?2 AND seq > ?3 \
            ORDER BY 1";
        let (mut state, mut facts) = (None, Vec::new());
        for (seq, json) in self.0.all::<(u64, String)>(sql, values![delve, room, heard]).await? {
            match seq {
                0 => state = Some(json.into()),
                _ => facts.push(serde_json::from_str(&json)?),
            }
        }
        Ok((state, facts))
    }

    pub async fn saved_player(
        &self,
        delve: DelveId,
        dungeon: &str,
        who: CharacterId,
    ) -> Result<SavedPlayer, Error> {
        let sql = "SELECT c.state, m.state, m.away_since, \
                (SELECT json_group_array(puzzle) FROM awards WHERE character = ?3 AND dungeon = ?2) \
            FROM characters c LEFT JOIN members m ON m.delve = ?1 AND m.character = ?3 WHERE id = ?3";
        let row = self.0.first(sql, values![delve, dungeon, who]).await?;
        let (character, member, away_since, awarded): (String, Option<String>, _, String) =
            row.ok_or_else(|| Error::Data("the character no longer exists".into()))?;
        Ok(SavedPlayer {
            character: serde_json::from_str(&character)?,
            member: member.as_deref().map(serde_json::from_str).transpose()?,
            awarded: serde_json::from_str(&awarded)?,
            away_since,
        })
    }
}
