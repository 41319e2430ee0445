//! How much of each kind was announced while a kill was coming.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Walk,
    CrewMove,
    CrewStage,
    CrewSolve,
    TeamMove,
    TeamSolve,
    HelpAsked,
    Ruling,
}

#[derive(Default)]
pub struct Told(Mutex<BTreeMap<Kind, usize>>);

impl Told {
    pub fn add(&self, kind: Kind) {
        *self.0.lock().unwrap().entry(kind).or_default() += 1;
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.0.lock().unwrap().get(&kind).copied().unwrap_or(0)
    }
}

impl fmt::Display for Told {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.lock().unwrap().iter().try_for_each(|(kind, count)| write!(out, " {kind:?}={count}"))
    }
}
