//! A character in a delve. The room where they stand owns all of it.

use std::collections::{BTreeMap, BTreeSet};

use super::room::Items;
use super::stored;
use super::trials::Trial;
use crate::content::format::Direction;
use crate::rules::character::CharacterId;
use crate::rules::runes::Rune;
use crate::rules::{Id, Turn};

stored! {
    /// A character's place in one delve.
    Member {
        room: Id,
        /// The way they walked to get here.
        came: Option<Direction>,
        /// Where they wake after being downed.
        sanctuary: Id,
        hp: u32,
        /// While downed, the turn on which they wake.
        wakes: Option<Turn>,
        items: Items,
        coins: u32,
        /// The uses left of each rune that they have bought.
        runes: BTreeMap<Rune, u32>,
        charges: u32,
        toolkit_broken: bool,
        hidden: bool,
        /// Before this turn, wardens know them for a maker of noise.
        wanted_until: Turn,
        /// One die fewer before this turn.
        cursed_until: Turn,
        /// The first turn on which they may rest again outside a sanctuary.
        next_rest: Turn,
        /// Wrong guesses in a row, and near misses in a row.
        wrong_streak: u32,
        near_streak: u32,
        /// Wrong steps in sequences since their last solve, as far as the free ones go.
        missteps: u32,
        /// Wall-clock times before which they may not guess, or roll.
        next_guess: u64,
        next_roll: u64,
        /// The length of the wait that ends at `next_roll`.
        roll_wait: u64,
        /// Multi-part puzzles whose loot they have had.
        paid: BTreeSet<Id>,
        saw_ending: bool,
        joined_after_the_end: bool,
        /// The interactions that they have been told on entering a room.
        greeted: BTreeSet<Id>,
        /// The board of their own that they took up last, and others that are half done.
        trial: Option<Box<Trial>>,
        kept: Vec<Trial>,
        /// Their own id while they are on `trial`.
        playing: Option<CharacterId>,
        /// The number of the room's shared board that they are on.
        joined: Option<u32>,
        /// Whom they go with from room to room, and whose puzzle they are shown.
        following: Option<CharacterId>,
        watching: Option<CharacterId>,
    }
}
