//! The rows that the game asks to have written.

use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::Level;
use crate::rules::Id;
use crate::rules::character::CharacterId;

/// One row to write. States are JSON that only `game` reads.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Replaces this room's [`RoomState`](super::RoomState).
    Room { room: Id, state: String },
    /// Replaces this character's [`Member`](super::Member) in this delve.
    Member { character: CharacterId, state: String },
    /// Replaces the [`Character`](crate::rules::character::Character).
    Character { id: CharacterId, state: String },
    /// This character has had the Legend for this puzzle of this dungeon.
    Award { character: CharacterId, puzzle: Id },
    /// Appends an [`Entry`](super::Entry). `source` and `seq` are unique in the delve.
    Fact { source: Id, seq: u64, entry: String },
    /// Replaces the coordinator's `DelveState`.
    Delve { state: String },
    /// Replaces the snapshot from which a [`Replay`](super::Replay) starts.
    Snapshot { ledger: String },
    /// Keep it if it is this character's best: fewest moves, then least time.
    Trial {
        character: CharacterId,
        level: u32,
        difficulty: Difficulty,
        moves: u32,
        millis: u64,
        team: Vec<String>,
    },
    /// Keep it if it is this character's first on that board.
    FirstSolve { character: CharacterId, name: String, result: TrialRecord },
    /// The delve is complete. Keep the first. `marks` has the letter of each puzzle's `PuzzleMark`.
    Finished {
        seconds: u32,
        clock: u32,
        peak_alert: u32,
        hints: u32,
        party: Vec<String>,
        marks: String,
    },
    /// An order took effect, on the puzzle or the player of this name.
    Power { actor: String, power: &'static str, target: Option<String> },
    /// If this delve is a ranked run and is not complete, it is ranked no longer.
    Unranked { by: String, power: &'static str },
    /// Who has muted this member, or `None` once that is lifted. It must bind outside the delve too.
    Muted { who: CharacterId, by: Option<CharacterId> },
}

/// How a board of the ladder was won. Results rank by hints, slips, moves and then time.
#[derive(Clone, Debug, PartialEq)]
pub struct TrialRecord {
    pub level: Level,
    pub difficulty: Difficulty,
    /// Crews of one size are dealt alike. 0 for a board that is not dealt to a crew.
    pub size: u32,
    pub hints: u32,
    pub slips: u32,
    /// 0 on a track, where marks and undoing are not to count against anyone.
    pub moves: u32,
    pub millis: u64,
    pub team: Vec<String>,
}
