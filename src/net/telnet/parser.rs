//! Splits a telnet stream into data and commands, a byte at a time, so a read may end anywhere.

use super::codes::{DO, DONT, IAC, NAWS, SB, SE, WILL, WONT};

/// A longer subnegotiation is dropped.
const MOST_PAYLOAD_BYTES: usize = 8 * 1024;
const NAWS_BYTES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum TelnetEvent {
    Data(u8),
    Command(u8),
    Negotiation { verb: u8, option: u8 },
    Subnegotiation { option: u8, payload: Vec<u8> },
}

#[derive(Clone, Copy, Default)]
enum DecoderState {
    #[default]
    Data,
    Command,
    Verb(u8),
    SubOption,
    Payload(u8),
    PayloadCommand(u8),
}

#[derive(Default)]
pub struct Decoder {
    state: DecoderState,
    payload: Vec<u8>,
    /// The last byte of the payload came as a doubled 255.
    doubled: bool,
}

impl Decoder {
    pub fn push(&mut self, byte: u8) -> Option<TelnetEvent> {
        match (std::mem::take(&mut self.state), byte) {
            (DecoderState::Data, IAC) => self.state = DecoderState::Command,
            (DecoderState::Data, _) | (DecoderState::Command, IAC) => {
                return Some(TelnetEvent::Data(byte));
            }
            (DecoderState::Command, WILL | WONT | DO | DONT) => {
                self.state = DecoderState::Verb(byte)
            }
            (DecoderState::Command, SB) => self.state = DecoderState::SubOption,
            (DecoderState::Command, _) => return Some(TelnetEvent::Command(byte)),
            (DecoderState::Verb(verb), option) => {
                return Some(TelnetEvent::Negotiation { verb, option });
            }
            // No option at all: what follows is the command that ends it.
            (DecoderState::SubOption, IAC) => self.state = DecoderState::Command,
            (DecoderState::SubOption, option) => self.state = DecoderState::Payload(option),

            // Busybox does not double a 255 in NAWS, so a height of 255 swallows the closing IAC.
            (DecoderState::Payload(NAWS), SE)
                if self.doubled && self.payload.len() >= NAWS_BYTES =>
            {
                return self.finish(NAWS);
            }
            (DecoderState::Payload(option), IAC) => {
                self.state = DecoderState::PayloadCommand(option)
            }
            (DecoderState::Payload(option), _) | (DecoderState::PayloadCommand(option), IAC) => {
                self.keep(option, byte);
            }
            (DecoderState::PayloadCommand(option), SE) => return self.finish(option),
            (DecoderState::PayloadCommand(NAWS), _) if self.payload.len() < NAWS_BYTES => {
                self.keep(NAWS, IAC);
                self.keep(NAWS, byte);
            }
            // The subnegotiation was never closed; obey the command, so that the peer can recover.
            (DecoderState::PayloadCommand(_), _) => {
                *self = Self { state: DecoderState::Command, ..Self::default() };
                return self.push(byte);
            }
        }
        None
    }

    fn keep(&mut self, option: u8, byte: u8) {
        self.state = DecoderState::Payload(option);
        self.doubled = byte == IAC;
        if self.payload.len() < MOST_PAYLOAD_BYTES {
            self.payload.push(byte);
        }
    }

    fn finish(&mut self, option: u8) -> Option<TelnetEvent> {
        let payload = std::mem::take(self).payload;
        (payload.len() < MOST_PAYLOAD_BYTES)
            .then_some(TelnetEvent::Subnegotiation { option, payload })
    }

    #[cfg(any(test, feature = "fuzzing"))]
    pub fn bytes_held(&self) -> usize {
        self.payload.capacity()
    }
}
