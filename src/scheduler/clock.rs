//! A delve's turns, and when an actor next has to wake.

use std::time::Duration;

use crate::game::Now;
use crate::rules::Turn;

/// Time since some fixed point of the driver's. It never goes back.
pub type SteadyTime = Duration;

/// The time, as a driver gives it.
#[derive(Clone, Copy, Debug)]
pub struct ClockTime {
    pub steady: SteadyTime,
    /// Wall-clock time, which may jump.
    pub millis: u64,
}

/// Nothing ticks: the turn is worked out when it is wanted.
#[derive(Clone, Copy)]
pub struct TurnClock {
    turn_length: Duration,
    first: Turn,
    /// Time that has counted since `first`, up to `running_since`.
    counted: Duration,
    running_since: Option<SteadyTime>,
}

impl TurnClock {
    /// It stands still until it is told to run.
    pub fn new(turn: Turn, turn_seconds: f64) -> Self {
        let turn_length = Duration::from_secs_f64(turn_seconds);
        Self { turn_length, first: turn, counted: Duration::ZERO, running_since: None }
    }

    pub fn run(&mut self, running: bool, now: SteadyTime) {
        if running != self.running_since.is_some() {
            self.counted = self.elapsed(now);
            self.running_since = running.then_some(now);
        }
    }

    fn elapsed(&self, now: SteadyTime) -> Duration {
        self.counted + self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    pub fn turn(&self, now: SteadyTime) -> Turn {
        let passed = self.elapsed(now).as_nanos() / self.turn_length.as_nanos().max(1);
        self.first.saturating_add(passed as Turn)
    }

    pub fn read(&self, now: ClockTime) -> Now {
        Now { turn: self.turn(now.steady), millis: now.millis }
    }

    /// When a turn begins, or `now` if it has. `None` if the clock will not get there.
    fn when(&self, turn: Turn, now: SteadyTime) -> Option<SteadyTime> {
        if turn <= self.turn(now) {
            return Some(now);
        }
        let wanted = self.turn_length.checked_mul(u32::try_from(turn - self.first).ok()?)?;
        self.running_since?.checked_add(wanted.saturating_sub(self.counted))
    }
}

/// An actor's next tick. It cannot spin, whatever deadline the game gives and however writes fail.
#[derive(Default)]
pub struct TickTimer {
    turn: Option<Turn>,
    /// For what does not go by turns.
    alarm: Option<SteadyTime>,
    not_before: SteadyTime,
}

impl TickTimer {
    const AFTER_FAILURE: Duration = Duration::from_secs(1);
    const SOONEST_ALARM: Duration = Duration::from_millis(50);

    /// `ticked` is the turn of the tick that this deadline follows, if it follows one.
    pub fn set(&mut self, deadline: Option<Turn>, ticked: Option<Turn>) {
        let earliest = ticked.map_or(0, |turn| turn.saturating_add(1));
        self.turn = deadline.map(|turn| turn.max(earliest));
    }

    /// One that is set already stands if it is sooner, so that a busy room cannot put it off.
    pub fn set_alarm(&mut self, wait: Option<Duration>, now: SteadyTime, has_ticked: bool) {
        let standing = self.alarm.filter(|_| !has_ticked);
        let wanted = wait.and_then(|wait| now.checked_add(wait.max(Self::SOONEST_ALARM)));
        self.alarm = wanted.map(|at| standing.map_or(at, |standing| standing.min(at)));
    }

    pub fn hold_off(&mut self, now: SteadyTime) {
        *self = Self { turn: None, alarm: None, not_before: now + Self::AFTER_FAILURE };
    }

    pub fn due_at(&self, clock: &TurnClock, now: SteadyTime) -> Option<SteadyTime> {
        let on_turn = self.turn.and_then(|turn| clock.when(turn, now));
        on_turn.into_iter().chain(self.alarm).min().map(|time| time.max(self.not_before))
    }

    pub fn is_due(&self, clock: &TurnClock, now: SteadyTime) -> bool {
        self.due_at(clock, now).is_some_and(|time| time <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_pass_only_while_the_clock_runs() {
        let at = Duration::from_secs;
        let mut clock = TurnClock::new(10, 6.0);
        assert_eq!((clock.turn(at(60)), clock.when(11, at(60))), (10, None));
        clock.run(true, at(60));
        clock.run(false, at(69));
        assert_eq!(clock.turn(at(600)), 11);
        clock.run(true, at(600));
        assert_eq!(clock.when(12, at(601)), Some(at(603)));
        assert_eq!((clock.turn(at(602)), clock.turn(at(603))), (11, 12));
        assert_eq!(clock.when(Turn::MAX, at(603)), None);
    }
}
