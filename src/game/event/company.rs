//! Coming, going and talking.

use crate::content::format::Direction;
use crate::game::state::{Arrival, Leaving};
use crate::game::view::{Channel, Chat};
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
        /// The leader whom they are following.
        after: Option<CharacterId>,
    },
    /// Their walk to a far room has stopped short of it.
    Halted {
        who: CharacterId,
        short_of: Option<RoomId>,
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
    Spoke(Remark),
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
    /// One stands in the next room.
    Warden,
    /// The next way is shut, or there is none.
    Shut,
    Paused,
}

/// Something that a player said.
#[derive(Debug)]
pub struct Remark {
    pub who: CharacterId,
    pub channel: Channel,
    pub words: String,
    /// Unix milliseconds.
    pub at: u64,
    /// Who stood in the room, if it was for the room alone and they were no crowd.
    pub hearers: Option<Vec<CharacterId>>,
}

impl Remark {
    pub fn chat(&self, speaker: &str, to: Option<&str>, own: bool) -> Chat {
        let (speaker, to, text) = (speaker.into(), to.map(Into::into), self.words.clone());
        Chat { channel: self.channel, speaker, own, to, text, at: self.at, ago: None }
    }
}
