//! One delve with its rooms and its store, in memory and on one thread: the same game code that
//! the server runs, under a scheduler that tests control.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::view::View;
use super::*;
use crate::content::Dungeon;
use crate::rules::character::{Build, Character, CharacterId};
use crate::rules::dice::{Dice, seed_of};
use crate::rules::{Id, Turn};

/// The rows, as the store would hold them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Disk {
    pub rooms: BTreeMap<Id, String>,
    pub members: BTreeMap<CharacterId, String>,
    pub characters: BTreeMap<CharacterId, String>,
    pub awards: BTreeSet<(CharacterId, Id)>,
    pub facts: Vec<String>,
    pub delve: Option<String>,
    pub trials: Vec<Change>,
    pub turn: Turn,
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

impl Disk {
    fn commit(&mut self, changes: Vec<Change>, turn: Turn) {
        for change in changes {
            self.turn = turn;
            match change {
                Change::Room { room, state } => drop(self.rooms.insert(room, state)),
                Change::Member { character, state } => drop(self.members.insert(character, state)),
                Change::Character { id, state } => drop(self.characters.insert(id, state)),
                Change::Award { character, puzzle } => {
                    assert!(self.awards.insert((character, puzzle)), "paid twice")
                }
                Change::Fact { entry, .. } => self.facts.push(entry),
                Change::Delve { state } => self.delve = Some(state),
                Change::Trial { .. } => self.trials.push(change),
                Change::Finished { .. } => {}
            }
        }
    }

    pub fn open_delve(&self, dungeon: &Arc<Dungeon>) -> Delve {
        let state = self.delve.as_deref().map(read).unwrap_or_default();
        Delve::new(dungeon.clone(), state, self.facts.iter().map(|entry| read(entry)).collect())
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

/// What a room has committed and the coordinator has yet to hear.
enum Post {
    Reports(Vec<Report>),
    Departure(Departure),
}

pub struct Table {
    pub dice: Dice,
    pub dungeon: Arc<Dungeon>,
    pub tuning: Arc<Tuning>,
    pub now: Now,
    pub disk: Disk,
    pub delve: Delve,
    pub rooms: BTreeMap<Id, Room>,
    /// The next outcome that has changes fails to commit.
    pub fail_next_write: bool,
    post: VecDeque<Post>,
    online: BTreeMap<CharacterId, Needs>,
    screens: BTreeMap<CharacterId, Vec<View>>,
}

impl Table {
    /// Waits are lifted.
    pub fn new(dungeon: Arc<Dungeon>, seed: u64) -> Self {
        let tuning = Tuning {
            turn_seconds: 6.0,
            roll_seconds: 1.0,
            waits: false,
            other_commands: vec!["help", "quit"],
        };
        Self {
            dice: Dice::new(seed),
            delve: Disk::default().open_delve(&dungeon),
            dungeon,
            tuning: Arc::new(tuning),
            now: Now { turn: 0, millis: 1_000_000 },
            disk: Disk::default(),
            rooms: BTreeMap::new(),
            fail_next_write: false,
            post: VecDeque::new(),
            online: BTreeMap::new(),
            screens: BTreeMap::new(),
        }
    }

    pub fn id(name: &str) -> CharacterId {
        CharacterId::from_u64_pair(seed_of(&[name]), 0)
    }

    pub fn join(&mut self, name: &str, build: Build) {
        let character = Character::new(Self::id(name), name, build);
        self.disk.characters.entry(character.id).or_insert_with(|| state::encode(&character));
        self.online.insert(character.id, Needs::default());
        self.seat(character.id, Arrival::Joined);
        self.settle();
    }

    fn seat(&mut self, who: CharacterId, how: Arrival) {
        let awarded = self
            .disk
            .awards
            .iter()
            .filter(|(id, _)| *id == who)
            .map(|(_, puzzle)| puzzle.clone())
            .collect();
        let player = Player::new(
            &self.dungeon,
            self.disk.character(who),
            self.disk.member(who),
            awarded,
            self.online[&who],
        );
        self.post.push_back(Post::Departure(Departure { player, onward: Some(how) }));
    }

    pub fn is_online(&self, name: &str) -> bool {
        self.online.contains_key(&Self::id(name))
    }

    pub fn leave(&mut self, name: &str, why: Leaving) {
        self.settle();
        self.give(name, |who| RoomInput::Leave { who, why });
        self.settle();
    }

    pub fn set_needs(&mut self, name: &str, needs: Needs) {
        self.online.insert(Self::id(name), needs);
        self.give(name, |who| RoomInput::Needs { who, needs });
    }

    pub fn order(&mut self, name: &str, order: Order) -> Vec<View> {
        self.give(name, |who| RoomInput::Order { who, order });
        self.settle();
        self.seen(name)
    }

    /// Runs a line in its room, and leaves the coordinator to hear of it later.
    pub fn send(&mut self, name: &str, line: &str) {
        self.now.millis += 1;
        self.give(name, |who| RoomInput::Command { who, line: line.to_owned() });
    }

    /// Runs a line to its end, and returns what `name` was shown since they were last asked.
    pub fn play(&mut self, name: &str, line: &str) -> Vec<View> {
        self.settle();
        self.send(name, line);
        self.settle();
        self.seen(name)
    }

    /// What `name` was shown since they were last asked.
    pub fn seen(&mut self, name: &str) -> Vec<View> {
        self.screens.remove(&Self::id(name)).unwrap_or_default()
    }

    /// Does nothing for someone who is between rooms.
    fn give(&mut self, name: &str, input: impl FnOnce(CharacterId) -> RoomInput) {
        let who = Self::id(name);
        let room = self.rooms.iter().find(|(_, room)| room.live.players.contains_key(&who));
        if let Some(id) = room.map(|(id, _)| id.clone()) {
            self.drive(&id, input(who));
        }
    }

    fn drive(&mut self, id: &Id, input: RoomInput) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let mut present: Vec<_> = room.live.players.keys().copied().collect();
        if let RoomInput::Arrive { player, .. } = &input {
            present.push(player.id());
        }
        let outcome = room.handle(input, self.now, &mut self.dice);
        let emptied = room.is_empty();
        if !outcome.changes.is_empty() && std::mem::take(&mut self.fail_next_write) {
            self.rooms.remove(id);
            return present.into_iter().for_each(|who| self.seat(who, Arrival::Resumed));
        }
        if emptied {
            self.rooms.remove(id);
        }
        self.disk.commit(outcome.changes, self.now.turn);
        self.deliver(&present, &outcome.messages);
        self.post.push_back(Post::Reports(outcome.reports));
        self.post.extend(outcome.departures.into_iter().map(Post::Departure));
    }

    fn deliver(&mut self, present: &[CharacterId], messages: &[Message]) {
        for message in messages {
            for &who in present.iter().filter(|&&who| message.to.includes(who)) {
                self.screens.entry(who).or_default().push(message.view.view.clone());
            }
        }
    }

    fn coordinate(&mut self, input: DelveInput) {
        let outcome = self.delve.handle(input, self.now);
        self.disk.commit(outcome.changes, self.now.turn);
        self.deliver(&self.online.keys().copied().collect::<Vec<_>>(), &outcome.messages);
        if let Some(shared) = outcome.shared {
            for id in self.rooms.keys().cloned().collect::<Vec<_>>() {
                self.drive(&id, RoomInput::Sync(shared.clone()));
            }
        }
    }

    /// Lets the coordinator take one piece of its post. False when there is none.
    pub fn step(&mut self) -> bool {
        match self.post.pop_front() {
            None => return false,
            Some(Post::Reports(reports)) => self.coordinate(DelveInput::Report(reports)),
            Some(Post::Departure(Departure { player, onward: None })) => {
                self.online.remove(&player.id());
            }
            Some(Post::Departure(Departure { player, onward: Some(how) })) => {
                let id = player.room().clone();
                if !self.rooms.contains_key(&id) {
                    // A room reopens only once the coordinator has heard all that it wrote.
                    let (reports, rest) = std::mem::take(&mut self.post)
                        .into_iter()
                        .partition::<VecDeque<_>, _>(|post| matches!(post, Post::Reports(_)));
                    if !reports.is_empty() {
                        self.post = reports;
                        self.post
                            .push_back(Post::Departure(Departure { player, onward: Some(how) }));
                        self.post.extend(rest);
                        return true;
                    }
                    self.post = rest;
                    let room = Room::new(
                        self.dungeon.clone(),
                        self.tuning.clone(),
                        &id,
                        self.disk.room(&id),
                        self.delve.shared().clone(),
                    );
                    self.rooms.insert(id.clone(), room);
                }
                self.drive(&id, RoomInput::Arrive { player, how });
            }
        }
        true
    }

    pub fn settle(&mut self) {
        while self.step() {}
    }

    pub fn pass_turns(&mut self, turns: Turn) {
        for _ in 0..turns {
            self.settle();
            self.now.millis += 6000;
            if self.delve.shared().is_paused() || self.online.is_empty() {
                continue;
            }
            self.now.turn += 1;
            let turn = self.now.turn;
            let due = |deadline: Option<Turn>| deadline.is_some_and(|deadline| deadline <= turn);
            for id in self.rooms.keys().cloned().collect::<Vec<_>>() {
                if self.rooms.get(&id).is_some_and(|room| due(room.deadline())) {
                    self.drive(&id, RoomInput::Tick);
                }
            }
            if due(self.delve.deadline()) {
                self.coordinate(DelveInput::Tick);
            }
        }
        self.settle();
    }

    /// Forgets everything that is not stored, and seats everyone again.
    pub fn restart(&mut self) {
        self.rooms.clear();
        self.post.clear();
        self.now.turn = self.disk.turn;
        self.delve = self.disk.open_delve(&self.dungeon);
        self.coordinate(DelveInput::Tick);
        for who in self.online.keys().copied().collect::<Vec<_>>() {
            self.seat(who, Arrival::Resumed);
        }
        self.settle();
    }

    pub fn room_of(&self, name: &str) -> Id {
        self.disk.member(Self::id(name)).unwrap().room
    }

    pub fn is_solved(&self, puzzle: &str) -> bool {
        self.delve.shared().ledger.world.is_solved(&self.dungeon, puzzle)
    }

    pub fn is_finished(&self) -> bool {
        self.delve.shared().is_finished()
    }
}
