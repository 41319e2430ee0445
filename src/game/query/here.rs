//! A room as it stands at one moment. It is all that parsing, deciding and wording may read.

use std::sync::LazyLock;

use crate::content::format;
use crate::game::state::{
    ApproachState, Items, Ledger, LiveRoom, Now, Persistence, Player, Progress, PuzzleState,
    RoomState, Shared, Tuning,
};
use crate::rules::character::CharacterId;
use crate::world::{ApproachId, Flag, ItemId, ObjectId, PuzzleId, RoomId, Sight, Trigger, World};

#[derive(Clone, Copy)]
pub struct Here<'a> {
    pub world: &'a World,
    pub tuning: &'a Tuning,
    pub now: Now,
    pub id: RoomId,
    pub room: &'a format::Room,
    live: &'a LiveRoom,
}

impl<'a> Here<'a> {
    pub fn new(world: &'a World, tuning: &'a Tuning, live: &'a LiveRoom, now: Now) -> Self {
        Self { world, tuning, now, id: live.id, room: &world[live.id], live }
    }

    /// Nobody is removed from a room before its input has been told, so an id from it stays good.
    pub fn player(self, who: CharacterId) -> &'a Player {
        &self.live.players[&who]
    }

    pub fn find_player(self, who: CharacterId) -> Option<&'a Player> {
        self.live.players.get(&who).map(Box::as_ref)
    }

    /// In the order they came.
    pub fn players(self) -> impl ExactSizeIterator<Item = &'a Player> + Clone {
        self.live.players.values().map(Box::as_ref)
    }

    /// How many came before this player.
    pub fn rank(self, who: CharacterId) -> usize {
        self.live.players.get_index_of(&who).unwrap_or_default()
    }

    pub fn persisting(self) -> &'a [Persistence] {
        &self.live.persisting
    }

    pub fn state(self) -> &'a RoomState {
        &self.live.state
    }

    pub fn shared(self) -> &'a Shared {
        &self.live.shared
    }

    pub fn ledger(self) -> &'a Ledger {
        &self.live.shared.ledger
    }

    pub fn progress(self) -> &'a Progress {
        &self.ledger().progress
    }

    pub fn is_sanctuary(self) -> bool {
        self.world.dungeon.is_sanctuary(&self.room.id)
    }

    /// Of any room.
    pub fn is_dark(self, room: &format::Room) -> bool {
        room.dark && !self.progress().lit.contains(&room.id)
    }

    pub fn has_light(self) -> bool {
        !self.is_dark(self.room)
    }

    /// What can be seen lying here.
    pub fn floor(self) -> &'a Items {
        static NOTHING: LazyLock<Items> = LazyLock::new(Items::default);
        if self.has_light() { &self.state().floor } else { &NOTHING }
    }

    pub fn is_plain(self) -> bool {
        self.world.dungeon.is_plain()
    }

    pub fn alert(self) -> u32 {
        self.ledger().alert.level(self.now.turn)
    }

    pub fn puzzle_state(self, puzzle: PuzzleId) -> &'a PuzzleState {
        static UNTOUCHED: LazyLock<PuzzleState> = LazyLock::new(Default::default);
        self.state().puzzles.get(self.world.written(puzzle)).unwrap_or(&UNTOUCHED)
    }

    pub fn approach_state(self, approach: ApproachId) -> ApproachState {
        let states = &self.puzzle_state(approach.puzzle).approaches;
        states.get(&self.world[approach].solution_id).cloned().unwrap_or_default()
    }

    /// The name of whoever holds this object, wherever they are.
    pub fn holder(self, object: ObjectId) -> Option<&'a str> {
        let near = self.players().find(|player| player.visit.holding == Some(object));
        let mut far = self.shared().holders.iter().filter(|other| other.room != self.room.id);
        let mut far = || far.find(|other| other.holding == Some(object));
        near.map(Player::name).or_else(|| Some(&far()?.name))
    }

    /// How many of an item a player can use.
    pub fn stock(self, who: CharacterId, item: ItemId) -> u32 {
        let item = self.world.written(item);
        let in_pack = self.progress().is_in_pack(item);
        if in_pack { u32::MAX } else { self.player(who).member.items.count(item) }
    }

    /// What the ledger says, and what only this room knows. With nobody, of items only the party
    /// pack counts.
    pub fn is_set(self, who: Option<CharacterId>, flag: Flag) -> bool {
        self.ledger().is_set(self.world, flag)
            || match flag {
                Flag::Held(object) => self.holder(object).is_some(),
                Flag::Has(item) => who.is_some_and(|who| self.stock(who, item) > 0),
                Flag::Discovered(approach) => self.approach_state(approach).revealed,
                Flag::Visited(_)
                | Flag::Solved(_)
                | Flag::Lit(_)
                | Flag::Done(_)
                | Flag::UsedUp(_)
                | Flag::Completed(_)
                | Flag::Revealed(_)
                | Flag::Worked(_)
                | Flag::Read(_)
                | Flag::Bypassed(..)
                | Flag::SideWayOpen(..) => false,
            }
    }

    /// What the party lacks for it: nothing if it can be done, and `None` if it never can.
    pub fn unmet(self, trigger: Trigger) -> Option<Vec<Flag>> {
        Some(self.world.rule(trigger)?.condition.unmet(&|flag| self.is_set(None, flag)))
    }

    pub fn shows(self, who: Option<CharacterId>, sight: Sight) -> bool {
        self.world.shows(sight, &|flag| self.is_set(who, flag))
    }
}
