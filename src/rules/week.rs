//! ISO weeks in UTC, and streaks of them.

use std::fmt;

const DAY: u64 = 24 * 3600;
/// Unix time began on a Thursday, this far into week 0.
const HEAD_START: u64 = 3 * DAY;
/// A party that is playing as the week ends has this long to finish.
pub const GRACE_HOURS: u64 = 3;

/// A count of weeks since 1970. Each runs from Monday to Sunday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Week(pub u32);

impl Week {
    pub fn at(unix_seconds: u64) -> Self {
        Self(((unix_seconds + HEAD_START) / (7 * DAY)) as u32)
    }

    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The Unix time at which the next begins.
    pub fn ends(self) -> u64 {
        (u64::from(self.0) + 1) * 7 * DAY - HEAD_START
    }

    /// The Unix time from which a finish is late.
    pub fn closes(self) -> u64 {
        self.ends() + GRACE_HOURS * 3600
    }

    /// How many weeks in a row, up to and including this one, are among `weeks`.
    pub fn streak(self, weeks: &[Self]) -> u32 {
        (0..=self.0).rev().take_while(|&week| weeks.contains(&Self(week))).count() as u32
    }

    /// The streak of a party that still has this week to play.
    pub fn running_streak(self, weeks: &[Self]) -> u32 {
        self.streak(weeks).max(self.previous().streak(weeks))
    }
}

/// As `2030-W05`. A week belongs to the year of its Thursday.
impl fmt::Display for Week {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_leap =
            |year: u32| year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
        let days_in = |year| 365 + u64::from(is_leap(year));
        let (mut year, mut thursday) = (1970, u64::from(self.0) * 7);
        while thursday >= days_in(year) {
            thursday -= days_in(year);
            year += 1;
        }
        write!(out, "{year}-W{:02}", thursday / 7 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weeks_are_numbered_as_iso_8601_has_them() {
        // From `date -u -d @SECONDS +%G-W%V`.
        for (seconds, name) in [
            (0, "1970-W01"),
            (1_735_516_799, "2024-W52"),
            (1_735_516_800, "2025-W01"),
            (1_799_020_799, "2026-W53"),
            (1_799_020_800, "2027-W01"),
            (4_133_980_800, "2100-W52"),
        ] {
            assert_eq!(Week::at(seconds).to_string(), name);
        }
        assert_eq!(Week::at(1_799_020_799).ends(), 1_799_020_800);
    }

    #[test]
    fn a_streak_lasts_until_a_whole_week_is_missed() {
        let played = [3, 5, 6, 7].map(Week);
        let running = [3, 4, 5, 7, 8, 9].map(|week| Week(week).running_streak(&played));
        assert_eq!(running, [1, 1, 1, 3, 3, 0]);
        assert_eq!((Week(6).streak(&played), Week(8).streak(&played)), (2, 0));
    }
}
