//! Where a puzzle stands, and what its maker hands back to be housed there.

use super::layout::Doorway;
use crate::content::format::{Direction, Effect, PuzzleDef};
use crate::rules::Id;

/// Where a puzzle stands and what it is for.
#[derive(Default)]
pub struct PuzzleSite {
    pub room: usize,
    /// What it keeps the party from, as in "the north doorway".
    pub beyond: String,
    pub direction: Option<Direction>,
    /// Ends its description.
    pub aside: String,
    /// Its clues are shared out among these. With none, they lie beside it.
    pub clue_rooms: Vec<usize>,
    /// The rooms of its zone that are open from the outset.
    pub neighbourhood: Vec<usize>,
    /// Whether a clue in another room is a split clue.
    pub split: bool,
    /// The puzzle that must be solved first.
    pub power: Option<PlacedPuzzle>,
    pub reward: Option<Id>,
    pub effects: Vec<Effect>,
}

impl PuzzleSite {
    pub fn before(room: usize, beyond: String) -> Self {
        Self { room, beyond, ..Self::default() }
    }

    pub fn across(way: Doorway) -> Self {
        Self { direction: Some(way.direction), ..Self::before(way.from, way.in_words()) }
    }
}

pub struct PlacedPuzzle {
    pub id: Id,
    pub room: usize,
}

/// A mechanism whose clues have been left about the dungeon.
pub struct Workings {
    /// Its type, its data and its `clues`.
    pub data: PuzzleDef,
    /// For its description, with `{works}` still to be filled in.
    pub text: String,
    /// A word by which players may name it.
    pub noun: String,
    /// A nudge, the method and the answer.
    pub hints: Vec<String>,
}
