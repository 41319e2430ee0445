//! One row, column, ring or cell of a board, in sentences.

use super::arrow::ArrowView;
use super::crew::CrewView;
use super::grid::{Cell, Grid, Part, counted};
use super::jigsaw::{JigsawView, TileView};
use super::pattern::PatternView;
use super::pilot::PilotStation;
use super::punctuation::spoken;
use super::spiral::{NO_MARK, SpiralView};
use super::{Board, Misread, Slice};
use crate::rules::text::list;

impl Board {
    /// Answers `row 2`, `column b`, `ring 3` or `cell b2` in sentences.
    pub fn describe(&self, slice: Slice, which: &str) -> Result<String, Misread> {
        let which = which.trim().to_lowercase();
        match self {
            Self::Grid(view)
            | Self::Arrow(ArrowView { grid: view, .. })
            | Self::Pilot(CrewView { station: Some(PilotStation { grid: view, .. }), .. }) => {
                Ok(match (slice, Part::read(view.grid(), slice, &which)) {
                    (Slice::Remaining, _) if view.tally.total > 0 => view.describe_remaining(),
                    (Slice::Around, Ok(Part::Cell(cell))) => view.describe_around(cell),
                    (_, part) => view.describe(part?),
                })
            }
            Self::Jigsaw(view) => Ok(view.describe(Part::read(view.grid(), slice, &which)?)),
            Self::Pattern(view) => view.describe(Part::read(view.grid(), slice, &which)?),
            Self::Spiral(view) => {
                let rings = view.rings.len();
                let ring =
                    counted(&which, rings).filter(|_| matches!(slice, Slice::Ring | Slice::Row));
                let refusal = || {
                    Misread::new(format!(
                        "This board has rings. Ask for `ring 1` to `ring {rings}`."
                    ))
                };
                Ok(view.describe(ring.ok_or_else(refusal)?))
            }
            _ => Err(Misread::new(
                "This puzzle has no rows, columns, rings or cells. `examine` tells all of it.",
            )),
        }
    }
}

impl PatternView {
    pub fn grid(&self) -> Grid {
        Grid::new(self.width as usize, self.height as usize)
    }

    fn describe(&self, part: Part) -> Result<String, Misread> {
        match (&self.target, &self.entered) {
            (Some(target), _) => Ok(self.describe_cells(target, part)),
            (None, Some(entered)) => Ok(format!(
                "The target is hidden; this is the last try. {}",
                self.describe_cells(entered, part)
            )),
            (None, None) if self.timed => {
                Err(Misread::new("The pattern is not on show. `solve` shows it."))
            }
            (None, None) => {
                Err(Misread::new("The pattern is not shown here. Look for it elsewhere."))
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
