//! A leader's or a host's powers.

use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

#[derive(Debug)]
pub enum Leading {
    Switched { who: CharacterId, switch: Switch, on: bool },
    Calmed { who: CharacterId },
    Restored { who: CharacterId, puzzle: PuzzleId },
}

/// A power that stays on until it is lifted.
#[derive(Clone, Debug, PartialEq)]
pub enum Switch {
    Pause,
    Mute { who: CharacterId, name: String },
    Bench { who: CharacterId, name: String },
}
