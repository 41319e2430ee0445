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
        /// The file's SHA-256, which loading fills in. Authors cannot write it.
        #[schemars(skip)]
        digest: String,
    }
}
