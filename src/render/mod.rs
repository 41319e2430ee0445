//! Views to text: drawn for a terminal, or in sentences for a screen reader.

use crate::game::view::View;

/// Everything about a client that changes its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// Columns, from 20 up. `None` leaves wrapping to the client.
    pub width: Option<u16>,
    pub colour: bool,
    /// Without it, every byte is ASCII.
    pub unicode: bool,
    /// Sentences and lists only.
    pub reader: bool,
}

impl Profile {
    /// The `text` of a WebSocket frame.
    pub const PLAIN: Self = Self { width: None, colour: false, unicode: true, reader: false };
}

/// The view as lines that each end in `\n`. Empty when there is nothing to read.
pub fn text(_view: &View, _profile: Profile) -> String {
    todo!()
}
