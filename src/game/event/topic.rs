//! What a player can ask to see.

use crate::game::state::Target;
use crate::mechanisms::Slice;
use crate::world::PuzzleId;

/// What a player can be shown without anything changing.
#[derive(Debug)]
pub enum Topic {
    Room,
    Exits,
    Map,
    Journal,
    Recap,
    Ending,
    Inventory,
    Score,
    Party,
    /// Around this level, or the viewer's next.
    Ladder(Option<u32>),
    Menu(PuzzleId),
    Thing(Target),
    /// The sentence of a description that mentions what was named.
    Mention(String),
    /// A row, column, ring or cell of the first of these boards that has it.
    Slice {
        boards: Vec<BoardOf>,
        slice: Slice,
        which: String,
    },
    Specialisations,
    Turns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardOf {
    Puzzle(PuzzleId),
    /// The trial that the player is in.
    Trial,
}
