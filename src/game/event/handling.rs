//! Items, objects, and what they open.

use super::follow_up::{FollowUp, HitPoints, Noise, Pile};
use crate::content::format::Direction;
use crate::rules::character::CharacterId;
use crate::world::{ItemId, ObjectId, PuzzleId, TrapId};

#[derive(Debug)]
pub enum Handling {
    Took {
        who: CharacterId,
        piles: Vec<Pile>,
    },
    Dropped {
        who: CharacterId,
        piles: Vec<Pile>,
    },
    Gave {
        who: CharacterId,
        to: CharacterId,
        piles: Vec<Pile>,
    },
    Consumed {
        who: CharacterId,
        item: ItemId,
        health: HitPoints,
    },
    /// They are the first to read it.
    Read {
        who: CharacterId,
        object: ObjectId,
    },
    Copied {
        who: CharacterId,
        object: ObjectId,
        minutes: u32,
    },
    TookHold {
        who: CharacterId,
        object: ObjectId,
    },
    LetGo {
        who: CharacterId,
        object: ObjectId,
    },
    Worked {
        who: CharacterId,
        object: ObjectId,
    },
    Wedged {
        who: CharacterId,
        object: ObjectId,
        minutes: u32,
        noise: Option<Noise>,
    },
    PressedAgain {
        who: CharacterId,
        object: ObjectId,
    },
    Searched {
        who: CharacterId,
        finds: Finds,
    },
    /// Items have come to lie on the floor.
    Appeared {
        piles: Vec<Pile>,
    },
    WaysChanged(Ways),
}

/// What a search turned up.
#[derive(Debug, Default)]
pub struct Finds {
    pub approaches: Vec<FollowUp>,
    pub traps: Vec<TrapId>,
    pub objects: Vec<ObjectId>,
    /// Another search could find more.
    pub missed: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Ways {
    pub opened: Vec<Direction>,
    pub shut: Vec<Direction>,
    pub unlocked: Vec<PuzzleId>,
    pub locked: Vec<PuzzleId>,
    pub is_newly_lit: bool,
}
