//! Arrows that fly off the board when nothing is in their way.

mod field;

use self::field::Field;
use super::flaws::Flaws;
use super::grid::{Cell, Face, Grid, GridView, MAX_SIDE, Tally, Tap, Tool};
use super::shapes::{authored, is_default, stored};
use super::{
    Controls, Difficulty, Flaw, Instruction, Kind, Misread, Moment, MoveOutcome, Rules, Verb,
    Verdict, Viewer, Wording,
};
use crate::rules::Turn;
use crate::rules::dice::Dice;
use crate::rules::mural::Mural;
use crate::rules::text::{count, list};
use crate::rules::wire;

authored! {
    /// A grid of arrows. Each flies off when nothing is in its way.
    #[derive(Default)]
    pub struct Arrow {
        /// Easy is 5 by 4, normal 6 by 5, hard 8 by 7; expert is 8 by 7 in four directions. Default: easy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
        /// Deals arrows in all four directions, so that no sweep from a corner clears them.
        #[serde(default, skip_serializing_if = "is_default")]
        pub four_way: bool,
        /// Your own board, up to 12 by 12: `<`, `>`, `^`, `v`, and `.` for a gap.
        #[serde(default, skip_serializing_if = "is_default")]
        pub rows: Vec<String>,
    }
}

wire! {
    pub struct ArrowView {
        /// One character a cell: `<`, `>`, `^`, `v`, or `.` once it is clear.
        pub rows: Vec<String>,
        /// Arrows cleared, of `total`.
        pub done: u32,
        pub total: u32,
        /// Taps, bounces included.
        pub moves: u32,
        /// Stretched behind the grid, and covered wherever an arrow remains.
        pub mural: Mural,
        /// The rows of the mural with nothing covered, for showing behind see-through tiles.
        pub picture: Vec<String>,
        /// The same board, as the general grid shows it.
        pub grid: GridView,
    }
}

stored! {
    pub struct ArrowState {
        /// As in the view.
        rows: Vec<String>,
        total: u32,
        moves: u32,
        seed: u64,
    }
}

pub const TAP: Verb = Verb {
    name: "tap",
    aliases: &[],
    arguments: "CELL...",
    help: "Sends arrows off an arrow board. Cells are a column letter and a row number, with a1 at top left.",
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tapped {
    /// Every tap that met an arrow.
    cells: Vec<Cell>,
    flown: Vec<Cell>,
    blocked: Vec<Blocked>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Blocked {
    cell: Cell,
    arrow: char,
    by: Cell,
}

const CLEAR: char = '.';
const ARROWS: [char; 4] = ['<', '>', '^', 'v'];
const FORM: &str = "Type `tap CELL`, or several cells at once.";
/// More cells than this in one move are counted, not named.
const MOST_NAMED: usize = 6;

/// What is shown and said of one of the four arrows.
struct Heading {
    ascii: &'static str,
    text: &'static str,
    name: &'static str,
    described: &'static str,
    degrees: u16,
}

/// In the order of [`ARROWS`].
#[rustfmt::skip]
const HEADINGS: [Heading; 4] = [
    Heading { ascii: "<", text: "←", name: "left", described: "an arrow pointing left", degrees: 270 },
    Heading { ascii: ">", text: "→", name: "right", described: "an arrow pointing right", degrees: 90 },
    Heading { ascii: "^", text: "↑", name: "up", described: "an arrow pointing up", degrees: 0 },
    Heading { ascii: "v", text: "↓", name: "down", described: "an arrow pointing down", degrees: 180 },
];

fn face(arrow: char) -> Face {
    let Some(index) = ARROWS.iter().position(|&known| known == arrow) else {
        return Face { tap: Tap::Nothing, ..Face::empty("clear") };
    };
    let Heading { ascii, text, name, described, degrees } = HEADINGS[index];
    Face {
        text: text.into(),
        path: Some("M12 20V5m-6 6 6-6 6 6".into()),
        degrees,
        described: Some(described.into()),
        tint: Some(index as u8),
        ..Face::new(ascii, name)
    }
}

impl Arrow {
    /// Authors may space their rows out, and write `V`.
    fn authored_rows(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.replace(' ', "").replace('V', "v")).collect()
    }
}

fn named(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

fn some_of(cells: &[Cell]) -> String {
    if cells.len() > MOST_NAMED {
        count(cells.len() as u32, "arrow")
    } else {
        list(&named(cells), "and")
    }
}

impl Rules for Arrow {
    type State = ArrowState;
    type Move = Vec<Cell>;
    type Detail = Tapped;
    type Change = ();
    type View = ArrowView;

    const VERBS: &'static [Verb] = &[TAP];
    const IS_BOARD: bool = true;

    fn from_difficulty(difficulty: Difficulty) -> Option<Self> {
        Some(Self { difficulty: Some(difficulty), ..Self::default() })
    }

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        let rows = self.authored_rows();
        let Some(width) = rows.first().map(|row| row.chars().count()) else { return flaws.0 };
        flaws.count("rows", rows.len(), 1..=MAX_SIDE, "rows");
        flaws.count("rows", width, 1..=MAX_SIDE, "cells in a row");
        for (number, row) in (1..).zip(&rows) {
            let length = row.chars().count();
            if let Some(stray) = row.chars().find(|c| *c != CLEAR && !ARROWS.contains(c)) {
                flaws.add(
                    "rows",
                    format!("row {number} has {stray:?}; use only < > ^ v, and . for a gap"),
                );
            } else if length != width {
                flaws.add("rows", format!("row {number} is {length} long, but row 1 is {width}; make them the same length"));
            }
        }
        if !flaws.0.is_empty() {
            return flaws.0;
        }
        let field = Field::new(&rows);
        if field.arrows().next().is_none() {
            flaws.add("rows", "the board has no arrows; add at least one of < > ^ v");
        } else if let Some(locked) = field.deadlock() {
            let locked = list(&named(&locked), "and");
            flaws.add("rows", format!("the board cannot be cleared: the arrows at {locked} block each other; turn one of them another way"));
        }
        flaws.0
    }

    fn deal(&self, seed: u64) -> ArrowState {
        let dice = &mut Dice::new(seed);
        let difficulty = self.difficulty.unwrap_or(Difficulty::Easy);
        let grid =
            [Grid::new(5, 4), Grid::new(6, 5), Grid::new(8, 7)][(difficulty as usize).min(2)];
        let field = match () {
            () if !self.rows.is_empty() => Field::new(&self.authored_rows()),
            () if !self.four_way && difficulty != Difficulty::Expert => Field::two_way(grid, dice),
            () => loop {
                let field = Field::four_way(grid, dice);
                let has_all = ARROWS.iter().all(|arrow| field.cells.contains(arrow));
                if has_all && !(self.four_way && field.falls_to_a_sweep()) {
                    break field;
                }
            },
        };
        ArrowState { rows: field.rows(), total: field.arrows().count() as u32, moves: 0, seed }
    }

    fn read(&self, state: &ArrowState, _: Verb, text: &str) -> Result<Vec<Cell>, Misread> {
        let field = Field::new(&state.rows);
        let cells = field.grid.read(text, FORM)?;
        if cells.iter().all(|&cell| field.at(cell) == CLEAR) {
            return Err(Misread::new(format!("There is no arrow there. {FORM}")));
        }
        Ok(cells)
    }

    fn apply(&self, state: &mut ArrowState, cells: &Vec<Cell>, _: Moment) -> MoveOutcome<Tapped> {
        let (mut field, mut tapped) = (Field::new(&state.rows), Tapped::default());
        for &cell in cells {
            let arrow = field.at(cell);
            // A cell that a friend has just cleared is passed over, so that the rest still count.
            if arrow == CLEAR {
                continue;
            }
            tapped.cells.push(cell);
            match field.tap(cell) {
                Ok(()) => tapped.flown.push(cell),
                Err(_) if tapped.blocked.iter().any(|blocked| blocked.cell == cell) => {}
                Err(by) => tapped.blocked.push(Blocked { cell, arrow, by }),
            }
        }
        state.rows = field.rows();
        state.moves = state.moves.saturating_add(tapped.cells.len() as u32);
        let verdict = if tapped.flown.is_empty() {
            Verdict::Setback
        } else {
            Verdict::progress(field.arrows().next().is_none())
        };
        let bounced = tapped.blocked.iter().map(|blocked| blocked.cell).collect();
        MoveOutcome { bounced, ..MoveOutcome::new(verdict, tapped) }
    }

    fn word(&self, outcome: &MoveOutcome<Tapped>, _: Viewer) -> Wording {
        let Tapped { cells, flown, blocked } = &outcome.detail;
        let mut wording = Wording::new("tap", some_of(cells));
        wording = match flown[..] {
            [] => wording,
            [only] => wording.line(format!("The arrow at {only} flies off.")),
            _ => wording.line(format!("{} arrows fly off.", flown.len())),
        };
        for &Blocked { cell, arrow, by } in blocked.iter().take(MOST_NAMED) {
            let way = face(arrow).spoken;
            wording = wording.line(format!(
                "The arrow at {cell} points {way}, is blocked by {by} and bounces back."
            ));
        }
        let unnamed = blocked.len().saturating_sub(MOST_NAMED);
        wording.line_if(unnamed > 0, format!("Also blocked: {}.", count(unnamed as u32, "arrow")))
    }

    fn solution(&self, state: &ArrowState) -> Vec<Instruction> {
        Field::new(&state.rows).clear().iter().map(|cell| TAP.with(cell)).collect()
    }

    fn view(&self, state: &ArrowState, _: Viewer, _: Turn) -> ArrowView {
        let field = Field::new(&state.rows);
        let Grid { width, height } = field.grid;
        let is_clear = |column, row| field.at(Cell { column, row }) == CLEAR;
        let (total, moves) = (state.total, state.moves);
        let done = total.saturating_sub(field.arrows().count() as u32);
        let caption = "Arrows, and the way each points";
        let grid = GridView {
            rules: "An arrow flies off when nothing is in its way.".into(),
            tools: vec![Tool::new("Tap", TAP)],
            is_solved: done == total,
            tally: Tally {
                done,
                total,
                what: "arrows cleared".into(),
                moves,
                move_noun: "tap".into(),
            },
            ..GridView::new(Kind::Arrow, caption, field.grid, |cell| face(field.at(cell)))
        };
        let whole = Mural::new(state.seed);
        ArrowView {
            rows: state.rows.clone(),
            done,
            total,
            moves,
            grid,
            mural: whole.behind(width, height, is_clear),
            picture: whole.rows,
        }
    }

    fn controls(&self) -> Controls {
        let usage =
            format!("An arrow flies off if no other lies in its path. Clear them all. {FORM}");
        Controls::new(usage)
    }
}
