//! Patrols, being seen, and drawing wardens off.

use super::Foe;
use super::follow_up::Noise;
use crate::content::format::Direction;
use crate::rules::Turn;
use crate::rules::character::CharacterId;

/// News of a patrol is for one player, since each is told only what they do not yet know. A way is
/// absent if the party knows of none between the two rooms.
#[derive(Debug)]
pub enum Stealth {
    Coming {
        who: CharacterId,
        from: Option<Direction>,
        turns: Turn,
    },
    Came {
        who: CharacterId,
        patrol: usize,
        stays: Turn,
    },
    Went {
        who: CharacterId,
        to: Option<Direction>,
    },
    /// A warden has come to the room beyond this way, or has left it.
    NextDoor {
        who: CharacterId,
        way: Direction,
        is_there: bool,
    },
    Seen {
        who: CharacterId,
        by: Foe,
        lapse: Lapse,
        noise: Option<Noise>,
    },
    Lured {
        who: CharacterId,
        noise: Noise,
    },
    /// A racket elsewhere has covered a noise made here.
    Drowned,
}

/// What gave someone away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lapse {
    Entering,
    Leaving,
    Noise,
}
