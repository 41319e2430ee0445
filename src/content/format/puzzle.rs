//! Puzzles, riddles, keepers and multi-part puzzles.

use indexmap::IndexMap;

use super::{Approach, Condition, Direction, Effect, EffectType, Media, Passage, pack_struct};
use crate::mechanisms::{self, Kind, Mechanism, registry, riddle};
use crate::rules::Id;
use crate::rules::character::Attribute;
use crate::rules::spelling::spelled_enum;

/// Declares a puzzle, with a field for each mechanism in the registry.
macro_rules! puzzle_def {
    ($(
        $kind:ident = $($name:literal)|+, $module:ident::$data:ident,
        $(in $field:ident)? $(by $reference:ident)?;
    )+) => {
        pack_struct! {
            /// A mechanism to solve by thinking, approaches to try with dice, or both.
            #[derive(Default)]
            PuzzleDef {
                id: Id,
                name: String,
                ..
                description: String,
                /// Passages that replace the description. The last that applies is used.
                changes: Vec<Passage>,
                /// The mechanism. Without one, the puzzle is an obstacle.
                r#type: Option<Kind>,
                category: Option<Category>,
                /// Stars, 1 to 5.
                difficulty: Option<i32>,
                /// Wrong codes, patterns or answers before it fails. -1 or absent: no limit.
                #[schemars(range(min = -1, max = 1000))]
                max_attempts: Option<i32>,
                /// If false, a failed mechanism cannot be reset and recovers after 50 turns.
                can_reset: Option<bool>,
                /// Turns until a failed mechanism resets itself. -1 or absent: `reset` works after one turn.
                #[schemars(range(min = -1, max = 1000))]
                reset_delay: Option<i32>,
                has_hints: Option<bool>,
                hints: Vec<Hint>,
                reward_id: Option<Id>,
                /// Locked until this puzzle, keeper or multi-part puzzle is solved.
                prerequisite_puzzle_id: Option<Id>,
                /// A Hold object: locked unless someone holds it or it is wedged.
                held_by: Option<Id>,
                /// Objects that open when it is solved.
                affected_object_ids: Vec<Id>,
                completion_effects: Vec<Effect>,
                /// Told to the room when its mechanism is solved.
                solved_message: Option<String>,
                /// More words that refer to it.
                keywords: Vec<String>,
                /// The rooms or things whose text gives the answer away. Default: its own description.
                clues: Condition,
                image: Option<Media>,
                sound: Option<Media>,
                /// A tutorial's puzzle, which need not have three ways at it.
                teaching: bool,
                /// Approaches. The first is the primary one.
                #[schemars(length(max = 20))]
                solutions: Vec<Approach>,
                $(
                    $($field: Option<mechanisms::$module::$data>,)?
                    $(
                        /// The riddle that a puzzle of type Riddle asks.
                        $reference: Option<Id>,
                    )?
                )+
            }
        }

        impl PuzzleDef {
            /// Whether it gives this mechanism's data, or the id of that.
            fn gives(&self, kind: Kind) -> bool {
                match kind { $(Kind::$kind => self.$($field)?$($reference)?.is_some()),+ }
            }

            /// The mechanism of this kind whose data the puzzle itself holds.
            pub fn mechanism(&self, kind: Kind) -> Option<Mechanism> {
                match kind {
                    $($(Kind::$kind => self.$field.clone().map(Mechanism::$kind),)?)+
                    _ => None,
                }
            }
        }
    };
}

registry!(puzzle_def);

impl PuzzleDef {
    /// Its completion effects, with `affectedObjectIds` spelled out as effects.
    pub fn effects(&self) -> Vec<Effect> {
        let opened = self.affected_object_ids.iter().map(|id| Effect {
            r#type: EffectType::OpenDoor,
            target_id: id.clone(),
            description: String::new(),
            room_id: None,
            quantity: None,
        });
        self.completion_effects.iter().cloned().chain(opened).collect()
    }

    /// The mechanisms whose data it gives.
    pub fn kinds_given(&self) -> Vec<Kind> {
        Kind::ALL.iter().copied().filter(|&kind| self.gives(kind)).collect()
    }
}

spelled_enum! {
    Category, "a category" {
        Mechanical = "Mechanical",
        Environmental = "Environmental",
        Logic = "Logic",
        Combination = "Combination",
        Ritual = "Ritual",
        HardwareMalfunction = "Hardware Malfunction",
        Security = "Security",
        Obstruction = "Obstruction",
    }
}

pack_struct! {
    #[derive(Default)]
    Hint {
        text: String,
        ..
        /// Hints are revealed lowest first. Without it, in the order listed.
        order: Option<u32>,
        /// The 2d6 check that reveals it. 0: free.
        #[serde(rename = "revealDC")]
        #[schemars(range(min = 0, max = 30))]
        reveal_dc: u32,
        /// Default: WITS.
        reveal_attribute: Option<Attribute>,
        /// A hidden approach of the same puzzle that this hint brings to light.
        reveals_solution: Option<Id>,
    }
}

pack_struct! {
    #[derive(Default)]
    RiddleDef {
        id: Id,
        question: String,
        /// Case, accents, punctuation, articles and number words do not matter.
        accepted_answers: Vec<String>,
        ..
        /// Accents do matter. An answer that lacks them is a near miss.
        exact_accents: bool,
        /// Replies to wrong answers that are to be expected. They cost no attempt.
        replies: Vec<riddle::Reply>,
        hints: Vec<Hint>,
        difficulty: Option<i32>,
        /// A theme, for the author's own use.
        category: Option<String>,
        correct_message: Option<String>,
        wrong_message: Option<String>,
    }
}

pack_struct! {
    /// Someone who asks a riddle.
    #[derive(Default)]
    Keeper {
        id: Id,
        name: String,
        riddle_id: Id,
        ..
        description: String,
        /// Passages that replace the description. The last that applies is used.
        changes: Vec<Passage>,
        greeting_message: Option<String>,
        /// What it says once its riddle is answered.
        solved_message: Option<String>,
        /// It is gone once this holds and its riddle is solved.
        until: Condition,
        /// -1 or absent: no limit.
        #[schemars(range(min = -1, max = 1000))]
        max_wrong_answers: Option<i32>,
        /// Default: Reset.
        failure_consequence: Option<Consequence>,
        blocks_passage: bool,
        blocked_direction: Option<Direction>,
        reward_id: Option<Id>,
        prerequisite_puzzle_id: Option<Id>,
        completion_effects: Vec<Effect>,
        keywords: Vec<String>,
        clues: Condition,
        image: Option<Media>,
        sound: Option<Media>,
        /// Given after the riddle's own.
        hints: Vec<Hint>,
        teaching: bool,
        #[schemars(length(max = 20))]
        solutions: Vec<Approach>,
    }
}

spelled_enum! {
    Consequence, "a failure consequence" {
        /// Hurts those in its room for 10 turns.
        BecomeHostile = "BecomeHostile",
        /// Gone for 10 turns; the way stays shut.
        Disappear = "Disappear",
        /// The last to answer rolls one die fewer for 20 turns.
        ApplyPenalty = "ApplyPenalty",
        /// Silent for 5 turns.
        Reset = "Reset",
    }
}

pack_struct! {
    /// Solved when all its parts are, wherever they stand.
    #[derive(Default)]
    MultiPart {
        id: Id,
        name: String,
        component_puzzle_ids: Vec<Id>,
        ..
        description: String,
        /// A second id for the whole.
        master_puzzle_id: Option<Id>,
        /// Later parts are locked until their turn.
        requires_order: bool,
        /// Default: the order of `componentPuzzleIds`.
        required_order: Vec<Id>,
        /// Where each part stands; checked against the rooms.
        component_rooms: IndexMap<Id, Id>,
        reward_id: Option<Id>,
        completion_effects: Vec<Effect>,
        /// Told to the whole delve on completion.
        solved_message: Option<String>,
        keywords: Vec<String>,
    }
}

impl MultiPart {
    /// The parts, in the order that an ordered puzzle wants them.
    pub fn order(&self) -> &[Id] {
        if self.required_order.is_empty() {
            &self.component_puzzle_ids
        } else {
            &self.required_order
        }
    }
}
