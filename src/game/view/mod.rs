//! Everything a player can be shown. These are the wire types too, so none of them has a field
//! that could hold an answer, an unrevealed hint or another player's clue.
//!
//! In authored and game text, backticks mark a command to type. Players' own text stands only in
//! [`Line::quote`] and [`Chat::text`], and is never read as markup.

mod chat;
mod controls;
mod crew;
mod media;
mod message;
mod note;
mod party;
mod patch;
mod postcard;
mod puzzle;
mod room;
mod weight;

pub use chat::*;
pub use controls::*;
pub use crew::*;
pub use media::*;
pub use message::*;
pub use note::*;
pub use party::*;
pub use patch::{Patch, Replacement};
pub use postcard::*;
pub use puzzle::*;
pub use room::*;

use std::sync::Arc;

use crate::rules::wire;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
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
    /// `station`, and a stage that has just been dealt.
    Station(Box<PuzzleView>),
    /// A mechanism, just after a move on it.
    Board(Box<BoardUpdate>),
    Roll(Box<RollView>),
    Watch(Box<WatchView>),
    Map(MapView),
    Journal(Box<JournalView>),
    Inventory(InventoryView),
    Score(Box<ScoreView>),
    Ladder(LadderView),
    Ending(Box<EndingView>),
    Postcard(Box<Postcard>),
    Listing(Box<Listing>),
    /// Standing state with nothing to read, for clients that asked for it. Sent when it changes.
    Panel {
        panel: Arc<Panel>,
    },
    /// In place of a panel that the client has, if it asked for these.
    Patch(Patch),
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", content = "state", rename_all = "camelCase")]
pub enum Panel {
    Room(RoomView),
    /// Every puzzle of the room, and the trial that the viewer is in.
    Puzzles(Vec<PuzzleView>),
    Status(StatusView),
    Party(Vec<Arc<CompanionView>>),
    Map(MapView),
    Inventory(InventoryView),
    Journal(JournalView),
}

wire! {
    /// In the order that they are sent.
    #[derive(Copy)]
    pub enum PanelName {
        Room,
        Puzzles,
        Status,
        Party,
        Inventory,
        Map,
        Journal,
    }
}

impl PanelName {
    pub const ALL: [Self; 7] = [
        Self::Room,
        Self::Puzzles,
        Self::Status,
        Self::Party,
        Self::Inventory,
        Self::Map,
        Self::Journal,
    ];
}

impl Panel {
    pub fn name(&self) -> PanelName {
        match self {
            Self::Room(_) => PanelName::Room,
            Self::Puzzles(_) => PanelName::Puzzles,
            Self::Status(_) => PanelName::Status,
            Self::Party(_) => PanelName::Party,
            Self::Map(_) => PanelName::Map,
            Self::Inventory(_) => PanelName::Inventory,
            Self::Journal(_) => PanelName::Journal,
        }
    }

    /// Whether a client that is to get this panel can do without `earlier`, which it has not yet
    /// been sent. Nothing else is ever left out of a client's queue.
    pub fn supersedes(&self, earlier: &View) -> bool {
        match earlier {
            View::Panel { panel } => panel.name() == self.name(),
            View::Patch(patch) => patch.panel == self.name(),
            _ => false,
        }
    }
}

impl From<Listing> for View {
    fn from(listing: Listing) -> Self {
        Self::Listing(listing.into())
    }
}

impl From<Note> for View {
    fn from(note: Note) -> Self {
        Self::Note(note)
    }
}
