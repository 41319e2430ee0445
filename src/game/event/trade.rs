//! Buying runes, and their working.

use crate::rules::character::CharacterId;
use crate::rules::runes::Rune;

#[derive(Debug)]
pub enum Trade {
    /// They have come into a sanctuary with enough to buy something.
    Offered {
        who: CharacterId,
    },
    Bought {
        who: CharacterId,
        rune: Rune,
        bearer: CharacterId,
        coins_left: u32,
    },
    Worked {
        who: CharacterId,
        rune: Rune,
        uses_left: u32,
    },
}
