//! A dungeon's countdown, kept running between the room's updates, for the prompt.

use std::time::Instant;

use crate::contest::on_the_clock;
use crate::game::view::Countdown;

pub struct TimeLeft {
    seconds: f64,
    /// When `seconds` was true, if the clock is running.
    since: Option<Instant>,
}

impl TimeLeft {
    /// The room counts in whole turns, so it may be up to one behind the `earlier` count.
    pub fn new(told: &Countdown, turn_seconds: f64, earlier: Option<&Self>, now: Instant) -> Self {
        let seconds = f64::from(told.seconds_left);
        let counted = earlier.map(|it| it.at(now));
        let counted = counted.filter(|it| (0.0..=turn_seconds + 1.0).contains(&(seconds - it)));
        Self { seconds: counted.unwrap_or(seconds), since: told.running.then_some(now) }
    }

    fn at(&self, now: Instant) -> f64 {
        self.seconds - self.since.map_or(0.0, |since| (now - since).as_secs_f64())
    }

    /// `[44:10] > `, `[1:30:00] > `, or `[+01:05] > ` in overtime.
    pub fn prompt(&self, now: Instant) -> String {
        let left = self.at(now).ceil() as i32;
        let sign = if left < 0 { "+" } else { "" };
        format!("[{sign}{:0>5}] > ", on_the_clock(left.unsigned_abs()))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_counts_down_by_itself_and_goes_back_only_by_more_than_a_turn() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let told = |seconds_left, running| Countdown { seconds_left, running };
        let first = TimeLeft::new(&told(60, true), 6.0, None, start);
        let then = |told| TimeLeft::new(&told, 6.0, Some(&first), after(10)).prompt(after(12));
        assert_eq!(then(told(54, true)), "[00:48] > ");
        assert_eq!(then(told(54, false)), "[00:50] > ");
        assert_eq!(then(told(60, true)), "[00:58] > ");
        assert_eq!(then(told(48, true)), "[00:46] > ");
        assert_eq!(then(told(3600, false)), "[1:00:00] > ");
        assert_eq!(first.prompt(after(125)), "[+01:05] > ");
    }
}
