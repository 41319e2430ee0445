//! What the deduction boards share: dealing to a grade, marks, undo, and hints that explain.

mod authored;
mod clues;
mod orders;
mod play;
mod sheet;
pub mod solver;
mod verbs;
mod work;

use std::marker::PhantomData;

pub use clues::*;
use play::{Made, Play};
use serde::{Deserialize, Serialize};
pub use sheet::*;
pub use verbs::*;
use work::{Work, read_drawing};

use super::flaws::Flaws;
use super::grid::{Face, FaceState, GridButton, GridView, Tally};
use super::shapes::is_default;
use super::{
    Controls, Difficulty, Flaw, Instruction, Misread, Moment, MoveOutcome, Rules, Standing, Verb,
    Viewer, Wording,
};
use crate::rules::Turn;
use crate::rules::dice::Dice;

/// A board with one solution, which is reached with no guess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase", bound = "")]
#[schemars(rename = "DeductionBoard", bound = "")]
pub struct Deduction<C> {
    /// The hardest technique that it takes. Default: easy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Option<Difficulty>,
    /// Your own board, up to 8 by 8, with a character for each cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rows: Vec<String>,
    #[serde(skip)]
    game: PhantomData<C>,
}

impl<C: Clues> Deduction<C> {
    fn dealt(&self, dice: &mut Dice) -> C {
        let grade = self.difficulty.unwrap_or(Difficulty::Easy).min(Difficulty::Hard);
        loop {
            if let Some(clues) = C::draft(dice, grade).filter(|it| solver::takes_just(it, grade)) {
                return clues;
            }
        }
    }

    /// Only a damaged row has a drawing that cannot be read.
    fn clues(&self, work: &Work) -> C {
        read_drawing(&work.drawing).unwrap_or_else(|_| self.dealt(&mut Dice::new(work.seed)))
    }
}

impl<C: Clues> Rules for Deduction<C> {
    type State = Work;
    type Move = Play;
    type Detail = Made;
    type Change = ();
    type View = GridView;

    const VERBS: &'static [Verb] = C::VERBS;
    const SYNONYMS: &'static [(&'static str, Verb)] = C::SYNONYMS;
    const TRACK: Option<&'static str> = Some(C::SUMMARY);
    const IS_BOARD: bool = true;
    const GIVES_HINTS: bool = true;

    fn from_difficulty(difficulty: Difficulty) -> Option<Self> {
        Some(Self { difficulty: Some(difficulty), rows: Vec::new(), game: PhantomData })
    }

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        if !self.rows.is_empty() {
            if self.difficulty.is_some() {
                flaws.add(
                    "difficulty",
                    "difficulty deals a board, but rows draws one; leave one out",
                );
            }
            authored::check::<C>(&mut flaws, &authored::tidy(&self.rows));
        }
        flaws.0
    }

    fn deal(&self, seed: u64) -> Work {
        let drawn = read_drawing(&authored::tidy(&self.rows));
        Work::new(&drawn.unwrap_or_else(|_| self.dealt(&mut Dice::new(seed))), seed)
    }

    fn sign(&self, work: &mut Work, name: &str) {
        work.sign(name);
    }

    fn standing(&self, work: &Work) -> Standing {
        Standing { slips: work.slips, hints: work.hints, ..Standing::default() }
    }

    fn read(&self, work: &Work, verb: Verb, text: &str) -> Result<Play, Misread> {
        play::read(&self.clues(work), work, verb, text)
    }

    fn apply(&self, work: &mut Work, made: &Play, _: Moment) -> MoveOutcome<Made> {
        play::apply(&self.clues(work), work, made)
    }

    fn word(&self, outcome: &MoveOutcome<Made>, _: Viewer) -> Wording {
        let wording = play::word::<C>(&outcome.detail);
        if outcome.backlash.is_some() { wording.tag("Slip") } else { wording }
    }

    fn solution(&self, work: &Work) -> Vec<Instruction> {
        let (clues, mut sheet, mut lines) = (self.clues(work), work.sheet.clone(), Vec::new());
        let mut strokes = solver::mendings(&clues, &sheet);
        let mut mended = sheet.clone();
        strokes.iter().for_each(|&stroke| clues.write(&mut mended, stroke));
        strokes.extend(
            solver::work(&clues, &mut mended, Difficulty::Hard)
                .into_iter()
                .filter(|it| it.is_entry()),
        );
        for stroke in strokes {
            if !sheet.has(stroke) && !clues.is_won(&sheet) {
                clues.write(&mut sheet, stroke);
                lines.push(play::instruction(&clues, &[stroke]));
            }
        }
        lines
    }

    fn view(&self, work: &Work, _: Viewer, _: Turn) -> GridView {
        let clues = self.clues(work);
        let (plain, hinted) = (clues.view(&work.sheet), work.hinted.clone().unwrap_or_default());
        let face = |cell| {
            let (face, index) = (plain.face(cell).clone(), plain.grid().index(cell));
            let is_pointed_at = hinted.cells.contains(&index) && face.state != FaceState::Broken;
            let writer = work
                .writer(index)
                .filter(|_| work.sheet.entries[index] + work.sheet.marks[index] > 0);
            Face { is_pointed_at, by: writer.map(|(_, name)| name.to_owned()), ..face }
        };
        let GridView { faces, cells, .. } = GridView::new(C::KIND, "", plain.grid(), face);
        GridView {
            faces,
            cells,
            rules: C::RULES.into(),
            buttons: vec![
                GridButton::new("Undo", &UNDO.with("")),
                GridButton::new("Hint", &HINT.with("")),
            ],
            hint: hinted.told,
            is_solved: clues.is_won(&work.sheet),
            tally: Tally { moves: work.moves, move_noun: "move".into(), ..plain.tally },
            ..plain
        }
    }

    fn controls(&self) -> Controls {
        Controls::new(format!("{} {} There are `undo` and `hint` too.", C::RULES, C::USAGE))
    }
}
