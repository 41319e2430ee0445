//! The commands that make moves. Each is declared by the mechanism that takes it.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub struct Verb {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// What follows the name, with capitals for what the player supplies: `RING N`.
    pub arguments: &'static str,
    /// One sentence or two; commands are in backticks.
    pub help: &'static str,
}

impl Verb {
    pub(super) fn with(self, text: impl fmt::Display) -> Instruction {
        Instruction { verb: self, text: text.to_string() }
    }
}

// No two verbs share a name, which a test holds.
impl PartialEq for Verb {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Verb {}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A move as `read` takes it. It displays as a player would type it.
#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub verb: Verb,
    pub text: String,
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.text.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.verb, self.text)
    }
}
