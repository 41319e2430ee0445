//! A circuit's tiles. A tile's wires are a bit for each side, clockwise from north.

use crate::mechanisms::deduction::Sheet;
use crate::mechanisms::grid::{Cell, CellSet, Grid, SIDES};
use crate::rules::dice::Dice;

/// The only mark: the tile is taken to be right.
pub const SETTLED: u8 = 1;
pub const WAYS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Debug, PartialEq)]
pub struct Wiring {
    pub(super) grid: Grid,
    /// Turned any way.
    pub(super) tiles: Vec<u8>,
}

pub fn turned(wires: u8, quarters: u32) -> u8 {
    (wires << quarters | wires >> (4 - quarters)) & 0b1111
}

/// Each different one once.
pub fn turnings(wires: u8) -> impl Iterator<Item = u8> {
    (0..4)
        .map(move |it| (it, turned(wires, it)))
        .take_while(move |&(nth, it)| nth == 0 || it != wires)
        .map(|it| it.1)
}

pub fn points(wires: u8, side: usize) -> bool {
    wires & 1 << side != 0
}

pub fn opposite(side: usize) -> usize {
    (side + 2) % 4
}

pub fn facing(wires: u8) -> Vec<&'static str> {
    (0..4).filter(|&side| points(wires, side)).map(|side| WAYS[side]).collect()
}

pub fn shape(wires: u8) -> &'static str {
    match wires.count_ones() {
        1 => "an end",
        2 if turned(wires, 2) == wires => "a straight",
        2 => "a bend",
        3 => "a tee",
        _ => "a cross",
    }
}

impl Wiring {
    /// One try at a tree with no crosses, which have nothing to turn.
    pub(super) fn grow(dice: &mut Dice, grid: Grid) -> Option<Self> {
        let mut wiring = Self { grid, tiles: vec![0; grid.area()] };
        let mut buds: Vec<_> = (0..4).map(|side| (wiring.source(), side)).collect();
        while !buds.is_empty() {
            let (cell, side) = buds.swap_remove(dice.below(buds.len()));
            let next = wiring.beyond(cell, side).filter(|&it| wiring.tiles[it] == 0);
            if let Some(next) = next.filter(|_| wiring.tiles[cell].count_ones() < 3) {
                wiring.tiles[cell] |= 1 << side;
                wiring.tiles[next] |= 1 << opposite(side);
                buds.extend((0..4).map(|side| (next, side)));
            }
        }
        (!wiring.tiles.contains(&0)).then_some(wiring)
    }

    pub(super) fn source(&self) -> usize {
        self.grid.index(Cell { column: (self.grid.width - 1) / 2, row: (self.grid.height - 1) / 2 })
    }

    pub(super) fn beyond(&self, cell: usize, side: usize) -> Option<usize> {
        self.grid.next(cell, SIDES[side])
    }

    /// All that can be reached from a cell, across the sides that are `joined` to the cell beyond.
    pub(super) fn reach(
        &self,
        from: usize,
        joined: impl Fn(usize, usize, usize) -> bool,
    ) -> CellSet {
        let (mut reached, mut fresh): (CellSet, CellSet) = (1 << from, 1 << from);
        while fresh != 0 {
            let cell = fresh.trailing_zeros() as usize;
            fresh &= fresh - 1;
            for (side, next) in (0..4).filter_map(|side| Some((side, self.beyond(cell, side)?))) {
                if reached & 1 << next == 0 && joined(cell, side, next) {
                    (reached, fresh) = (reached | 1 << next, fresh | 1 << next);
                }
            }
        }
        reached
    }

    pub(super) fn powered(&self, sheet: &Sheet) -> CellSet {
        self.reach(self.source(), |cell, side, next| meet(sheet, cell, side, next))
    }
}

/// Whether two tiles point at each other, as they stand.
pub fn meet(sheet: &Sheet, cell: usize, side: usize, next: usize) -> bool {
    points(sheet.entries[cell], side) && points(sheet.entries[next], opposite(side))
}
