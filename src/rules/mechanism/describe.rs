//! One row, column, ring or cell of a board, in sentences.

use super::arrow::{ArrowView, heading};
use super::cells::{Cell, Grid, column_letter};
use super::jigsaw::{JigsawView, TileView};
use super::pattern::PatternView;
use super::spiral::{NO_MARK, SpiralView};
use super::{Board, Refusal, Slice};
use crate::rules::text::list;

impl Board {
    /// Answers `row 2`, `column b`, `ring 3` or `cell b2` in sentences.
    pub fn describe(&self, slice: Slice, which: &str) -> Result<String, Refusal> {
        let which = which.trim().to_lowercase();
        match self {
            Self::Arrow(view) => Ok(view.describe(Part::read(view.grid(), slice, &which)?)),
            Self::Jigsaw(view) => Ok(view.describe(Part::read(view.grid(), slice, &which)?)),
            Self::Pattern(view) => view.describe(Part::read(view.grid(), slice, &which)?),
            Self::Spiral(view) => {
                let rings = view.rings.len();
                let ring =
                    counted(&which, rings).filter(|_| matches!(slice, Slice::Ring | Slice::Row));
                let refusal = || {
                    Refusal::new(format!(
                        "This board has rings. Ask for `ring 1` to `ring {rings}`."
                    ))
                };
                Ok(view.describe(ring.ok_or_else(refusal)?))
            }
            _ => Err(Refusal::new(
                "This puzzle has no rows, columns, rings or cells. `examine` tells all of it.",
            )),
        }
    }
}

/// A number from 1 to `most`, as an index.
fn counted(text: &str, most: usize) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < most)
}

#[derive(Clone, Copy)]
pub enum Part {
    Row(usize),
    Column(usize),
    Cell(Cell),
}

impl Part {
    fn read(grid: Grid, slice: Slice, which: &str) -> Result<Self, Refusal> {
        let lettered = || (0..grid.width).find(|&column| which.chars().eq([column_letter(column)]));
        let part = match slice {
            Slice::Row => counted(which, grid.height).map(Self::Row),
            Slice::Column => lettered().or_else(|| counted(which, grid.width)).map(Self::Column),
            Slice::Cell => {
                grid.read(which, "").ok().and_then(|cells| cells.first().copied()).map(Self::Cell)
            }
            Slice::Ring => None,
        };
        part.ok_or_else(|| {
            let (rows, last) = (grid.height, column_letter(grid.width - 1));
            Refusal::new(format!("This board has rows 1 to {rows} and columns a to {last}. Ask for `row 1`, `column a` or `cell a1`."))
        })
    }

    fn cells(self, grid: Grid) -> impl Iterator<Item = Cell> {
        grid.cells().filter(move |cell| match self {
            Self::Row(row) => cell.row == row,
            Self::Column(column) => cell.column == column,
            Self::Cell(wanted) => *cell == wanted,
        })
    }

    fn name(self) -> String {
        match self {
            Self::Row(row) => format!("Row {}", row + 1),
            Self::Column(column) => format!("Column {}", column_letter(column)),
            Self::Cell(cell) => format!("Cell {cell}"),
        }
    }
}

impl ArrowView {
    pub fn grid(&self) -> Grid {
        Grid::new(self.rows.first().map_or(0, String::len), self.rows.len())
    }

    pub fn describe(&self, part: Part) -> String {
        let at = |cell: Cell| self.rows.get(cell.row).and_then(|row| row.chars().nth(cell.column));
        let headings = part.cells(self.grid()).map(|cell| (cell, heading(at(cell).unwrap_or('.'))));
        let arrows = headings.filter(|(_, heading)| *heading != "clear");
        let told: Vec<_> = match part {
            Part::Cell(_) => {
                arrows.map(|(_, heading)| format!("an arrow pointing {heading}")).collect()
            }
            _ => arrows.map(|(cell, heading)| format!("{cell} {heading}")).collect(),
        };
        let told = if told.is_empty() { "clear".to_owned() } else { told.join(", ") };
        format!("{}: {told}.", part.name())
    }
}

impl PatternView {
    pub fn grid(&self) -> Grid {
        Grid::new(self.width as usize, self.height as usize)
    }

    fn describe(&self, part: Part) -> Result<String, Refusal> {
        match (&self.target, &self.entered) {
            (Some(target), _) => Ok(self.describe_cells(target, part)),
            (None, Some(entered)) => Ok(format!(
                "The target is hidden; this is the last try. {}",
                self.describe_cells(entered, part)
            )),
            (None, None) if self.timed => {
                Err(Refusal::new("The pattern is not on show. `solve` shows it."))
            }
            (None, None) => {
                Err(Refusal::new("The pattern is not shown here. Look for it elsewhere."))
            }
        }
    }

    pub fn describe_cells(&self, cells: &[String], part: Part) -> String {
        let grid = self.grid();
        let told = part
            .cells(grid)
            .filter_map(|cell| cells.get(grid.index(cell)))
            .map(|text| spoken(text));
        format!("{}: {}.", part.name(), told.collect::<Vec<_>>().join(", "))
    }
}

impl JigsawView {
    pub fn grid(&self) -> Grid {
        Grid::new(self.width as usize, self.height as usize)
    }

    pub fn describe(&self, part: Part) -> String {
        let grid = self.grid();
        let tiles =
            part.cells(grid).filter_map(|cell| Some((cell, self.tiles.get(grid.index(cell))?)));
        let (locked, loose): (Vec<_>, Vec<_>) = tiles.partition(|(_, tile)| tile.locked);
        if loose.is_empty() {
            return format!("{}: locked.", part.name());
        }
        let mut told = format!("{}.", part.name());
        for (cell, TileView { top, right, bottom, left, .. }) in loose {
            told +=
                &format!(" Tile {cell}: top {top}, right {right}, bottom {bottom}, left {left}.");
        }
        if let Part::Cell(cell) = part
            && let needs @ [_, ..] = &self.needs(cell)[..]
        {
            told += &format!(" The cell needs {}.", list(needs, "and"));
        }
        if !locked.is_empty() {
            told += " The rest are locked.";
        }
        told
    }

    /// What the frame and the locked tiles beside `cell` ask of it, such as "top X".
    pub fn needs(&self, cell: Cell) -> Vec<String> {
        let (grid, frame) = (self.grid(), &self.frame);
        let sides = [
            ("top", (0, -1), &frame.top, cell.column),
            ("right", (1, 0), &frame.right, cell.row),
            ("bottom", (0, 1), &frame.bottom, cell.column),
            ("left", (-1, 0), &frame.left, cell.row),
        ];
        let need = |(index, (side, way, frame, along)): (usize, (&str, _, &String, usize))| {
            let letter = match grid.step(cell, way) {
                None => frame.chars().nth(along)?,
                Some(beside) => {
                    let tile = self.tiles.get(grid.index(beside)).filter(|tile| tile.locked)?;
                    [tile.bottom, tile.left, tile.top, tile.right][index]
                }
            };
            Some(format!("{side} {letter}"))
        };
        sides.into_iter().enumerate().filter_map(need).collect()
    }
}

impl SpiralView {
    /// `ring` counts from 0.
    pub fn describe(&self, ring: usize) -> String {
        let mut told = self.describe_edge(ring);
        if let Some(own) = self.rings.get(ring).filter(|own| !own.inner.is_empty()) {
            told += &format!(" Its inner marks: {}.", marks(&own.inner));
        }
        told
    }

    /// How a ring stands towards the one around it.
    pub fn describe_edge(&self, ring: usize) -> String {
        let number = ring + 1;
        let around = ring.checked_sub(1).and_then(|around| self.rings.get(around));
        match self.rings.get(ring).zip(around) {
            Some((own, _)) if own.fused && !own.fixed => {
                format!("Ring {number} is fused to ring {ring} and turns with it.")
            }
            Some((own, around)) if !own.fixed => format!(
                "Ring {number} has outer marks {}. They must match {} on ring {ring}.",
                marks(&own.outer),
                marks(&around.inner),
            ),
            _ => format!("Ring {number} is fixed."),
        }
    }
}

fn marks(edge: &str) -> String {
    let marked = edge.chars().zip(1..).filter(|(mark, _)| *mark != NO_MARK);
    marked.map(|(mark, notch)| format!("{mark} at {notch}")).collect::<Vec<_>>().join(", ")
}

/// Punctuation by name, since a screen reader may pass over it. Words are left alone.
pub fn spoken(text: &str) -> String {
    const NAMES: [(char, &str); 32] = [
        ('/', "slash"),
        ('\\', "backslash"),
        ('|', "bar"),
        ('-', "dash"),
        ('_', "underscore"),
        ('.', "dot"),
        (',', "comma"),
        ('#', "hash"),
        ('*', "star"),
        ('+', "plus"),
        ('=', "equals"),
        ('<', "less-than"),
        ('>', "greater-than"),
        ('^', "caret"),
        ('~', "tilde"),
        ('@', "at"),
        ('%', "percent"),
        ('&', "ampersand"),
        ('$', "dollar"),
        ('!', "exclamation"),
        ('?', "question"),
        (':', "colon"),
        (';', "semicolon"),
        ('\'', "apostrophe"),
        ('"', "quote"),
        ('`', "backtick"),
        ('(', "left-paren"),
        (')', "right-paren"),
        ('[', "left-bracket"),
        (']', "right-bracket"),
        ('{', "left-brace"),
        ('}', "right-brace"),
    ];
    let name = |c: char| NAMES.iter().find(|(symbol, _)| *symbol == c).map(|(_, name)| *name);
    let names: Option<Vec<_>> = text.chars().map(name).collect();
    names.map_or_else(|| text.to_owned(), |names| names.join(" "))
}
