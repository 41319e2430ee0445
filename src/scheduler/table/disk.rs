//! One delve's rows, as the store would hold them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::game::{Change, Entry, Member, Needs, Player, Replay, RoomState};
use crate::rules::character::{Character, CharacterId};
use crate::rules::{Id, Turn};
use crate::scheduler::driver::SavedDelve;
use crate::world::World;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Disk {
    pub rooms: BTreeMap<Id, Arc<str>>,
    pub members: BTreeMap<CharacterId, String>,
    pub characters: BTreeMap<CharacterId, String>,
    pub awards: BTreeSet<(CharacterId, Id)>,
    /// Each with its source, in the order they were committed.
    pub facts: Vec<(Id, Entry)>,
    pub delve: Option<String>,
    pub snapshot: Option<String>,
    pub trials: Vec<Change>,
    pub orders: Vec<Change>,
    pub turn: Turn,
    /// A fault for the simulator to find: a room that reloads is given none of its facts, and one
    /// that it then numbers twice is dropped in silence.
    pub is_careless: bool,
    fact_keys: BTreeSet<(Id, u64)>,
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

impl Disk {
    pub(super) fn commit(&mut self, turn: Turn, changes: Vec<Change>) {
        self.turn = self.turn.max(turn);
        for change in changes {
            match change {
                Change::Room { room, state } => drop(self.rooms.insert(room, state.into())),
                Change::Member { character, state } => drop(self.members.insert(character, state)),
                Change::Character { id, state } => drop(self.characters.insert(id, state)),
                Change::Award { character, puzzle } => {
                    assert!(self.awards.insert((character, puzzle)), "paid twice");
                }
                Change::Fact { source, seq, entry } => {
                    match self.fact_keys.insert((source.clone(), seq)) {
                        true => self.facts.push((source, read(&entry))),
                        false => assert!(self.is_careless, "a fact was numbered twice: {entry}"),
                    }
                }
                Change::Delve { state } => self.delve = Some(state),
                Change::Snapshot { ledger } => self.snapshot = Some(ledger),
                Change::Trial { .. } | Change::FirstSolve { .. } => self.trials.push(change),
                Change::Finished { .. } => {}
                Change::Power { .. } | Change::Unranked { .. } | Change::Muted { .. } => {
                    self.orders.push(change)
                }
            }
        }
    }

    pub fn saved_delve(&self, world: &World) -> SavedDelve {
        let snapshot = self.snapshot.as_deref().map(Replay::from_snapshot);
        let mut replay = snapshot.transpose().unwrap().unwrap_or_default();
        self.facts.iter().for_each(|(_, entry)| replay.hear(world, entry));
        let state = self.delve.as_deref().map(read).unwrap_or_default();
        SavedDelve {
            turn: self.turn,
            state,
            replay,
            rooms: self.rooms.clone().into_iter().collect(),
        }
    }

    pub(super) fn facts_after(&self, room: &str, heard: u64) -> Vec<Entry> {
        let unheard =
            self.facts.iter().filter(|(source, entry)| source == room && entry.seq() > heard);
        unheard.filter(|_| !self.is_careless).map(|(_, entry)| entry.clone()).collect()
    }

    pub fn player(&self, world: &World, who: CharacterId, needs: Needs) -> Box<Player> {
        let awards = self.awards.iter().filter(|(id, _)| *id == who);
        let awarded = awards.map(|(_, puzzle)| puzzle.clone()).collect();
        Player::new(&world.dungeon, self.character(who), self.member(who), awarded, needs)
    }

    pub fn room(&self, id: &str) -> RoomState {
        self.rooms.get(id).map(|state| read(state)).unwrap_or_default()
    }

    pub fn member(&self, who: CharacterId) -> Option<Member> {
        self.members.get(&who).map(|state| read(state))
    }

    pub fn character(&self, who: CharacterId) -> Character {
        read(&self.characters[&who])
    }
}
