//! What a player can ask to see.

use crate::game::state::Target;
use crate::mechanisms::Slice;
use crate::rules::character::CharacterId;
use crate::rules::vocabulary::Everyday;
use crate::world::PuzzleId;

/// What a player can be shown without anything changing.
#[derive(Debug)]
pub enum Topic {
    Room,
    /// The room that they have just come into.
    Arrival,
    Exits,
    Map,
    Journal(Pages),
    WhatNow,
    /// A friend, a room, or something seen in one.
    Where(Target),
    Socials(Option<CharacterId>),
    Recap,
    Ending,
    Inventory,
    Score,
    Party,
    /// Around this level, or the viewer's next.
    Ladder(Option<u32>),
    Menu(PuzzleId),
    /// Their crew, and their own shares.
    Station,
    Thing(Target),
    /// The sentence of a description that mentions what was named.
    Mention(String),
    /// A row, column, ring or cell of the first of these boards that has it.
    Slice {
        boards: Vec<BoardOf>,
        slice: Slice,
        which: String,
    },
    /// What someone can be asked about, after their greeting or a topic that they have nothing on.
    Conversation {
        with: Target,
        is_stumped: bool,
    },
    /// Those that the viewer holds.
    Secrets,
    Specialisations,
    Shop,
    Turns,
    /// What any room has, and nobody has described.
    Nothing,
    /// What comes of a verb that does nothing.
    Everyday {
        verb: &'static Everyday,
        at: Option<Noticed>,
    },
    /// The rest of their line will not be done.
    LineStopped,
}

#[derive(Debug)]
pub enum Noticed {
    Thing(Target),
    /// A description has the word, or any room would have the thing.
    Mention,
}

/// Which parts of the journal.
#[derive(Debug, PartialEq)]
pub enum Pages {
    Current,
    All,
    Jottings,
    /// Whatever has these words of the player's.
    Holding(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardOf {
    Puzzle(PuzzleId),
    /// The trial that the player is in.
    Trial,
}
