//! What the coordinator knows and every room may read.

use std::sync::Arc;

use super::drawn::Drawn;
use super::fact::Entry;
use super::ledger::Ledger;
use super::roster::{Companion, Roster, Warden};
use crate::content::Puzzle;
use crate::rules::character::CharacterId;
use crate::world::World;

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Shared {
    pub(in crate::game) ledger: Ledger,
    pub(in crate::game) party: Roster,
    /// Those of `party` who hold something, so that nobody has to search it for them.
    pub(in crate::game) holders: Roster,
    /// Likewise, those who are online and watch a friend.
    pub(in crate::game) watchers: Roster,
    pub(in crate::game) wardens: Arc<Vec<Warden>>,
    /// The alert level when this was shared, so that rooms notice it fall.
    pub(in crate::game) alert: u32,
    pub(in crate::game) drawn: Arc<Drawn>,
}

impl Shared {
    /// The number of the last fact that it has from this room.
    pub fn heard_from(&self, room: &str) -> u64 {
        self.ledger.heard_from(room)
    }

    /// Folds in committed facts, for want of a coordinator. False if it had them all.
    pub fn hear(&mut self, world: &World, facts: &[Entry]) -> bool {
        facts.iter().fold(false, |is_news, entry| self.ledger.hear(world, entry) | is_news)
    }

    #[cfg(any(test, feature = "fuzzing"))]
    pub fn is_solved(&self, world: &World, puzzle: &str) -> bool {
        self.ledger.progress.is_solved(&world.dungeon, puzzle)
    }

    /// While it is, turns must not pass.
    pub fn is_paused(&self) -> bool {
        self.ledger.is_paused()
    }

    pub fn is_muted(&self, who: CharacterId) -> bool {
        self.ledger.is_muted(who)
    }

    pub fn is_benched(&self, who: CharacterId) -> bool {
        self.ledger.is_benched(who)
    }

    pub fn alert(&self) -> u32 {
        self.alert
    }

    /// Whether anything has been opened, found or solved.
    pub fn is_begun(&self) -> bool {
        *self.ledger.progress != Default::default()
    }

    pub fn room_of(&self, who: CharacterId) -> Option<&str> {
        Some(&self.companion(who)?.room)
    }

    /// The unsolved puzzles of the room where someone stands.
    pub fn puzzles_before<'w>(&self, world: &'w World, who: CharacterId) -> Vec<&'w Puzzle> {
        let room = self.room_of(who).and_then(|id| world.dungeon.rooms.get(id));
        let puzzles = room.into_iter().flat_map(|room| world.dungeon.puzzles_in(room));
        puzzles.filter(|it| !self.ledger.progress.is_solved(&world.dungeon, &it.def.id)).collect()
    }

    pub fn is_finished(&self) -> bool {
        self.ledger.progress.finished.is_some()
    }

    /// Whether the two differ at most in where people are and how they fare.
    pub(in crate::game) fn looks_the_same(&self, other: &Self) -> bool {
        let [held, held_there] = [self, other].map(|it| it.holders.iter().map(|it| it.holding));
        self.ledger.is_level_with(&other.ledger)
            && Arc::ptr_eq(&self.wardens, &other.wardens)
            && self.alert == other.alert
            && held.eq(held_there)
            && self.is_racket_kept_up() == other.is_racket_kept_up()
    }

    /// Whether whoever made the latest lure stands by it, in the open and on their feet.
    pub(in crate::game) fn is_racket_kept_up(&self) -> bool {
        self.ledger.diversions.latest_lure().is_some_and(|lure| {
            let maker = self.companion(lure.by);
            maker.is_some_and(|it| it.online && it.room == *lure.room() && !it.hidden && it.hp > 0)
        })
    }

    /// Whether two or more are online, and whether any of them is outside a room.
    pub(in crate::game) fn company(&self, room: &str) -> (bool, bool) {
        (self.online().nth(1).is_some(), self.online().any(|it| it.room != room))
    }

    pub(in crate::game) fn companion(&self, who: CharacterId) -> Option<&Companion> {
        let place = self.party.binary_search_by_key(&who, |companion| companion.id).ok()?;
        Some(&self.party[place])
    }

    pub(in crate::game) fn online(&self) -> impl Iterator<Item = &Companion> {
        self.party.iter().map(Arc::as_ref).filter(|companion| companion.online)
    }

    pub(in crate::game) fn wardens_in<'a>(
        &'a self,
        room: &'a str,
    ) -> impl Iterator<Item = &'a Warden> {
        let repelled = &self.ledger.progress.repelled;
        self.wardens
            .iter()
            .filter(|_| !self.is_finished())
            .filter(move |warden| warden.room == room && !repelled.contains(&warden.id))
    }
}
