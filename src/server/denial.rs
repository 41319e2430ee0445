//! Telling a player why something was not done.

use crate::game::view::Note;
use crate::rules::text::capitalise;
use crate::store;

/// Why something was not done, in words for the player.
#[derive(Default)]
pub struct Denial(pub Note);

pub type SessionResult<T = ()> = Result<T, Denial>;

impl From<Note> for Denial {
    fn from(note: Note) -> Self {
        Self(note)
    }
}

/// A sentence, or a clause that is made into one.
impl From<&str> for Denial {
    fn from(words: &str) -> Self {
        let stop = if words.ends_with(['.', '?']) { "" } else { "." };
        Self(Note::refusal(capitalise(words) + stop))
    }
}

impl From<String> for Denial {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}

impl From<store::Error> for Denial {
    fn from(error: store::Error) -> Self {
        format!("That did not happen, because {error}. Try again in a moment.").into()
    }
}
