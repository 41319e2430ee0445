//! Why a command did nothing. A refusal never costs the player anything.

use super::crewing::CrewRefusal;
use super::leading::Switch;
use crate::content::format::Direction;
use crate::game::state::Target;
use crate::mechanisms::ladder::Level;
use crate::mechanisms::{self, Difficulty, Verb};
use crate::rules::Turn;
use crate::rules::character::{Attribute, CharacterId, Specialisation};
use crate::rules::runes::Rune;
use crate::world::{ItemId, ObjectId, PuzzleId, RoomId};

pub type Done<T = ()> = Result<T, Refusal>;

/// What the rules do not allow.
#[derive(Debug)]
pub enum Refusal {
    /// The line was not understood.
    Unclear(Unclear),

    /// Someone of the dungeon's was spoken to. They are named only if the party has seen where they are.
    NotHere(Option<Target>),
    Paused,
    Downed,
    /// A timer took them out of the room before the command could run.
    BorneAway,
    Benched,
    Muted,
    OutsideSanctuary(SanctuaryWork),
    RollTooSoon {
        seconds: u64,
    },

    NoExit(Direction),
    Shut(Direction),
    /// They hold open the very way that they would take.
    ShutsOnLettingGo,
    FriendIsHere {
        name: String,
    },
    HereAlready,
    /// Nobody elsewhere has played more lately than those here.
    PlayIsHere,
    NotFollowing,
    NotWatching,
    JottingTooLong,
    TooManyJottings {
        are_own: bool,
    },
    NoSuchJotting,
    /// A split clue, which cannot leave its room uncopied.
    TooFineToShow(ObjectId),
    /// No open way that the party knows leads there.
    NoRoute(RoomId),
    NotFinished,

    Inert,
    TooDark,
    /// It belongs to dice and hit points, and the theme is plain.
    NotInThisGame,
    /// An interaction's `when` does not hold, and its author has no words for that.
    NothingYet,
    WorkedAlready(ObjectId),
    HeldAlready(ObjectId),
    Wedged,
    NoKey(ObjectId),
    NotByHand(ObjectId),
    NeverCloses,
    HoldingNothing,
    CopiedAlready(ObjectId),
    KeysStayInPack,
    NotTaken,
    KeptForLater,
    NoCallFor(ItemId),
    /// With no target, it was only scenery.
    NoUseOn(ItemId, Option<Target>),
    Inedible,
    /// A list or an amount came to no item at all.
    NothingLeft,

    SolvedAlready(PuzzleId),
    Locked(PuzzleId),
    Failed(PuzzleId),
    NotFailed,
    GuessTooSoon {
        seconds: u64,
    },
    TriedAlready {
        feedback: Option<String>,
    },
    NoMoreHints(PuzzleId),
    HintTooSoon,

    Unavailable(Hindrance),
    /// How many approaches the open menu has, if one is open.
    NotOnMenu(Option<usize>),
    NothingToRetry,
    NoMenuToClose,
    AssistingAlready(CharacterId),
    HelpEnough(CharacterId),
    NotDamaged,
    NoMeansOfRepair(PuzzleId),
    NotShorted,
    NoInsulation,
    ToolkitWhole,

    HiddenAlready,
    NoLureInSanctuary,
    /// For this many turns yet.
    LuringAlready(Turn),
    NothingForSale,
    NoSuchRune,
    TooDear(Rune),
    HasRune(CharacterId, Rune),
    NotDown(CharacterId),
    TooDangerousToRest,
    NoNeedToRest,
    RestedAlready,
    NoPoints,
    AtMost(Attribute),

    LevelLocked(Level),
    NoExpertBoard,
    /// The hardest that is open.
    DifficultyLocked(Level, Difficulty),
    TooManyBoards,
    NotInTrial,
    FriendNotInTrial(CharacterId),
    Crew(CrewRefusal),

    /// An order that would change nothing.
    SwitchedAlready {
        switch: Switch,
        on: bool,
    },
    CalmAlready,
    SolveIsFinal,
    AsGoodAsNew,
}

#[derive(Clone, Copy, Debug)]
pub enum SanctuaryWork {
    Specialising,
    MendingToolkit,
    Trials,
    Buying,
}

/// Why a player cannot try an approach now, waits aside.
#[derive(Clone, Copy, Debug)]
pub enum Hindrance {
    NothingToLearn,
    NotTrained(Specialisation),
    Lacks(ItemId, u32),
    ToolkitBroken,
    LacksCharges(u32),
}

/// How a line fell short of naming something to do.
#[derive(Debug)]
pub enum Unclear {
    NotACommand(Option<Suggestion>),
    /// More words followed a command that takes none. `line` is as it was typed.
    Surplus {
        verb: &'static str,
        line: String,
    },
    /// Several things fit, and the next line may say which.
    Which(Vec<String>),
    /// The same, of an order, which has to be given again.
    WhichForOrder(Vec<String>),
    NotFound(Sought, Option<NearMiss>),
    /// The command needs more words.
    Incomplete(Wanting),
    /// It is no legal move on the mechanism.
    Misread(mechanisms::Misread),
    NothingTakes(Verb),
    /// The puzzle has no approach of the kind that the verb tries.
    WillNotYield(PuzzleId),
    DoesNotOpen(Target),
    DoesNotWork(Target),
    /// They said no to a suggestion.
    Declined,
    NothingToRepeat,
    AgainAbbreviated,
    NothingToSolve,
    BoardsHaveNoHints,
    NoSuchFoe,
    NoSuchFriend,
    NobodyElsewhere,
    NobodyDown,
    NotAPlayer,
    NotShownToThings,
    JottingsNeedNoShowing,
    /// It named no one step, lever or list of them.
    NotOneThing,
    NothingToSet,
    WalkTooLong,
    /// Scenery was to be climbed, forced or fought.
    NoClimb,
    NoGive,
    NoQuarrel,
}

impl From<Unclear> for Refusal {
    fn from(unclear: Unclear) -> Self {
        Self::Unclear(unclear)
    }
}

/// What may have been meant by a line that is no command.
#[derive(Debug)]
pub enum Suggestion {
    /// With the words that followed the slip.
    Command(&'static str, String),
    /// Each of these holds the player's own words.
    Say(String),
    Answer(String),
    Code(String),
    /// One of the things that can be done with it.
    Thing(Target),
    Move(PuzzleId),
    /// Commands, made only of the game's and the author's words.
    Line(String),
}

impl Suggestion {
    /// What taking it runs.
    pub fn command(&self) -> Option<String> {
        match self {
            Self::Command(word, rest) => Some(format!("{word} {rest}").trim_end().to_owned()),
            Self::Say(words) => Some(format!("say {words}")),
            Self::Answer(words) => Some(format!("answer {words}")),
            Self::Code(code) => Some(format!("input {code}")),
            Self::Line(line) => Some(line.clone()),
            Self::Thing(_) | Self::Move(_) => None,
        }
    }
}

/// What a name was looked for among.
#[derive(Clone, Debug)]
pub enum Sought {
    Anything,
    /// Something that this verb of an archetype applies to.
    ToRoll(String),
    ToCopy,
    ToHold,
    ToWork,
    ToOpen,
    ToUse,
    ToShow,
    /// In any room that the party has seen.
    Seen,
    ToTake,
    /// To take, when it is carried already or cannot be.
    ToTakeAgain,
    ToTakeFixture,
    Carried,
    /// To give or drop, which coins cannot be.
    Coins,
    Person,
    Room,
    Trap,
    Puzzle,
    /// A puzzle, in a room that has none.
    AnyPuzzle,
    Keeper,
}

#[derive(Debug)]
pub enum NearMiss {
    /// `it`, with nothing to stand for.
    Pronoun,
    Name(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Wanting {
    Examine,
    Read,
    Say,
    Emote,
    Drop,
    Give,
    Use,
    Way,
    /// One of several that nobody has taken.
    WayOn,
    Attribute,
    Trial,
    Put,
    Combine,
    Show,
    Watch,
    Follow,
    Erase,
}

impl From<CrewRefusal> for Refusal {
    fn from(refusal: CrewRefusal) -> Self {
        Self::Crew(refusal)
    }
}
