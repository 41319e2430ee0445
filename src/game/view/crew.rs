//! A crew as one viewer sees it. Shares themselves are in the board.

use super::Choice;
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
}
