//! Approaches, and mending what they break.

use super::Foe;
use super::follow_up::{FollowUp, Noise};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::rules::odds::RollResult;
use crate::world::{ApproachId, ItemId, PuzzleId, RoomId};

#[derive(Debug)]
pub enum Rolling {
    Assisted {
        who: CharacterId,
        friend: CharacterId,
        helpers: usize,
    },
    MenuClosed {
        who: CharacterId,
        puzzle: PuzzleId,
    },
    Rolled(Roll),
    /// A try has ended in success, failure or a fumble.
    Ended {
        who: CharacterId,
        approach: ApproachId,
        result: RollResult,
    },
    /// What a roll left behind, and what it cost.
    Tallied {
        approach: ApproachId,
        result: RollResult,
        kept: u32,
        ends: Option<Turn>,
        then: Vec<FollowUp>,
    },
    /// `seconds` must pass first.
    MayRetry {
        who: CharacterId,
        seconds: Option<u64>,
        /// The try is not over.
        goes_on: bool,
    },
    /// The try has cost them something that another would need.
    CannotRetry {
        who: CharacterId,
    },
    /// Their rolls will now come by themselves.
    Persisting {
        who: CharacterId,
        approach: ApproachId,
    },
    /// They asked for that with a foe in the room, and nothing was rolled.
    Unsafe {
        who: CharacterId,
        foe: Foe,
    },
    /// They no longer will, though the try is not over.
    Desisted {
        who: CharacterId,
        why: Interruption,
    },
    /// A clue, or a new or an easier way, that is nobody's deed.
    Learnt(Vec<FollowUp>),
    Bypassed {
        who: CharacterId,
        puzzle: PuzzleId,
    },
    SideWayOpened {
        to: RoomId,
    },
    TimedOut {
        approach: ApproachId,
        noise: Option<Noise>,
    },
    /// With no item, it took a toolkit charge.
    Repaired {
        who: CharacterId,
        puzzle: PuzzleId,
        with: Option<ItemId>,
        then: Vec<FollowUp>,
    },
    Insulated {
        who: CharacterId,
        puzzle: PuzzleId,
        with: Option<ItemId>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Interruption {
    Danger,
    LowHp,
    Paused,
    /// They did something else.
    Chosen,
}

#[derive(Debug)]
pub struct Roll {
    pub who: CharacterId,
    pub approach: ApproachId,
    pub helpers: Vec<CharacterId>,
    pub faces: Vec<u32>,
    /// The tally, or the hit points worn down, with this roll counted.
    pub progress: u32,
    pub target: u32,
    pub rolls_left: Option<u32>,
    pub result: RollResult,
}
