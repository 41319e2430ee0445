//! Digits to chalk until each row and column has its sum. It exists only in tests, where it shows
//! that a grid mechanism needs nothing beyond its own file and its line in the registry.

use std::collections::BTreeSet;

use super::grid::{
    Cell, EdgeClue, Face, FaceState, Grid, GridButton, GridView, Part, Side, Tally, Tap, Tool,
};
use super::jigsaw::SWAP;
use super::shapes::{authored, stored};
use super::{
    Controls, Difficulty, Flaw, Instruction, Kind, Misread, Moment, MoveOutcome, Rules, Verb,
    Verdict, Viewer, Wording,
};
use crate::rules::Turn;
use crate::rules::dice::Dice;

authored! {
    pub struct Sums {
        pub difficulty: Difficulty,
    }
}

stored! {
    pub struct SumsState {
        answer: Vec<u32>,
        /// 0 where there is none.
        digits: Vec<u32>,
        marks: Vec<BTreeSet<u32>>,
        moves: u32,
    }
}

pub const CHALK: Verb = Verb {
    name: "chalk",
    aliases: &["scrawl"],
    arguments: "CELL DIGIT",
    help: "Writes a digit in a cell; 0 rubs it out.",
};

pub const JOT: Verb =
    Verb { name: "jot", aliases: &[], arguments: "CELL DIGIT", help: "Pencils a digit in a cell." };

const FORM: &str = "Type `chalk CELL DIGIT`, `jot CELL DIGIT`, `swap CELL CELL` or `chalk clear`.";
const HIGHEST: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Chalk(Cell, u32),
    Jot(Cell, u32),
    Swap(Cell, Cell),
    Clear,
}

fn is_given(cell: Cell) -> bool {
    cell.row == cell.column
}

impl Sums {
    fn grid(&self) -> Grid {
        let side = 3 + self.difficulty as usize;
        Grid::new(side, side)
    }

    fn unplayed(&self, answer: Vec<u32>) -> SumsState {
        let given = |(cell, &digit)| if is_given(cell) { digit } else { 0 };
        let digits = self.grid().cells().zip(&answer).map(given).collect();
        SumsState { digits, marks: vec![BTreeSet::new(); answer.len()], answer, moves: 0 }
    }

    /// The sum that a row or column needs, and how it stands.
    fn sum(&self, state: &SumsState, line: Part) -> (u32, FaceState) {
        let grid = self.grid();
        let cells = || line.cells(grid).map(|cell| grid.index(cell));
        let [wanted, found] = [&state.answer, &state.digits]
            .map(|digits| cells().map(|index| digits[index]).sum::<u32>());
        let full = cells().all(|index| state.digits[index] > 0);
        match found {
            _ if full && found == wanted => (wanted, FaceState::Lit),
            _ if full || found >= wanted => (wanted, FaceState::Broken),
            _ => (wanted, FaceState::Plain),
        }
    }

    fn lines(&self) -> impl Iterator<Item = (Part, Side, usize)> {
        let both = |at| [(Part::Row(at), Side::Left, at), (Part::Column(at), Side::Bottom, at)];
        (0..self.grid().width).flat_map(both)
    }

    fn lines_that_are(&self, state: &SumsState, wanted: FaceState) -> Vec<Part> {
        let lines = self.lines().map(|(line, ..)| line);
        lines.filter(|&line| self.sum(state, line).1 == wanted).collect()
    }

    fn face(&self, state: &SumsState, cell: Cell) -> Face {
        let index = self.grid().index(cell);
        let digit = state.digits[index];
        let face = Face::new(digit.to_string(), digit.to_string());
        if digit == 0 {
            let marks = state.marks[index].iter().map(|mark| mark.to_string().into()).collect();
            Face { marks, ..Face::empty("empty") }
        } else if is_given(cell) {
            Face { state: FaceState::Fixed, tap: Tap::Nothing, ..face }
        } else if self.sum(state, Part::Row(cell.row)).1 == FaceState::Broken {
            let tap = Tap::Send(CHALK.with(format!("{cell} 0")).to_string());
            Face { state: FaceState::Broken, tap, ..face }
        } else {
            face
        }
    }
}

impl Rules for Sums {
    type State = SumsState;
    type Move = Stroke;
    type Detail = Stroke;
    type Change = ();
    type View = GridView;

    const VERBS: &'static [Verb] = &[CHALK, JOT, SWAP];
    const IS_BOARD: bool = true;

    fn from_difficulty(difficulty: Difficulty) -> Option<Self> {
        Some(Self { difficulty })
    }

    fn validate(&self) -> Vec<Flaw> {
        Vec::new()
    }

    fn deal(&self, seed: u64) -> SumsState {
        let mut dice = Dice::new(seed);
        self.unplayed(
            self.grid().cells().map(|_| 1 + dice.below(HIGHEST as usize) as u32).collect(),
        )
    }

    fn read(&self, _: &SumsState, verb: Verb, text: &str) -> Result<Stroke, Misread> {
        if verb == CHALK && text == "clear" {
            return Ok(Stroke::Clear);
        }
        let (named, digit) = match text.rsplit_once(' ').filter(|_| verb != SWAP) {
            Some((named, digit)) => (named, digit.parse().ok().filter(|&digit| digit <= HIGHEST)),
            None => (text, None),
        };
        let cells = self.grid().read(named, FORM)?;
        match (&cells[..], digit) {
            _ if cells.iter().copied().any(is_given) => Err(Misread::new("That digit is fixed.")),
            (&[a, b], None) if verb == SWAP => Ok(Stroke::Swap(a, b)),
            (&[cell], Some(digit)) if verb == CHALK => Ok(Stroke::Chalk(cell, digit)),
            (&[cell], Some(digit @ 1..)) if verb == JOT => Ok(Stroke::Jot(cell, digit)),
            _ => Err(Misread::new(format!("Digits run to {HIGHEST}. {FORM}"))),
        }
    }

    fn apply(&self, state: &mut SumsState, &stroke: &Stroke, _: Moment) -> MoveOutcome<Stroke> {
        let (grid, moves) = (self.grid(), state.moves + 1);
        match stroke {
            Stroke::Chalk(cell, digit) => state.digits[grid.index(cell)] = digit,
            Stroke::Jot(cell, digit) => state.marks[grid.index(cell)].extend([digit]),
            Stroke::Swap(a, b) => state.digits.swap(grid.index(a), grid.index(b)),
            Stroke::Clear => *state = self.unplayed(state.answer.clone()),
        }
        state.moves = moves;
        let solved = self.lines_that_are(state, FaceState::Lit).len() == self.lines().count();
        MoveOutcome::new(Verdict::progress(solved), stroke)
    }

    fn word(&self, outcome: &MoveOutcome<Stroke>, _: Viewer) -> Wording {
        match outcome.detail {
            Stroke::Chalk(cell, digit) => Wording::new("chalk", format!("{digit} at {cell}")),
            Stroke::Jot(cell, digit) => Wording::new("jot", format!("{digit} at {cell}")),
            Stroke::Swap(a, b) => Wording::new("swap", format!("{a} and {b}")),
            Stroke::Clear => Wording::new("clear", "the slate"),
        }
    }

    fn solution(&self, state: &SumsState) -> Vec<Instruction> {
        let cells = self.grid().cells().zip(state.answer.iter().zip(&state.digits));
        let wrong = cells.filter(|(_, (wanted, found))| wanted != found);
        wrong.map(|(cell, (digit, _))| CHALK.with(format!("{cell} {digit}"))).collect()
    }

    fn view(&self, state: &SumsState, _: Viewer, _: Turn) -> GridView {
        let clue = |(line, side, at): (Part, Side, usize)| {
            let (sum, state) = self.sum(state, line);
            let face = Face { state, ..Face::new(sum.to_string(), format!("sum {sum}")) };
            EdgeClue { side, line: at as u32, face }
        };
        let digit_tools = |(label, verb)| {
            (1..=HIGHEST).map(move |digit| Tool {
                value: Some(digit.to_string().into()),
                ..Tool::new(format!("{label} {digit}"), verb)
            })
        };
        let tools = [("Chalk", CHALK), ("Jot", JOT)].into_iter().flat_map(digit_tools);
        let broken = self.lines_that_are(state, FaceState::Broken);
        GridView {
            rules: "Give each row and column its sum.".into(),
            clues: self.lines().map(clue).collect(),
            tools: tools.chain([Tool { cells: 2, ..Tool::new("Swap", SWAP) }]).collect(),
            buttons: vec![GridButton::new("Clear", &CHALK.with("clear"))],
            notes: broken.iter().map(|line| format!("{} misses its sum.", line.name())).collect(),
            tally: Tally {
                done: self.lines_that_are(state, FaceState::Lit).len() as u32,
                total: self.lines().count() as u32,
                what: "sums met".into(),
                moves: state.moves,
                move_noun: "stroke".into(),
            },
            ..GridView::new(Kind::Sums, "Digits", self.grid(), |cell| self.face(state, cell))
        }
    }

    fn controls(&self) -> Controls {
        Controls::new(format!("Give each row and column its sum. {FORM}"))
    }
}
