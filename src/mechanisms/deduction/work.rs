//! A board in play: its sheet, who wrote what on it, and what each of them can undo.

use super::clues::Clues;
use super::sheet::{Sheet, Stroke};
use crate::mechanisms::grid::Grid;
use crate::mechanisms::shapes::stored;
use crate::rules::dice::Dice;

/// The moves that can be undone, among all players.
const HISTORY: usize = 40;
/// Any more players than this share the last place.
const MOST_HANDS: usize = 12;

stored! {
    pub struct Work {
        pub(super) drawing: Vec<String>,
        pub(super) sheet: Sheet,
        pub(super) seed: u64,
        /// Everyone who has moved, and of them whoever is moving now.
        hands: Vec<String>,
        hand: u8,
        /// For each cell, who wrote there last, counting from 1.
        writers: Vec<u8>,
        history: Vec<Undoing>,
        pub(super) moves: u32,
        pub(super) slips: u32,
        /// Deductions that hints have been asked for.
        pub(super) hints: u32,
        pub(super) hinted: Option<Hinted>,
    }

    /// The hint in hand.
    pub struct Hinted {
        pub strokes: Vec<Stroke>,
        pub cells: Vec<usize>,
        /// Its steps so far.
        pub told: Vec<String>,
    }

    struct Undoing {
        hand: u8,
        /// Each cell that changed, with its entry, marks and writer before.
        cells: Vec<(usize, u8, u8, u8)>,
    }
}

pub fn read_drawing<C: Clues>(rows: &[String]) -> Result<C, String> {
    let grid = Grid::new(rows.first().map_or(0, |row| row.chars().count()), rows.len());
    let cells: Vec<_> = rows.iter().flat_map(|row| row.chars()).collect();
    if cells.len() == grid.area() { C::from_drawing(grid, &cells) } else { Err(String::new()) }
}

impl Work {
    pub(super) fn new(clues: &impl Clues, seed: u64) -> Self {
        let sheet = clues.start(&mut Dice::new(seed));
        Self {
            drawing: clues.drawing(),
            writers: vec![0; sheet.entries.len()],
            sheet,
            seed,
            ..Self::default()
        }
    }

    pub(super) fn sign(&mut self, name: &str) {
        let place = self.hands.iter().position(|it| it == name).unwrap_or_else(|| {
            self.hands.truncate(MOST_HANDS - 1);
            self.hands.push(name.to_owned());
            self.hands.len() - 1
        });
        self.hand = place as u8 + 1;
    }

    /// Who wrote in a cell and their place among the hands, once there are several.
    pub(super) fn writer(&self, cell: usize) -> Option<(u8, &str)> {
        let place = self.writers.get(cell)?.checked_sub(1).filter(|_| self.hands.len() > 1)?;
        Some((place, self.hands.get(usize::from(place))?))
    }

    /// Takes a sheet in place of its own, as one move of the present hand.
    pub(super) fn replace<C: Clues>(&mut self, sheet: Sheet) {
        let old = std::mem::replace(&mut self.sheet, sheet);
        let mut cells = Vec::new();
        for (cell, writer) in self.writers.iter_mut().enumerate() {
            let is_entered = old.entries[cell] != self.sheet.entries[cell];
            if is_entered || old.marks[cell] != self.sheet.marks[cell] {
                let before = (
                    cell,
                    old.entries[cell],
                    old.marks[cell],
                    std::mem::replace(writer, self.hand),
                );
                cells.extend((!(is_entered && C::ENTRIES_ARE_FINAL)).then_some(before));
            }
        }
        self.history.extend((!cells.is_empty()).then_some(Undoing { hand: self.hand, cells }));
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
        self.hinted = None;
    }

    /// Takes back the present hand's latest move, wherever nobody has written since.
    pub(super) fn undo<C: Clues>(&mut self) -> Vec<usize> {
        let mut undone = Vec::new();
        while let Some(last) =
            self.history.iter().rposition(|it| it.hand == self.hand).filter(|_| undone.is_empty())
        {
            for (cell, entry, marks, writer) in self.history.remove(last).cells {
                if self.writers[cell] == self.hand
                    && !(C::ENTRIES_ARE_FINAL && self.sheet.entries[cell] != entry)
                {
                    (self.sheet.entries[cell], self.sheet.marks[cell], self.writers[cell]) =
                        (entry, marks, writer);
                    undone.push(cell);
                    self.hinted = None;
                }
            }
        }
        undone
    }
}
