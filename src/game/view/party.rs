//! The viewer, their party, and what the party knows.

use smol_str::SmolStr;

use super::{Choice, Countdown, MediaView, MultiPartView, ThingView};
use crate::rules::character::{Attribute, Build, Specialisation};
use crate::rules::wire;

wire! {
    pub struct StatusView {
        pub name: String,
        pub build: Build,
        pub hp: u32,
        pub max_hp: u32,
        #[cfg_attr(test, ts(type = "number"))]
        pub legend: u64,
        /// 0 to 10.
        pub alert: u32,
        pub band: Band,
        /// The delve clock, in minutes.
        pub clock: u32,
        /// The length of a turn, for counting timers down.
        #[cfg_attr(test, ts(type = "number"))]
        pub turn_seconds: ordered_float::OrderedFloat<f64>,
        pub paused: bool,
        /// "downed", "hidden", "assisting Ada".
        pub conditions: Vec<String>,
        /// Commands that apply now and belong to no thing: `search`, `rest`, `trial`.
        pub actions: Vec<Choice>,
        pub peril: Option<Peril>,
        /// The friend whose puzzle the viewer is being sent.
        pub watching: Option<String>,
        /// The dungeon has the plain theme, so its build, HP, Legend, alert and clock mean nothing.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub plain: bool,
        /// The author's accent, as `#2a6f97`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub colour: Option<String>,
        /// Present if the dungeon has a time limit.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub countdown: Option<Countdown>,
    }

    /// A danger that lasts, for a notice that stands for as long as it does.
    pub struct Peril {
        pub kind: PerilKind,
        pub text: String,
        pub actions: Vec<Choice>,
        /// Until it ends by itself, as of when this was sent.
        pub seconds_left: Option<u32>,
    }

    #[derive(Copy)]
    pub enum PerilKind {
        Downed,
        Threatened,
        Hazard,
    }

    #[derive(Copy, Eq, PartialOrd, Ord, Default, serde::Deserialize)]
    pub enum Band {
        #[default]
        Calm,
        Suspicious,
        Alerted,
        Alarmed,
    }

    pub struct ScoreView {
        pub status: StatusView,
        pub dungeon: String,
        pub specialisation: Specialisation,
        pub attributes: Vec<(Attribute, u32)>,
        #[cfg_attr(test, ts(type = "number"))]
        pub next_milestone: u64,
        /// Attribute points waiting for `raise`.
        pub points: u32,
        pub stars: u32,
        /// The character's record, as labels and values.
        pub record: Vec<(String, String)>,
        pub choices: Vec<Choice>,
    }

    pub struct CompanionView {
        pub name: SmolStr,
        pub build: Build,
        pub room: SmolStr,
        pub hp: u32,
        pub max_hp: u32,
        /// False while their seat is held.
        pub online: bool,
        pub you: bool,
        pub downed: bool,
        /// They have said that they are not at the keyboard.
        pub afk: bool,
        /// What the viewer can do for them.
        pub actions: Vec<Choice>,
    }

    pub struct InventoryView {
        pub carried: Vec<ThingView>,
        /// Keys, which anyone in the party can use from anywhere.
        pub party_pack: Vec<ThingView>,
        pub coins: u32,
        pub charges: u32,
        pub max_charges: u32,
        pub toolkit_broken: bool,
        /// The dungeon has the plain theme.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub plain: bool,
    }

    pub struct JournalView {
        /// Puzzles seen and not yet solved.
        pub open: Vec<JournalPuzzle>,
        #[serde(rename = "wholes")]
        pub multi_parts: Vec<MultiPartView>,
        pub clues: Vec<Clue>,
        /// Why the alert rose, a sentence each, latest last.
        pub alerts: Vec<String>,
        /// "Bell Frame, by Ada".
        pub solved: Vec<String>,
        pub notes: Vec<NoteView>,
        /// Its text leaves out the solves, and clues that are not `current`.
        pub short: bool,
        /// The player's own words, if it has only what holds them.
        pub sought: Option<String>,
        /// The dungeon has the plain theme.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub plain: bool,
    }

    pub struct NoteView {
        /// What its writer gives to `erase`.
        pub number: u32,
        pub by: String,
        /// A player's own words.
        pub words: String,
    }

    pub struct JournalPuzzle {
        pub name: String,
        pub room: String,
        pub hints: Vec<String>,
        /// Players' own words.
        pub guesses: Vec<String>,
    }

    pub struct Clue {
        /// What it was written on.
        pub source: String,
        /// Empty for what was told everywhere at once.
        pub room: String,
        #[serde(rename = "words")]
        pub text: String,
        /// It bears on something unsolved, or was read lately.
        pub current: bool,
        /// It is a part of the story that its author has named.
        pub scene: bool,
        /// `show HANDLE to NAME` passes it on. Empty for what was told and not read.
        pub handle: String,
        /// Its picture and its sound.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<MediaView>>", optional))]
        pub media: Vec<MediaView>,
    }

    /// Opens with `[DUNGEON COMPLETE]`.
    pub struct EndingView {
        pub dungeon: String,
        pub story: Option<String>,
        /// Who reached the goal.
        pub finisher: String,
        /// Real time played.
        pub seconds: u32,
        /// The delve clock, in minutes.
        pub clock: u32,
        pub peak_alert: u32,
        pub hints_used: u32,
        pub solved: u32,
        pub gone_round: u32,
        pub credits: Vec<Credit>,
        /// What to do next; each label reads as a sentence.
        pub offers: Vec<Choice>,
        /// The name of this ending, if the dungeon has several.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub title: Option<String>,
        /// The time had run out.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub overtime: bool,
        /// Its picture and its sound.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<MediaView>>", optional))]
        pub media: Vec<MediaView>,
        /// The dungeon has the plain theme.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub plain: bool,
    }

    pub struct Credit {
        pub puzzle: String,
        pub by: String,
        /// "solved", "gone round", "skipped".
        pub how: String,
    }
}

impl Band {
    pub fn of(alert: u32) -> Self {
        match alert {
            0..=2 => Self::Calm,
            3..=5 => Self::Suspicious,
            6..=8 => Self::Alerted,
            _ => Self::Alarmed,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Calm => "Calm",
            Self::Suspicious => "Suspicious",
            Self::Alerted => "Alerted",
            Self::Alarmed => "Alarmed",
        }
    }
}
