//! The game's own state: its changes as rows, and reading them back.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::write::{Bulk, values};
use super::{DelveId, Error, Store, Write};
use crate::game::{Change, DelveState, Entry, Member};
use crate::rules::character::{Character, CharacterId};
use crate::rules::{Id, Turn};

static ROOMS: Bulk = Bulk {
    sql: "INSERT INTO rooms (delve, room, turn, state) \
        VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET turn = excluded.turn, state = excluded.state",
    key: 2,
};
static MEMBERS: Bulk = Bulk {
    sql: "INSERT INTO members (delve, character, turn, state) \
        VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET turn = excluded.turn, state = excluded.state",
    key: 2,
};
static CHARACTERS: Bulk = Bulk { sql: "UPDATE characters SET state = ?2 WHERE id = ?1", key: 1 };
static DELVES: Bulk =
    Bulk { sql: "UPDATE delves SET turn = max(turn, ?2), state = ?3 WHERE id = ?1", key: 1 };
static VISITS: Bulk = Bulk {
    sql: "UPDATE delves SET turn = max(turn, ?2), visited = unixepoch() WHERE id = ?1",
    key: 1,
};
static AWARDS: Bulk = Bulk {
    sql: "INSERT INTO awards (character, dungeon, puzzle) \
        VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
    key: 0,
};
static FACTS: Bulk = Bulk {
    sql: "INSERT INTO facts (delve, source, seq, turn, entry) \
        VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
    key: 0,
};
static TRIALS: Bulk = Bulk {
    sql: "INSERT INTO trials (character, level, difficulty, moves, millis, team) \
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE \
        SET moves = excluded.moves, millis = excluded.millis, team = excluded.team \
        WHERE (excluded.moves, excluded.millis) < (moves, millis)",
    key: 0,
};
static RESULTS: Bulk = Bulk {
    sql: "INSERT INTO results (delve, dungeon, seconds, clock, peak_alert, hints, party) \
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
    key: 0,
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
            Change::Trial { character, level, difficulty, moves, millis, team } => Self::row(
                &TRIALS,
                values![character, level, difficulty.name(), moves, millis, team],
            ),
            Change::Finished { seconds, clock, peak_alert, hints, party } => Self::row(
                &RESULTS,
                values![delve, dungeon, seconds, clock, peak_alert, hints, party],
            ),
        }
    }

    /// Someone was in the delve just now, on this turn.
    pub fn visit(delve: DelveId, turn: Turn) -> Self {
        Self::row(&VISITS, values![delve, turn])
    }
}

/// All that a coordinator needs.
pub struct SavedDelve {
    pub turn: Turn,
    pub state: DelveState,
    /// In the order they were committed.
    pub facts: Vec<Entry>,
    /// The JSON of each room that has changed.
    pub rooms: HashMap<Id, Arc<str>>,
}

pub struct SavedPlayer {
    pub character: Character,
    pub member: Option<Member>,
    pub awarded: BTreeSet<Id>,
}

impl Store {
    pub async fn saved_delve(&self, delve: DelveId) -> Result<SavedDelve, Error> {
        // One statement, so that its parts are of one moment.
        let sql = "SELECT 'delve', 0, '', coalesce(state, ''), \
                max(turn, coalesce((SELECT max(turn) FROM members WHERE delve = ?1), 0)) \
                FROM delves WHERE id = ?1 \
            UNION ALL SELECT 'room', 0, room, state, turn FROM rooms WHERE delve = ?1 \
            UNION ALL SELECT 'fact', id, '', entry, turn FROM facts WHERE delve = ?1";
        let mut rows = self.all::<(String, i64, Id, String, Turn)>(sql, values![delve]).await?;
        rows.sort_by_key(|(_, order, ..)| *order);
        let (facts, rooms) = Default::default();
        let mut saved = SavedDelve { turn: 0, state: DelveState::default(), facts, rooms };
        for (kind, _, room, json, turn) in rows {
            saved.turn = saved.turn.max(turn);
            match kind.as_str() {
                "room" => drop(saved.rooms.insert(room, json.into())),
                "fact" => saved.facts.push(serde_json::from_str(&json)?),
                _ if json.is_empty() => {}
                _ => saved.state = serde_json::from_str(&json)?,
            }
        }
        Ok(saved)
    }

    pub async fn saved_room(&self, delve: DelveId, room: &str) -> Result<Option<Arc<str>>, Error> {
        let sql = "SELECT state FROM rooms WHERE delve = ? AND room = ?";
        Ok(self.first::<(String,)>(sql, values![delve, room]).await?.map(|(json,)| json.into()))
    }

    pub async fn saved_player(
        &self,
        delve: DelveId,
        dungeon: &str,
        who: CharacterId,
    ) -> Result<SavedPlayer, Error> {
        let sql = "SELECT state, \
                (SELECT state FROM members WHERE delve = ?1 AND character = ?3), \
                (SELECT json_group_array(puzzle) FROM awards WHERE character = ?3 AND dungeon = ?2) \
            FROM characters WHERE id = ?3";
        let row = self.first(sql, values![delve, dungeon, who]).await?;
        let (character, member, awarded): (String, Option<String>, String) =
            row.ok_or_else(|| Error::Data("the character no longer exists".into()))?;
        Ok(SavedPlayer {
            character: serde_json::from_str(&character)?,
            member: member.as_deref().map(serde_json::from_str).transpose()?,
            awarded: serde_json::from_str(&awarded)?,
        })
    }
}
