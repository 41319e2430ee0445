//! What has happened at a table that leaves no fact behind.

use crate::game::event::{Crewing, Event};
use crate::mechanisms::Verdict;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// Lines that a session took from its player.
    pub commands: u64,
    pub crew_moves: u64,
    /// Those that were cleared.
    pub crew_stages: u64,
    pub failed_writes: u64,
}

impl Counts {
    pub(super) fn witness(&mut self, event: &Event) {
        if let Event::Crewing(Crewing::Moved(made)) = event {
            self.crew_moves += 1;
            self.crew_stages +=
                u64::from(made.ends_stage && made.outcome.verdict != Verdict::Setback);
        }
    }
}
