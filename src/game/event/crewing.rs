//! Crews: forming, dealing, moves, and shares changing hands.

use super::follow_up::Noise;
use crate::content::format::Direction;
use crate::game::state::CrewId;
use crate::mechanisms::ladder::TrackRung;
use crate::mechanisms::{Detail, MoveOutcome, Viewer};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

/// What a crew is working on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Puzzle(PuzzleId),
    Trial(TrackRung),
}

#[derive(Debug)]
pub enum Crewing {
    /// If `calls`, they are its first, and the delve is told.
    Joined {
        who: CharacterId,
        crew: CrewId,
        calls: bool,
    },
    Left {
        who: CharacterId,
        job: Job,
    },
    /// They have left the room in the middle of a stage, or come back to it.
    WalkedOff {
        who: CharacterId,
    },
    CameBack {
        who: CharacterId,
        job: Job,
    },
    /// They have come back to a crew that they were in.
    Resumed {
        who: CharacterId,
    },
    /// They have chosen another level or track for their crew.
    Chose {
        who: CharacterId,
        crew: CrewId,
    },
    Dealt {
        who: CharacterId,
        crew: CrewId,
    },
    Moved(Box<CrewMove>),
    Relieved {
        who: CharacterId,
        idler: CharacterId,
    },
    /// `to` now stands in on these shares, or has them back.
    Passed {
        crew: CrewId,
        to: CharacterId,
        shares: Viewer,
        is_return: bool,
    },
    SolvedTogether,
    TrialWon {
        crew: CrewId,
        rung: TrackRung,
        team: Vec<String>,
        slips: u32,
        millis: u64,
    },
}

#[derive(Debug)]
pub struct CrewMove {
    pub who: CharacterId,
    pub crew: CrewId,
    pub job: Job,
    pub outcome: MoveOutcome<Detail>,
    /// The members who were here, and what each held when it was made.
    pub viewers: Vec<(CharacterId, Viewer)>,
    pub ends_stage: bool,
    pub noise: Option<Noise>,
}

#[derive(Debug)]
pub enum CrewRefusal {
    NoneToJoin,
    NotInOne,
    FriendNotInOne(String),
    /// They are to be dealt in at the next stage.
    NoShare,
    /// These are the ones who can make that move.
    NotYours(Vec<String>),
    InPlay {
        may_redeal: bool,
    },
    NothingToTakeOver(String),
    /// A direction alone, or `wait`, from someone who can steer.
    WalkOrSteer(Direction),
    NotIdle {
        name: String,
        turns: Turn,
    },
}
