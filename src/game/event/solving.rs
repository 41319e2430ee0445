//! Mechanisms, keepers, hints and what a solve pays.

use super::follow_up::{Checked, FollowUp, Pile};
use crate::game::state::{Failure, Way};
use crate::game::view::Attempts;
use crate::mechanisms::grid::Cell;
use crate::mechanisms::{Detail, MechanismChange, MoveOutcome};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::{ItemId, PuzzleId};

#[derive(Debug)]
pub enum Solving {
    Began {
        who: CharacterId,
        puzzle: PuzzleId,
    },
    Asked {
        who: CharacterId,
        keeper: PuzzleId,
    },
    Moved {
        who: CharacterId,
        puzzle: PuzzleId,
        outcome: Box<MoveOutcome<Detail>>,
        toll: Option<Toll>,
    },
    /// What the last move cost whoever made it.
    LashedBack(Vec<FollowUp>),
    /// A move has changed how a mechanism stands.
    BoardChanged {
        puzzle: PuzzleId,
        bounced: Vec<Cell>,
    },
    /// A mechanism did something by itself.
    Reacted {
        puzzle: PuzzleId,
        change: MechanismChange,
        then: Vec<FollowUp>,
    },
    /// A try for a hint, with its check if it needed one.
    Studied {
        who: CharacterId,
        puzzle: PuzzleId,
        check: Option<Checked>,
        then: Vec<FollowUp>,
    },
    Reset {
        who: CharacterId,
        puzzle: PuzzleId,
    },
    /// A failed mechanism's time is up.
    Recovered {
        puzzle: PuzzleId,
        attempts: Option<Attempts>,
    },
    Solved {
        who: CharacterId,
        puzzle: PuzzleId,
        way: Way,
        legend: u32,
    },
    Looted(Loot),
    /// `for_solving` is a puzzle's or a multi-part puzzle's id.
    Paid {
        who: CharacterId,
        for_solving: String,
        legend: u32,
        milestone: bool,
    },
}

/// What a wrong guess cost the party.
#[derive(Debug)]
pub struct Toll {
    pub attempts: Option<Attempts>,
    pub spent: Option<Spent>,
}

/// What came of the last attempt going.
#[derive(Debug)]
pub enum Spent {
    Cursed { turns: Turn },
    ResetAtOnce,
    Failed(Failure),
}

#[derive(Debug, Default)]
pub struct Loot {
    /// Who has the `piles` and the `coins`.
    pub finder: Option<CharacterId>,
    pub piles: Vec<Pile>,
    pub coins: u32,
    /// These have gone into the party pack.
    pub keys: Vec<ItemId>,
    /// Some of it was ruined.
    pub spoiled: bool,
}
