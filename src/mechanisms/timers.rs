//! When a move is made, and the timers that run from it.

use crate::rules::Turn;

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub turn: Turn,
    /// Timers last this many times as long; above 1 when someone present has relaxed them.
    pub stretch: u64,
}

impl Moment {
    /// When a timer started now runs out; never, if `turns` is 0. What is left of the present
    /// turn is free, so that a timer is never shorter than it says.
    pub(super) fn after(self, turns: u32) -> Option<Turn> {
        let length = u64::from(turns).saturating_mul(self.stretch.max(1));
        (turns > 0).then(|| self.turn.saturating_add(length).saturating_add(1))
    }

    pub(super) fn reached(self, deadline: Option<Turn>) -> bool {
        deadline.is_some_and(|deadline| self.turn >= deadline)
    }
}

/// What a timer from [`Moment::after`] shows.
pub fn turns_left(deadline: Option<Turn>, turn: Turn) -> Option<u32> {
    let left = deadline?.checked_sub(turn).filter(|&left| left > 0)?;
    Some(u32::try_from((left - 1).max(1)).unwrap_or(u32::MAX))
}
