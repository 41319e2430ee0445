//! What a player's words refer back to: `it`, the puzzle in hand, and an open "which one?".

use crate::content::format::Direction;
use crate::rules::character::CharacterId;
use crate::world::{ApproachId, HazardId, ItemId, MultiPartId, ObjectId, PuzzleId, RoomId, TrapId};

#[derive(Clone, Debug, Default)]
pub struct Attention {
    /// What `it` means.
    pub it: Option<Target>,
    /// What `them` means, and how many of each.
    pub them: Vec<(ItemId, u32)>,
    /// The puzzle last looked at or worked on.
    pub focus: Option<PuzzleId>,
    pub question: Option<Box<Question>>,
    /// What `yes` would do.
    pub offer: Option<Box<str>>,
    pub last_line: String,
    /// The commands that follow this one on its line, to be done if it goes well.
    pub rest_of_line: Option<Box<str>>,
}

impl Attention {
    /// What is still meant in another room.
    pub fn carried_on(self) -> Self {
        let travels =
            |it: &Target| matches!(it, Target::Item(_) | Target::Person(_) | Target::Object(_));
        Self { it: self.it.filter(travels), focus: None, question: None, offer: None, ..self }
    }
}

/// Anything that can be named.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Puzzle(PuzzleId),
    /// A puzzle of another room that can be opened from this one.
    FarGate(PuzzleId),
    MultiPart(MultiPartId),
    Approach(ApproachId),
    /// One of a puzzle's steps or valves.
    Part(PuzzleId, String),
    Object(ObjectId),
    /// The place of one of the room's `details`.
    Detail(usize),
    Item(ItemId),
    Trap(TrapId),
    Hazard(HazardId),
    Warden,
    /// By the room that it leads to.
    SideWay(RoomId),
    Exit(Direction),
    Room(RoomId),
    Person(CharacterId),
    Trial,
}

/// A target, with the words that pick it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub target: Target,
    pub name: String,
    /// Typed exactly, it picks this candidate.
    pub id: String,
    /// More words that fit.
    pub keywords: Vec<String>,
}

/// "Which one?", waiting for its answer.
#[derive(Clone, Debug)]
pub struct Question {
    pub line: String,
    /// Answers to earlier questions about the same line.
    pub chosen: Vec<Target>,
    pub options: Vec<Candidate>,
}
