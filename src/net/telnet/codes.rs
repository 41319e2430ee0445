//! Telnet's commands and options, and how they are written.

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;
pub const SB: u8 = 250;
pub const GO_AHEAD: u8 = 249;
pub const ERASE_LINE: u8 = 248;
pub const ERASE_CHARACTER: u8 = 247;
pub const ARE_YOU_THERE: u8 = 246;
pub const INTERRUPT: u8 = 244;
pub const SE: u8 = 240;
pub const END_OF_RECORD: u8 = 239;

pub const ECHO: u8 = 1;
pub const TTYPE: u8 = 24;
pub const EOR: u8 = 25;
pub const NAWS: u8 = 31;
pub const CHARSET: u8 = 42;
pub const MSSP: u8 = 70;
pub const MCCP2: u8 = 86;
pub const GMCP: u8 = 201;

/// Appends a subnegotiation. `payload` is text and low codes, so it never holds an `IAC`.
pub fn subnegotiate(out: &mut Vec<u8>, option: u8, payload: &[u8]) {
    out.extend([IAC, SB, option]);
    out.extend_from_slice(payload);
    out.extend([IAC, SE]);
}
