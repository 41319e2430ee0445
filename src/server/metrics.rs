//! What the server counts.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

use crate::game::event::{Event, Solving};

#[derive(Default)]
pub struct Metrics {
    pub rooms: Gauge,
    pub commands: Counter,
    pub logins: Counter,
    pub wrong_passwords: Counter,
    pub refused: Counter,
    pub dropped: Counter,
    pub panics: Counter,
    pub solves: Counter,
    pub wrong_guesses: Counter,
}

impl Metrics {
    pub fn count(&self, event: &Event) {
        match event {
            Event::Solving(Solving::Solved { .. }) => self.solves.inc(),
            Event::Solving(Solving::Moved { toll: Some(_), .. }) => self.wrong_guesses.inc(),
            _ => return,
        };
    }
}
