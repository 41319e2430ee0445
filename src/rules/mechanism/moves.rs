//! Short ways to build a move, a refusal, a timer and a list of flaws.

use std::ops::RangeInclusive;

use super::{Controls, Flaw, Moment, Move, Reaction, Refusal, Verb, Verdict};
use crate::rules::Turn;

impl Move {
    pub(super) fn new(verdict: Verdict, verb: &'static str, object: impl Into<String>) -> Self {
        Self {
            verdict,
            deed: (verb, object.into()),
            quote: None,
            lines: Vec::new(),
            tags: Vec::new(),
            guess: None,
            bounced: Vec::new(),
        }
    }

    /// A whole guess, which either solves it or spends an attempt.
    pub(super) fn judged(right: bool, verb: &'static str, object: &str, guess: String) -> Self {
        let verdict = if right { Verdict::Solved } else { Verdict::Wrong };
        Self { guess: Some(guess), ..Self::new(verdict, verb, object) }
    }

    pub(super) fn line(mut self, line: impl Into<String>) -> Self {
        let line = line.into();
        if !line.trim().is_empty() {
            self.lines.push(line);
        }
        self
    }

    pub(super) fn tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }
}

impl Verdict {
    pub(super) fn progress(solved: bool) -> Self {
        if solved { Self::Solved } else { Self::Progress }
    }
}

impl Refusal {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    pub(super) fn already_solved() -> Self {
        Self::new("It is already solved.")
    }
}

impl Reaction {
    pub(super) fn saying(line: impl Into<String>) -> Self {
        Self { lines: vec![line.into()], ..Self::default() }
    }
}

impl Controls {
    pub(super) fn new(verbs: &'static [Verb], usage: impl Into<String>) -> Self {
        Self { verbs, usage: usage.into(), parts: Vec::new() }
    }
}

impl Moment {
    /// When a timer started now runs out; never, if `turns` is 0. What is left of the present
    /// turn is free, so that a timer is never shorter than it says.
    pub(super) fn after(self, turns: u32) -> Option<Turn> {
        let length = u64::from(turns).saturating_mul(self.stretch.max(1));
        (turns > 0).then(|| self.turn.saturating_add(length).saturating_add(1))
    }

    pub(super) fn reached(self, deadline: Option<Turn>) -> bool {
        deadline.is_some_and(|deadline| self.turn >= deadline)
    }
}

/// What a timer from [`Moment::after`] shows.
pub fn turns_left(deadline: Option<Turn>, turn: Turn) -> Option<u32> {
    let left = deadline?.checked_sub(turn).filter(|&left| left > 0)?;
    Some(u32::try_from((left - 1).max(1)).unwrap_or(u32::MAX))
}

#[derive(Default)]
pub struct Flaws(pub Vec<Flaw>);

impl Flaws {
    pub fn add(&mut self, field: &'static str, message: impl Into<String>) {
        self.0.push(Flaw { field, message: message.into() });
    }

    /// Whether `field` has an allowed number of `things`.
    pub fn count(
        &mut self,
        field: &'static str,
        found: usize,
        allowed: RangeInclusive<usize>,
        things: &str,
    ) -> bool {
        let fits = allowed.contains(&found);
        if !fits {
            let (least, most) = allowed.into_inner();
            self.add(field, format!("{field} needs {least} to {most} {things}, but has {found}"));
        }
        fits
    }
}
