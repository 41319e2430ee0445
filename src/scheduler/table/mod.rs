//! A delve for tests to play by players' names: the server's own actors, driven in memory.

mod cluster;
mod counts;
mod disk;
mod transit;
mod visit;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use cluster::Cluster;
#[cfg(test)]
pub use cluster::Mishap;
pub use transit::Actor;

use super::Request;
use crate::game::view::View;
use crate::game::{Arrival, Delve, Leaving, Needs, Order, OtherCommand, Shared, Takes, Tuning};
use crate::rules::character::{Build, Character, CharacterId};
use crate::rules::dice::seed_of;
use crate::rules::{Id, Turn};
use crate::world::World;

pub struct Table(Cluster);

impl Deref for Table {
    type Target = Cluster;
    fn deref(&self) -> &Cluster {
        &self.0
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut Cluster {
        &mut self.0
    }
}

impl Table {
    /// Waits are lifted.
    pub fn new(world: Arc<World>, seed: u64) -> Self {
        let tuning = Tuning {
            turn_seconds: 6.0,
            roll_seconds: 1.0,
            waits: false,
            other_commands: [("help", Takes::Anything), ("quit", Takes::Nothing)]
                .map(|(name, takes)| OtherCommand { name, takes })
                .into(),
            hidden: Vec::new(),
            media_key: Default::default(),
        };
        Self(Cluster::new(world, tuning, seed))
    }

    pub fn id(name: &str) -> CharacterId {
        CharacterId::from_u64_pair(seed_of(&[name]), 0)
    }

    /// Stores a character, unless there is one of that name.
    pub fn create(&mut self, name: &str, build: Build, needs: Needs) {
        let who = Self::id(name);
        let state = serde_json::to_string(&Character::new(who, name, build)).unwrap();
        self.disk.characters.entry(who).or_insert(state);
        self.needs.insert(who, needs);
    }

    pub fn join(&mut self, name: &str, build: Build) {
        self.create(name, build, Needs::default());
        self.enter(Self::id(name), Arrival::Joined);
        self.settle();
    }

    pub fn leave(&mut self, name: &str, why: Leaving) {
        self.request(name, Request::Leave(why));
    }

    pub fn set_needs(&mut self, name: &str, needs: Needs) {
        self.request(name, Request::Needs(needs));
    }

    pub fn order(&mut self, name: &str, order: Order) -> Vec<View> {
        self.request(name, Request::Order(Box::new(order)));
        self.seen(name)
    }

    fn request(&mut self, name: &str, request: Request) {
        self.settle();
        self.ask(Self::id(name), request);
        self.settle();
    }

    /// Runs a line in its room, and leaves the coordinator to hear of it later.
    pub fn send(&mut self, name: &str, line: &str) {
        if !self.is_ready(Self::id(name)) {
            self.settle();
        }
        self.now.millis += 1;
        self.ask(Self::id(name), Request::Line(line.to_owned()));
        while let Some(place) =
            self.transit.parcels.iter().position(|parcel| parcel.to != Actor::Coordinator)
        {
            self.deliver(place, None);
        }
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
        self.transit.screens.remove(&Self::id(name)).unwrap_or_default()
    }

    /// Delivers everything, oldest first.
    pub fn settle(&mut self) {
        while self.deliver(0, None) {}
    }

    pub fn pass_turns(&mut self, turns: Turn) {
        self.settle();
        let turn = Duration::from_secs_f64(self.tuning.turn_seconds);
        for _ in 0..turns {
            self.pass(turn);
            self.settle();
        }
    }

    /// Forgets everything that is not stored, and seats everyone again.
    pub fn restart(&mut self) {
        for who in self.crash() {
            self.enter(who, Arrival::Resumed);
        }
        self.settle();
    }

    pub fn room_of(&self, name: &str) -> Id {
        self.disk.player(&self.world, Self::id(name), Needs::default()).room().clone()
    }

    /// What a coordinator would share if it started now.
    pub fn stored(&self) -> Shared {
        let saved = self.disk.saved_delve(&self.world);
        Delve::new(self.world.clone(), self.tuning.clone(), saved.state, saved.replay)
            .shared()
            .clone()
    }

    #[cfg(test)]
    pub fn is_solved(&self, puzzle: &str) -> bool {
        self.stored().is_solved(&self.world, puzzle)
    }

    pub fn is_finished(&self) -> bool {
        self.stored().is_finished()
    }
}
