//! What each crew game implements: one stage, from its deal to its end.

use std::fmt::Debug;

use crate::mechanisms::{Difficulty, Instruction, Misread, Verb, Viewer, Wording};
use crate::rules::dice::Dice;

pub trait Stage: Sized {
    type Move: Clone + Debug + PartialEq;
    type Detail: Clone + Debug + PartialEq;
    /// What the holder of some shares sees and works.
    type Station;

    const VERBS: &'static [Verb];
    const SYNONYMS: &'static [(&'static str, Verb)];
    /// For the ladder, in a few words.
    const SUMMARY: &'static str;
    /// What the crew must do, with no commands in it.
    const GOAL: &'static str;
    const USAGE: &'static str;
    /// What to do, step by step, for a crew that has never played.
    const LESSON: &'static [&'static str];

    /// One try at a stage. It is kept only if [`Self::ways`] shows that it needs every share.
    fn draft(dice: &mut Dice, shares: usize, difficulty: Difficulty) -> Option<Self>;

    /// The ways to finish that these shares cannot tell apart. It may stop counting once there are
    /// more than attempts.
    fn ways(&self, known: Viewer) -> u32;

    /// What everyone may know of a share: "the bats; north and east".
    fn label(&self, share: usize) -> String;

    /// What the viewer has, and what the others lack.
    fn brief(&self, viewer: Viewer) -> [String; 2];

    /// A refusal must tell nothing of any share.
    fn read(&self, verb: Verb, text: &str) -> Result<Self::Move, Misread>;

    /// The shares that can make this move. `None`: any.
    fn workers(&self, made: &Self::Move) -> Option<Viewer>;

    fn apply(&mut self, made: &Self::Move) -> (StageResult, Self::Detail);

    fn word(detail: &Self::Detail, viewer: Viewer) -> Wording;

    fn solution(&self) -> Vec<Instruction>;

    fn station(&self, viewer: Viewer, teaches: bool) -> Self::Station;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageResult {
    GoesOn,
    /// It costs an attempt.
    Slip,
    Cleared,
}

/// One of a list that is not empty.
pub fn one_of<T: Copy>(dice: &mut Dice, items: &[T]) -> T {
    items[dice.below(items.len())]
}
