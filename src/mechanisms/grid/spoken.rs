//! A row, a column or a cell of a grid, in sentences.

use super::{Cell, Face, FaceState, GridView, Part, Side};
use crate::rules::text::list;

impl GridView {
    /// "Row 2: a2 up, c2 left.", and then the clues at its ends.
    pub fn describe(&self, part: Part) -> String {
        let faces: Vec<_> = part.cells(self.grid()).map(|cell| (cell, self.face(cell))).collect();
        let told = match (part, &faces[..]) {
            (Part::Cell(_), [(_, face)]) => {
                let by = face.by.as_ref().map(|name| format!(", by {name}")).unwrap_or_default();
                face.qualified(face.described.as_deref().unwrap_or(&face.spoken)) + &by
            }
            (_, [(_, first), ..]) if faces.iter().all(|(_, face)| face.is_blank()) => {
                first.spoken.to_string()
            }
            _ => {
                let filled = faces.iter().filter(|(_, face)| !face.is_blank());
                let named = filled.map(|(cell, face)| format!("{cell} {}", face.in_words()));
                named.collect::<Vec<_>>().join(", ")
            }
        };
        let mut sentences = vec![format!("{}: {told}.", part.name())];
        sentences.extend(self.describe_clues(part));
        sentences.join(" ")
    }

    /// A cell, and then each that touches it, clockwise from the one above.
    pub fn describe_around(&self, cell: Cell) -> String {
        const WAYS: [(isize, isize); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let near = WAYS.into_iter().filter_map(|way| self.grid().step(cell, way));
        let near: Vec<_> = near.map(|it| format!("{it} {}", self.face(it).in_words())).collect();
        format!("{} Round it: {}.", self.describe(Part::Cell(cell)), near.join("; "))
    }

    pub fn describe_remaining(&self) -> String {
        let tally = format!("{} of {} {}.", self.tally.done, self.tally.total, self.tally.what);
        let parts = [&tally, &self.remaining].into_iter().chain(&self.notes);
        let parts = parts.skip(usize::from(self.tally.total == 0)).filter(|it| !it.is_empty());
        parts.cloned().collect::<Vec<_>>().join(" ")
    }

    /// "Left clue: 3 in sight.", for each clue that bears on `part`.
    pub fn describe_clues(&self, part: Part) -> impl Iterator<Item = String> {
        let (row, column) = match part {
            Part::Row(row) => (Some(row), None),
            Part::Column(column) => (None, Some(column)),
            Part::Cell(cell) => (Some(cell.row), Some(cell.column)),
        };
        let ends = [
            ("Left", Side::Left, row),
            ("Right", Side::Right, row),
            ("Top", Side::Top, column),
            ("Bottom", Side::Bottom, column),
        ];
        ends.into_iter().filter_map(|(name, side, line)| {
            Some(format!("{name} clue: {}.", self.clue(side, line?)?.in_words()))
        })
    }
}

impl Face {
    fn is_blank(&self) -> bool {
        self.state == FaceState::Empty && self.marks.is_empty()
    }

    fn in_words(&self) -> String {
        self.qualified(&self.spoken)
    }

    /// "3 (fixed)", "empty (marked 1 and 2)".
    fn qualified(&self, words: &str) -> String {
        let marks =
            (!self.marks.is_empty()).then(|| format!("marked {}", list(&self.marks, "and")));
        let more: Vec<_> = self.state.name().into_iter().chain(marks.as_deref()).collect();
        if more.is_empty() { words.to_owned() } else { format!("{words} ({})", more.join(", ")) }
    }
}
