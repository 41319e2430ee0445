//! A character in a delve. The room where they stand owns all of it.

use std::collections::BTreeSet;

use super::{Items, stored};
use crate::content::Dungeon;
use crate::content::format::Direction;
use crate::game::Needs;
use crate::game::naming::{Candidate, Target};
use crate::rules::character::{Character, CharacterId};
use crate::rules::mechanism::{Difficulty, MechanismState};
use crate::rules::tables::TABLES;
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
        charges: u32,
        toolkit_broken: bool,
        hidden: bool,
        /// One die fewer before this turn.
        cursed_until: Turn,
        /// The first turn on which they may rest again outside a sanctuary.
        next_rest: Turn,
        /// Wrong guesses in a row, and near misses in a row.
        wrong_streak: u32,
        near_streak: u32,
        /// Wall-clock times before which they may not guess, or roll.
        next_guess: u64,
        next_roll: u64,
        /// Multi-part puzzles whose loot they have had.
        paid: BTreeSet<Id>,
        saw_ending: bool,
        trial: Option<Box<Trial>>,
        /// Whose trial they are playing; their own id for their own.
        playing: Option<CharacterId>,
    }
}

/// A board of the ladder, part done.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Trial {
    pub level: u32,
    pub difficulty: Difficulty,
    pub board: MechanismState,
    /// Wall-clock time.
    pub started: u64,
    /// Everyone who has made a move.
    pub team: Vec<String>,
}

#[derive(Debug)]
#[cfg_attr(test, derive(Clone))]
pub struct Player {
    pub needs: Needs,
    pub(in crate::game) character: Character,
    pub(in crate::game) member: Member,
    pub(in crate::game) awarded: BTreeSet<Id>,
    /// They have never been in this delve.
    pub(in crate::game) newcomer: bool,
    pub(in crate::game) mind: Mind,
    /// A hash of each panel as last sent.
    pub(in crate::game) panels: [u64; 7],
}

/// What lasts only while a player stays in one room.
#[derive(Debug, Default)]
#[cfg_attr(test, derive(Clone))]
pub struct Mind {
    pub arrived: Turn,
    /// What `it` means.
    pub it: Option<Target>,
    /// The puzzle last looked at or worked on.
    pub focus: Option<Id>,
    pub question: Option<Box<Question>>,
    /// The open menu's puzzle, and its approaches as they were numbered.
    pub menu: Option<(Id, Vec<Id>)>,
    /// The puzzle and approach for `retry`.
    pub last_try: Option<(Id, Id)>,
    /// A roll has been shown since the menu was.
    pub past_menu: bool,
    pub last_line: String,
    /// They have been told once that `say` does not answer a riddle.
    pub told_to_answer: bool,
    pub assisting: Option<CharacterId>,
    pub holding: Option<Id>,
    /// The index of the tip last shown.
    pub tip: Option<usize>,
    /// What the coordinator was last told of them.
    pub reported: Option<Box<super::Companion>>,
}

/// "Which one?", waiting for its answer.
#[derive(Debug)]
#[cfg_attr(test, derive(Clone))]
pub struct Question {
    pub line: String,
    /// Answers to earlier questions about the same line.
    pub chosen: Vec<Target>,
    pub options: Vec<Candidate>,
}

impl Player {
    /// `member` is `None` on a first visit; the first arrival then writes it. `awarded` holds the
    /// puzzles of this dungeon for which the character has had Legend.
    pub fn new(
        dungeon: &Dungeon,
        character: Character,
        member: Option<Member>,
        awarded: BTreeSet<Id>,
        needs: Needs,
    ) -> Box<Self> {
        let newcomer = member.is_none();
        let member = member.unwrap_or_else(|| Member {
            room: dungeon.header.start.clone(),
            sanctuary: dungeon.header.start.clone(),
            hp: character.max_hp(),
            charges: TABLES.toolkit_charges,
            ..Member::default()
        });
        let mind = Mind::default();
        Box::new(Self { needs, character, member, awarded, newcomer, mind, panels: [0; 7] })
    }

    pub fn id(&self) -> CharacterId {
        self.character.id
    }

    /// Where they stand, or are going.
    pub fn room(&self) -> &Id {
        &self.member.room
    }

    pub(in crate::game) fn name(&self) -> &str {
        &self.character.name
    }

    pub(in crate::game) fn is_downed(&self) -> bool {
        self.member.wakes.is_some()
    }
}
