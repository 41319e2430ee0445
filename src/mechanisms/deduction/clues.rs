//! What each deduction board implements: its clues, and the techniques that work them out.

use std::borrow::Cow;
use std::fmt::Debug;

use super::sheet::{Sheet, Stroke};
use crate::mechanisms::grid::{Grid, GridView, Part};
use crate::mechanisms::{Backlash, Difficulty, Instruction, Kind, Verb};
use crate::rules::dice::Dice;

/// One board as it was dealt or drawn. What the players have made of it is a [`Sheet`].
pub trait Clues: Clone + Debug + PartialEq + Sized + 'static {
    const KIND: Kind;
    /// For the ladder, in a few words.
    const SUMMARY: &'static str;
    /// With no commands in them.
    const RULES: &'static str;
    const USAGE: &'static str;
    /// The one that makes entries, and then the shared ones.
    const VERBS: &'static [Verb];
    const SYNONYMS: &'static [(&'static str, Verb)];
    /// Easiest first. Each must hold in every solution, and lose nothing by knowing more.
    const TECHNIQUES: &'static [Technique<Self>];
    /// What an author does to a board that leaves too much in doubt, or has no solution.
    const MENDINGS: [&'static str; 2] = ["add a clue", "change or remove a clue"];
    /// Whether `undo` leaves entries alone, since they show what was hidden.
    const ENTRIES_ARE_FINAL: bool = false;

    /// One try at a board. It is kept only if it takes just this grade to finish.
    fn draft(dice: &mut Dice, grade: Difficulty) -> Option<Self>;

    /// From a character for each cell, as authors draw it and as it is stored.
    fn from_drawing(grid: Grid, drawing: &[char]) -> Result<Self, String>;

    fn drawing(&self) -> Vec<String>;

    fn grid(&self) -> Grid;

    /// The sheet that players begin with.
    fn start(&self, dice: &mut Dice) -> Sheet;

    fn is_won(&self, sheet: &Sheet) -> bool;

    /// Whether nothing is left in doubt.
    fn is_worked_out(&self, sheet: &Sheet) -> bool {
        self.is_won(sheet)
    }

    /// Up to two solutions, drawn, for a board on which the techniques stopped at `stuck`.
    /// `None` if the search was given up.
    fn solutions(&self, stuck: &Sheet) -> Option<Vec<Vec<String>>>;

    /// Whether what the players have put in a cell disagrees with the finished sheet.
    fn is_mistake(&self, sheet: &Sheet, answer: &Sheet, cell: usize) -> bool;

    /// What a verb, and the words after a cell's name, ask for. It tells nothing that is hidden.
    fn stroke(
        &self,
        sheet: &Sheet,
        verb: Verb,
        cell: usize,
        words: &[&str],
    ) -> Result<Stroke, Balk>;

    /// The reverse.
    fn instruction(stroke: Stroke, cell: &str) -> Instruction;

    /// "place", "a lamp at b2".
    fn deed(stroke: Stroke, cell: &str) -> (&'static str, String);

    fn write(&self, sheet: &mut Sheet, stroke: Stroke) {
        sheet.write(stroke);
    }

    /// What a stroke that has just been written brought to light.
    fn remark(
        &self,
        _before: &Sheet,
        _after: &Sheet,
        _: Stroke,
    ) -> Option<(String, Option<Backlash>)> {
        None
    }

    fn view(&self, sheet: &Sheet) -> GridView;
}

pub struct Technique<C> {
    pub name: &'static str,
    pub sentence: &'static str,
    pub grade: Difficulty,
    /// Tries it at one site: a number below the grid's area, for a cell or a line.
    pub find: for<'a> fn(&'a C, &'a Sheet, usize) -> Option<Finding<'a>>,
}

/// One deduction.
pub struct Finding<'a> {
    pub at: Part,
    /// They change the sheet, and all take one verb.
    pub strokes: Vec<Stroke>,
    /// Dealing makes thousands of findings, and words none.
    pub why: Box<dyn FnOnce() -> String + 'a>,
}

impl<'a> Finding<'a> {
    /// `None` if there are no strokes.
    pub fn of(
        at: Part,
        strokes: impl IntoIterator<Item = Stroke>,
        why: impl FnOnce() -> String + 'a,
    ) -> Option<Self> {
        let strokes: Vec<_> = strokes.into_iter().collect();
        (!strokes.is_empty()).then(|| Self { at, strokes, why: Box::new(why) })
    }
}

/// Why a stroke was not made.
#[derive(Debug)]
pub enum Balk {
    /// The words mean nothing, so the whole line is refused.
    Unclear,
    /// This cell cannot take it now, and the others on the line may.
    Rule(Cow<'static, str>),
}

impl Balk {
    /// `why` follows the cell's name.
    pub fn rule<T>(why: impl Into<Cow<'static, str>>) -> Result<T, Self> {
        Err(Self::Rule(why.into()))
    }
}
