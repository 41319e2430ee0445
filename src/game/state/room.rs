//! What a room owns.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Crews, SharedTrials, stored};
use crate::mechanisms::MechanismState;
use crate::rules::odds::Tally;
use crate::rules::{Id, Turn};

stored! {
    RoomState {
        /// Whether the pack's items have been laid on the floor.
        stocked: bool,
        floor: Items,
        /// The ledger's spawns that have been laid on the floor.
        spawned: BTreeSet<String>,
        puzzles: BTreeMap<Id, PuzzleState>,
        traps: BTreeMap<Id, TrapState>,
        /// Each missed search helps the next.
        search_misses: u32,
        trials: SharedTrials,
        crews: Crews,
    }
}

stored! {
    /// A puzzle short of being solved, which is the ledger's to say.
    PuzzleState {
        /// Absent until first touched.
        mechanism: Option<MechanismState>,
        begun: bool,
        /// Attempts spent since the last reset.
        wrong: u32,
        failure: Option<Failure>,
        /// The last try ended in a fumble.
        fumbled: bool,
        hints: usize,
        hint_misses: u32,
        /// The first turn on which a missed hint may be rolled for again.
        hint_retry: Turn,
        approaches: BTreeMap<Id, ApproachState>,
        /// Its loot has dropped, or was spoiled.
        paid: bool,
        /// How many of an event's rulings to clear it have been obeyed.
        cleared: u32,
    }
}

impl PuzzleState {
    /// With its mechanism reset, its attempts back and its penalties gone.
    pub(in crate::game) fn restored(&self) -> Self {
        let mut state = Self {
            mechanism: None,
            begun: false,
            wrong: 0,
            failure: None,
            fumbled: false,
            ..self.clone()
        };
        for approach in state.approaches.values_mut() {
            (approach.penalty, approach.shorted) = (0, false);
        }
        state
    }
}

stored! {
    /// A mechanism whose attempts are spent.
    Failure {
        since: Turn,
        /// When it recovers by itself. Absent: only `reset` restores it.
        until: Option<Turn>,
        /// A hostile keeper that was fought off, and hurts nobody.
        cowed: bool,
    }
}

impl Failure {
    /// How long it lasts, unless that is until a `reset`.
    pub fn turns(&self) -> Option<Turn> {
        self.until.map(|until| until.saturating_sub(self.since))
    }
}

stored! {
    ApproachState {
        tally: Tally,
        penalty: u32,
        bonus: u32,
        /// Hit points that Destruction has worn down.
        worn: u32,
        /// A jury-rig that shocks until insulated.
        shorted: bool,
        /// A hidden approach brought to light.
        revealed: bool,
        /// It has given the one clue or bonus that it has.
        spent: bool,
        /// When a timed crossing under way runs out.
        ends: Option<Turn>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TrapState {
    Found,
    Disarmed,
    Sprung,
}

/// Items by id, never with a count of 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Items(BTreeMap<Id, u32>);

impl Items {
    pub fn count(&self, item: &str) -> u32 {
        self.0.get(item).copied().unwrap_or(0)
    }

    pub fn add(&mut self, item: &str, amount: u32) {
        if amount > 0 {
            self.0.insert(item.to_owned(), self.count(item).saturating_add(amount));
        }
    }

    /// Removes up to `amount`, and returns how many that was.
    pub fn remove(&mut self, item: &str, amount: u32) -> u32 {
        let held = self.0.remove(item).unwrap_or(0);
        self.add(item, held.saturating_sub(amount));
        held.min(amount)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Id, u32)> {
        self.0.iter().map(|(item, &amount)| (item, amount))
    }
}
