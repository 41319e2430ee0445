//! An estimate of the memory that a view takes, by which queues of views are bounded.

use std::hash::{Hash, Hasher};

use super::View;

/// Text is held in the view, and again in each of its renderings.
const COPIES: usize = 4;
/// A field's pointer or padding, and its name in JSON.
const FIELD_BYTES: usize = 8;

impl View {
    /// Bytes, renderings included. It visits each field and reads no text, so it is cheap.
    pub fn weight(&self) -> usize {
        let mut scales = Scales(size_of::<Self>());
        self.hash(&mut scales);
        scales.0
    }
}

/// Adds up the sizes of what it is given, in place of hashing it.
struct Scales(usize);

impl Hasher for Scales {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += FIELD_BYTES + COPIES * bytes.len();
    }

    /// The variant of an enum, which `Hash` widens to a word.
    fn write_isize(&mut self, _: isize) {
        self.write_u8(0);
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
