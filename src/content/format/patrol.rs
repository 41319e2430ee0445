//! A warden's round.

use std::ops::RangeInclusive;

use super::pack_struct;
use crate::rules::{Id, Turn};

pack_struct! {
    /// A warden that walks a round, even while the delve is calm.
    #[derive(Default)]
    Patrol {
        id: Id,
        /// Adjoining rooms, walked there and back. End with the first again to go round in a ring.
        route: Vec<Id>,
        ..
        /// How long it stays in each room. Default: 5.
        #[schemars(range(min = 3, max = 100))]
        turns: Option<u32>,
    }
}

impl Patrol {
    /// Any quicker, and a room could not be warned in time.
    const TURNS: RangeInclusive<u32> = 3..=100;
    pub const LONGEST_ROUTE: usize = 20;

    pub fn stay(&self) -> Turn {
        self.turns.unwrap_or(5).clamp(*Self::TURNS.start(), *Self::TURNS.end()).into()
    }

    pub fn is_ring(&self) -> bool {
        self.route.len() > 2 && self.route.first() == self.route.last()
    }

    /// Where its round has it on this turn.
    pub fn room_on(&self, turn: Turn) -> Option<&Id> {
        let legs = self.route.len().checked_sub(1)?.max(1) as Turn;
        let step = turn / self.stay() % if self.is_ring() { legs } else { 2 * legs };
        self.route.get(step.min(2 * legs - step) as usize)
    }
}
