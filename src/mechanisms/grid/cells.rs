//! Cells of a grid: a column letter and a row number, `a1` at top left.

use std::fmt;

use crate::mechanisms::Misread;

/// The longest side of any grid.
pub const MAX_SIDE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letter(self.column), self.row + 1)
    }
}

pub fn column_letter(column: usize) -> char {
    ('a'..='z').nth(column).unwrap_or('?')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
}

impl Grid {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width: width.max(1), height: height.max(1) }
    }

    pub fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn cell(self, index: usize) -> Cell {
        Cell { column: index % self.width, row: index / self.width }
    }

    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.width + cell.column
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// The cell one step away, if that is on the grid.
    pub fn step(self, from: Cell, (across, down): (isize, isize)) -> Option<Cell> {
        let column = from.column.checked_add_signed(across).filter(|&x| x < self.width)?;
        let row = from.row.checked_add_signed(down).filter(|&y| y < self.height)?;
        Some(Cell { column, row })
    }

    /// Reads `b3`, `B 3`, `3b` or `a1, b2 and c3`. `form` shows how to type the command.
    pub fn read(self, text: &str, form: &str) -> Result<Vec<Cell>, Misread> {
        let last = self.cell(self.area() - 1);
        let refuse = |cause| Misread::new(format!("{cause} Cells run from a1 to {last}. {form}"));
        let cells = read_cells(text).filter(|cells| !cells.is_empty());
        let cells =
            cells.ok_or_else(|| refuse("Name a cell by its column letter and row number."))?;
        if cells.iter().any(|cell| cell.column >= self.width || cell.row >= self.height) {
            return Err(refuse("That is off the board."));
        }
        Ok(cells)
    }
}

fn read_cells(text: &str) -> Option<Vec<Cell>> {
    const FILLERS: &[&str] =
        &["and", "with", "for", "to", "then", "the", "at", "cell", "tile", "tiles", "arrow"];
    let lower = text.to_lowercase();
    let runs: Vec<_> = runs(&lower).into_iter().filter(|run| !FILLERS.contains(run)).collect();
    let cell = |letter: &str, number: &str| match letter.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(Cell {
            column: usize::from(letter - b'a'),
            row: number.parse::<usize>().ok()?.wrapping_sub(1),
        }),
        _ => None,
    };
    let pair = |pair: &[&str]| match pair {
        [first, second] => cell(first, second).or_else(|| cell(second, first)),
        _ => None,
    };
    runs.chunks(2).map(pair).collect()
}

/// Each unbroken run of digits or of letters.
fn runs(text: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    for mut word in text.split(|c: char| !c.is_alphanumeric()) {
        while let Some(first) = word.chars().next() {
            let end = word.find(|c: char| c.is_numeric() != first.is_numeric());
            let (run, rest) = word.split_at(end.unwrap_or(word.len()));
            runs.push(run);
            word = rest;
        }
    }
    runs
}
