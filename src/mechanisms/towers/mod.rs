//! Towers: each height once in every row and column, so that each edge sees as many as it says.

mod skyline;
mod techniques;
mod view;

use skyline::{Skyline, heights};

use super::deduction::{
    Balk, Clues, Deduction, MARK, Sheet, Stroke, Technique, UNDO, WIPE, solver,
};
use super::grid::{Grid, GridView};
use super::{Difficulty, Instruction, Kind, Verb, digit};
use crate::rules::dice::Dice;
use crate::rules::text::list;

pub type Towers = Deduction<Skyline>;

const BUILD: Verb = Verb {
    name: "tower",
    aliases: &["towers"],
    arguments: "CELL HEIGHT",
    help: "Gives a tower its height. `tower a1 3, b1 4` does several.",
};

impl Clues for Skyline {
    const KIND: Kind = Kind::Towers;
    const SUMMARY: &'static str = "Find the towers' heights from how many each edge can see.";
    const RULES: &'static str = "Give each row and column one tower of each height. A clue at an edge is how many are seen from there: a tower hides any shorter behind it.";
    const USAGE: &'static str =
        "Type `tower b2 3`, `mark b2 1 3` for the heights that it may have, or `wipe b2`.";
    const VERBS: &'static [Verb] = &[BUILD, MARK, WIPE, UNDO];
    const SYNONYMS: &'static [(&'static str, Verb)] = &[
        ("place", BUILD),
        ("put", BUILD),
        ("set", BUILD),
        ("write", BUILD),
        ("raise", BUILD),
        ("build", BUILD),
        ("pencil", MARK),
        ("remove", WIPE),
        ("clear", WIPE),
        ("erase", WIPE),
    ];
    const TECHNIQUES: &'static [Technique<Self>] = techniques::ALL;

    /// With every clue, towers are given until it can be finished, and then clues are taken away.
    fn draft(dice: &mut Dice, grade: Difficulty) -> Option<Self> {
        let side = if grade == Difficulty::Easy { 4 } else { 5 };
        let answer = skyline::latin_square(dice, side)?;
        let mut skyline = Self::showing(side, &answer);
        loop {
            let stuck = solver::worked(&skyline, grade);
            let gaps: Vec<_> = (0..answer.len()).filter(|&it| stuck.entries[it] == 0).collect();
            let Some(&gap) = dice.pick(&gaps) else { break };
            skyline.given[gap] = answer[gap];
        }
        let mut edges: Vec<_> = (0..4 * side).collect();
        dice.shuffle(&mut edges);
        for edge in edges.into_iter().take(3 * side) {
            let (line, end) = (edge / 2, edge % 2);
            let clue = std::mem::take(&mut skyline.clues[line][end]);
            if !solver::finishes(&skyline, grade) {
                skyline.clues[line][end] = clue;
            }
        }
        Some(skyline)
    }

    fn from_drawing(grid: Grid, drawing: &[char]) -> Result<Self, String> {
        let side = grid.width.saturating_sub(2);
        if grid.width != grid.height || side < 3 {
            return Err("draw a square of 3 to 6 towers a side, with a border for the clues: 5 to 8 rows, each as long".into());
        }
        let read =
            |it: &char| match it.to_digit(10).filter(|digit| (1..=side as u32).contains(digit)) {
                None if *it != '.' => {
                    Err(format!("the board has {it:?}; use 1 to {side}, and . for a blank"))
                }
                digit => Ok(digit.unwrap_or(0) as u8),
            };
        let cells = drawing.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let at = |column: usize, row: usize| cells[row * grid.width + column];
        let rows = (1..=side).map(|row| [at(0, row), at(side + 1, row)]);
        let clues =
            rows.chain((1..=side).map(|column| [at(column, 0), at(column, side + 1)])).collect();
        Ok(Self {
            side,
            clues,
            given: (0..side * side).map(|it| at(it % side + 1, it / side + 1)).collect(),
        })
    }

    fn drawing(&self) -> Vec<String> {
        let (side, border) = (self.side, Grid::new(self.side + 2, self.side + 2));
        let inside = |at: usize| at.checked_sub(1).filter(|&it| it < side);
        border.drawn(|index| {
            let (column, row) = (index % border.width, index / border.width);
            let number = match (inside(column), inside(row)) {
                (Some(column), Some(row)) => self.given[row * side + column],
                (None, Some(row)) => self.clues[row][column.min(1)],
                (Some(column), None) => self.clues[side + column][row.min(1)],
                (None, None) => 0,
            };
            if number == 0 { '.' } else { char::from(b'0' + number) }
        })
    }

    fn grid(&self) -> Grid {
        Grid::new(self.side, self.side)
    }

    fn start(&self, _: &mut Dice) -> Sheet {
        Sheet::unmarked(self.given.clone())
    }

    fn is_won(&self, sheet: &Sheet) -> bool {
        self.lines().all(|line| self.is_right(sheet, line))
    }

    fn solutions(&self, stuck: &Sheet) -> Option<Vec<Vec<String>>> {
        let guesses = |sheet: &Sheet| {
            let gaps = (0..self.given.len()).filter(|&it| sheet.entries[it] == 0);
            let cell = gaps.min_by_key(|&it| self.candidates(sheet, it).count_ones());
            let cell =
                cell.filter(|_| self.lines().all(|line| !self.orders(sheet, line).is_empty()));
            let at = |cell| {
                heights(self.candidates(sheet, cell)).map(move |it| vec![Stroke::Put(cell, it)])
            };
            cell.into_iter().flat_map(at).collect()
        };
        let drawn = |sheet: Sheet| self.grid().drawn(|it| char::from(b'0' + sheet.entries[it]));
        Some(solver::search(self, stuck, guesses)?.into_iter().map(drawn).collect())
    }

    fn is_mistake(&self, sheet: &Sheet, answer: &Sheet, cell: usize) -> bool {
        let (right, marks) = (answer.entries[cell], sheet.marks[cell]);
        ![0, right].contains(&sheet.entries[cell]) || marks != 0 && marks & 1 << right == 0
    }

    fn stroke(
        &self,
        sheet: &Sheet,
        verb: Verb,
        cell: usize,
        words: &[&str],
    ) -> Result<Stroke, Balk> {
        let digits: String =
            words.iter().map(|it| digit(it).map_or_else(|| it.to_string(), String::from)).collect();
        let typed: Option<Vec<_>> = digits.chars().map(|it| Some(it.to_digit(10)? as u8)).collect();
        let (typed, entry, marks) =
            (typed.ok_or(Balk::Unclear)?, sheet.entries[cell], sheet.marks[cell]);
        match typed[..] {
            _ if self.given[cell] != 0 => Balk::rule("came with the board"),
            [] if verb == WIPE && entry == 0 && marks == 0 => Balk::rule("has nothing to wipe"),
            [] if verb == WIPE => Ok(Stroke::Put(cell, 0)),
            _ if typed.iter().any(|&it| it == 0 || usize::from(it) > self.side) => {
                Balk::rule(format!("takes a height from 1 to {}", self.side))
            }
            [height] if verb == WIPE && marks & 1 << height != 0 => {
                Ok(Stroke::Mark(cell, marks ^ 1 << height))
            }
            [height] if verb == BUILD && height == entry => {
                Balk::rule(format!("is {height} already"))
            }
            [height] if verb == BUILD => Ok(Stroke::Put(cell, height)),
            [_, ..] if verb == MARK && entry != 0 => {
                Balk::rule("has its tower, until you `wipe` it")
            }
            [height] if verb == MARK => Ok(Stroke::Mark(cell, marks ^ 1 << height)),
            [_, ..] if verb == MARK => {
                Ok(Stroke::Mark(cell, typed.iter().fold(0, |all, it| all | 1 << it)))
            }
            _ => Err(Balk::Unclear),
        }
    }

    fn instruction(stroke: Stroke, cell: &str) -> Instruction {
        match stroke {
            Stroke::Put(_, 0) => WIPE.with(cell),
            Stroke::Put(_, height) => BUILD.with(format!("{cell} {height}")),
            Stroke::Mark(_, marks) => MARK.with(format!("{cell} {}", named(marks).join(" "))),
        }
    }

    fn deed(stroke: Stroke, cell: &str) -> (&'static str, String) {
        match stroke {
            Stroke::Put(_, 0) | Stroke::Mark(_, 0) => ("wipe", cell.to_owned()),
            Stroke::Put(_, height) => ("place", format!("{height} at {cell}")),
            Stroke::Mark(_, marks) => ("mark", format!("{cell} as {}", list(&named(marks), "or"))),
        }
    }

    fn view(&self, sheet: &Sheet) -> GridView {
        view::of(self, sheet)
    }
}

fn named(set: u8) -> Vec<String> {
    heights(set).map(|it| it.to_string()).collect()
}
