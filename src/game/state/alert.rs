//! The alert level, derived from the noise that was made and the turns since.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fact::{NoiseCause, Stamp};
use crate::rules::{Id, Turn};

const MAX_LEVEL: u32 = 10;
const QUIET_TURNS: Turn = 10;
/// Noises this recent can still be put in order with one that is heard late.
const RECENT: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    /// Where things stood before `recent`.
    before: Standing,
    recent: Vec<Arc<Disturbance>>,
    now: Standing,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Disturbance {
    stamp: Stamp,
    /// `None` puts the level back to 0.
    rise: Option<(u32, NoiseCause)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Standing {
    level: u32,
    since: Turn,
    peak: u32,
}

impl Standing {
    fn level_on(self, turn: Turn) -> u32 {
        let fallen = turn.saturating_sub(self.since) / QUIET_TURNS;
        u64::from(self.level).saturating_sub(fallen) as u32
    }

    fn after(self, noise: &Disturbance) -> Self {
        let since = noise.stamp.0;
        let level =
            noise.rise.as_ref().map_or(0, |(rise, _)| (self.level_on(since) + rise).min(MAX_LEVEL));
        Self { level, since, peak: self.peak.max(level) }
    }
}

impl Alert {
    pub(super) fn hear(&mut self, stamp: Stamp, rise: Option<(u32, NoiseCause)>) {
        let place = self.recent.partition_point(|noise| noise.stamp <= stamp);
        self.recent.insert(place, Arc::new(Disturbance { stamp, rise }));
        if self.recent.len() > RECENT {
            self.before = self.before.after(&self.recent.remove(0));
        }
        self.now = self.recent.iter().fold(self.before, |standing, noise| standing.after(noise));
    }

    pub fn level(&self, turn: Turn) -> u32 {
        self.now.level_on(turn)
    }

    pub fn peak(&self) -> u32 {
        self.now.peak
    }

    /// The first turn after `turn` on which the level falls.
    pub fn next_fall(&self, turn: Turn) -> Option<Turn> {
        let quiet = turn.saturating_sub(self.now.since) / QUIET_TURNS;
        (self.level(turn) > 0).then(|| self.now.since + (quiet + 1) * QUIET_TURNS)
    }

    /// The wall-clock time of the last noise or calm.
    pub(super) fn latest_millis(&self) -> Option<u64> {
        self.recent.last().map(|noise| noise.stamp.1)
    }

    /// The room of the last noise.
    pub fn source(&self) -> Option<&Id> {
        self.recent.iter().rfind(|noise| noise.rise.is_some()).map(|noise| &noise.stamp.2)
    }

    /// The room, rise and cause of recent noises, latest last.
    pub fn causes(&self) -> impl DoubleEndedIterator<Item = (&Id, u32, &NoiseCause)> {
        self.recent.iter().filter_map(|noise| {
            noise.rise.as_ref().map(|(rise, cause)| (&noise.stamp.2, *rise, cause))
        })
    }
}
