//! The endless ladder of trials: which board each level is, and what unlocks it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Difficulty, Kind, Mechanism, arrow::Arrow};
use crate::rules::character::Character;
use crate::rules::dice::seed_of;

/// Stars by level.
pub type Stars = BTreeMap<u32, u32>;

/// A level of the mixed ladder or, with a track, of one game's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    pub track: Option<Track>,
    /// From 1.
    pub number: u32,
}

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
    pub fn mixed(number: u32) -> Self {
        Self { track: None, number }
    }

    pub fn next(self) -> Self {
        Self { number: self.number.saturating_add(1), ..self }
    }

    pub fn kind(self) -> Kind {
        self.track.map_or(
            [Kind::Arrow, Kind::Spiral, Kind::Jigsaw][self.number as usize % 3],
            Track::kind,
        )
    }

    /// "Trial 4", "Lamps 4".
    pub fn title(self) -> String {
        format!("{} {}", self.track.map_or("Trial", Track::title), self.number)
    }

    pub fn name(self) -> String {
        let index = self.number.saturating_sub(1) as usize;
        // Each track begins at a name of its own.
        let shift = self.track.map_or(0, |track| track.kind() as usize);
        let name = format!(
            "The {} {}",
            QUALITIES[index % QUALITIES.len()],
            THINGS[(index + shift) % THINGS.len()]
        );
        match index / (QUALITIES.len() * THINGS.len()) {
            0 => name,
            round => format!("{name} {}", round + 1),
        }
    }

    pub fn has_expert(self) -> bool {
        self.kind() == Kind::Arrow
    }

    /// Easiest first.
    pub fn difficulties(self) -> &'static [Difficulty] {
        &Difficulty::ALL[..if self.has_expert() { 4 } else { 3 }]
    }

    pub fn mechanism(self, difficulty: Difficulty) -> Mechanism {
        let mut mechanism =
            self.kind().at(difficulty).unwrap_or_else(|| Mechanism::Arrow(Arrow::default()));
        mechanism.fit_to_level(self.number);
        mechanism
    }

    /// The same on every server, so that results can be compared.
    pub fn seed(self, difficulty: Difficulty) -> u64 {
        seed_of(&["trial", &self.to_string(), difficulty.name()])
    }
}

/// As it is typed after `trial` or `best`.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.track {
            Some(track) => write!(f, "{track} {}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

/// A ladder of one game alone. No level of it is locked, so that any friends can play any.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track(Kind);

impl Track {
    pub fn all() -> impl Iterator<Item = Self> {
        Kind::ALL.iter().copied().filter(|kind| kind.track_summary().is_some()).map(Self)
    }

    pub fn kind(self) -> Kind {
        self.0
    }

    pub fn title(self) -> &'static str {
        self.0.title()
    }

    pub fn level(self, number: u32) -> Level {
        Level { track: Some(self), number }
    }

    fn named(word: &str) -> Option<Self> {
        Self::all()
            .find(|track| track.to_string().trim_end_matches('s') == word.trim_end_matches('s'))
    }
}

/// As it is typed, and stored with stars and results.
impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_lowercase())
    }
}

/// One board of a track.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrackRung {
    pub track: Track,
    pub number: u32,
    pub difficulty: Difficulty,
}

impl TrackRung {
    pub fn level(self) -> Level {
        self.track.level(self.number)
    }

    pub fn mechanism(self) -> Mechanism {
        self.level().mechanism(self.difficulty)
    }
}

impl fmt::Display for TrackRung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.level(), self.difficulty)
    }
}

/// What was typed to name a board of a track, in any order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackWish {
    pub track: Track,
    number: Option<u32>,
    difficulty: Option<Difficulty>,
}

impl TrackWish {
    pub fn read(words: &[&str]) -> Option<Self> {
        let (mut track, mut number, mut difficulty) = (None, None, None);
        for word in words.iter().filter(|word| !["crew", "level", "restart"].contains(word)) {
            match (word.parse(), Track::named(word)) {
                (Ok(level @ 1..), _) => number = Some(level),
                (_, Some(named)) => track = Some(named),
                _ => difficulty = Some(word.parse().ok().filter(|&it| it != Difficulty::Expert)?),
            }
        }
        Some(Self { track: track?, number, difficulty })
    }

    pub fn is_met_by(self, rung: TrackRung) -> bool {
        self.or(rung.number, rung.difficulty) == rung
    }

    pub fn or(self, number: u32, difficulty: Difficulty) -> TrackRung {
        let (number, difficulty) =
            (self.number.unwrap_or(number), self.difficulty.unwrap_or(difficulty));
        TrackRung { track: self.track, number, difficulty }
    }
}

/// A character's stars on the mixed ladder, or on a track.
pub fn stars(character: &Character, track: Option<Track>) -> &Stars {
    static NONE: Stars = Stars::new();
    track.map_or(&character.stars, |it| character.track_stars.get(&it.to_string()).unwrap_or(&NONE))
}

/// On the mixed ladder and every track.
pub fn all_stars(character: &Character) -> u32 {
    character.track_stars.values().chain([&character.stars]).flat_map(Stars::values).sum()
}

/// Returns the level's stars.
pub fn award(character: &mut Character, level: Level, difficulty: Difficulty) -> u32 {
    let stars = match level.track {
        Some(track) => character.track_stars.entry(track.to_string()).or_default(),
        None => &mut character.stars,
    };
    let stars = stars.entry(level.number).or_default();
    *stars = (difficulty as u32 + 1).min(3).max(*stars);
    *stars
}

/// The level after the highest that has a star.
pub fn next_level(character: &Character, track: Option<Track>) -> Level {
    let highest = stars(character, track).last_key_value().map_or(0, |(&number, _)| number);
    Level { track, number: highest }.next()
}

/// Easiest first; none while the level is locked.
pub fn open_difficulties(character: &Character, level: Level) -> &'static [Difficulty] {
    let (all, earned) =
        (level.difficulties(), character.stars.get(&level.number).map_or(0, |&it| it as usize));
    match level.track {
        Some(_) => all,
        None if level.number > next_level(character, None).number => &[],
        None => &all[..all.len().min(earned + 1)],
    }
}
