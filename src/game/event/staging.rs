//! Interactions: what an author has made of a deed.

use crate::rules::character::CharacterId;
use crate::world::{InteractionId, ObjectId};

#[derive(Debug)]
pub enum Staging {
    /// For the first time. With `is_own_deed`, no other event tells what they did.
    Happened {
        who: CharacterId,
        id: InteractionId,
        is_own_deed: bool,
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
