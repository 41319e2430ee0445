//! Sets of cells on a grid of up to 64, as a bit for each index.

use super::Grid;
use crate::rules::text::list;

pub type CellSet = u64;

/// North, east, south and west, as [`Grid::step`] takes them.
pub const SIDES: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

pub fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub fn set_of(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

impl Grid {
    pub fn all_where(self, holds: impl Fn(usize) -> bool) -> CellSet {
        set_of((0..self.area()).filter(|&cell| holds(cell)))
    }

    pub fn next(self, cell: usize, way: (isize, isize)) -> Option<usize> {
        self.step(self.cell(cell), way).map(|it| self.index(it))
    }

    /// "a1, b2 and c3", or "none".
    pub fn names(self, set: CellSet) -> String {
        let names: Vec<_> = members(set).map(|it| self.cell(it).to_string()).collect();
        if names.is_empty() { "none".to_owned() } else { list(&names, "and") }
    }

    /// A row of text for each row of cells.
    pub fn drawn(self, cell: impl Fn(usize) -> char) -> Vec<String> {
        (0..self.height)
            .map(|row| (0..self.width).map(|it| cell(row * self.width + it)).collect())
            .collect()
    }
}
