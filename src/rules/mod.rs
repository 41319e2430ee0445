//! Dice, odds, characters and text. No I/O and no clock.

pub mod character;
pub mod dice;
pub mod mural;
pub mod odds;
pub mod spelling;
pub mod tables;
pub mod text;

/// The id of something in a pack.
pub type Id = String;

/// A count of turns since a delve began. Timers are stored as the turn they end on.
pub type Turn = u64;
