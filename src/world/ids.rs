//! Small typed ids: each is the place of an entry in its list in the pack.
//!
//! A name that the pack uses and never defines gets an id past the end of the list, so that a broken
//! pack still compiles, and can be proved and drawn as far as it goes.

use std::hash::Hash;

use crate::content::format::{
    Approach, Hazard, Interaction, Item, MultiPart, Object, Reward, Room, Trap,
};
use crate::content::{Dungeon, Puzzle};
use crate::rules::{ById, Id};

pub trait TypedId: Copy + Eq + Hash {
    type Entry: 'static;
    fn list(dungeon: &Dungeon) -> &ById<Self::Entry>;
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

/// An entry of a pack that has a typed id.
pub trait Listed {
    type Id: TypedId;
    fn written_id(&self) -> &Id;
}

macro_rules! typed_ids {
    ($($(#[$meta:meta])* $name:ident: $entry:ident in $list:ident by $($field:ident).+;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl TypedId for $name {
            type Entry = $entry;

            fn list(dungeon: &Dungeon) -> &ById<$entry> {
                &dungeon.$list
            }

            fn at(index: usize) -> Self {
                Self(u32::try_from(index).expect("a pack's limits keep its lists short"))
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Listed for $entry {
            type Id = $name;

            fn written_id(&self) -> &Id {
                &self.$($field).+
            }
        }
    )*};
}

typed_ids! {
    RoomId: Room in rooms by id;
    /// A puzzle or a keeper.
    PuzzleId: Puzzle in puzzles by def.id;
    MultiPartId: MultiPart in multi_parts by id;
    ObjectId: Object in objects by id;
    ItemId: Item in items by id;
    RewardId: Reward in rewards by id;
    TrapId: Trap in traps by id;
    HazardId: Hazard in hazards by id;
    InteractionId: Interaction in interactions by id;
}

/// One of a puzzle's `solutions`. It is always defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ApproachId {
    pub puzzle: PuzzleId,
    index: u32,
}

impl ApproachId {
    /// Its place among its puzzle's `solutions`.
    pub fn index(self) -> usize {
        self.index as usize
    }

    pub(super) fn each(id: PuzzleId, puzzle: &Puzzle) -> impl Iterator<Item = (Self, &Approach)> {
        (0..).map(move |index| Self { puzzle: id, index }).zip(&puzzle.def.solutions)
    }

    pub(super) fn named(id: PuzzleId, puzzle: &Puzzle, solution: &str) -> Option<Self> {
        Self::each(id, puzzle)
            .find(|(_, approach)| approach.solution_id == solution)
            .map(|(id, _)| id)
    }
}

/// Anything in a dungeon that a rule can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Room(RoomId),
    Puzzle(PuzzleId),
    MultiPart(MultiPartId),
    Object(ObjectId),
    Item(ItemId),
    Trap(TrapId),
    Hazard(HazardId),
    Interaction(InteractionId),
}

/// Text that a player can take in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Readable {
    Object(ObjectId),
    Item(ItemId),
    /// That of a room, a puzzle, a trap or a hazard. It counts as read by whoever has seen its room.
    Description(Thing),
    /// One of the `changes` of a room, an object or an item, while it shows.
    Passage(Thing, u16),
}

impl From<Readable> for Thing {
    fn from(readable: Readable) -> Self {
        match readable {
            Readable::Object(object) => Self::Object(object),
            Readable::Item(item) => Self::Item(item),
            Readable::Description(thing) | Readable::Passage(thing, _) => thing,
        }
    }
}
