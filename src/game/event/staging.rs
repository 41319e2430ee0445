//! Interactions: what an author has made of a deed.

use crate::rules::character::CharacterId;
use crate::world::{Flag, InteractionId, ObjectId};

/// Who has been told of a deed by an earlier event. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KnownTo {
    Nobody,
    Doer,
    Room,
    Party,
}

#[derive(Debug)]
pub enum Staging {
    /// For the first time.
    Happened {
        who: CharacterId,
        id: InteractionId,
        known_to: KnownTo,
        /// Those of its changes to the party pack that are no news.
        had: Vec<Flag>,
    },
    /// Its `after` has come about, by something done in this room.
    Followed {
        who: Option<CharacterId>,
        id: InteractionId,
    },
    /// It has happened before, and this player is told of it.
    Retold {
        who: CharacterId,
        id: InteractionId,
        is_own_deed: bool,
    },
    /// Its `when` does not hold.
    NotYet {
        who: CharacterId,
        id: InteractionId,
    },
    /// The same, of one that is for being in the room that they have come into.
    Foreshadowed {
        who: CharacterId,
        id: InteractionId,
    },
    /// It waits for these players to come.
    Awaited {
        names: Vec<String>,
    },
    /// It calls these players to where `who` is waiting.
    Summoned {
        who: CharacterId,
        friends: Vec<CharacterId>,
        /// They have no open way here.
        are_cut_off: bool,
    },
    PulledAgain {
        who: CharacterId,
        lever: ObjectId,
    },
    /// The lever has been worked, and `hands` of its fellows must be at once.
    InSuspense {
        who: CharacterId,
        lever: ObjectId,
        id: InteractionId,
        hands: usize,
    },
}
