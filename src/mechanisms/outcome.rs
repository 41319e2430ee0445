//! What comes of a move or a nudge, before it is put into words.

use std::fmt;

use super::grid::Cell;
use crate::rules::dice::Formula;

/// What a move did. The game judges by the other fields; only the mechanism reads `detail`.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveOutcome<D> {
    pub verdict: Verdict,
    /// For a whole guess, a readable form that is the same however it was typed.
    pub guess: Option<String>,
    pub feedback: Option<Feedback>,
    /// Cells whose move was thrown back, which the page shakes.
    pub bounced: Vec<Cell>,
    pub backlash: Option<Backlash>,
    /// It is a step that could be found by trying each in turn, so a wait holds for it.
    pub is_guessable: bool,
    pub detail: D,
}

impl<D> MoveOutcome<D> {
    pub(super) fn new(verdict: Verdict, detail: D) -> Self {
        Self {
            verdict,
            guess: None,
            feedback: None,
            bounced: Vec::new(),
            backlash: None,
            is_guessable: false,
            detail,
        }
    }

    /// A whole guess, which either solves it or spends an attempt.
    pub(super) fn judged(right: bool, guess: String, detail: D) -> Self {
        let verdict = if right { Verdict::Solved } else { Verdict::Wrong };
        Self { guess: Some(guess), ..Self::new(verdict, detail) }
    }

    /// Only a wrong guess keeps its feedback.
    pub(super) fn with_feedback(self, feedback: Option<Feedback>) -> Self {
        Self { feedback: feedback.filter(|_| self.verdict == Verdict::Wrong), ..self }
    }

    pub(super) fn with_detail<E>(&self, detail: E) -> MoveOutcome<E> {
        let Self { verdict, feedback, backlash, is_guessable, .. } = *self;
        MoveOutcome {
            verdict,
            backlash,
            is_guessable,
            guess: self.guess.clone(),
            feedback,
            bounced: self.bounced.clone(),
            detail,
        }
    }

    pub(super) fn map<E>(self, change: impl FnOnce(D) -> E) -> MoveOutcome<E> {
        let Self { verdict, guess, feedback, bounced, backlash, is_guessable, detail } = self;
        MoveOutcome {
            verdict,
            guess,
            feedback,
            bounced,
            backlash,
            is_guessable,
            detail: change(detail),
        }
    }
}

/// What a move costs whoever made it, in a dungeon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backlash {
    pub damage: Formula,
    pub noise: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A legal move that does not finish it.
    Progress,
    /// A wrong step or a blocked arrow. No attempt is spent.
    Setback,
    /// A wrong code, pattern or answer. An attempt is spent.
    Wrong,
    /// A near miss or an authored reply. Free, and never a solve.
    Near,
    Solved,
}

impl Verdict {
    pub(super) fn progress(solved: bool) -> Self {
        if solved { Self::Solved } else { Self::Progress }
    }
}

/// How close a wrong guess came. It displays as the journal stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    Places { in_place: usize, elsewhere: usize },
    Pairs { right: usize, total: usize },
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Places { in_place, elsewhere } => {
                write!(f, "{in_place} in place, {elsewhere} elsewhere")
            }
            Self::Pairs { right, total } => write!(f, "{right} of {total} pairs right"),
        }
    }
}

/// What a nudge did.
#[derive(Clone, Debug, PartialEq)]
pub struct Reaction<C> {
    pub change: C,
    /// Damage to everyone in the room.
    pub damage: Option<Formula>,
    pub noise: u32,
}

impl<C> Reaction<C> {
    pub(super) fn harmless(change: C) -> Self {
        Self { change, damage: None, noise: 0 }
    }

    pub(super) fn map<D>(self, change: impl FnOnce(C) -> D) -> Reaction<D> {
        Reaction { change: change(self.change), damage: self.damage, noise: self.noise }
    }
}

/// Why text could not be read as a move. It costs the player nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Misread {
    /// The cause and the right form. It never repeats what was typed.
    pub message: String,
}

impl Misread {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    pub(super) fn already_solved() -> Self {
        Self::new("It is already solved.")
    }
}
