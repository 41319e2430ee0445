//! How a delve's interactions stand, beyond being done: who did them, who holds them, and their timers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fact::{Named, Stamp};
use crate::rules::character::CharacterId;
use crate::rules::{Id, Turn};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Happenings {
    /// The first time that each interaction was told, and who set it off.
    pub told: BTreeMap<Id, (Stamp, Option<Named>)>,
    /// Who first set off each secret that is told later.
    pub causes: BTreeMap<Id, (Stamp, Named)>,
    /// The latest pull of each lever that must be worked along with others.
    pub pulls: BTreeMap<Id, Pull>,
    /// Who has each secret now.
    pub secrets: BTreeMap<Id, Named>,
    /// When each interaction's own timer began.
    pub timers: BTreeMap<Id, Turn>,
    /// When the delve's clock began, if something had to start it.
    pub clock: Option<Turn>,
    pub is_overtime: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pull {
    pub stamp: Stamp,
    pub by: CharacterId,
    /// They have relaxed their timers.
    pub relaxed: bool,
}

impl Happenings {
    /// Two rooms can do one thing at once; the earlier is credited.
    pub(super) fn note_telling(&mut self, interaction: &Id, stamp: Stamp, by: &Option<Named>) {
        if self.told.get(interaction).is_none_or(|(first, _)| stamp < *first) {
            self.told.insert(interaction.clone(), (stamp, by.clone()));
        }
    }

    pub(super) fn note_cause(&mut self, interaction: &Id, stamp: Stamp, by: &Named) {
        if self.causes.get(interaction).is_none_or(|(first, _)| stamp < *first) {
            self.causes.insert(interaction.clone(), (stamp, by.clone()));
        }
    }

    pub(super) fn note_pull(&mut self, object: &Id, pull: Pull) {
        if self.pulls.get(object).is_none_or(|last| last.stamp < pull.stamp) {
            self.pulls.insert(object.clone(), pull);
        }
    }

    pub fn doer(&self, interaction: &str) -> Option<&Named> {
        self.told.get(interaction)?.1.as_ref()
    }
}
