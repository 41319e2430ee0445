//! Where the player's cursor stands, so that text never runs into a prompt.

use std::borrow::Cow;
use std::io::Write;

use super::codes::{ECHO, IAC, WILL, WONT};
use crate::server::link::{Asks, Prompt};

const SAVE_CURSOR: &[u8] = b"\x1b[s";
const FIRST_COLUMN: &[u8] = b"\x1b[1G";
const RESTORE_CURSOR: &[u8] = b"\x1b[u";

#[derive(Clone, Copy, Default, PartialEq)]
enum Cursor {
    #[default]
    LineStart,
    /// After a prompt, and whatever has been typed at it.
    AtPrompt,
    /// After a prompt that was answered unseen, Enter included.
    AfterSecret,
}

#[derive(Default)]
pub struct Screen {
    cursor: Cursor,
    /// Text has gone in above the standing prompt.
    inserted: bool,
    label: Cow<'static, str>,
    in_play: bool,
    secret: bool,
    /// We have said that we will echo, and do not. The peer's answers are ignored, because some
    /// clients never give one and the next password would show.
    hiding: bool,
    ever_hid: bool,
    /// The standing prompt went out before it was known how to mark it.
    unmarked: bool,
}

impl Screen {
    pub fn entered(&mut self) {
        let unseen = self.hiding && self.cursor != Cursor::LineStart;
        self.cursor = if unseen { Cursor::AfterSecret } else { Cursor::LineStart };
    }

    /// With `rows`, the lines go in above the prompt, and a half-typed command stays as it is.
    pub fn show(&mut self, lines: &[u8], rows: Option<u16>, out: &mut Vec<u8>) {
        if lines.is_empty() {
            return;
        }
        if let Some(rows) = rows.filter(|_| self.is_typing_a_command()) {
            let count = lines.iter().filter(|&&byte| byte == b'\n').count();
            if (1..rows.into()).contains(&count) {
                self.inserted = true;
                return insert_above(lines, count, out);
            }
        }
        self.start_line(out);
        out.extend_from_slice(lines);
    }

    /// `mark` ends a prompt; `None` is for a peer that has not spoken telnet.
    pub fn prompt(&mut self, prompt: &Prompt, mark: Option<u8>, out: &mut Vec<u8>) {
        // A countdown changes the prompt in play, which can be written over if it is as long.
        let has_ticked =
            self.in_play && prompt.asks == Asks::Command && self.label.len() == prompt.label.len();
        let is_standing = self.cursor == Cursor::AtPrompt
            && (has_ticked || (&self.label, self.secret) == (&prompt.label, prompt.secret));
        let in_place = std::mem::take(&mut self.inserted) && is_standing;
        if in_place {
            out.extend_from_slice(SAVE_CURSOR);
            out.extend_from_slice(FIRST_COLUMN);
        } else {
            self.start_line(out);
        }
        self.label.clone_from(&prompt.label);
        (self.in_play, self.secret) = (prompt.asks == Asks::Command, prompt.secret);
        if mark.is_some() {
            self.hide(self.secret, out);
        }
        out.extend_from_slice(deunicode::deunicode_with_tofu_cow(&self.label, "?").as_bytes());
        (self.cursor, self.unmarked) = (Cursor::AtPrompt, true);
        if let Some(mark) = mark {
            self.mark(mark, out);
        }
        if in_place {
            out.extend_from_slice(RESTORE_CURSOR);
        }
    }

    /// Completes the standing prompt, unless that has been done.
    pub fn mark(&mut self, mark: u8, out: &mut Vec<u8>) {
        if std::mem::take(&mut self.unmarked) && self.cursor == Cursor::AtPrompt {
            self.hide(self.secret, out);
            out.extend([IAC, mark]);
        }
    }

    /// The peer asks us to echo. Once we have hidden a password, that is only its late answer.
    pub fn asked_to_echo(&self, out: &mut Vec<u8>) {
        if !self.ever_hid {
            out.extend([IAC, WONT, ECHO]);
        }
    }

    /// Leaves the terminal as it was found.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        self.hide(false, out);
        self.start_line(out);
    }

    fn is_typing_a_command(&self) -> bool {
        self.cursor == Cursor::AtPrompt && self.in_play
    }

    fn hide(&mut self, hide: bool, out: &mut Vec<u8>) {
        if std::mem::replace(&mut self.hiding, hide) != hide {
            self.ever_hid = true;
            out.extend([IAC, if hide { WILL } else { WONT }, ECHO]);
        }
    }

    fn start_line(&mut self, out: &mut Vec<u8>) {
        if std::mem::take(&mut self.cursor) != Cursor::LineStart {
            out.extend_from_slice(b"\r\n");
        }
    }
}

/// Scrolls to make room, pushes the prompt's row down, and fills the gap. The last move stops at
/// the foot of the screen, which is where the prompt is if the screen did scroll.
fn insert_above(lines: &[u8], count: usize, out: &mut Vec<u8>) {
    out.extend_from_slice(SAVE_CURSOR);
    for _ in 0..count {
        out.extend_from_slice(b"\r\n");
    }
    let _ = write!(out, "\x1b[{count}A\x1b[{count}L");
    out.extend_from_slice(lines);
    out.extend_from_slice(RESTORE_CURSOR);
    let _ = write!(out, "\x1b[{count}B");
}
