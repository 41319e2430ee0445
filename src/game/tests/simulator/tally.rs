//! How much of each kind of play a test came to.

use crate::content::format::Occasion;
use crate::game::state::{Fact, NoiseCause};
use crate::scheduler::table::Table;

/// Only what happened while things were going wrong, and not the calm finish after it.
#[derive(Debug, Default)]
pub struct Tally {
    pub seeds: u64,
    pub commands: u64,
    pub crew_moves: u64,
    pub crew_stages: u64,
    pub interactions: u64,
    pub timers: u64,
    pub rulings: u64,
    pub failed_writes: u64,
    /// The exception: those of the player who finishes alone.
    pub calm_commands: u64,
}

impl Tally {
    pub fn add_riot(&mut self, table: &Table) {
        let counts = table.transit.counts;
        self.seeds += 1;
        self.commands += counts.commands;
        self.crew_moves += counts.crew_moves;
        self.crew_stages += counts.crew_stages;
        self.failed_writes += counts.failed_writes;
        let is_timer = |id: &str| {
            matches!(table.world.dungeon.interactions[id].on.occasion(), Occasion::Timer(_))
        };
        for (_, entry) in &table.disk.facts {
            match &entry.fact {
                Fact::Did { interaction, .. } if is_timer(interaction) => self.timers += 1,
                Fact::Did { .. } => self.interactions += 1,
                Fact::TimeRanOut | Fact::Noise { cause: NoiseCause::TimedOut { .. }, .. } => {
                    self.timers += 1;
                }
                Fact::Ruled(_) => self.rulings += 1,
                _ => {}
            }
        }
    }

    /// Prints one line of `NAME=COUNT`, and fails unless each of the `expected` kinds occurred.
    pub fn report(&self, test: &str, expected: &[&str]) {
        let counts = [
            ("seeds", self.seeds),
            ("commands", self.commands),
            ("crew_moves", self.crew_moves),
            ("crew_stages", self.crew_stages),
            ("interactions", self.interactions),
            ("timers", self.timers),
            ("rulings", self.rulings),
            ("failed_writes", self.failed_writes),
            ("calm_commands", self.calm_commands),
        ];
        let fields = counts.map(|(kind, count)| format!("{kind}={count}"));
        println!("simulated {test} {}", fields.join(" "));
        // One seed that is being replayed may well lack a kind.
        if self.seeds >= super::USUAL_SEEDS {
            for kind in ["commands", "failed_writes"].iter().chain(expected) {
                let occurred = counts.iter().any(|(name, count)| name == kind && *count > 0);
                assert!(occurred, "{test} came to no {kind}");
            }
        }
    }
}
