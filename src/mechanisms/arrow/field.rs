//! The arrows on a board: what blocks what, and dealing a board that can be cleared.

use super::{ARROWS, CLEAR};
use crate::mechanisms::grid::{Cell, Grid};
use crate::rules::dice::Dice;

pub struct Field {
    pub grid: Grid,
    pub cells: Vec<char>,
}

impl Field {
    pub fn new(rows: &[String]) -> Self {
        let grid = Grid::new(rows.first().map_or(0, |row| row.chars().count()), rows.len());
        Self { grid, cells: rows.iter().flat_map(|row| row.chars()).collect() }
    }

    pub fn rows(&self) -> Vec<String> {
        self.cells.chunks(self.grid.width).map(String::from_iter).collect()
    }

    pub fn at(&self, cell: Cell) -> char {
        self.cells.get(self.grid.index(cell)).copied().unwrap_or(CLEAR)
    }

    pub fn arrows(&self) -> impl Iterator<Item = Cell> {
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
    pub fn tap(&mut self, cell: Cell) -> Result<(), Cell> {
        self.blocker(cell, self.at(cell)).map_or(Ok(()), Err)?;
        self.cells[self.grid.index(cell)] = CLEAR;
        Ok(())
    }

    /// Clears all that can be cleared. No tap ever blocks another, so the order does not matter.
    pub fn clear(&mut self) -> Vec<Cell> {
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

    /// Whether tapping each cell once clears it, by rows or by columns from any corner.
    pub fn falls_to_a_sweep(&self) -> bool {
        (0..8).any(|sweep| {
            let mut cells: Vec<_> = self.arrows().collect();
            cells.sort_by_key(|&Cell { column, row }| {
                let [column, row] = [(column, 1), (row, 2)]
                    .map(|(at, bit)| if sweep & bit == 0 { at } else { !at });
                if sweep & 4 == 0 { (row, column) } else { (column, row) }
            });
            let mut field = Self { grid: self.grid, cells: self.cells.clone() };
            cells.into_iter().all(|cell| field.tap(cell).is_ok())
        })
    }

    /// Arrows that each wait for the next, if there are any.
    pub fn deadlock(mut self) -> Option<Vec<Cell>> {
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
    pub fn two_way(grid: Grid, dice: &mut Dice) -> Self {
        let ways = [ARROWS[dice.below(2)], ARROWS[2 + dice.below(2)]];
        Self { grid, cells: grid.cells().map(|_| ways[dice.below(2)]).collect() }
    }

    /// Empties a full board one cell at a time, pointing each along a path that is clear by then.
    pub fn four_way(grid: Grid, dice: &mut Dice) -> Self {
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
