//! What has taken wardens off their rounds. Each lapses by the turn, so its end is never written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fact::Stamp;
use crate::rules::character::CharacterId;
use crate::rules::{Id, Turn};

pub const LURE_TURNS: Turn = 10;
/// How long the halls stay empty of a warden that was driven off.
pub const RESPITE: Turn = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diversions {
    /// The latest, which may be over.
    lure: Option<Lure>,
    /// When each patrol was last driven off.
    routed: BTreeMap<Id, Turn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lure {
    pub(super) stamp: Stamp,
    pub by: CharacterId,
    /// Those that heard it.
    pub patrols: Vec<Id>,
}

impl Lure {
    pub fn began(&self) -> Turn {
        self.stamp.0
    }

    pub fn ends(&self) -> Turn {
        self.began() + LURE_TURNS
    }

    pub fn room(&self) -> &Id {
        &self.stamp.2
    }
}

impl Diversions {
    /// Two rooms can begin one at once; the later stands.
    pub(super) fn note_lure(&mut self, lure: Lure) {
        if self.lure.as_ref().is_none_or(|last| last.stamp < lure.stamp) {
            self.lure = Some(lure);
        }
    }

    pub(super) fn note_rout(&mut self, patrol: &Id, turn: Turn) {
        let last = self.routed.entry(patrol.clone()).or_default();
        *last = turn.max(*last);
    }

    pub(super) fn latest_lure(&self) -> Option<&Lure> {
        self.lure.as_ref()
    }

    pub fn lure_on(&self, turn: Turn) -> Option<&Lure> {
        self.lure.as_ref().filter(|lure| turn < lure.ends())
    }

    pub fn is_routed(&self, patrol: &str, turn: Turn) -> bool {
        self.routed.get(patrol).is_some_and(|since| turn < since + RESPITE)
    }
}
