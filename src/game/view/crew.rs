//! A crew as one viewer sees it, and the ladder's crew tracks. Shares themselves are in the board.

use super::Choice;
use crate::mechanisms::ladder::Track;
use crate::rules::wire;

wire! {
    pub struct Roster {
        /// In the order they joined.
        pub members: Vec<CrewMember>,
        /// What the viewer can do next, unless that is to play their share.
        pub advice: Option<String>,
        /// The likeliest first: joining, beginning, leaving.
        pub actions: Vec<Choice>,
    }

    pub struct CrewMember {
        pub name: String,
        pub you: bool,
        /// What everyone may know of the shares that they hold.
        pub shares: Vec<String>,
        /// Why they are not playing: "away", "joins the next stage".
        pub state: Option<String>,
        /// Taking over from them.
        pub actions: Vec<Choice>,
    }

    pub struct TrackView {
        pub track: Track,
        pub name: String,
        pub summary: String,
        /// The viewer's next level, and their stars on all of them.
        pub level: u32,
        pub stars: u32,
        pub actions: Vec<Choice>,
    }
}
