//! What a rule can ask of a delve. There is no "not", so progress never shuts anything.

use std::sync::Arc;

use super::ids::{ApproachId, ItemId, MultiPartId, ObjectId, PuzzleId, Readable, RoomId, Thing};

/// Something that has come about in a delve. Each lasts for good, but for the two that say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    Visited(RoomId),
    Solved(PuzzleId),
    /// All its parts are solved.
    Completed(MultiPartId),
    /// A hidden object has come to light.
    Revealed(ObjectId),
    /// Open, pulled, pressed or wedged.
    Worked(ObjectId),
    /// Someone is holding it now. It is only ever asked for as an alternative to `Worked`.
    Held(ObjectId),
    /// A key is in the party pack. Any other item counts while the player carries it.
    Has(ItemId),
    Read(Readable),
    /// A hidden approach has come to light.
    Discovered(ApproachId),
    /// Someone got past the puzzle into this room.
    Bypassed(PuzzleId, RoomId),
    /// The way that the puzzle was solved opened a side way to this room.
    SideWayOpen(PuzzleId, RoomId),
}

impl Flag {
    /// What it is about.
    pub fn subject(self) -> Thing {
        match self {
            Self::Visited(room) => Thing::Room(room),
            Self::Solved(puzzle)
            | Self::Discovered(ApproachId { puzzle, .. })
            | Self::Bypassed(puzzle, _)
            | Self::SideWayOpen(puzzle, _) => Thing::Puzzle(puzzle),
            Self::Completed(multi_part) => Thing::MultiPart(multi_part),
            Self::Revealed(object) | Self::Worked(object) | Self::Held(object) => {
                Thing::Object(object)
            }
            Self::Has(item) => Thing::Item(item),
            Self::Read(readable) => readable.into(),
        }
    }
}

/// Cheap to clone, so that the rules of one puzzle share its lock.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Always,
    Flag(Flag),
    All(Arc<[Condition]>),
    /// Never empty.
    Any(Arc<[Condition]>),
}

impl From<Flag> for Condition {
    fn from(flag: Flag) -> Self {
        Self::Flag(flag)
    }
}

impl Condition {
    pub(super) fn all(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let parts = parts.into_iter().map(Into::into);
        let mut parts: Vec<_> = parts.filter(|part| *part != Self::Always).collect();
        match parts.len() {
            0 => Self::Always,
            1 => parts.remove(0),
            _ => Self::All(parts.into()),
        }
    }

    pub(super) fn or(self, other: impl Into<Self>) -> Self {
        Self::Any([self, other.into()].into())
    }

    pub fn holds(&self, is_set: &impl Fn(Flag) -> bool) -> bool {
        match self {
            Self::Always => true,
            Self::Flag(flag) => is_set(*flag),
            Self::All(parts) => parts.iter().all(|part| part.holds(is_set)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(is_set)),
        }
    }

    /// Why it does not hold: the flags that would help, in the order written. Empty if it holds.
    pub fn unmet(&self, is_set: &impl Fn(Flag) -> bool) -> Vec<Flag> {
        match self {
            Self::Always => Vec::new(),
            Self::Flag(flag) => Vec::from_iter((!is_set(*flag)).then_some(*flag)),
            Self::Any(_) if self.holds(is_set) => Vec::new(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(|part| part.unmet(is_set)).collect()
            }
        }
    }

    /// Every flag that it asks about.
    pub fn flags(&self) -> Vec<Flag> {
        self.unmet(&|_| false)
    }
}
