//! The maze's square field. A set of cells is a bit for each, row by row.

use serde::{Deserialize, Serialize};

use crate::mechanisms::grid::Grid;

pub const SIDE: usize = 5;
pub const AREA: usize = SIDE * SIDE;
pub const FIELD: Grid = Grid { width: SIDE, height: SIDE };

pub type Cells = u32;

const ALL: Cells = (1 << AREA) - 1;
const WEST_EDGE: Cells = 0b00001_00001_00001_00001_00001;
const EAST_EDGE: Cells = WEST_EDGE << (SIDE - 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heading {
    North,
    East,
    South,
    West,
    Wait,
}

impl Heading {
    pub const ALL: [Self; 5] = [Self::North, Self::East, Self::South, Self::West, Self::Wait];

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west", "wait"][self as usize]
    }

    pub fn read(word: &str) -> Option<Self> {
        Some(match word {
            "n" | "north" | "u" | "up" => Self::North,
            "e" | "east" | "r" | "right" => Self::East,
            "s" | "south" | "d" | "down" => Self::South,
            "w" | "west" | "l" | "left" => Self::West,
            "wait" | "stay" | "still" | "hold" | "hover" => Self::Wait,
            _ => return None,
        })
    }

    /// Where the lantern goes, unless that is off the field.
    pub fn step(self, from: usize) -> Option<usize> {
        let way = [(0, -1), (1, 0), (0, 1), (-1, 0), (0, 0)][self as usize];
        FIELD.step(FIELD.cell(from), way).map(|cell| FIELD.index(cell))
    }

    /// Where dangers go: what leaves one edge comes in at the other.
    pub fn shift(self, cells: Cells) -> Cells {
        ALL & match self {
            Self::North => cells >> SIDE | cells << (AREA - SIDE),
            Self::South => cells << SIDE | cells >> (AREA - SIDE),
            Self::East => (cells & !EAST_EDGE) << 1 | (cells & EAST_EDGE) >> (SIDE - 1),
            Self::West => (cells & !WEST_EDGE) >> 1 | (cells & WEST_EDGE) << (SIDE - 1),
            Self::Wait => cells,
        }
    }

    pub fn reversed(self) -> Self {
        [Self::South, Self::West, Self::North, Self::East, Self::Wait][self as usize]
    }
}

pub fn has(cells: Cells, cell: usize) -> bool {
    cells & 1 << cell != 0
}

pub fn distance(from: usize, to: usize) -> usize {
    (from % SIDE).abs_diff(to % SIDE) + (from / SIDE).abs_diff(to / SIDE)
}

pub fn name(cell: usize) -> String {
    FIELD.cell(cell).to_string()
}

pub fn names(cells: Cells) -> Vec<String> {
    (0..AREA).filter(|&cell| has(cells, cell)).map(name).collect()
}
