//! The endless ladder of trials: which board each level is, and what unlocks it.

use std::collections::BTreeMap;

use super::{Difficulty, Kind, Mechanism, arrow::Arrow};
use crate::rules::dice::seed_of;

/// Stars by level.
pub type Stars = BTreeMap<u32, u32>;

/// Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level(pub u32);

// The two lengths share no factor, so every pair comes up before any repeats.
const QUALITIES: [&str; 17] = [
    "Waking",
    "Rusted",
    "Hollow",
    "Ashen",
    "Drowned",
    "Gilded",
    "Silent",
    "Frozen",
    "Crooked",
    "Burning",
    "Ninth",
    "Buried",
    "Singing",
    "Blind",
    "Iron",
    "Wandering",
    "Last",
];
const THINGS: [&str; 19] = [
    "Wheel", "Shield", "Flock", "Root", "Loom", "Tide", "Crown", "Hearth", "Raven", "Bridge",
    "Anvil", "Well", "Serpent", "Bough", "Horn", "Keel", "Ember", "Wolf", "Gate",
];

impl Level {
    pub fn kind(self) -> Kind {
        [Kind::Arrow, Kind::Spiral, Kind::Jigsaw][self.0 as usize % 3]
    }

    pub fn name(self) -> String {
        let index = self.0.saturating_sub(1) as usize;
        let name =
            format!("The {} {}", QUALITIES[index % QUALITIES.len()], THINGS[index % THINGS.len()]);
        match index / (QUALITIES.len() * THINGS.len()) {
            0 => name,
            round => format!("{name} {}", round + 1),
        }
    }

    pub fn has_expert(self) -> bool {
        self.kind() == Kind::Arrow
    }

    pub fn mechanism(self, difficulty: Difficulty) -> Mechanism {
        self.kind().at(difficulty).unwrap_or_else(|| Mechanism::Arrow(Arrow::default()))
    }

    /// The same on every server, so that results can be compared.
    pub fn seed(self, difficulty: Difficulty) -> u64 {
        seed_of(&["trial", &self.0.to_string(), difficulty.name()])
    }
}

pub fn stars_for(difficulty: Difficulty) -> u32 {
    (difficulty as u32 + 1).min(3)
}

/// The lowest level that has no star.
pub fn next_level(stars: &Stars) -> Level {
    Level(stars.last_key_value().map_or(1, |(level, _)| level.saturating_add(1)))
}

/// Easiest first; none while the level is locked.
pub fn open_difficulties(stars: &Stars, level: Level) -> Vec<Difficulty> {
    let reached = level.0 <= next_level(stars).0;
    let earned = stars.get(&level.0).copied().unwrap_or(0) as usize;
    let offered = Difficulty::ALL
        .iter()
        .filter(|&&difficulty| reached && (difficulty != Difficulty::Expert || level.has_expert()));
    offered.take(earned + 1).copied().collect()
}
