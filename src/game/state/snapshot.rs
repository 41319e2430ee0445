//! A ledger rebuilt from the store: its last snapshot, then the facts that the snapshot lacks.

use super::{Entry, Ledger};
use crate::content::Dungeon;
use crate::rules::Turn;
use crate::world::World;

/// A digest of what a sample of facts folds to. A test fails, and gives the new one, when the
/// ledger's shape or its fold changes.
macro_rules! shape {
    () => {
        "7c17ae6b57e424ee"
    };
}

/// Snapshots of any other version are ignored. It names the release too, since a release may fold
/// differently in a way that the sample does not show.
pub const SNAPSHOT_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "-", shape!());

/// A snapshot is due once the last one lacks this many facts.
pub const FACTS_A_SNAPSHOT: u64 = 256;

#[derive(Default)]
pub struct Replay {
    pub(in crate::game) ledger: Ledger,
    pub(in crate::game) since_snapshot: u64,
    turn: Turn,
}

impl Replay {
    pub fn from_snapshot(json: &str) -> serde_json::Result<Self> {
        Ok(Self { ledger: serde_json::from_str(json)?, ..Self::default() })
    }

    /// Each source of facts, and the number of the last one heard from it.
    pub fn heard<'a>(&'a self, dungeon: &'a Dungeon) -> impl Iterator<Item = (&'a str, u64)> {
        let sources = dungeon.rooms.keys().map(String::as_str).chain([Entry::COORDINATOR]);
        sources.map(|source| (source, self.ledger.heard_from(source)))
    }

    /// Entries come in the order they were committed.
    pub fn hear(&mut self, world: &World, entry: &Entry) {
        self.since_snapshot += u64::from(self.ledger.hear(world, entry));
        self.turn = self.turn.max(entry.turn);
    }

    /// The latest turn among the facts since the snapshot.
    pub fn turn(&self) -> Turn {
        self.turn
    }
}

/// Stores a map as a list of pairs, since JSON has only text for keys.
pub(super) mod pairs {
    use std::collections::BTreeMap;
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<K: Serialize, V: Serialize, S: Serializer>(
        map: &BTreeMap<K, V>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub fn deserialize<
        'de,
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
        D: Deserializer<'de>,
    >(
        from: D,
    ) -> Result<Arc<BTreeMap<K, V>>, D::Error> {
        Ok(Arc::new(Vec::deserialize(from)?.into_iter().collect()))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::game::state::encode;
    use crate::rules::dice::seed_of;

    /// Every kind of fact, in a dungeon with every kind of effect.
    fn sample() -> Ledger {
        let pack = json!({
            "dungeon": {"id": "sample", "name": "Sample", "start": "hall", "goal": "yard"},
            "rooms": [
                {"id": "hall", "name": "Hall", "exits": {"north": {"to": "yard", "gate": "gate"}},
                 "puzzles": ["gate"], "objects": ["lever", "chest", "niche"], "traps": ["darts"]},
                {"id": "yard", "name": "Yard", "exits": {"south": "hall"}, "objects": ["note"]},
            ],
            "items": [{"id": "gem", "name": "Gem"}],
            "traps": [{"id": "darts", "name": "Darts"}],
            "interactions": [{"id": "rub", "on": {"verb": "rub", "item": "gem"}, "effects": [
                {"type": "TakeItem", "targetId": "gem"}, {"type": "SolvePuzzle", "targetId": "gate"},
            ]}],
            "objects": [
                {"id": "lever", "name": "Lever", "type": "Lever", "effects": [
                    {"type": "OpenDoor", "targetId": "chest"},
                    {"type": "RevealSecret", "targetId": "niche"},
                    {"type": "DisableTrap", "targetId": "darts"},
                    {"type": "SpawnItem", "targetId": "gem"},
                ]},
                {"id": "chest", "name": "Chest", "type": "Container", "contents": ["gem"]},
                {"id": "niche", "name": "Niche", "type": "Container"},
                {"id": "note", "name": "Note", "type": "Readable", "text": "4231",
                 "splitClueFor": "gate"},
            ],
            "puzzles": [{"id": "gate", "name": "Gate", "type": "Combination",
                "combinationData": {"solution": "4231"},
                "solutions": [{"solutionId": "climb", "name": "Climb", "archetype": "Force",
                    "dc": 2, "resultType": "RevealAlternate", "leadsTo": "yard"}]}],
        });
        let who = uuid::Uuid::from_u128(7);
        let facts = json!([
            "Visited",
            {"Solved": {"puzzle": "gate", "solver": who, "name": "Ada",
                "way": {"Approach": "climb"}, "present": [who]}},
            {"Bypassed": {"puzzle": "gate", "room": "yard"}},
            {"Worked": {"object": "lever"}},
            {"Revealed": {"object": "note"}},
            {"KeyFound": {"item": "key"}},
            {"Read": {"thing": "note", "copied": true}},
            {"Hinted": {"puzzle": "gate", "text": "Count."}},
            {"Guessed": {"puzzle": "gate", "guess": "1111", "feedback": "one right"}},
            {"Wrote": {"number": 1, "by": who, "name": "Ada", "text": "Red door."}},
            {"Wrote": {"number": 2, "by": who, "name": "Ada", "text": "Blue door."}},
            {"Erased": {"number": 1, "by": who}},
            {"Noise": {"rise": 3, "cause": "a crash"}},
            "Calmed",
            {"Spent": {"minutes": 5}},
            {"Repelled": {"warden": 1}},
            {"Routed": {"patrol": "watch"}},
            {"Lured": {"by": who, "patrols": ["watch"]}},
            {"Paused": {"on": true}},
            {"Muted": {"who": who, "on": true}},
            {"Benched": {"who": who, "on": true}},
            {"Finished": {"by": "Ada", "seconds": 60}},
            {"Did": {"interaction": "rub", "by": {"id": who, "name": "Ada"}}},
            {"Pulled": {"object": "lever", "by": who, "relaxed": false}},
            {"TimerStarted": {"interaction": null}},
            {"TimerStarted": {"interaction": "rub"}},
            "TimeRanOut",
            {"Entrusted": {"interaction": "rub", "to": {"id": who, "name": "Ada"}}},
            {"Ruled": {"Clock": {"Running": {"ends": 9}}}},
            {"Ruled": {"Accept": {"puzzle": "gate", "guess": "1111"}}},
            {"Ruled": {"Clear": {"puzzle": "gate"}}},
            {"Ruled": {"Open": {"puzzle": "gate"}}},
        ]);
        let (world, mut replay) = (crate::world::fixture(&pack.to_string()), Replay::default());
        for (fact, seq) in facts.as_array().unwrap().iter().zip(1..) {
            let entry = json!({"source": "hall", "seq": seq, "turn": 2, "millis": 3, "fact": fact});
            replay.hear(&world, &serde_json::from_value(entry).unwrap());
        }
        replay.ledger
    }

    #[test]
    fn a_snapshot_holds_the_whole_ledger() {
        assert_eq!(Replay::from_snapshot(&encode(&sample())).unwrap().ledger, sample());
    }

    #[test]
    fn the_version_changes_with_the_shape() {
        let digest = format!("{:016x}", seed_of(&[&encode(&sample())]));
        assert!(digest == shape!(), "the ledger has changed: put {digest:?} in `shape!`");
    }
}
