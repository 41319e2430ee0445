//! The endless ladder of trials: which board each level is, and what unlocks it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::crew::Crew;
use super::{Difficulty, Kind, Mechanism, arrow::Arrow};
use crate::rules::dice::seed_of;
use crate::rules::spelling::spelled_enum;
use crate::rules::text::capitalise;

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

spelled_enum! {
    /// A ladder of its own for each crew game. No level is locked, so that any crew can play any.
    Track, "a crew track" {
        Pilot = "pilot",
        Manual = "manual",
        Oracles = "oracles" | "oracle",
        Gauges = "gauges" | "gauge",
    }
}

impl Track {
    pub fn title(self) -> String {
        capitalise(self.name())
    }

    /// What its crew does, in a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Pilot => "steer a lantern past dangers that only one of you sees",
            Self::Manual => "one has the device, and each has a page of its rules",
            Self::Oracles => "work out each oracle's rule, and the code that suits them all",
            Self::Gauges => "your valve moves somebody else's needle",
        }
    }
}

/// One board of a crew track.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrewRung {
    pub track: Track,
    pub level: u32,
    pub difficulty: Difficulty,
}

impl CrewRung {
    pub const DIFFICULTIES: [Difficulty; 3] =
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    /// A level is one stage, and the first teaches.
    pub fn mechanism(self) -> Mechanism {
        let (difficulty, teach) = (self.difficulty, self.level == 1);
        match self.track {
            Track::Pilot => Mechanism::Pilot(Crew::new(difficulty, 1, teach)),
            Track::Manual => Mechanism::Manual(Crew::new(difficulty, 1, teach)),
            Track::Oracles => Mechanism::Oracles(Crew::new(difficulty, 1, teach)),
            Track::Gauges => Mechanism::CrewGauges(Crew::new(difficulty, 1, teach)),
        }
    }

    pub fn seed(self) -> u64 {
        seed_of(&["crew trial", &self.to_string()])
    }
}

/// As it is typed after `trial` or `best`.
impl fmt::Display for CrewRung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.track, self.level, self.difficulty)
    }
}

/// What was typed to name a board of a crew track, in any order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrewWish {
    pub track: Track,
    pub level: Option<u32>,
    pub difficulty: Option<Difficulty>,
}

impl CrewWish {
    pub fn read(words: &[&str]) -> Option<Self> {
        let (mut track, mut level, mut difficulty) = (None, None, None);
        for word in words.iter().filter(|word| !["crew", "level"].contains(word)) {
            match (word.parse(), word.parse()) {
                (Ok(number @ 1..), _) => level = Some(number),
                (_, Ok(named)) => track = Some(named),
                _ => {
                    difficulty =
                        Some(word.parse().ok().filter(|it| CrewRung::DIFFICULTIES.contains(it))?)
                }
            }
        }
        Some(Self { track: track?, level, difficulty })
    }

    pub fn is_met_by(self, rung: CrewRung) -> bool {
        self.or(rung.level, rung.difficulty) == rung
    }

    pub fn or(self, level: u32, difficulty: Difficulty) -> CrewRung {
        let (level, difficulty) =
            (self.level.unwrap_or(level), self.difficulty.unwrap_or(difficulty));
        CrewRung { track: self.track, level, difficulty }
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
