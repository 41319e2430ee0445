//! Puzzles, their approaches and rolls, and the trial ladder.

use super::{Choice, MediaView, Roster};
use crate::content::format::{Archetype, Biome, Category};
use crate::mechanisms::grid::Cell;
use crate::mechanisms::{Board, Difficulty, Kind};
use crate::rules::character::{Attribute, Specialisation};
use crate::rules::odds::RollResult;
use crate::rules::wire;

wire! {
    pub struct PuzzleView {
        /// `trial` for a trial. `MOVE on ID` aims a move at it, and `interact ID NUMBER` an approach.
        pub id: String,
        pub name: String,
        pub description: String,
        pub keeper: bool,
        pub category: Option<Category>,
        pub biome: Biome,
        pub status: Status,
        /// Why it is locked, when it recovers, or who solved it.
        pub status_note: Option<String>,
        /// While its mechanism has failed, how it stands, without the time left.
        pub failure: Option<String>,
        /// Seconds until it recovers by itself, as of when this was sent.
        pub recovers_in: Option<u32>,
        /// 1 to 5.
        pub difficulty: u32,
        pub attempts: Option<Attempts>,
        /// Absent for an obstacle, while locked, and while a keeper is away.
        pub board: Option<Board>,
        /// Present while it takes a crew.
        pub crew: Option<Roster>,
        /// How to type a move.
        pub usage: Option<String>,
        /// Wrong guesses so far, with their feedback. Players' own words.
        pub guesses: Vec<String>,
        /// Those revealed so far.
        pub hints: Vec<String>,
        pub hints_left: u32,
        pub approaches: Vec<ApproachView>,
        /// The multi-part puzzles that it belongs to.
        #[serde(rename = "wholes")]
        pub multi_parts: Vec<MultiPartView>,
        /// Further commands that apply now: `hint`, `reset`, `interact`.
        pub actions: Vec<Choice>,
        /// Its picture and its sound.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<MediaView>>", optional))]
        pub media: Vec<MediaView>,
        /// The dungeon has the plain theme.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub plain: bool,
    }

    #[derive(Copy)]
    pub enum Status {
        Locked,
        Undiscovered,
        /// Shown as "Unsolved".
        Discovered,
        InProgress,
        Failed,
        Penalized,
        Solved,
    }

    /// Shown as `[Attempts: 2/3 remaining]`.
    #[derive(Copy)]
    pub struct Attempts {
        pub left: u32,
        pub most: u32,
    }

    pub struct ApproachView {
        /// What to type in the menu.
        pub number: u32,
        pub name: String,
        pub description: String,
        /// What `examine` notices about it.
        pub observation: String,
        pub archetype: Archetype,
        pub attribute: Attribute,
        pub dice: u32,
        /// The effective DC.
        pub dc: u32,
        pub base_dc: u32,
        pub penalty: u32,
        pub bonus: u32,
        /// The chance that this try succeeds from where it stands, as a whole percentage.
        pub chance: u32,
        /// Successes banked, or hit points worn down.
        pub progress: u32,
        /// What `progress` must reach.
        pub target: u32,
        pub rolls_left: Option<u32>,
        pub minutes: u32,
        /// 0 to 10.
        pub noise: u32,
        /// "silent" to "very loud".
        pub loudness: String,
        pub risk: Option<String>,
        /// What it needs or uses up: "Copper Wire x1".
        pub needs: Vec<String>,
        pub specialist: Option<Specialisation>,
        /// What success does, when that is not simply to solve it.
        pub result: Option<String>,
        /// Why the viewer cannot try it now.
        pub unavailable: Option<String>,
        /// Tries it without the menu: `force gate`.
        pub command: String,
        /// Those who are assisting the viewer.
        pub helpers: Vec<String>,
        /// One for each friend here whom the viewer could assist instead.
        pub assists: Vec<Choice>,
        /// The viewer is rolling it to its end, which `back` stops.
        pub persisting: bool,
    }

    pub struct MultiPartView {
        pub name: String,
        pub description: String,
        pub ordered: bool,
        pub parts: Vec<PartView>,
    }

    pub struct PartView {
        pub name: String,
        /// Absent until the party has seen the room.
        pub room: Option<String>,
        pub solved: bool,
    }

    pub struct BoardUpdate {
        /// The `id` of its puzzle.
        pub puzzle: String,
        pub board: Board,
        /// Arrows that this move bounced, as cells such as `b3`.
        pub bounced: Vec<String>,
    }

    /// A friend's puzzle, from another room.
    pub struct WatchView {
        pub friend: String,
        pub room: String,
        /// Absent where there is none. It has no approaches and no actions.
        pub puzzle: Option<PuzzleView>,
        pub news: WatchNews,
    }

    #[derive(Copy)]
    pub enum WatchNews {
        /// Another puzzle or another room than before.
        Begun,
        Moved,
        /// Something other than the board has changed.
        Quiet,
    }

    /// One roll. A note with what came of it follows.
    pub struct RollView {
        pub roller: String,
        /// Whether the viewer rolled.
        pub own: bool,
        /// The `id` of its puzzle.
        pub puzzle: String,
        pub puzzle_name: String,
        pub approach: String,
        pub attribute: Attribute,
        pub helpers: Vec<String>,
        /// Ten-sided dice; 8 and over is a success.
        pub faces: Vec<u32>,
        pub successes: u32,
        /// The tally, or the hit points worn down, with this roll counted.
        pub progress: u32,
        /// The DC, or the hit points in all.
        pub target: u32,
        pub destruction: bool,
        pub rolls_left: Option<u32>,
        pub result: RollResult,
    }

    /// A stretch of the ladder around the viewer's highest level.
    pub struct LadderView {
        /// On the levels and the tracks together.
        pub stars: u32,
        pub levels: Vec<LevelView>,
        pub tracks: Vec<TrackView>,
        /// How to start one.
        pub usage: String,
    }

    pub struct TrackView {
        /// What follows `trial`.
        pub track: String,
        pub name: String,
        pub summary: String,
        /// Whether it is dealt to a crew.
        pub crew: bool,
        /// The viewer's next level, and their stars on all of them.
        pub level: u32,
        pub stars: u32,
        pub actions: Vec<Choice>,
    }

    pub struct LevelView {
        pub level: u32,
        pub name: String,
        pub kind: Kind,
        /// 0 to 3.
        pub stars: u32,
        /// What the viewer may play; empty while the level is locked.
        pub open: Vec<Difficulty>,
        /// The boards of this level that the viewer has left half done.
        pub half_done: Vec<Difficulty>,
        /// Its mural, once the level has a star.
        pub mural: Option<crate::rules::mural::Mural>,
    }
}

impl BoardUpdate {
    pub fn new(puzzle: &str, board: Board, bounced: &[Cell]) -> Box<Self> {
        let bounced = bounced.iter().map(Cell::to_string).collect();
        Box::new(Self { puzzle: puzzle.to_owned(), board, bounced })
    }
}
