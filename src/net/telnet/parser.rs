//! Splits a telnet stream into data and commands, a byte at a time, so a read may end anywhere.

use super::codes::{DO, DONT, IAC, NAWS, SB, SE, WILL, WONT};

/// A longer subnegotiation is dropped.
const MOST_PAYLOAD_BYTES: usize = 8 * 1024;
const NAWS_BYTES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Data(u8),
    Command(u8),
    Negotiation { verb: u8, option: u8 },
    Subnegotiation { option: u8, payload: Vec<u8> },
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Data,
    Command,
    Verb(u8),
    SubOption,
    Payload(u8),
    PayloadCommand(u8),
}

#[derive(Default)]
pub struct Parser {
    state: State,
    payload: Vec<u8>,
    /// The last byte of the payload came as a doubled 255.
    doubled: bool,
}

impl Parser {
    pub fn push(&mut self, byte: u8) -> Option<Event> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Data, IAC) => self.state = State::Command,
            (State::Data, _) | (State::Command, IAC) => return Some(Event::Data(byte)),
            (State::Command, WILL | WONT | DO | DONT) => self.state = State::Verb(byte),
            (State::Command, SB) => self.state = State::SubOption,
            (State::Command, _) => return Some(Event::Command(byte)),
            (State::Verb(verb), option) => return Some(Event::Negotiation { verb, option }),
            // No option at all: what follows is the command that ends it.
            (State::SubOption, IAC) => self.state = State::Command,
            (State::SubOption, option) => self.state = State::Payload(option),

            // Busybox does not double a 255 in NAWS, so a height of 255 swallows the closing IAC.
            (State::Payload(NAWS), SE) if self.doubled && self.payload.len() >= NAWS_BYTES => {
                return self.finish(NAWS);
            }
            (State::Payload(option), IAC) => self.state = State::PayloadCommand(option),
            (State::Payload(option), _) | (State::PayloadCommand(option), IAC) => {
                self.keep(option, byte);
            }
            (State::PayloadCommand(option), SE) => return self.finish(option),
            (State::PayloadCommand(NAWS), _) if self.payload.len() < NAWS_BYTES => {
                self.keep(NAWS, IAC);
                self.keep(NAWS, byte);
            }
            // The subnegotiation was never closed; obey the command, so that the peer can recover.
            (State::PayloadCommand(_), _) => {
                *self = Self { state: State::Command, ..Self::default() };
                return self.push(byte);
            }
        }
        None
    }

    fn keep(&mut self, option: u8, byte: u8) {
        self.state = State::Payload(option);
        self.doubled = byte == IAC;
        if self.payload.len() < MOST_PAYLOAD_BYTES {
            self.payload.push(byte);
        }
    }

    fn finish(&mut self, option: u8) -> Option<Event> {
        let payload = std::mem::take(self).payload;
        (payload.len() < MOST_PAYLOAD_BYTES).then_some(Event::Subnegotiation { option, payload })
    }

    #[cfg(any(test, feature = "fuzzing"))]
    pub fn bytes_held(&self) -> usize {
        self.payload.capacity()
    }
}
