//! A Towers board's clues, and the heights that they leave. A set of heights is a bit for each.

use std::ops::Range;

use crate::mechanisms::deduction::Sheet;
use crate::mechanisms::grid::{Part, members};
use crate::rules::dice::Dice;

const LONGEST: usize = 6;

/// A line's heights, from its left or top, and then zeros.
pub type Order = [u8; LONGEST];

#[derive(Clone, Debug, PartialEq)]
pub struct Skyline {
    pub(super) side: usize,
    /// For each row and then each column: what its first and last ends see, or 0.
    pub(super) clues: Vec<[u8; 2]>,
    pub(super) given: Vec<u8>,
}

pub fn heights(set: u8) -> impl Iterator<Item = u8> {
    members(set.into()).map(|it| it as u8)
}

pub fn in_sight(heights: impl Iterator<Item = u8>) -> u8 {
    heights.fold((0, 0), |(seen, top), it| (seen + u8::from(it > top), top.max(it))).0
}

/// One try at filling a square at random.
pub fn latin_square(dice: &mut Dice, side: usize) -> Option<Vec<u8>> {
    let mut square = Vec::new();
    for cell in 0..side * side {
        let is_beside = |other: usize| other / side == cell / side || other % side == cell % side;
        let is_free = |height: &u8| !(0..cell).any(|it| is_beside(it) && square[it] == *height);
        let free: Vec<_> = (1..=side as u8).filter(is_free).collect();
        square.push(*dice.pick(&free)?);
    }
    Some(square)
}

impl Skyline {
    /// Every clue of a finished square, and no tower.
    pub(super) fn showing(side: usize, square: &[u8]) -> Self {
        let blank = Self { side, clues: Vec::new(), given: vec![0; side * side] };
        let seen = |line| {
            let heights = || blank.cells(line).map(|it| square[it]);
            [in_sight(heights()), in_sight(heights().rev())]
        };
        Self { clues: blank.lines().map(seen).collect(), ..blank.clone() }
    }

    pub(super) fn lines(&self) -> Range<usize> {
        0..2 * self.side
    }

    pub(super) fn part(&self, line: usize) -> Part {
        line.checked_sub(self.side).map_or(Part::Row(line), Part::Column)
    }

    pub(super) fn cells(&self, line: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let side = self.side;
        (0..side)
            .map(move |at| if line < side { line * side + at } else { at * side + line - side })
    }

    /// A cell's row and column, each with its place in it.
    fn lines_through(&self, cell: usize) -> [(usize, usize); 2] {
        let (row, column) = (cell / self.side, cell % self.side);
        [(row, column), (self.side + column, row)]
    }

    /// The heights in a cell's row and column.
    pub(super) fn taken(&self, sheet: &Sheet, cell: usize) -> u8 {
        let others = self.lines_through(cell).into_iter().flat_map(|(line, _)| self.cells(line));
        others.filter(|&it| it != cell).fold(0, |set, it| set | 1 << sheet.entries[it]) & !1
    }

    /// Each clue in line with a cell, with its line and the heights that it allows there by itself:
    /// a tower near an edge must leave enough in sight.
    pub(super) fn limits(&self, cell: usize) -> impl Iterator<Item = (usize, usize, u8)> {
        let side = self.side;
        self.lines_through(cell).into_iter().flat_map(move |(line, place)| {
            let ends = self.clues[line].map(usize::from).into_iter().zip([place, side - 1 - place]);
            ends.map(move |(clue, distance)| match clue {
                1 if distance == 0 => (line, clue, 1 << side),
                _ => (line, clue, (1 << ((side + 1 + distance - clue).min(side) + 1)) - 2),
            })
        })
    }

    pub(super) fn allowed(&self, cell: usize) -> u8 {
        self.limits(cell).fold(u8::MAX, |set, (.., allowed)| set & allowed)
    }

    pub(super) fn candidates(&self, sheet: &Sheet, cell: usize) -> u8 {
        match (sheet.entries[cell], sheet.marks[cell]) {
            (0, 0) => self.allowed(cell) & !self.taken(sheet, cell),
            (0, marks) => self.allowed(cell) & !self.taken(sheet, cell) & marks,
            (entry, _) => 1 << entry,
        }
    }

    /// Every way to fill a line that suits its clues.
    pub(super) fn orders(&self, sheet: &Sheet, line: usize) -> Vec<Order> {
        let (mut candidates, mut orders) = ([0; LONGEST], Vec::new());
        candidates
            .iter_mut()
            .zip(self.cells(line))
            .for_each(|(it, cell)| *it = self.candidates(sheet, cell));
        self.extend(line, &candidates, &mut [0; LONGEST], 0, &mut orders);
        orders
    }

    fn extend(
        &self,
        line: usize,
        candidates: &Order,
        order: &mut Order,
        used: u8,
        found: &mut Vec<Order>,
    ) {
        let place = used.count_ones() as usize;
        if place == self.side {
            return found.extend(self.suits(line, &order[..place]).then_some(*order));
        }
        for height in heights(candidates[place] & !used) {
            order[place] = height;
            self.extend(line, candidates, order, used | 1 << height, found);
        }
    }

    fn suits(&self, line: usize, order: &[u8]) -> bool {
        let [first, last] = self.clues[line];
        (first == 0 || first == in_sight(order.iter().copied()))
            && (last == 0 || last == in_sight(order.iter().rev().copied()))
    }

    pub(super) fn is_right(&self, sheet: &Sheet, line: usize) -> bool {
        let order: Vec<_> = self.cells(line).map(|it| sheet.entries[it]).collect();
        (1..=self.side as u8).all(|it| order.contains(&it)) && self.suits(line, &order)
    }
}
