//! A character in play: what is stored of them, and what lasts only while they stay.

use std::collections::BTreeSet;

use super::attention::Attention;
use super::fact::Named;
use super::member::Member;
use super::roster::Companion;
use crate::content::Dungeon;
use crate::content::format::Direction;
use crate::game::view::LastSent;
use crate::rules::character::{Character, CharacterId};
use crate::rules::runes::Rune;
use crate::rules::tables::TABLES;
use crate::rules::{Id, Turn};
use crate::world::{ApproachId, ObjectId, PuzzleId, RoomId};

#[derive(Clone, Debug)]
pub struct Player {
    pub needs: Needs,
    /// When they were last known to be following this delve, in Unix milliseconds.
    pub away_since: Option<u64>,
    pub(in crate::game) character: Character,
    pub(in crate::game) member: Member,
    pub(in crate::game) awarded: BTreeSet<Id>,
    /// They have never been in this delve.
    pub(in crate::game) newcomer: bool,
    pub(in crate::game) visit: Visit,
    pub(in crate::game) attention: Attention,
    pub(in crate::game) journey: Option<Box<Journey>>,
    /// About when they last walked or worked on something.
    pub(in crate::game) played: Option<Turn>,
    /// In a dungeon that waits for the party, they are waited for until this turn.
    pub(in crate::game) counts_until: Turn,
    /// The friends who have been called to rooms where they waited.
    pub(in crate::game) summonses: Vec<Summons>,
    /// When their client last had to be shown afresh what they are watching.
    pub(in crate::game) watch_began: u64,
    /// What their client holds, while they are between rooms.
    pub(in crate::game) screen: Option<Box<LastSent>>,
}

/// A call to a room that needs everyone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summons {
    pub to: crate::world::RoomId,
    pub friend: CharacterId,
    pub is_cut_off: bool,
}

/// What a player's client and settings ask of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    pub panels: bool,
    /// Once a panel has been sent whole, send only its changes.
    pub patches: bool,
    /// Timers that start in their room last four times as long.
    pub relaxed: bool,
    /// Walking into a room leaves out a description that they have seen.
    pub brief: bool,
    /// They have said that they are not at the keyboard.
    pub away: bool,
}

/// What lasts only while a player stays in one room.
#[derive(Clone, Debug, Default)]
pub struct Visit {
    pub arrived: Turn,
    /// They were here already, and have come back by logging in or with the room.
    pub is_returning: bool,
    /// The turn of their latest command, or of coming in.
    pub acted: Turn,
    pub is_in_crew: bool,
    /// When they last called the delve to a crew.
    pub called_crew: Option<Turn>,
    pub menu: Option<Menu>,
    /// What `retry` rolls.
    pub last_try: Option<ApproachId>,
    /// A roll has been shown since the menu was.
    pub past_menu: bool,
    /// They have been told once that `say` does not answer a riddle.
    pub told_to_answer: bool,
    /// When a warden last caught sight of them here.
    pub seen: Option<Turn>,
    /// A rune of stealth has worked here, and will see them out again.
    pub is_stealthy: bool,
    /// What they have been told of the wardens about.
    pub sensed: Option<Box<Sensed>>,
    pub assisting: Option<CharacterId>,
    pub holding: Option<ObjectId>,
    /// What the coordinator was last told of them.
    pub reported: Option<Box<Companion>>,
    /// Where they go once the input in hand has been told.
    pub onward: Option<Onward>,
}

/// The wardens about a room. Patrols go by their places in the pack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sensed {
    pub here: Vec<usize>,
    pub coming: Vec<usize>,
    /// The ways that have a warden beyond them.
    pub beyond: Vec<Direction>,
}

/// A puzzle's approaches, as they were numbered when they were shown.
#[derive(Clone, Debug)]
pub struct Menu {
    pub puzzle: PuzzleId,
    pub numbered: Vec<ApproachId>,
}

/// The most steps that one command takes, on foot or in a sequence.
pub const MOST_STEPS: usize = 40;

/// A walk to a far room, which goes on from each room that they reach.
#[derive(Clone, Debug)]
pub struct Journey {
    /// A speedwalk has none.
    pub goal: Option<RoomId>,
    /// The legs still to take, last first.
    pub legs: Vec<Leg>,
    /// Their hit points on setting out.
    pub hp: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Leg {
    Exit(Direction),
    SideWay(RoomId),
}

#[derive(Clone, Debug)]
pub enum Onward {
    ToRoom(Arrival),
    OutOfDelve(Leaving),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arrival {
    /// Logged in, or came from another delve.
    Joined,
    /// A second login took over. Others see nothing.
    TookOver,
    /// The room was reloaded around them. Nobody sees anything.
    Resumed,
    Walked(Direction),
    /// By a side way, a bypass or `regroup`.
    Slipped,
    /// Woke here after being downed.
    Woke,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaving {
    /// `quit`, a kick, or going to another delve.
    Quit,
    /// The connection was lost; the party is told that the seat is held.
    Dropped,
    /// A second login is taking over, or the server is stopping. Others see nothing.
    Quietly,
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
        let (visit, attention, journey, screen) = Default::default();
        Box::new(Self {
            needs,
            away_since: None,
            character,
            member,
            awarded,
            newcomer,
            visit,
            attention,
            journey,
            played: None,
            counts_until: 0,
            summonses: Vec::new(),
            watch_began: 0,
            screen,
        })
    }

    pub fn id(&self) -> CharacterId {
        self.character.id
    }

    pub fn is_newcomer(&self) -> bool {
        self.newcomer
    }

    /// Where they stand, or are going.
    pub fn room(&self) -> &Id {
        &self.member.room
    }

    pub(in crate::game) fn name(&self) -> &str {
        &self.character.name
    }

    pub(in crate::game) fn named(&self) -> Named {
        Named { id: self.id(), name: self.name().to_owned() }
    }

    pub(in crate::game) fn is_downed(&self) -> bool {
        self.member.wakes.is_some()
    }

    pub(in crate::game) fn is_wanted(&self, turn: Turn) -> bool {
        turn < self.member.wanted_until
    }

    pub(in crate::game) fn has_rune(&self, rune: Rune) -> bool {
        self.member.runes.contains_key(&rune)
    }

    pub(in crate::game) fn is_unhurt(&self) -> bool {
        self.member.hp >= self.character.max_hp()
    }

    pub(in crate::game) fn is_departing(&self) -> bool {
        self.visit.onward.is_some()
    }
}
