//! A pack as authors write it. The doc comments here become the editors' JSON Schema.

mod approach;
mod condition;
mod interaction;
mod media;
pub mod other_names;
mod patrol;
mod puzzle;
mod reward;
mod room;
mod thing;

pub use approach::*;
pub use condition::*;
pub use interaction::*;
pub use media::*;
pub use patrol::*;
pub use puzzle::*;
pub use reward::*;
pub use room::*;
pub use thing::*;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::Id;
use crate::rules::spelling::spelled_enum;

/// Declares a struct of the pack format: camelCase, and with absent values left out when written.
macro_rules! pack_struct {
    (
        $(#[$meta:meta])*
        $name:ident {
            $($(#[$required_meta:meta])* $required:ident: $required_type:ty,)*
            ..
            $($(#[$optional_meta:meta])* $optional:ident: $optional_type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $($(#[$required_meta])* pub $required: $required_type,)*
            $(
                $(#[$optional_meta])*
                #[serde(default, skip_serializing_if = "crate::content::format::is_default")]
                pub $optional: $optional_type,
            )*
        }
    };
}
use pack_struct;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pack_struct! {
    /// A whole dungeon. It may be spread over several files, whose arrays are joined.
    #[derive(Default)]
    Pack {
        dungeon: Header,
        ..
        rooms: Vec<Room>,
        puzzles: Vec<PuzzleDef>,
        riddles: Vec<RiddleDef>,
        riddle_npcs: Vec<Keeper>,
        multi_part_puzzles: Vec<MultiPart>,
        items: Vec<Item>,
        rewards: Vec<Reward>,
        loot_tables: Vec<LootTable>,
        objects: Vec<Object>,
        traps: Vec<Trap>,
        hazards: Vec<Hazard>,
        interactions: Vec<Interaction>,
        patrols: Vec<Patrol>,
    }
}

pack_struct! {
    /// Names the dungeon. Exactly one file has it.
    #[derive(Default)]
    Header {
        /// What players type after `delve new`.
        id: Id,
        name: String,
        /// The room where everyone arrives. It is always a sanctuary.
        start: Id,
        /// Entering this room completes the dungeon.
        goal: Id,
        ..
        description: String,
        /// For rooms that name none.
        biome: Option<Biome>,
        /// Told to each character on first arriving.
        intro: Option<String>,
        /// Told on the ending screen.
        ending: Option<String>,
        /// What the ending screen suggests doing next.
        offers: Vec<Offer>,
        /// What this dungeon's wardens are called. Default: "Rust Warden".
        warden_name: Option<String>,
        /// Names that take no "the". "Mimir" also covers "Mimir's Well".
        proper_names: Vec<String>,
        author: Option<String>,
        /// The pack's own, such as "1.2".
        version: Option<String>,
        /// The terms on which it may be shared, such as "CC BY 4.0".
        licence: Option<String>,
        theme: Theme,
        /// Shown at login and on arriving, with its spacing kept.
        banner: Option<String>,
        /// The page's accent, as "#2a6f97".
        colour: Option<String>,
        /// A countdown. When it runs out, the party may play on in overtime.
        #[schemars(range(min = 1, max = 1440))]
        time_limit_minutes: Option<u32>,
        /// What starts the clock. Default: the first arrival.
        clock_starts: Condition,
        /// Told when the time runs out.
        losing_ending: Option<String>,
        /// Endings other than `ending`. The last that applies is used.
        endings: Vec<Ending>,
    }
}

impl Header {
    /// Such as "By Ada. Version 1.2. Licence: CC BY 4.0." Empty if it has none of them.
    pub fn credits(&self) -> String {
        let parts = [("By", &self.author), ("Version", &self.version), ("Licence:", &self.licence)];
        let sentence = |(lead, value): (_, &Option<String>)| {
            let words: Vec<_> = value.as_ref()?.trim_end_matches('.').split_whitespace().collect();
            (!words.is_empty()).then(|| format!("{lead} {}.", words.join(" ")))
        };
        parts.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
    }
}

pack_struct! {
    #[derive(Default)]
    Ending {
        text: String,
        ..
        name: Option<String>,
        /// Entering this room completes the dungeon too. Default: the goal.
        room: Option<Id>,
        /// It applies only if this holds by then.
        when: Condition,
        /// It applies only if the time has run out.
        overtime: bool,
        image: Option<Media>,
        sound: Option<Media>,
    }
}

spelled_enum! {
    #[derive(Default)]
    Theme, "a theme" {
        #[default]
        Runehold = "Runehold",
        /// No builds, HP, Legend, alert, dice, runes or biome.
        Plain = "Plain",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Offer {
    pub text: String,
    /// The command that takes it up, such as `delve new campaign`.
    pub command: String,
}

spelled_enum! {
    Biome, "a biome" {
        Roots = "Roots" | "The Roots",
        Muspelheim = "Muspelheim",
        Niflheim = "Niflheim",
        Alfheim = "Alfheim",
        Jotunheim = "Jötunheim",
    }
}
