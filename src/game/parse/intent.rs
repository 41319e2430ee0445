//! What a player means to do, with everything that they named resolved.

use crate::content::format::Direction;
use crate::game::event::{Foe, Pile, Showing, Switch, Topic};
use crate::game::state::{CrewId, Rung, Target};
use crate::game::view::Channel;
use crate::mechanisms::Move;
use crate::mechanisms::ladder::TrackWish;
use crate::rules::character::{Attribute, CharacterId, Specialisation};
use crate::rules::runes::Rune;
use crate::world::{ApproachId, InteractionId, ItemId, ObjectId, PuzzleId, RoomId, TrapId};

#[derive(Debug)]
pub enum Intent {
    /// In order, as far as the first that goes wrong.
    Several(Vec<Intent>),
    Look(Topic),
    /// Interactions that fit the line, and what it also means as one of the game's own commands.
    Prompt {
        matches: Vec<InteractionId>,
        usual: Option<Box<Intent>>,
    },
    /// Unlike a look, it may note a clue or start a timer.
    Examine(Target),
    Speak(Channel, String),
    Write(String),
    Erase(u32),
    Show(Showing),
    Watch(Option<CharacterId>),

    Walk(Direction),
    Run(Vec<Direction>),
    TakeSideWay(RoomId),
    /// Walking to a room that the party has seen.
    Travel(RoomId),
    /// Going straight to the room of the friend of this name.
    Regroup(RoomId, String),
    Follow(Option<CharacterId>),
    /// Leaving a follower behind.
    Dismiss(CharacterId),

    Take(Vec<Pile>),
    Drop(Vec<Pile>),
    Give(Vec<Pile>, CharacterId),
    Consume(ItemId),
    Copy(ObjectId),
    Search,
    Work(ObjectId),
    Hold(ObjectId),
    Release,
    Wedge(ObjectId),
    OpenFarSide(PuzzleId),

    Study(PuzzleId),
    Ask(PuzzleId),
    Move(PuzzleId, Move),
    Hint(PuzzleId),
    Reset(PuzzleId),

    /// Opening its menu, or going straight to the approach of this number.
    Interact(PuzzleId, Option<usize>),
    Pick(usize),
    Attempt(ApproachId),
    Retry,
    /// Rolling it until its try ends.
    Persist(ApproachId),
    Back,
    Assist(CharacterId),
    /// With this item, or else with whatever serves best.
    Repair(PuzzleId, Option<ItemId>),
    Insulate(PuzzleId, Option<ItemId>),
    MendToolkit,

    Disarm(TrapId),
    Hide,
    Lure,
    Attack(Foe),
    Rest,
    Revive(CharacterId),
    /// For themselves or a friend.
    Buy(Rune, CharacterId),
    Raise(Attribute),
    Specialise(Specialisation),

    BeginTrial {
        rung: Rung,
        afresh: bool,
    },
    JoinTrial(CharacterId),
    LeaveTrial,
    TrialMove(Move),

    JoinCrew(CrewId),
    LeaveCrew,
    Relieve(CharacterId),
    /// For the crew of this puzzle, or else for their own.
    BeginStage {
        at: Option<PuzzleId>,
        afresh: bool,
    },
    CrewTrial(TrackWish),

    Power(Power),
}

impl Intent {
    /// Whether it shows that this is where the game is being played.
    pub fn is_play(&self) -> bool {
        !matches!(
            self,
            Self::Look(_)
                | Self::Speak(..)
                | Self::Watch(_)
                | Self::Power(_)
                | Self::TrialMove(_)
                | Self::BeginTrial { .. }
                | Self::CrewTrial(_)
        )
    }

    /// Whether a follower could go the same way.
    pub fn is_on_foot(&self) -> bool {
        if let Self::Prompt { usual: Some(usual), .. } = self {
            return usual.is_on_foot();
        }
        matches!(
            self,
            Self::Walk(_)
                | Self::Run(_)
                | Self::TakeSideWay(_)
                | Self::Travel(_)
                | Self::Regroup(..)
        )
    }
}

/// An order, with its puzzle found.
#[derive(Debug)]
pub enum Power {
    Skip(PuzzleId),
    Restore(PuzzleId),
    Calm,
    Switch(Switch, bool),
}
