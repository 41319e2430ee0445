//! What an event learns from its teams' rooms that is no stored fact: moves, talk and lockouts.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::locks::locked;
use crate::contest::{Deed, Moment};
use crate::game::Arrival;
use crate::game::event::{Company, Event, Solving, Spent, Toll};
use crate::mechanisms::Verdict;
use crate::store::DelveId;
use crate::world::World;

pub struct Lookout {
    turn_seconds: f64,
    /// Teams may play on when an event is over, and nobody then takes what is seen.
    is_wanted: AtomicBool,
    seen: Mutex<Vec<(DelveId, Moment)>>,
}

impl Lookout {
    pub fn new(turn_seconds: f64) -> Self {
        Self { turn_seconds, is_wanted: false.into(), seen: Mutex::default() }
    }

    pub fn want(&self, is_wanted: bool) {
        self.is_wanted.store(is_wanted, Ordering::Relaxed);
    }

    /// `at` is in Unix milliseconds.
    pub fn witness(&self, (delve, world): (DelveId, &World), room: &str, at: u64, event: &Event) {
        let deed = match *event {
            Event::Company(Company::Arrived { how: Arrival::Resumed, .. }) => return,
            Event::Company(Company::Arrived { who, .. }) => {
                Deed::Moved { who, room: Some(room.into()) }
            }
            Event::Company(Company::Left { who, .. }) => Deed::Moved { who, room: None },
            Event::Company(Company::Spoke(ref remark)) => {
                Deed::Said { who: remark.who, words: remark.words.clone() }
            }
            Event::Solving(Solving::Moved {
                puzzle,
                toll: Some(Toll { spent: Some(Spent::Failed(ref failure)), .. }),
                ..
            }) => {
                let until = failure
                    .turns()
                    .map(|turns| at + (turns as f64 * self.turn_seconds * 1000.0) as u64);
                Deed::LockedOut { puzzle: world.written(puzzle).clone(), until }
            }
            Event::Solving(Solving::Moved { puzzle, ref outcome, .. })
                if outcome.is_guessable && outcome.verdict == Verdict::Setback =>
            {
                Deed::Misstepped { puzzle: world.written(puzzle).clone() }
            }
            Event::Solving(Solving::Recovered { puzzle, .. } | Solving::Reset { puzzle, .. }) => {
                Deed::Recovered { puzzle: world.written(puzzle).clone() }
            }
            _ => return,
        };
        if self.is_wanted.load(Ordering::Relaxed) {
            locked(&self.seen).push((delve, Moment { at, deed }));
        }
    }

    pub fn take(&self) -> Vec<(DelveId, Moment)> {
        std::mem::take(&mut locked(&self.seen))
    }
}
