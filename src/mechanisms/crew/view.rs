//! A crew mechanism as one viewer sees it.

use crate::rules::wire;

wire! {
    pub struct CrewView<Station> {
        pub head: CrewHead,
        /// The viewer's own shares, and what everyone sees. Absent between stages.
        pub station: Option<Station>,
    }

    pub struct CrewHead {
        /// The stage in play or to come, from 1.
        pub stage: u32,
        pub stages: u32,
        /// It changes with each deal, so that a client can drop the player's jottings.
        pub deal: u32,
        pub goal: String,
        /// What the viewer has and the others lack. Absent for someone with no share.
        pub brief: Option<String>,
        /// What to do, in a stage that teaches.
        pub lesson: Vec<String>,
    }
}
