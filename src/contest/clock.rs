//! An event's one clock. All its times are milliseconds, and its moments are Unix time.

use crate::game::EventClock;

#[derive(Clone, Debug, Default)]
pub struct Clock {
    pub limit: u64,
    /// When it started and stopped, each time that it has run. The last may still be running.
    spans: Vec<(u64, Option<u64>)>,
    /// When the event ended, while it is over.
    ended: Option<u64>,
}

impl Clock {
    pub fn new(limit: u64) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn has_started(&self) -> bool {
        !self.spans.is_empty()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.spans.last(), Some((_, None)))
    }

    pub fn is_over(&self) -> bool {
        self.ended.is_some()
    }

    pub fn run(&mut self, at: u64) {
        self.ended = None;
        if !self.is_running() {
            self.spans.push((at, None));
        }
    }

    pub fn halt(&mut self, at: u64) {
        let at = self.runs_out().map_or(at, |end| end.min(at));
        if let Some((from, until @ None)) = self.spans.last_mut() {
            *until = Some(at.max(*from));
        }
    }

    pub fn end(&mut self, at: u64) {
        self.ended = Some(self.runs_out().map_or(at, |end| end.min(at)));
        self.halt(at);
    }

    /// What it showed at that moment.
    pub fn elapsed(&self, at: u64) -> u64 {
        let span =
            |&(from, until): &(u64, Option<u64>)| until.unwrap_or(at).min(at).saturating_sub(from);
        self.spans.iter().map(span).sum::<u64>().min(self.limit)
    }

    pub fn left(&self, at: u64) -> u64 {
        self.limit - self.elapsed(at)
    }

    /// The moment at which the time will be up, if it is running.
    pub fn runs_out(&self) -> Option<u64> {
        let &(from, until) = self.spans.last()?;
        until.is_none().then(|| from + self.left(from))
    }

    /// Whether something done at that moment was in time.
    pub fn counts(&self, at: u64) -> bool {
        self.ended.or(self.runs_out()).is_none_or(|end| at <= end)
    }

    /// As a team's delve is to follow it.
    pub fn ruling(&self) -> EventClock {
        match self.runs_out() {
            Some(ends) => EventClock::Running { ends },
            None if self.is_over() => EventClock::Over,
            None => EventClock::Halted { millis_left: self.left(u64::MAX) },
        }
    }
}

/// As `4:05` or `1:04:05`.
pub fn on_the_clock(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Whole seconds, rounded down.
pub(super) fn seconds(millis: u64) -> u32 {
    u32::try_from(millis / 1000).unwrap_or(u32::MAX)
}
