//! Walking a client's list of terminal types (RFC 1091).
//!
//! Each request switches the client to its next type. It marks the end of its list by giving the
//! last twice, and then starts again. The first is the one it prefers, so it is left on that.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const MOST_ANSWERS: u8 = 16;

/// Names are kept as hashes, since a client chooses their length.
#[derive(Default)]
pub struct TerminalTypes {
    first: u64,
    last: u64,
    answers: u8,
    at_end_of_list: bool,
    pub done: bool,
}

impl TerminalTypes {
    /// Takes the next name, in capitals.
    pub fn hear(&mut self, name: &str) {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(name);
        self.answers = self.answers.saturating_add(1);
        if self.answers == 1 {
            self.first = hash;
            // Windows telnet, whose other types are all worse. An MTTS client starts with its name.
            self.done |= name == "ANSI";
        } else {
            // A client from before RFC 1091 never starts again, so it is asked only once to.
            self.done |= hash == self.first || self.at_end_of_list;
            self.at_end_of_list = hash == self.last;
        }
        self.last = hash;
        self.done |= name.starts_with("MTTS ") || self.answers >= MOST_ANSWERS;
    }
}
