//! Everything a player can be shown. These are the wire types too, so none of them has a field
//! that could hold an answer, an unrevealed hint or another player's clue.
//!
//! In authored and game text, backticks mark a command to type. Players' own text stands only in
//! [`Line::quote`] and [`Chat::text`], and is never read as markup.

mod note;
mod party;
mod puzzle;
mod room;

pub use note::*;
pub use party::*;
pub use puzzle::*;
pub use room::*;

use serde::Serialize;

/// Declares types that go to clients as camelCase JSON, with TypeScript made from them in tests.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Hash, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}
pub(crate) use wire;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum View {
    Note(Note),
    Chat(Chat),
    Room(Box<RoomView>),
    /// `examine` and `solve`.
    Puzzle(Box<PuzzleView>),
    /// `interact`.
    Menu(Box<PuzzleView>),
    /// A mechanism, just after a move on it.
    Board(Box<BoardUpdate>),
    Roll(Box<RollView>),
    Map(MapView),
    Journal(JournalView),
    Inventory(InventoryView),
    Score(Box<ScoreView>),
    Ladder(LadderView),
    Ending(Box<EndingView>),
    Listing(Listing),
    /// Standing state with nothing to read, for clients that asked for it. Sent when it changes.
    Panel {
        panel: Box<Panel>,
    },
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", content = "state", rename_all = "camelCase")]
pub enum Panel {
    Room(RoomView),
    /// Every puzzle of the room, and the trial that the viewer is in.
    Puzzles(Vec<PuzzleView>),
    Status(StatusView),
    Party(Vec<CompanionView>),
    Map(MapView),
    Inventory(InventoryView),
    Journal(JournalView),
}

impl From<Note> for View {
    fn from(note: Note) -> Self {
        Self::Note(note)
    }
}
