//! Pictures and sounds.

use super::pack_struct;

pack_struct! {
    #[derive(Default)]
    Media {
        /// A path from the pack's folder.
        file: String,
        /// What a terminal or a screen reader gets in its place, with any clue that it holds.
        alt: String,
        ..
    }
}
