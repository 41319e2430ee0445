//! Coming, going and talking.

use crate::content::format::Direction;
use crate::game::state::{Arrival, Leaving};
use crate::game::view::Channel;
use crate::rules::character::CharacterId;
use crate::world::RoomId;

#[derive(Debug)]
pub enum Company {
    /// It is their first time in this delve.
    Enrolled {
        who: CharacterId,
    },
    Arrived {
        who: CharacterId,
        how: Arrival,
    },
    /// Nobody had seen this room before.
    Discovered {
        who: CharacterId,
    },
    Walked {
        who: CharacterId,
        direction: Direction,
    },
    /// Their walk to a far room has stopped short of it.
    Halted {
        who: CharacterId,
        short_of: RoomId,
        why: Halt,
    },
    TookSideWay {
        who: CharacterId,
    },
    Regrouped {
        who: CharacterId,
        friend: String,
    },
    Left {
        who: CharacterId,
        why: Leaving,
    },
    /// They are the first to reach the goal.
    Finished,
    Spoke {
        who: CharacterId,
        channel: Channel,
        words: String,
    },
    /// They spoke while at a riddle, and may have meant to answer it.
    SpokeAtRiddle {
        who: CharacterId,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Halt {
    /// A foe or a hazard is here, or a trap has just hurt them.
    Danger,
    /// A trap that the party has found guards the next step.
    Trap,
    Shut,
    Paused,
}
