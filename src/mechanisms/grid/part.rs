//! The row, column or cell that a player asks about.

use super::{Cell, Grid, column_letter};
use crate::mechanisms::{Misread, Slice};

/// A number from 1 to `most`, as an index.
pub fn counted(text: &str, most: usize) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < most)
}

#[derive(Clone, Copy)]
pub enum Part {
    Row(usize),
    Column(usize),
    Cell(Cell),
}

impl Part {
    pub fn read(grid: Grid, slice: Slice, which: &str) -> Result<Self, Misread> {
        let lettered = || (0..grid.width).find(|&column| which.chars().eq([column_letter(column)]));
        let part = match slice {
            Slice::Row => counted(which, grid.height).map(Self::Row),
            Slice::Column => lettered().or_else(|| counted(which, grid.width)).map(Self::Column),
            Slice::Cell | Slice::Around => {
                grid.read(which, "").ok().and_then(|cells| cells.first().copied()).map(Self::Cell)
            }
            Slice::Ring | Slice::Remaining => None,
        };
        part.ok_or_else(|| {
            let (rows, last) = (grid.height, column_letter(grid.width - 1));
            Misread::new(format!("This board has rows 1 to {rows} and columns a to {last}. Ask for `row 1`, `column a` or `cell a1`."))
        })
    }

    pub fn cells(self, grid: Grid) -> impl Iterator<Item = Cell> {
        grid.cells().filter(move |cell| match self {
            Self::Row(row) => cell.row == row,
            Self::Column(column) => cell.column == column,
            Self::Cell(wanted) => *cell == wanted,
        })
    }

    pub fn name(self) -> String {
        match self {
            Self::Row(row) => format!("Row {}", row + 1),
            Self::Column(column) => format!("Column {}", column_letter(column)),
            Self::Cell(cell) => format!("Cell {cell}"),
        }
    }
}
