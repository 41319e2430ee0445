//! What has been written on a board. The solver writes on one exactly as players do.

use serde::{Deserialize, Serialize};

/// Each board gives the numbers its own meaning, and 0 is nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub entries: Vec<u8>,
    pub marks: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stroke {
    /// It rubs out the cell's marks.
    Put(usize, u8),
    Mark(usize, u8),
}

impl Stroke {
    pub fn cell(self) -> usize {
        let (Self::Put(cell, _) | Self::Mark(cell, _)) = self;
        cell
    }

    pub fn is_entry(self) -> bool {
        matches!(self, Self::Put(..))
    }
}

impl Sheet {
    pub fn unmarked(entries: Vec<u8>) -> Self {
        Self { marks: vec![0; entries.len()], entries }
    }

    pub fn write(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Put(cell, entry) => (self.entries[cell], self.marks[cell]) = (entry, 0),
            Stroke::Mark(cell, marks) => self.marks[cell] = marks,
        }
    }

    pub fn has(&self, stroke: Stroke) -> bool {
        match stroke {
            Stroke::Put(cell, 0) => self.entries[cell] == 0 && self.marks[cell] == 0,
            Stroke::Put(cell, entry) => self.entries[cell] == entry,
            Stroke::Mark(cell, marks) => self.marks[cell] == marks,
        }
    }
}
