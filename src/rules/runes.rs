//! What coins buy. No rune helps with a mechanism, so that money never stands in for thought.

use super::spelling::spelled_enum;

/// The dice that a rune of luck adds.
pub const LUCKY_DICE: u32 = 2;

spelled_enum! {
    Rune, "a rune" {
        Stealth = "stealth",
        Luck = "luck",
        Silence = "silence",
        Life = "life",
        Peace = "peace",
    }
}

impl Rune {
    /// In coins.
    pub fn price(self) -> u32 {
        match self {
            Self::Stealth => 6,
            Self::Luck => 8,
            Self::Silence => 10,
            Self::Life => 12,
            Self::Peace => 15,
        }
    }

    /// How many times it works before it fades. Peace is not kept: it works as it is bought.
    pub fn uses(self) -> u32 {
        match self {
            Self::Stealth | Self::Luck | Self::Silence => 3,
            Self::Life => 1,
            Self::Peace => 0,
        }
    }
}
