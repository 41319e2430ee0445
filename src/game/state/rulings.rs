//! What the host of an event has decided for a team's delve.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::rules::Id;

/// An event keeps a list of these for each team, which only grows. The delve records each once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ruling {
    Clock(EventClock),
    /// `guess` is as the mechanism writes a wrong guess, or else as it would be typed.
    Accept {
        puzzle: Id,
        guess: String,
    },
    Open {
        puzzle: Id,
    },
    /// Gives a puzzle its attempts back.
    Clear {
        puzzle: Id,
    },
}

/// It takes the place of the dungeon's own time limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventClock {
    /// `ends` is in Unix milliseconds.
    Running {
        ends: u64,
    },
    /// The delve is paused.
    Halted {
        millis_left: u64,
    },
    Over,
}

/// A delve's rulings, folded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rulings {
    pub count: usize,
    pub clock: Option<EventClock>,
    pub accepted: BTreeMap<Id, BTreeSet<String>>,
    /// How often each puzzle has been cleared.
    pub cleared: BTreeMap<Id, u32>,
    pub opened: BTreeSet<Id>,
}

impl Rulings {
    pub(super) fn note(&mut self, ruling: &Ruling) {
        self.count += 1;
        match ruling.clone() {
            Ruling::Clock(clock) => self.clock = Some(clock),
            Ruling::Accept { puzzle, guess } => {
                self.accepted.entry(puzzle).or_default().insert(guess);
            }
            Ruling::Clear { puzzle } => *self.cleared.entry(puzzle).or_default() += 1,
            Ruling::Open { puzzle } => _ = self.opened.insert(puzzle),
        }
    }
}

impl EventClock {
    pub fn seconds_left(self, now: u64) -> Option<i32> {
        let millis = match self {
            Self::Running { ends } => ends.saturating_sub(now),
            Self::Halted { millis_left } => millis_left,
            Self::Over => return None,
        };
        i32::try_from(millis.div_ceil(1000)).ok()
    }
}
