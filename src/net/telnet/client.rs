//! What a client says of itself, and the text that suits it.

use super::codes::{CHARSET, TTYPE, subnegotiate};
use super::terminal_types::TerminalTypes;
use crate::render::Profile;
use crate::server::link::Preferences;

const USUAL_WIDTH: u16 = 80;
const NARROWEST: u16 = 20;
const WIDEST: u16 = 250;

const MTTS_ANSI: u32 = 1;
const MTTS_UTF8: u32 = 4;
const MTTS_SCREEN_READER: u32 = 64;

// CHARSET's messages (RFC 2066).
const REQUEST: u8 = 1;
const ACCEPTED: u8 = 2;
const REJECTED: u8 = 3;
const TABLE_IS: u8 = 4;
const TABLE_REJECTED: u8 = 5;

/// How the names of terminals that can insert lines begin.
const TERMINALS: [&str; 9] =
    ["XTERM", "SCREEN", "TMUX", "RXVT", "PUTTY", "LINUX", "ALACRITTY", "FOOT", "VT220"];

#[derive(Clone, Copy, PartialEq)]
enum ClientKind {
    Monochrome,
    /// A terminal emulator with nothing but telnet in between.
    Terminal,
    /// TinyFugue, which mangles UTF-8.
    AsciiOnly,
    Other,
}

#[derive(Default)]
pub struct ClientTraits {
    /// Columns and rows; 0 is unknown.
    window: (u16, u16),
    /// Told from the first name that it gave.
    kind: Option<ClientKind>,
    types: TerminalTypes,
    mtts: Option<u32>,
    accepts_utf8: Option<bool>,
}

impl ClientTraits {
    pub fn hear_window(&mut self, payload: &[u8]) {
        if let &[a, b, c, d] = payload {
            self.window = (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));
        }
    }

    pub fn ask_name(&self, out: &mut Vec<u8>) {
        if !self.types.done {
            subnegotiate(out, TTYPE, &[1]);
        }
    }

    pub fn hear_name(&mut self, payload: &[u8], out: &mut Vec<u8>) {
        let [0, name @ ..] = payload else { return };
        let name = String::from_utf8_lossy(name).trim().to_ascii_uppercase();
        if let Some(bits) = name.strip_prefix("MTTS ").and_then(|bits| bits.parse().ok()) {
            self.mtts = Some(bits);
        }
        self.kind.get_or_insert_with(|| kind_of(&name));
        self.types.hear(&name);
        self.ask_name(out);
    }

    pub fn ask_charset(out: &mut Vec<u8>) {
        subnegotiate(out, CHARSET, b"\x01;UTF-8");
    }

    pub fn hear_charset(&mut self, payload: &[u8], out: &mut Vec<u8>) {
        let is_utf8 = |name: &[u8]| name.eq_ignore_ascii_case(b"UTF-8");
        self.accepts_utf8 = match payload {
            [REQUEST, request @ ..] => {
                let found = offered_charsets(request).any(is_utf8);
                subnegotiate(out, CHARSET, if found { b"\x02UTF-8" } else { &[REJECTED] });
                Some(found)
            }
            [ACCEPTED, name @ ..] => Some(is_utf8(name)),
            [REJECTED, ..] => Some(false),
            [TABLE_IS, ..] => {
                subnegotiate(out, CHARSET, &[TABLE_REJECTED]);
                self.accepts_utf8
            }
            _ => self.accepts_utf8,
        };
    }

    pub fn profile(&self, wishes: &Preferences) -> Profile {
        let told = |bit: u32| self.mtts.map(|bits| bits & bit != 0);
        let reader = wishes.reader.or(told(MTTS_SCREEN_READER)).unwrap_or(false);
        let has_colour =
            told(MTTS_ANSI).unwrap_or(self.kind.is_some_and(|kind| kind != ClientKind::Monochrome));
        let has_unicode = match (self.accepts_utf8, told(MTTS_UTF8)) {
            (None, None) => self.kind != Some(ClientKind::AsciiOnly),
            (accepted, claimed) => accepted == Some(true) || claimed == Some(true),
        };
        let width = match (wishes.width, self.window.0) {
            (Some(0), _) => None,
            // A screen reader pauses at every line break.
            (None, 0) => (!reader).then_some(USUAL_WIDTH),
            (Some(columns), _) | (None, columns) => Some(columns.clamp(NARROWEST, WIDEST)),
        };
        Profile {
            width,
            colour: wishes.colour.unwrap_or(has_colour && !reader),
            unicode: wishes.unicode.unwrap_or(has_unicode),
            reader,
        }
    }

    /// The height of the screen, if this is a bare terminal on which each line of text in
    /// `profile` is sure to take one row.
    pub fn rows_to_draw_on(&self, profile: Profile) -> Option<u16> {
        let (columns, rows) = self.window;
        let is_bare = self.kind == Some(ClientKind::Terminal) && self.mtts.is_none();
        // Below this, a tag or a board may be wider than the window.
        let fits = columns >= 60 && profile.width.is_some_and(|width| width <= columns);
        (is_bare && fits && profile.colour && !profile.reader).then_some(rows)
    }
}

/// A request may begin by offering to take a translation table, which the RFC spells in two ways,
/// and that table's version. The next byte separates the names.
fn offered_charsets(request: &[u8]) -> impl Iterator<Item = &[u8]> {
    let table = request.strip_prefix(b"[TTABLE]").or_else(|| request.strip_prefix(b"[TTABLE ]"));
    let list = table.and_then(|rest| rest.get(1..)).unwrap_or(request);
    list.split(move |byte| Some(byte) == list.first())
}

fn kind_of(name: &str) -> ClientKind {
    match name {
        "" | "DUMB" | "UNKNOWN" | "NETWORK" | "VT52" => ClientKind::Monochrome,
        _ if name.ends_with("-MONO") || name.ends_with("-M") => ClientKind::Monochrome,
        "TINYFUGUE" => ClientKind::AsciiOnly,
        _ if TERMINALS.iter().any(|start| name.starts_with(start)) => ClientKind::Terminal,
        _ => ClientKind::Other,
    }
}
