//! The facts by which a party's game can be followed from outside it.

use super::fact::{Entry, Fact, Way};
use crate::rules::Id;
use crate::rules::character::CharacterId;

#[derive(Clone, Debug, PartialEq)]
pub enum Milestone {
    Discovered {
        room: Id,
    },
    /// It may be a multi-part puzzle. With nobody, the host opened it.
    Solved {
        puzzle: Id,
        by: Option<CharacterId>,
        went_round: bool,
    },
    Hinted {
        puzzle: Id,
    },
    Guessed {
        puzzle: Id,
        by: Option<CharacterId>,
        guess: String,
    },
    Finished,
}

impl Entry {
    /// With its time, in Unix milliseconds.
    pub fn milestone(self) -> Option<(u64, Milestone)> {
        let milestone = match self.fact {
            Fact::Visited => Milestone::Discovered { room: self.source },
            Fact::Solved(solve) => Milestone::Solved {
                puzzle: solve.puzzle.clone(),
                by: (solve.way != Way::Opened).then_some(solve.solver),
                went_round: !matches!(solve.way, Way::Mechanism | Way::Caused | Way::Opened),
            },
            Fact::Hinted { puzzle, .. } => Milestone::Hinted { puzzle },
            Fact::Guessed { puzzle, guess, by, .. } => Milestone::Guessed { puzzle, by, guess },
            Fact::Finished { .. } => Milestone::Finished,
            _ => return None,
        };
        Some((self.millis, milestone))
    }
}
