//! Rooms and the ways between them.

use indexmap::IndexMap;

use super::{Biome, Condition, Media, Stack, pack_struct};
use crate::rules::Id;
use crate::rules::spelling::spelled_enum;

pack_struct! {
    #[derive(Default)]
    Room {
        id: Id,
        name: String,
        ..
        description: String,
        /// One-way as written. A bare room id stands for `{"to": id}`.
        #[schemars(with = "IndexMap<String, Exit>", extend("propertyNames" = {"$ref": "#/$defs/Direction"}))]
        exits: IndexMap<Direction, Exit>,
        puzzles: Vec<Id>,
        /// Riddle keepers.
        npcs: Vec<Id>,
        /// What lies on the floor at the start.
        items: Vec<Stack>,
        objects: Vec<Id>,
        traps: Vec<Id>,
        hazards: Vec<Id>,
        /// No warden enters. Resting heals fully, toolkits are mended, and trials can be played.
        sanctuary: bool,
        biome: Option<Biome>,
        /// Scenery to examine: `{"copper roof": "Green with age."}`. Any word of the name will do,
        /// and further names follow commas.
        details: IndexMap<String, String>,
        /// Descriptions that replace the first as the dungeon changes. The last that applies is used.
        changes: Vec<Passage>,
        /// Advice on what to type next. The first that applies is shown.
        tips: Vec<Passage>,
        /// Until there is light it shows only its exits.
        dark: bool,
        /// What lights it, for good. Default: the party has found an item that is a `light`.
        lit_by: Option<Condition>,
        /// Shown while it is dark.
        dark_description: Option<String>,
        image: Option<Media>,
        sound: Option<Media>,
    }
}

pack_struct! {
    #[derive(Default)]
    Exit {
        to: Id,
        ..
        /// Shut until this holds. Most often it is the id of a puzzle.
        gate: Option<Condition>,
        /// An object: shut until it is open, on or held, and unseen while it is hidden.
        door: Option<Id>,
    }
}

pack_struct! {
    /// Text that applies for part of a delve.
    #[derive(Default)]
    Passage {
        text: String,
        ..
        /// By which `clues` can name it.
        id: Option<Id>,
        when: Option<Condition>,
        until: Option<Condition>,
        /// In a tip, what the page shows in place of `text`, to someone who taps and does not type.
        tap_text: Option<String>,
    }
}

spelled_enum! {
    Direction, "a direction" {
        North = "north" | "n",
        South = "south" | "s",
        East = "east" | "e",
        West = "west" | "w",
        Northeast = "northeast" | "ne",
        Northwest = "northwest" | "nw",
        Southeast = "southeast" | "se",
        Southwest = "southwest" | "sw",
        Up = "up" | "u",
        Down = "down" | "d",
    }
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
            Self::Northeast => Self::Southwest,
            Self::Southwest => Self::Northeast,
            Self::Northwest => Self::Southeast,
            Self::Southeast => Self::Northwest,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// One step this way: east, south and up are positive.
    pub fn offset(self) -> [i32; 3] {
        match self {
            Self::North => [0, -1, 0],
            Self::East => [1, 0, 0],
            Self::Northeast => [1, -1, 0],
            Self::Southeast => [1, 1, 0],
            Self::Up => [0, 0, 1],
            _ => self.opposite().offset().map(|step| -step),
        }
    }
}
