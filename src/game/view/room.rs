//! A room, and the map of the rooms that the party has seen.

use std::sync::Arc;

use smol_str::SmolStr;

use super::{Choice, MediaView};
use crate::content::format::{Biome, Direction};
use crate::rules::wire;

wire! {
    pub struct RoomView {
        pub id: String,
        /// Its place in the pack, from 1: stable for a delve.
        pub number: u32,
        pub name: String,
        pub dungeon: String,
        /// For GMCP, whose room numbers differ from dungeon to dungeon.
        #[serde(skip)]
        pub dungeon_id: String,
        pub description: String,
        /// The viewer has asked not to be told the description again.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub brief: bool,
        pub biome: Biome,
        pub sanctuary: bool,
        pub exits: Vec<ExitView>,
        pub things: Arc<[ThingView]>,
        /// Others who stand here, up to a dozen.
        pub people: Vec<Arc<ThingView>>,
        /// How many more stand here.
        pub crowd: u32,
        /// What to type next.
        pub tip: Option<String>,
        /// The same for someone who taps, if that differs.
        pub tap_tip: Option<String>,
        /// Its picture and its sound.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<MediaView>>", optional))]
        pub media: Vec<MediaView>,
        /// There is no light to see by.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub dark: bool,
        /// The dungeon has the plain theme.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub plain: bool,
    }

    pub struct ExitView {
        pub direction: Direction,
        /// The room beyond, once the party has seen it.
        pub leads_to: Option<String>,
        /// That room's `number`.
        pub number: u32,
        /// The name of what shuts it.
        pub shut_by: Option<String>,
        /// Whether that is an unsolved puzzle.
        pub puzzle: bool,
        /// A warden stands in the room beyond.
        pub warden: bool,
    }

    pub struct ThingView {
        pub name: SmolStr,
        pub kind: ThingKind,
        pub quantity: u32,
        /// A word or two: "unsolved", "open", "downed".
        pub state: Option<SmolStr>,
        /// An unsolved puzzle or keeper, to be marked.
        pub unsolved: bool,
        /// What can be done with it, the likeliest first.
        pub actions: Vec<Choice>,
    }

    #[derive(Copy)]
    pub enum ThingKind {
        Puzzle,
        Keeper,
        Object,
        /// A noun of the description. Text clients do not list these.
        Detail,
        Item,
        /// A trap that has been found, a hazard or a warden.
        Danger,
        /// A side way that an approach opened.
        Way,
        Person,
    }

    /// The seen rooms nearest the viewer, at most 150.
    pub struct MapView {
        pub dungeon: String,
        pub rooms: Vec<Arc<MapRoom>>,
        /// Those whose routes pass through these rooms.
        pub patrols: Vec<PatrolView>,
        /// The dungeon has the plain theme.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub plain: bool,
    }

    /// Its rooms are ids, and null where the party has not been.
    pub struct PatrolView {
        /// It is walked there and back, unless it ends where it began.
        pub route: Vec<Option<String>>,
        /// Also null while it is driven off.
        pub at: Option<String>,
        pub next: Option<String>,
        /// Until it moves, as of when this was sent.
        pub turns_left: u32,
        pub seconds_left: u32,
        /// Its route, as a sentence.
        pub round: String,
        /// Where it is and where it goes next, as a sentence that "in 3 turns" would end.
        pub news: String,
    }

    pub struct MapRoom {
        pub id: SmolStr,
        pub name: SmolStr,
        /// Grid cells: east, south and up are positive. No two rooms share one, so an exit's two
        /// ends need not be neighbours.
        pub x: i32,
        pub y: i32,
        pub z: i32,
        pub biome: Biome,
        pub here: bool,
        pub sanctuary: bool,
        /// Names of its unsolved puzzles.
        pub unsolved: Vec<SmolStr>,
        pub people: Vec<SmolStr>,
        pub warden: bool,
        pub exits: Vec<MapExit>,
    }

    pub struct MapExit {
        pub direction: Direction,
        /// The id of the room beyond, once seen.
        pub to: Option<SmolStr>,
        pub shut: bool,
    }
}
