//! Arrows that fly off the board when nothing is in their way.

use super::cells::{Cell, Grid, MAX_SIDE};
use super::moves::Flaws;
use super::shapes::{authored, is_default, shown, stored};
use super::{Controls, Difficulty, Flaw, Moment, Move, Refusal, Rules, Verb, Verdict};
use crate::rules::Turn;
use crate::rules::dice::Dice;
use crate::rules::mural::Mural;
use crate::rules::text::{count, list};

authored! {
    /// A grid of arrows. Each flies off when nothing is in its way.
    #[derive(Default)]
    pub struct Arrow {
        /// Easy is 5 by 4, normal 6 by 5, hard 8 by 7; expert is 8 by 7 in four directions. Default: easy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
        /// Your own board, up to 12 by 12: `<`, `>`, `^`, `v`, and `.` for a gap.
        #[serde(default, skip_serializing_if = "is_default")]
        pub rows: Vec<String>,
    }
}

shown! {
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

const CLEAR: char = '.';
const ARROWS: [char; 4] = ['<', '>', '^', 'v'];
const FORM: &str = "Type `tap CELL`, or several cells at once.";
/// More cells than this in one move are counted, not named.
const MOST_NAMED: usize = 6;

/// "left" for `<`, and "clear" for a cell with no arrow.
pub fn heading(arrow: char) -> &'static str {
    match arrow {
        '<' => "left",
        '>' => "right",
        '^' => "up",
        'v' => "down",
        _ => "clear",
    }
}

struct Field {
    grid: Grid,
    cells: Vec<char>,
}

impl Field {
    fn new(rows: &[String]) -> Self {
        let grid = Grid::new(rows.first().map_or(0, |row| row.chars().count()), rows.len());
        Self { grid, cells: rows.iter().flat_map(|row| row.chars()).collect() }
    }

    fn rows(&self) -> Vec<String> {
        self.cells.chunks(self.grid.width).map(String::from_iter).collect()
    }

    fn at(&self, cell: Cell) -> char {
        self.cells.get(self.grid.index(cell)).copied().unwrap_or(CLEAR)
    }

    fn arrows(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(|&cell| self.at(cell) != CLEAR)
    }

    /// The cells that `arrow` would cross from `from`.
    fn path(&self, from: Cell, arrow: char) -> impl Iterator<Item = Cell> {
        let way = match arrow {
            '<' => (-1, 0),
            '>' => (1, 0),
            '^' => (0, -1),
            _ => (0, 1),
        };
        std::iter::successors(Some(from), move |&cell| self.grid.step(cell, way)).skip(1)
    }

    fn blocker(&self, from: Cell, arrow: char) -> Option<Cell> {
        self.path(from, arrow).find(|&cell| self.at(cell) != CLEAR)
    }

    /// Clears the arrow at `cell`, or names the one in its way.
    fn tap(&mut self, cell: Cell) -> Result<(), Cell> {
        self.blocker(cell, self.at(cell)).map_or(Ok(()), Err)?;
        self.cells[self.grid.index(cell)] = CLEAR;
        Ok(())
    }

    /// Clears all that can be cleared. No tap ever blocks another, so the order does not matter.
    fn clear(&mut self) -> Vec<Cell> {
        let mut taps = Vec::new();
        loop {
            let before = taps.len();
            let arrows: Vec<_> = self.arrows().collect();
            taps.extend(arrows.into_iter().filter(|&cell| self.tap(cell).is_ok()));
            if taps.len() == before {
                return taps;
            }
        }
    }

    /// Arrows that each wait for the next, if there are any.
    fn deadlock(mut self) -> Option<Vec<Cell>> {
        self.clear();
        let mut chain = vec![self.arrows().next()?];
        loop {
            let last = *chain.last()?;
            let next = self.blocker(last, self.at(last))?;
            if let Some(start) = chain.iter().position(|&cell| cell == next) {
                return Some(chain.split_off(start));
            }
            chain.push(next);
        }
    }

    /// One sideways and one upright direction can never lock each other.
    fn two_way(grid: Grid, dice: &mut Dice) -> Self {
        let ways = [ARROWS[dice.below(2)], ARROWS[2 + dice.below(2)]];
        Self { grid, cells: grid.cells().map(|_| ways[dice.below(2)]).collect() }
    }

    /// Empties a full board one cell at a time, pointing each along a path that is clear by then.
    fn four_way(grid: Grid, dice: &mut Dice) -> Self {
        let mut unset = Self { grid, cells: vec!['?'; grid.area()] };
        let mut cells = vec![CLEAR; grid.area()];
        loop {
            let all = unset.arrows().flat_map(|cell| ARROWS.map(|arrow| (cell, arrow)));
            let free: Vec<_> =
                all.filter(|&(cell, arrow)| unset.blocker(cell, arrow).is_none()).collect();
            // A long path waits on more arrows, which makes a harder board.
            let weigh =
                |&(cell, arrow): &(Cell, char)| 1 + (unset.path(cell, arrow).count() as u32).pow(3);
            let weights: Vec<_> = free.iter().map(weigh).collect();
            let Some(chosen) = dice.weighted(&weights) else { return Self { grid, cells } };
            let (cell, arrow) = free[chosen];
            unset.cells[grid.index(cell)] = CLEAR;
            cells[grid.index(cell)] = arrow;
        }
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
    type View = ArrowView;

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
        let field = match self.difficulty {
            _ if !self.rows.is_empty() => Field::new(&self.authored_rows()),
            None | Some(Difficulty::Easy) => Field::two_way(Grid::new(5, 4), dice),
            Some(Difficulty::Normal) => Field::two_way(Grid::new(6, 5), dice),
            Some(Difficulty::Hard) => Field::two_way(Grid::new(8, 7), dice),
            Some(Difficulty::Expert) => loop {
                let field = Field::four_way(Grid::new(8, 7), dice);
                if ARROWS.iter().all(|arrow| field.cells.contains(arrow)) {
                    break field;
                }
            },
        };
        ArrowState { rows: field.rows(), total: field.arrows().count() as u32, moves: 0, seed }
    }

    fn play(
        &self,
        state: &mut ArrowState,
        _: Verb,
        text: &str,
        _: Moment,
    ) -> Result<Move, Refusal> {
        let mut field = Field::new(&state.rows);
        let (mut tapped, mut flown, mut bounced, mut blocks) = (vec![], vec![], vec![], vec![]);
        // A cell that a friend has just cleared is passed over, so that the rest still count.
        for cell in field.grid.read(text, FORM)? {
            let arrow = field.at(cell);
            if arrow == CLEAR {
                continue;
            }
            tapped.push(cell);
            match field.tap(cell) {
                Ok(()) => flown.push(cell),
                Err(_) if bounced.contains(&cell) => {}
                Err(blocker) => {
                    bounced.push(cell);
                    blocks.push(format!(
                        "The arrow at {cell} points {}, is blocked by {blocker} and bounces back.",
                        heading(arrow)
                    ));
                }
            }
        }
        if tapped.is_empty() {
            return Err(Refusal::new(format!("There is no arrow there. {FORM}")));
        }
        state.rows = field.rows();
        state.moves = state.moves.saturating_add(tapped.len() as u32);
        let verdict = if flown.is_empty() {
            Verdict::Setback
        } else {
            Verdict::progress(field.arrows().next().is_none())
        };
        let mut made = Move::new(verdict, "tap", some_of(&tapped));
        made.lines.extend(match flown.len() {
            0 => None,
            1 => Some(format!("The arrow at {} flies off.", flown[0])),
            many => Some(format!("{many} arrows fly off.")),
        });
        let unnamed = blocks.len().saturating_sub(MOST_NAMED);
        made.lines.extend(blocks.into_iter().take(MOST_NAMED));
        made.lines.extend(
            (unnamed > 0).then(|| format!("Also blocked: {}.", count(unnamed as u32, "arrow"))),
        );
        Ok(Move { bounced: named(&bounced), ..made })
    }

    fn solution(&self, state: &ArrowState) -> Vec<String> {
        Field::new(&state.rows).clear().iter().map(|cell| format!("tap {cell}")).collect()
    }

    fn view(&self, state: &ArrowState, _: Turn) -> ArrowView {
        let field = Field::new(&state.rows);
        let Grid { width, height } = field.grid;
        let is_clear = |column, row| field.at(Cell { column, row }) == CLEAR;
        ArrowView {
            rows: state.rows.clone(),
            done: state.total.saturating_sub(field.arrows().count() as u32),
            total: state.total,
            moves: state.moves,
            mural: Mural::new(state.seed).behind(width, height, is_clear),
        }
    }

    fn controls(&self) -> Controls {
        let usage =
            format!("An arrow flies off if no other lies in its path. Clear them all. {FORM}");
        Controls::new(&[Verb::Tap], usage)
    }
}
