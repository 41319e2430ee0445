//! What each team has done.

use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::game::Milestone;
use crate::rules::Id;
use crate::rules::character::CharacterId;

/// Talk is kept only for a host who is watching, and is not stored.
const TALK_KEPT: usize = 50;
/// A replay of a team that has walked further than this lacks the rest of its steps.
const MOST_FOOTPRINTS: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// Unix milliseconds.
    pub at: u64,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Reached(Milestone),
    /// With no room, they have left the delve.
    Moved {
        who: CharacterId,
        room: Option<Id>,
    },
    Said {
        who: CharacterId,
        words: String,
    },
    /// With no end, until it is reset.
    LockedOut {
        puzzle: Id,
        until: Option<u64>,
    },
    Recovered {
        puzzle: Id,
    },
    /// A wrong step, which is no whole guess.
    Misstepped {
        puzzle: Id,
    },
}

/// A move, as it is stored: the team, the time, who, and the room.
#[derive(Serialize, Deserialize)]
pub struct Footprint(pub usize, pub u64, pub CharacterId, pub Option<Id>);

/// One team's.
#[derive(Clone, Debug, Default)]
pub struct Play {
    pub(super) milestones: Vec<(u64, Milestone)>,
    pub(super) footprints: Vec<Moment>,
    pub(super) talk: VecDeque<Moment>,
    pub(super) rooms: HashMap<CharacterId, Id>,
    pub(super) lockouts: BTreeMap<Id, Option<u64>>,
    pub(super) missteps: BTreeMap<Id, u32>,
    pub(super) finished: Option<u64>,
}

impl Play {
    pub fn is_finished(&self) -> bool {
        self.finished.is_some()
    }

    /// False if it is not kept.
    pub fn note(&mut self, moment: Moment) -> bool {
        match &moment.deed {
            Deed::Reached(milestone) => {
                self.finished =
                    self.finished.or((*milestone == Milestone::Finished).then_some(moment.at));
                self.milestones.push((moment.at, milestone.clone()));
            }
            Deed::Moved { who, room } => {
                self.rooms.extend(room.clone().map(|room| (*who, room)));
                if self.footprints.len() >= MOST_FOOTPRINTS {
                    return false;
                }
                self.footprints.push(moment);
            }
            Deed::Said { .. } => {
                self.talk.drain(..self.talk.len().saturating_sub(TALK_KEPT - 1));
                self.talk.push_back(moment);
            }
            Deed::LockedOut { puzzle, until } => _ = self.lockouts.insert(puzzle.clone(), *until),
            Deed::Misstepped { puzzle } => *self.missteps.entry(puzzle.clone()).or_default() += 1,
            Deed::Recovered { puzzle } => _ = self.lockouts.remove(puzzle),
        }
        true
    }

    pub fn last_moment(&self) -> Option<u64> {
        self.milestones.iter().map(|(at, _)| *at).max()
    }
}

impl From<Footprint> for (usize, Moment) {
    fn from(Footprint(team, at, who, room): Footprint) -> Self {
        (team, Moment { at, deed: Deed::Moved { who, room } })
    }
}
