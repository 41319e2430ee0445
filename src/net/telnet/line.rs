//! Gathers typed bytes into lines.

use crate::server::link::Input;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const DELETE: u8 = 0x7F;

#[derive(Default)]
pub struct LineEditor {
    bytes: Vec<u8>,
    too_long: bool,
    after_return: bool,
}

impl LineEditor {
    /// A line ends at LF, or at once at CR; an LF or NUL after that CR belongs to it.
    pub fn push(&mut self, byte: u8, most_bytes: usize) -> Option<Input> {
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match byte {
            b'\n' if after_return => {}
            b'\r' | b'\n' => return Some(self.finish()),
            0 | CTRL_D => {}
            BACKSPACE | DELETE => self.erase_character(),
            CTRL_C | CTRL_U => self.erase(),
            _ if self.too_long => {}
            _ if self.bytes.len() < most_bytes => self.bytes.push(byte),
            _ => *self = Self { too_long: true, ..Self::default() },
        }
        None
    }

    pub fn erase(&mut self) {
        *self = Self::default();
    }

    pub fn erase_character(&mut self) {
        let tail = &self.bytes[self.bytes.len().saturating_sub(4)..];
        let whole = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let last = whole.and_then(|chunk| chunk.valid().chars().next_back());
        self.bytes.truncate(self.bytes.len().saturating_sub(last.map_or(1, char::len_utf8)));
    }

    fn finish(&mut self) -> Input {
        if std::mem::take(&mut self.too_long) {
            return Input::TooLong;
        }
        let decoded = String::from_utf8(std::mem::take(&mut self.bytes));
        Input::Line(decoded.unwrap_or_else(|error| decode_mixed(error.as_bytes())))
    }
}

/// Bytes that are not UTF-8 most likely come from a Latin-1 terminal.
fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text
}
