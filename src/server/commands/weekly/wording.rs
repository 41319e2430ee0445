//! Phrases and choices that several of the weekly's screens share.

use crate::game::view::{Choice, FormField};
use crate::rules::party_names;
use crate::rules::text::count;
use crate::rules::week::Week;
use crate::server::library::weekly_biome;
use crate::store::{Finish, WeeklyRun};

const NAMES_SHOWN: usize = 6;

/// As `52 min 18 s`, which a screen reader does not take for a time of day.
pub fn span(seconds: u32) -> String {
    match (seconds / 60, seconds % 60) {
        (0, seconds) => format!("{seconds} s"),
        (minutes, 0) => format!("{minutes} min"),
        (minutes, seconds) => format!("{minutes} min {seconds} s"),
    }
}

pub fn against_par(seconds: u32, par: u32) -> String {
    match seconds.cmp(&par) {
        std::cmp::Ordering::Less => format!("{} under par", span(par - seconds)),
        std::cmp::Ordering::Equal => "level with par".into(),
        std::cmp::Ordering::Greater => format!("{} over par", span(seconds - par)),
    }
}

/// The time, with what a reader needs to judge it by.
pub fn time(run: &WeeklyRun, finish: &Finish) -> String {
    let mut parts = vec![span(finish.seconds)];
    parts.extend(finish.unranked.is_none().then(|| against_par(finish.seconds, run.par)));
    parts.extend((run.pauses > 0).then(|| count(run.pauses, "pause")));
    parts.extend(finish.is_late.then(|| "late".into()));
    parts.extend(finish.unranked.is_some().then(|| "unranked".into()));
    parts.join(", ")
}

pub fn names(names: &[String]) -> String {
    match names.split_at_checked(NAMES_SHOWN) {
        Some((some, rest @ [_, ..])) => format!("{} and {} more", some.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The week, its par and its end.
pub fn terms(week: Week, par: u32, now: u64) -> String {
    let (biome, par) = (weekly_biome(week), count(par / 60, "minute"));
    format!("Week {week}, in {biome}. Par is {par}. {}", deadline(week, now))
}

fn deadline(week: Week, now: u64) -> String {
    match (week.ends().saturating_sub(now), week.closes().saturating_sub(now)) {
        (0, 0) => "That week is over, so a finish is late.".into(),
        (0, left) => format!("That week is over, but a finish counts for {} more.", roughly(left)),
        (left, _) => format!("The week ends on Monday at 00:00 UTC, in {}.", roughly(left)),
    }
}

/// Rounded down, so that nobody counts on time that they do not have.
fn roughly(seconds: u64) -> String {
    match (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60) {
        (0, 0, 0) => count(seconds, "second"),
        (0, 0, minutes) => count(minutes, "minute"),
        (0, hours, 0) => count(hours, "hour"),
        (0, hours, minutes) => format!("{} {}", count(hours, "hour"), count(minutes, "minute")),
        (days, 0, _) => count(days, "day"),
        (days, hours, _) => format!("{} {}", count(days, "day"), count(hours, "hour")),
    }
}

pub fn naming(label: &str) -> Choice {
    let about = format!(
        "Up to {} letters, digits and spaces. Everyone on this server can see it.",
        party_names::LONGEST
    );
    Choice::new(label, "weekly name ").asking(about, [FormField::text("Party name")])
}

/// The party's record or, for someone who has no party, the way to one.
pub fn party_choice(has_party: bool) -> Choice {
    if has_party { Choice::new("Your party", "weekly party") } else { naming("Name your party") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_set_against_par() {
        let told = [3138, 3480, 3486, 3600].map(|seconds| against_par(seconds, 3480));
        assert_eq!(
            told,
            ["5 min 42 s under par", "level with par", "6 s over par", "2 min over par"]
        );
    }

    #[test]
    fn the_deadline_counts_down_through_the_grace() {
        let week = Week(3000);
        assert!(deadline(week, week.ends() - 90_000).ends_with("in 1 day 1 hour."));
        assert!(deadline(week, week.ends() - 119).ends_with("in 1 minute."));
        assert!(deadline(week, week.ends()).ends_with("counts for 3 hours more."));
        assert!(deadline(week, week.closes()).ends_with("is late."));
    }
}
