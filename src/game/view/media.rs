//! Pictures and sounds, and how a dungeon is dressed.

use crate::rules::wire;

wire! {
    pub struct MediaView {
        pub kind: MediaKind,
        /// Where the page fetches it. Only someone who has been shown it is given this.
        pub url: String,
        /// What stands in its place for a terminal or a screen reader.
        pub alt: String,
    }

    #[derive(Copy)]
    pub enum MediaKind {
        Image,
        Sound,
    }

    /// A dungeon's time limit, as of when this was sent.
    pub struct Countdown {
        /// Below 0 in overtime.
        pub seconds_left: i32,
        /// False before it starts, while the delve is paused, and after the end.
        pub running: bool,
    }
}
