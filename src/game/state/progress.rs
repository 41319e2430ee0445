//! What a party has achieved, which only ever grows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fact::{Solve, Stamp};
use crate::content::Dungeon;
use crate::rules::Id;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Puzzles, and the multi-part puzzles that the coordinator has announced.
    pub solved: BTreeMap<Id, (Stamp, Arc<Solve>)>,
    /// Multi-part puzzles whose parts are all solved.
    pub completed: BTreeSet<Id>,
    pub worked: BTreeSet<Id>,
    pub revealed: BTreeSet<Id>,
    /// A puzzle, and a hidden approach to it that a reading brought to light.
    pub discovered: BTreeSet<(Id, Id)>,
    /// Traps and hazards.
    pub disabled: BTreeSet<Id>,
    /// Every key that has been found.
    pub keys: BTreeSet<Id>,
    /// Items owed to each room's floor, by a name unique to their cause.
    pub spawns: BTreeMap<Id, BTreeMap<String, (Id, u32)>>,
    /// Side ways: a puzzle, and the room that its side way leads to.
    pub ways: BTreeSet<(Id, Id)>,
    /// A room, and a puzzle that can be opened from it.
    pub far_sides: BTreeSet<(Id, Id)>,
    /// A puzzle, and a room whose split clue follows it.
    pub watchers: BTreeSet<(Id, Id)>,
    pub repelled: BTreeSet<u32>,
    /// Puzzles that an effect has solved, or a host has opened. Each joins `solved` once a room has announced it.
    pub granted: BTreeSet<Id>,
    /// Interactions.
    pub done: BTreeSet<Id>,
    /// Keys that have left the party pack.
    pub used_up: BTreeSet<Id>,
    /// Dark rooms that have light.
    pub lit: BTreeSet<Id>,
    /// Who reached the goal, and after how many seconds.
    pub finished: Option<(String, u32)>,
    /// When that was, in Unix milliseconds.
    pub finished_at: Option<u64>,
    /// The place of the ending that they had, among the dungeon's `endings`.
    pub ending: Option<usize>,
    /// Whom that ending names, wherever they have gone since.
    pub finishers: Vec<String>,
}

impl Progress {
    /// A puzzle, a keeper, or a multi-part puzzle by either of its ids.
    pub fn is_solved(&self, dungeon: &Dungeon, id: &str) -> bool {
        self.solved.contains_key(id)
            || self.granted.contains(id)
            || dungeon.multi_part(id).is_some_and(|whole| self.completed.contains(&whole.id))
    }

    pub fn is_in_pack(&self, item: &str) -> bool {
        self.keys.contains(item) && !self.used_up.contains(item)
    }

    pub fn solve_of(&self, id: &str) -> Option<&Solve> {
        self.solved.get(id).map(|(_, solve)| &**solve)
    }

    /// Solves, earliest first.
    pub fn history(&self) -> Vec<&Solve> {
        let mut solves: Vec<_> = self.solved.values().collect();
        solves.sort_by(|a, b| a.0.cmp(&b.0));
        solves.into_iter().map(|(_, solve)| &**solve).collect()
    }

    /// The near side and the far side can solve one puzzle at once; the earlier is credited.
    pub(super) fn credit(&mut self, stamp: Stamp, solve: &Arc<Solve>) {
        if self.solved.get(&solve.puzzle).is_none_or(|(first, _)| stamp < *first) {
            self.solved.insert(solve.puzzle.clone(), (stamp, solve.clone()));
        }
    }
}
