//! The wardens that the alert brings, and how they walk. They use ways of their own, so no gate
//! stops them, and they stop nobody.

use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::content::Dungeon;
use crate::game::state::{Companion, Lure, RESPITE, Shared, Warden, stored};
use crate::game::view::Band;
use crate::rules::{Id, Turn};

/// How many rooms from the noise a warden appears, where the dungeon allows.
const APPROACH: u32 = 3;
/// A patrol whose route comes within this many rooms of a racket goes to it.
const EARSHOT: u32 = 3;
/// A warden searches this many rooms for its way.
const SEARCH_LIMIT: usize = 400;

stored! {
    Hunt {
        wardens: Vec<Warden>,
        last_id: u32,
        /// The turn of the last step or arrival.
        stepped: Turn,
        /// No warden appears before this turn.
        respite_until: Turn,
    }
}

impl Hunt {
    /// Brings the hunt up to this turn. True if a warden came, went or moved.
    pub(super) fn advance(
        &mut self,
        dungeon: &Dungeon,
        shared: &Shared,
        band: Band,
        turn: Turn,
    ) -> bool {
        let (wanted, pace) = match band {
            Band::Calm => (0, 1),
            Band::Suspicious => (1, 2),
            Band::Alerted => (1, 1),
            Band::Alarmed => (3, 1),
        };
        let lure = shared.ledger.diversions.lure_on(turn).map(Lure::room);
        let pace = if lure.is_some() { 1 } else { pace };
        let before = self.wardens.clone();
        self.wardens.retain(|warden| !shared.ledger.progress.repelled.contains(&warden.id));
        if self.wardens.len() < before.len() {
            self.respite_until = turn + RESPITE;
        }
        self.wardens.truncate(wanted);
        if let Some(noise) = lure.or(shared.ledger.alert.source())
            && wanted > 0
            && turn >= self.stepped + pace
        {
            self.step(dungeon, shared, noise, band >= Band::Alerted && lure.is_none(), turn);
            if self.wardens.len() < wanted && turn >= self.respite_until {
                self.appear(dungeon, noise);
            }
            self.stepped = turn;
        }
        self.wardens != before
    }

    fn appear(&mut self, dungeon: &Dungeon, noise: &Id) {
        let near = walk(dungeon, noise).take_while(|step| step.distance <= APPROACH);
        if let Some(lair) = near.filter(|step| !dungeon.is_sanctuary(step.room)).last() {
            self.last_id += 1;
            self.wardens.push(Warden { id: self.last_id, room: lair.room.clone() });
        }
    }

    fn step(&mut self, dungeon: &Dungeon, shared: &Shared, noise: &Id, hunting: bool, turn: Turn) {
        let is_exposed =
            |it: &&Companion| hunting && !it.hidden && it.hp > 0 && !dungeon.is_sanctuary(&it.room);
        let exposed = || shared.online().filter(is_exposed);
        // They go after the noisy first.
        let has_culprit = exposed().any(|it| turn < it.wanted_until);
        let prey = exposed().filter(|it| !has_culprit || turn < it.wanted_until);
        let prey: HashSet<_> = prey.map(|it| &it.room).collect();
        for warden in &mut self.wardens {
            let towards = |wanted: &dyn Fn(&Id) -> bool| {
                walk(dungeon, &warden.room)
                    .find(|step| wanted(step.room))
                    .map(|step| step.first.clone())
            };
            let next =
                towards(&|room| prey.contains(room)).or_else(|| towards(&|room| room == noise));
            if let Some(next) = next.filter(|room| !dungeon.is_sanctuary(room)) {
                warden.room = next;
            }
        }
    }
}

/// The ids of the patrols that would hear a racket in this room.
pub fn in_earshot(dungeon: &Dungeon, room: &Id) -> Vec<Id> {
    let near = walk(dungeon, room).take_while(|step| step.distance <= EARSHOT);
    let heard: BTreeSet<_> = near.flat_map(|step| dungeon.patrols_through(step.room)).collect();
    heard.into_iter().map(|&patrol| dungeon.patrols[patrol].id.clone()).collect()
}

struct Waypoint<'a> {
    room: &'a Id,
    /// The first room on the way there.
    first: &'a Id,
    distance: u32,
}

/// Rooms by distance from `start`. The way may end at a sanctuary, but never passes through one.
fn walk<'a>(dungeon: &'a Dungeon, start: &'a Id) -> impl Iterator<Item = Waypoint<'a>> {
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([Waypoint { room: start, first: start, distance: 0 }]);
    let next = move || {
        let step = queue.pop_front()?;
        let passable = step.distance == 0 || !dungeon.is_sanctuary(step.room);
        let room = dungeon.rooms.get(step.room).filter(|_| passable);
        for exit in room.into_iter().flat_map(|room| room.exits.values()) {
            if seen.insert(&exit.to) {
                let first = if step.distance == 0 { &exit.to } else { step.first };
                queue.push_back(Waypoint { room: &exit.to, first, distance: step.distance + 1 });
            }
        }
        Some(step)
    };
    std::iter::from_fn(next).take(SEARCH_LIMIT)
}
