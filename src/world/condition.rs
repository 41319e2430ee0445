//! What a rule can ask of a delve. There is no "not", so progress never shuts anything.

use std::sync::Arc;

use super::ids::{
    ApproachId, InteractionId, ItemId, MultiPartId, ObjectId, PuzzleId, Readable, RoomId, Thing,
};
use crate::content::limits;

/// Something that has come about in a delve. Each lasts for good, but for the two that say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    Visited(RoomId),
    /// A dark room has light.
    Lit(RoomId),
    Solved(PuzzleId),
    /// All its parts are solved.
    Completed(MultiPartId),
    /// A hidden object has come to light.
    Revealed(ObjectId),
    /// Open, pulled, pressed or wedged.
    Worked(ObjectId),
    /// Someone is holding it now. It is only ever asked for as an alternative to `Worked`.
    Held(ObjectId),
    /// A key has been found. Any other item counts while the player carries it.
    Has(ItemId),
    /// A key has left the party pack. Nothing asks for this, and the prover sees that nothing minds.
    UsedUp(ItemId),
    Done(InteractionId),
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
            Self::Visited(room) | Self::Lit(room) => Thing::Room(room),
            Self::Solved(puzzle)
            | Self::Discovered(ApproachId { puzzle, .. })
            | Self::Bypassed(puzzle, _)
            | Self::SideWayOpen(puzzle, _) => Thing::Puzzle(puzzle),
            Self::Completed(multi_part) => Thing::MultiPart(multi_part),
            Self::Revealed(object) | Self::Worked(object) | Self::Held(object) => {
                Thing::Object(object)
            }
            Self::Has(item) | Self::UsedUp(item) => Thing::Item(item),
            Self::Done(interaction) => Thing::Interaction(interaction),
            Self::Read(readable) => readable.into(),
        }
    }
}

/// More than any playable pack has, so that one which is past its limits is still refused quickly.
const MOST_ALTERNATIVES: usize = 2 * limits::WAYS as usize;

/// Cheap to clone, so that the rules of one puzzle share its lock.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Always,
    Flag(Flag),
    All(Arc<[Condition]>),
    /// The count is from 1 to the number of parts.
    AtLeast(usize, Arc<[Condition]>),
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
        Self::AtLeast(1, [self, other.into()].into())
    }

    pub fn holds(&self, is_set: &impl Fn(Flag) -> bool) -> bool {
        match self {
            Self::Always => true,
            Self::Flag(flag) => is_set(*flag),
            Self::All(parts) => parts.iter().all(|part| part.holds(is_set)),
            Self::AtLeast(count, parts) => {
                parts.iter().filter(|part| part.holds(is_set)).nth(count - 1).is_some()
            }
        }
    }

    /// Why it does not hold: the flags that would help, in the order written. Empty if it holds.
    pub fn unmet(&self, is_set: &impl Fn(Flag) -> bool) -> Vec<Flag> {
        match self {
            Self::Always => Vec::new(),
            Self::Flag(flag) => Vec::from_iter((!is_set(*flag)).then_some(*flag)),
            Self::AtLeast(..) if self.holds(is_set) => Vec::new(),
            Self::All(parts) | Self::AtLeast(_, parts) => {
                parts.iter().flat_map(|part| part.unmet(is_set)).collect()
            }
        }
    }

    /// Each set of flags that is enough for it. A pack's limits keep these few.
    pub fn alternatives(&self) -> Vec<Vec<Flag>> {
        let (count, parts) = match self {
            Self::Always => return vec![Vec::new()],
            Self::Flag(flag) => return vec![vec![*flag]],
            Self::All(parts) => (parts.len(), parts),
            Self::AtLeast(count, parts) => (*count, parts),
        };
        // The ways of meeting exactly so many of the parts seen so far, while enough parts are left.
        let mut meeting = vec![Vec::<Vec<Flag>>::new(); count + 1];
        meeting[0].push(Vec::new());
        for (seen, part) in parts.iter().enumerate() {
            let (ways, fewest) =
                (part.alternatives(), (count + seen + 1).saturating_sub(parts.len()));
            for met in (fewest.max(1)..=count.min(seen + 1)).rev() {
                let (fewer, enough) = meeting.split_at_mut(met);
                let joined = fewer[met - 1]
                    .iter()
                    .flat_map(|flags| ways.iter().map(|more| [&flags[..], more].concat()));
                let room = MOST_ALTERNATIVES.saturating_sub(enough[0].len());
                enough[0].extend(joined.take(room));
            }
            fewest.checked_sub(1).into_iter().for_each(|hopeless| meeting[hopeless].clear());
        }
        meeting.swap_remove(count)
    }

    /// Every flag that it asks about.
    pub fn flags(&self) -> Vec<Flag> {
        self.unmet(&|_| false)
    }
}
