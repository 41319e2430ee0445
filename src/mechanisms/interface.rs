//! What every mechanism implements.

use std::fmt::Debug;

use super::{Flaw, Instruction, Misread, Moment, MoveOutcome, Reaction, Verb, Wording};
use crate::rules::Turn;
use crate::rules::spelling::spelled_enum;

/// What a mechanism's authored data can do. A move is read, then applied, then worded.
pub trait Rules: Sized {
    /// Everything that changes in play, the dealt board included. It is stored as JSON.
    type State;
    /// A legal move, with its names resolved.
    type Move: Clone + Debug + PartialEq;
    /// What a move did: all that [`Self::word`] needs, since the state moves on.
    type Detail: Clone + Debug + PartialEq;
    /// What a nudge did; `()` if it heeds none.
    type Change: Clone + Debug + PartialEq;
    /// What a player may see. It has no field that could hold the answer. A `GridView` is
    /// drawn by every client as it stands.
    type View;

    /// Its commands. The command table, `help`, completion and the manual take them from here.
    const VERBS: &'static [Verb];
    /// Words that other commands have, and the verb that each stands for before a cell's name.
    const SYNONYMS: &'static [(&'static str, Verb)] = &[];
    /// If it has a track of its own on the ladder: what it is, in a few words.
    const TRACK: Option<&'static str> = None;
    /// Whether it reads [`super::deduction::HINT`] as a move.
    const GIVES_HINTS: bool = false;
    /// Data to show an author who gave none.
    const EXAMPLE: &'static str = r#"{"difficulty": "easy"}"#;
    /// A board holds all that is needed to solve it, so it takes no authored hints. It stays on
    /// show once it is solved.
    const IS_BOARD: bool = false;
    /// It is played in stages, each dealt in shares. [`super::crew::Crew`] is all such.
    const IS_CREW: bool = false;

    /// `None` if it needs authored data.
    fn from_difficulty(_: Difficulty) -> Option<Self> {
        None
    }

    /// Makes what [`Self::from_difficulty`] gave into this level of its track.
    fn fit_to_level(&mut self, _number: u32) {}

    /// Every mistake in the data. The other methods may assume there are none, short of panicking.
    fn validate(&self) -> Vec<Flaw>;

    /// The state at the start, and after a reset.
    fn deal(&self, seed: u64) -> Self::State;

    /// Those of [`Self::VERBS`] that this data takes, the usual one first.
    fn verbs(&self) -> &'static [Verb] {
        Self::VERBS
    }

    /// Reads what followed `verb`. A refusal says how to type a move.
    fn read(&self, state: &Self::State, verb: Verb, text: &str) -> Result<Self::Move, Misread>;

    /// Makes a move that [`Self::read`] gave for this very state.
    fn apply(
        &self,
        state: &mut Self::State,
        made: &Self::Move,
        at: Moment,
    ) -> MoveOutcome<Self::Detail>;

    fn word(&self, outcome: &MoveOutcome<Self::Detail>, viewer: Viewer) -> Wording;

    /// Moves that finish it from here; for a crew, the stage in play.
    fn solution(&self, state: &Self::State) -> Vec<Instruction>;

    fn view(&self, state: &Self::State, viewer: Viewer, turn: Turn) -> Self::View;

    fn controls(&self) -> Controls;

    /// Tells it who is about to move.
    fn sign(&self, _: &mut Self::State, _name: &str) {}

    /// Deals a crew its next stage.
    fn begin(&self, _: &mut Self::State, _shares: usize) {}

    fn standing(&self, _: &Self::State) -> Standing {
        Standing::default()
    }

    /// The shares that can make this move. `None`: any.
    fn workers(&self, _: &Self::State, _: &Self::Move) -> Option<Viewer> {
        None
    }

    /// The turn on which it needs a [`Nudge::TimePassed`].
    fn deadline(&self, _: &Self::State) -> Option<Turn> {
        None
    }

    /// Reacts to something other than a move. `None` means that nothing changed.
    fn nudge(&self, _: &mut Self::State, _: Nudge, _: Moment) -> Option<Reaction<Self::Change>> {
        None
    }

    /// What the room is told of a change, a sentence each. It may be nothing.
    fn word_change(&self, _: &Self::Change, _: Viewer) -> Vec<String> {
        Vec::new()
    }
}

/// Whom a view or a wording is for. Equal viewers are shown the same, and so can share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Viewer {
    /// A bit for each share of the mechanism that they hold.
    shares: u8,
}

impl Viewer {
    /// Holds no share, and so sees only what everyone may.
    pub const ANYONE: Self = Self { shares: 0 };

    pub fn holding(shares: impl IntoIterator<Item = usize>) -> Self {
        Self { shares: shares.into_iter().fold(0, |held, share| held | 1 << share) }
    }

    pub fn holds(self, share: usize) -> bool {
        self.shares & 1 << share != 0
    }

    /// Those that they hold, of so many.
    pub fn shares(self, dealt: usize) -> impl Iterator<Item = usize> {
        (0..dealt).filter(move |&share| self.holds(share))
    }

    pub fn without(self, share: usize) -> Self {
        Self { shares: self.shares & !(1 << share) }
    }
}

/// What everyone may know of how it is going.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// What each of a crew's shares is. There are none between stages.
    pub shares: Vec<String>,
    pub attempts_left: u32,
    /// Mistakes and hints so far, which the ladder ranks by.
    pub slips: u32,
    pub hints: u32,
}

spelled_enum! {
    Difficulty, "a board difficulty" {
        Easy = "easy",
        Normal = "normal",
        Hard = "hard",
        /// Arrows in all four directions. Other boards treat it as hard.
        Expert = "expert",
    }
}

/// How to work a mechanism. It gives nothing away.
#[derive(Clone, Debug, PartialEq)]
pub struct Controls {
    /// A sentence with commands in backticks.
    pub usage: String,
    /// Names of its parts, such as steps or valves.
    pub parts: Vec<String>,
}

impl Controls {
    pub(super) fn new(usage: impl Into<String>) -> Self {
        Self { usage: usage.into(), parts: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    /// Someone examined it: a timed pattern is shown if it never was.
    Examined,
    /// Someone typed `solve`: a timed pattern is shown again.
    Studied,
    /// Some other puzzle action happened in the room.
    Interrupted,
    /// Its deadline has come. Afterwards the deadline is later or gone.
    TimePassed,
}
