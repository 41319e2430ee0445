//! The trial ladder.

use crate::game::state::{Rung, Trial};
use crate::mechanisms::{Detail, MoveOutcome};
use crate::rules::character::CharacterId;

#[derive(Debug)]
pub enum Trialling {
    TookUp {
        who: CharacterId,
        rung: Rung,
    },
    Joined {
        who: CharacterId,
        friend: CharacterId,
    },
    Left {
        who: CharacterId,
    },
    /// They have come back to a board that they were on.
    Resumed {
        who: CharacterId,
    },
    /// `team` is everyone here who is on the board.
    Moved {
        who: CharacterId,
        team: Vec<CharacterId>,
        trial: Box<Trial>,
        outcome: Box<MoveOutcome<Detail>>,
    },
    /// `names` are all who won it, here or not.
    Won {
        trial: Box<Trial>,
        names: Vec<String>,
        wins: Vec<Win>,
    },
    WonWhileAway(Win),
}

/// One player's part in a board that has been solved.
#[derive(Debug)]
pub struct Win {
    pub who: CharacterId,
    pub trial: Box<Trial>,
    /// Their stars on its level, or `None` if they have not reached it on their own ladder.
    pub stars: Option<u32>,
}
