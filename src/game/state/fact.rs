//! Facts: the append-only record from which everything that crosses rooms is derived.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rulings::Ruling;
use crate::rules::character::CharacterId;
use crate::rules::text::list;
use crate::rules::{Id, Turn};

/// A fact, with where and when it came about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The room that wrote it, or empty for the coordinator.
    pub(in crate::game) source: Id,
    /// Counts from 1 for each source, so that hearing an entry twice changes nothing.
    pub(in crate::game) seq: u64,
    pub(in crate::game) turn: Turn,
    pub(in crate::game) millis: u64,
    pub(in crate::game) fact: Fact,
}

/// Puts entries of different rooms in one order, whichever was heard first.
pub type Stamp = (Turn, u64, Id, u64);

impl Entry {
    /// The source of the facts that no room wrote.
    pub const COORDINATOR: &str = "";

    pub fn seq(&self) -> u64 {
        self.seq
    }

    pub(super) fn stamp(&self) -> Stamp {
        (self.turn, self.millis, self.source.clone(), self.seq)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fact {
    /// The source room has been seen.
    Visited,
    /// A puzzle, or from the coordinator a multi-part puzzle.
    Solved(Arc<Solve>),
    /// Someone got past this puzzle into `room`, from where it can be opened.
    Bypassed {
        puzzle: Id,
        room: Id,
    },
    /// Opened, pulled, pressed or wedged.
    Worked {
        object: Id,
    },
    Revealed {
        object: Id,
    },
    KeyFound {
        item: Id,
    },
    /// An object's or an item's text was read. A split clue's is kept only if `copied`.
    Read {
        thing: Id,
        copied: bool,
    },
    Hinted {
        puzzle: Id,
        text: String,
    },
    Guessed {
        puzzle: Id,
        guess: String,
        feedback: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<CharacterId>,
    },
    /// Two rooms may give out one number, but never to one writer.
    Wrote {
        number: u32,
        by: CharacterId,
        name: String,
        text: String,
    },
    Erased {
        number: u32,
        by: CharacterId,
    },
    Noise {
        rise: u32,
        cause: NoiseCause,
    },
    /// The alert was put back to 0.
    Calmed,
    /// Time on the delve clock.
    Spent {
        minutes: u32,
    },
    Repelled {
        warden: u32,
    },
    /// A patrol was driven off.
    Routed {
        patrol: Id,
    },
    /// A racket began in the source room, and these patrols heard it.
    Lured {
        by: CharacterId,
        patrols: Vec<Id>,
    },
    Paused {
        on: bool,
    },
    Muted {
        who: CharacterId,
        on: bool,
    },
    Benched {
        who: CharacterId,
        on: bool,
    },
    Finished {
        by: String,
        seconds: u32,
        /// The place of one of the dungeon's `endings`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ending: Option<usize>,
        /// The names of all who were in the delve or had a seat held. Release 0.1.0 kept none.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        party: Vec<String>,
    },
    /// An interaction happened. From the coordinator, nobody set it off.
    Did {
        interaction: Id,
        by: Option<Named>,
    },
    /// One of several levers that must be worked together.
    Pulled {
        object: Id,
        by: CharacterId,
        relaxed: bool,
    },
    /// Someone brought about the `after` of an interaction that the coordinator is to tell.
    Caused {
        interaction: Id,
        by: Named,
    },
    /// With no interaction, it is the delve's clock.
    TimerStarted {
        interaction: Option<Id>,
    },
    TimeRanOut,
    /// A secret has a new holder.
    Entrusted {
        interaction: Id,
        to: Named,
    },
    Ruled(Ruling),
}

/// A player, who may since have gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: CharacterId,
    pub name: String,
}

impl Fact {
    /// Whether it matters that this comes after others of its sort.
    pub fn depends_on_order(&self) -> bool {
        use Fact::{Benched, Calmed, Muted, Noise, Paused};
        matches!(self, Noise { .. } | Calmed | Paused { .. } | Muted { .. } | Benched { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solve {
    pub puzzle: Id,
    pub solver: CharacterId,
    pub name: String,
    pub way: Way,
    /// Who was in the delve, sorted. They earn its Legend.
    pub present: Vec<CharacterId>,
    /// Those who solved it as a crew of two or more. They earn a little more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crew: Vec<CharacterId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crew_names: Vec<String>,
}

impl Solve {
    /// "Ann", or for a crew "Ann and Bo".
    pub fn by(&self) -> String {
        match self.way {
            Way::Opened => "the host".into(),
            _ if self.crew_names.is_empty() => self.name.clone(),
            _ => list(&self.crew_names, "and"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Way {
    Mechanism,
    Approach(Id),
    FarSide,
    /// By a leader's or a host's order.
    Skipped,
    /// By a SolvePuzzle effect.
    Caused,
    /// By a ruling of an event's host.
    Opened,
}

/// `by` is a character's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoiseCause {
    Tried {
        by: String,
        puzzle: Id,
        approach: Id,
    },
    Fumbled {
        by: String,
        puzzle: Id,
        approach: Id,
    },
    Wedged {
        by: String,
        object: Id,
    },
    /// With no approach, it was the mechanism's own timer.
    TimedOut {
        puzzle: Id,
        approach: Option<Id>,
    },
    Misstep {
        by: String,
        puzzle: Id,
    },
    StageLost {
        puzzle: Id,
    },
    Seen {
        by: String,
    },
    Lured {
        by: String,
    },
    /// Release 0.1.0 stored a sentence.
    #[serde(untagged)]
    Worded(String),
}
