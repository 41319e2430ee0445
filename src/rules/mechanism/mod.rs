//! Mechanisms: the part of a puzzle that a player solves by thinking.
//!
//! Each is one file that implements [`Rules`], and one line in the registry below. Attempts,
//! repeated guesses, locks, rewards and saving live outside, in `game`.

pub mod arrow;
pub mod combination;
pub mod gauges;
pub mod jigsaw;
pub mod logic;
pub mod pattern;
pub mod riddle;
pub mod sequence;
pub mod spiral;

mod answers;
pub mod cells;
pub mod describe;
mod moves;
mod names;
mod numbers;
mod shapes;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

use super::Turn;
use super::dice::Formula;
use super::spelling::spelled_enum;

/// What a mechanism's authored data can do.
pub trait Rules {
    /// Everything that changes in play, the dealt board included. It is stored as JSON.
    type State;
    /// What players may see. It has no field that could hold the answer.
    type View;

    /// Every mistake in the data. The other methods may assume there are none, short of panicking.
    fn validate(&self) -> Vec<Flaw>;

    /// The state at the start, and after a reset.
    fn deal(&self, seed: u64) -> Self::State;

    /// Reads what followed `verb` and makes the move. An error says how to type one, and
    /// leaves the state as it was.
    fn play(
        &self,
        state: &mut Self::State,
        verb: Verb,
        text: &str,
        at: Moment,
    ) -> Result<Move, Refusal>;

    /// Commands that finish it from here, such as `activate tin`.
    fn solution(&self, state: &Self::State) -> Vec<String>;

    fn view(&self, state: &Self::State, turn: Turn) -> Self::View;

    /// The verbs it takes and how to type a move.
    fn controls(&self) -> Controls;

    /// The turn on which it needs a [`Nudge::TimePassed`].
    fn deadline(&self, _state: &Self::State) -> Option<Turn> {
        None
    }

    /// Reacts to something other than a move. `None` means that nothing changed.
    fn nudge(&self, _state: &mut Self::State, _nudge: Nudge, _at: Moment) -> Option<Reaction> {
        None
    }
}

/// A mistake in authored data.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    /// The field at fault, as the pack spells it.
    pub field: &'static str,
    /// What is wrong and how to mend it.
    pub message: String,
}

spelled_enum! {
    /// The commands that make moves.
    Verb, "a move" {
        Activate = "activate",
        Input = "input",
        Pattern = "pattern",
        Answer = "answer",
        Match = "match",
        Arrange = "arrange",
        Adjust = "adjust",
        Tap = "tap",
        Twist = "twist",
        Swap = "swap",
    }
}

spelled_enum! {
    Difficulty, "a board difficulty" {
        Easy = "easy",
        Normal = "normal",
        Hard = "hard",
        /// Arrows in all four directions. Other boards treat it as hard.
        Expert = "expert",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub turn: Turn,
    /// Timers last this many times as long; above 1 when someone present has relaxed them.
    pub stretch: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Controls {
    /// The first is the usual one.
    pub verbs: &'static [Verb],
    /// A sentence with commands in backticks. It gives nothing away.
    pub usage: String,
    /// Names of its parts (steps, valves), in an order that gives nothing away.
    pub parts: Vec<String>,
}

/// Why nothing happened. It costs the player nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The cause and the right form. It never repeats what was typed.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub verdict: Verdict,
    /// What the player did, with no subject: `("enter", "4-2-3-1")` gives "Ada enters 4-2-3-1."
    pub deed: (&'static str, String),
    /// Free text that the player typed, shown in quotes after the deed.
    pub quote: Option<String>,
    /// What the mechanism did, a sentence each.
    pub lines: Vec<String>,
    /// Without brackets: `Step 1/4 correct`.
    pub tags: Vec<String>,
    /// For a whole guess, a readable form that is the same however it was typed.
    pub guess: Option<String>,
    /// Arrows that bounced, as cells such as `b3`.
    pub bounced: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A legal move that does not finish it.
    Progress,
    /// A wrong step or a blocked arrow. No attempt is spent.
    Setback,
    /// A wrong code, pattern or answer. An attempt is spent.
    Wrong,
    /// A near miss or an authored reply. Free, and never a solve.
    Near,
    Solved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    /// Someone examined it: a timed pattern is shown if it never was.
    Examined,
    /// Someone typed `solve`: a timed pattern is shown again.
    Studied,
    /// Some other puzzle action happened in the room.
    Interrupted,
    /// Its deadline has come. Afterwards the deadline is later or gone.
    TimePassed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reaction {
    /// What the room is told. May be empty.
    pub lines: Vec<String>,
    /// Damage to everyone in the room.
    pub damage: Option<Formula>,
    pub noise: u32,
}

/// Builds the enums that hold any mechanism's data, state and view, and dispatches to [`Rules`].
macro_rules! registry {
    ($($kind:ident: $data:ty),+ $(,)?) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Mechanism { $($kind($data)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum MechanismState { $($kind(<$data as Rules>::State)),+ }

        impl Mechanism {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind),+ }
            }
        }

        impl Board {
    /// The moves made on an arrow, spiral or jigsaw board.
    pub fn moves(&self) -> u32 {
        match self {
            Self::Arrow(view) => view.moves,
            Self::Spiral(view) => view.moves,
            Self::Jigsaw(view) => view.moves,
            _ => 0,
        }
    }

            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind),+ }
            }
        }

        // A state of another kind can come only from a damaged row; it plays as a fresh one.
        impl Rules for Mechanism {
            type State = MechanismState;
            type View = Board;

            fn validate(&self) -> Vec<Flaw> {
                match self { $(Self::$kind(data) => data.validate()),+ }
            }

            fn deal(&self, seed: u64) -> MechanismState {
                match self { $(Self::$kind(data) => MechanismState::$kind(data.deal(seed))),+ }
            }

            fn play(&self, state: &mut MechanismState, verb: Verb, text: &str, at: Moment)
            -> Result<Move, Refusal> {
                match (self, &mut *state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.play(state, verb, text, at),)+
                    _ => {
                        *state = self.deal(0);
                        self.play(state, verb, text, at)
                    }
                }
            }

            fn solution(&self, state: &MechanismState) -> Vec<String> {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.solution(state),)+
                    _ => self.solution(&self.deal(0)),
                }
            }

            fn view(&self, state: &MechanismState, turn: Turn) -> Board {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => Board::$kind(data.view(state, turn)),)+
                    _ => self.view(&self.deal(0), turn),
                }
            }

            fn controls(&self) -> Controls {
                match self { $(Self::$kind(data) => data.controls()),+ }
            }

            fn deadline(&self, state: &MechanismState) -> Option<Turn> {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.deadline(state),)+
                    _ => None,
                }
            }

            fn nudge(&self, state: &mut MechanismState, nudge: Nudge, at: Moment) -> Option<Reaction> {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.nudge(state, nudge, at),)+
                    _ => None,
                }
            }
        }
    };
}

registry! {
    Sequence: sequence::Sequence,
    Combination: combination::Combination,
    Pattern: pattern::Pattern,
    Riddle: riddle::Riddle,
    Logic: logic::Logic,
    Gauges: gauges::Gauges,
    Arrow: arrow::Arrow,
    Spiral: spiral::Spiral,
    Jigsaw: jigsaw::Jigsaw,
}

spelled_enum! {
    /// A puzzle's `type`.
    Kind, "a puzzle type" {
        Sequence = "Sequence",
        Combination = "Combination",
        Pattern = "Pattern",
        Riddle = "Riddle",
        Logic = "Logic",
        Gauges = "Gauges" | "Gauge" | "Pressure",
        Arrow = "Arrow" | "ArrowPuzzle",
        Spiral = "Spiral" | "SpiralTwist",
        Jigsaw = "Jigsaw" | "RectangleJigsaw",
    }
}

impl Kind {
    /// Arrow, spiral and jigsaw boards: they have a mural and no hints.
    pub fn is_board(self) -> bool {
        matches!(self, Self::Arrow | Self::Spiral | Self::Jigsaw)
    }
}

/// Any mechanism as players see it.
#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind")]
pub enum Board {
    Sequence(sequence::SequenceView),
    Combination(combination::CombinationView),
    Pattern(pattern::PatternView),
    Riddle(riddle::RiddleView),
    Logic(logic::LogicView),
    Gauges(gauges::GaugesView),
    Arrow(arrow::ArrowView),
    Spiral(spiral::SpiralView),
    Jigsaw(jigsaw::JigsawView),
}

spelled_enum! {
    /// What part of a board a player asks about.
    Slice, "a part of a board" {
        Row = "row",
        Column = "column",
        Ring = "ring",
        Cell = "cell",
    }
}

impl Mechanism {
    /// A board that is dealt from its seed. `None` for the kinds that need authored data.
    pub fn board(kind: Kind, difficulty: Difficulty) -> Option<Self> {
        let difficulty = Some(difficulty);
        match kind {
            Kind::Arrow => Some(Self::Arrow(arrow::Arrow { difficulty, rows: Vec::new() })),
            Kind::Spiral => Some(Self::Spiral(spiral::Spiral { difficulty })),
            Kind::Jigsaw => Some(Self::Jigsaw(jigsaw::Jigsaw { difficulty })),
            _ => None,
        }
    }
}
