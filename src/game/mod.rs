//! The game as a pure function: state, input, dice and time go in; changes and views come out.

pub mod catalogue;
mod exchange;
pub mod view;

pub use exchange::*;

use crate::content::Dungeon;
use crate::rules::character::{Build, Character, CharacterId};
use crate::rules::dice::Dice;
use crate::rules::{Id, Turn};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The commands that a room handles.
pub fn commands() -> impl Iterator<Item = &'static catalogue::Spec> {
    [].iter()
}

/// The name of a level of the trial ladder.
pub fn level_name(_level: u32) -> String {
    todo!()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomState {}
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DelveState {}
/// A character's place in one delve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {}
/// A stored fact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {}
#[derive(Debug)]
pub struct Companion {}

#[derive(Debug)]
pub struct Player {
    pub needs: Needs,
}
impl Player {
    /// `member` is `None` on a first visit; the first arrival then writes it. `awarded` holds the
    /// puzzles of this dungeon for which the character has had Legend.
    pub fn new(
        _: &Dungeon,
        _: Character,
        _member: Option<Member>,
        _awarded: BTreeSet<Id>,
        _: Needs,
    ) -> Box<Self> {
        todo!()
    }
    pub fn id(&self) -> CharacterId {
        todo!()
    }
    /// Where they stand, or are going.
    pub fn room(&self) -> &Id {
        todo!()
    }
}

/// What the coordinator shares with its rooms. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Shared {}
impl Shared {
    /// While it is, turns must not pass.
    pub fn is_paused(&self) -> bool {
        todo!()
    }
    pub fn is_muted(&self, _: CharacterId) -> bool {
        todo!()
    }
    pub fn is_finished(&self) -> bool {
        todo!()
    }
}

pub struct Room {}
impl Room {
    pub fn new(_: Arc<Dungeon>, _: Arc<Tuning>, _id: &str, _: RoomState, _: Shared) -> Self {
        todo!()
    }
    /// Input about someone who is not here does nothing.
    pub fn handle(&mut self, _: RoomInput, _: Now, _: &mut Dice) -> Outcome {
        todo!()
    }
    /// The turn on which it wants a tick.
    pub fn deadline(&self) -> Option<Turn> {
        todo!()
    }
    pub fn is_empty(&self) -> bool {
        todo!()
    }
}

pub struct Delve {}
impl Delve {
    /// `facts` come in the order they were committed.
    pub fn new(_: Arc<Dungeon>, _: Arc<Tuning>, _: DelveState, _facts: Vec<Entry>) -> Self {
        todo!()
    }
    pub fn handle(&mut self, _: DelveInput, _: Now) -> DelveOutcome {
        todo!()
    }
    pub fn deadline(&self) -> Option<Turn> {
        todo!()
    }
    pub fn shared(&self) -> &Shared {
        todo!()
    }
}

/// One delve, its rooms and its store, in memory and on one thread. Test builds only.
#[cfg(test)]
pub struct Table {
    pub dice: Dice,
}
#[cfg(test)]
impl Table {
    /// Waits are lifted.
    pub fn new(_: Arc<Dungeon>, _seed: u64) -> Self {
        todo!()
    }
    pub fn join(&mut self, _name: &str, _: Build) {
        todo!()
    }
    /// Runs a line to its end, and returns what `name` was shown since they were last asked.
    pub fn play(&mut self, _name: &str, _line: &str) -> Vec<view::View> {
        todo!()
    }
    /// What `name` was shown since they were last asked.
    pub fn seen(&mut self, _name: &str) -> Vec<view::View> {
        todo!()
    }
    pub fn pass_turns(&mut self, _: Turn) {
        todo!()
    }
    /// Forgets everything that is not stored, and seats everyone again.
    pub fn restart(&mut self) {
        todo!()
    }
    pub fn room_of(&self, _name: &str) -> Id {
        todo!()
    }
    pub fn is_solved(&self, _puzzle: &str) -> bool {
        todo!()
    }
    pub fn is_finished(&self) -> bool {
        todo!()
    }
}
