mod captures;
mod faults;
mod features;
mod properties;

use super::codes::*;
use super::parser::TelnetEvent;
use super::rig::{self, Rig, events};
use crate::game::Shown;
use crate::game::view::{Note, View};
use crate::net::connection::Dialect;
use crate::render::Profile;
use crate::rules::text::clean;
use crate::server::link::Asks;

fn hex(text: &str) -> Vec<u8> {
    let digits = text.replace(' ', "");
    let pairs = (0..digits.len()).step_by(2).map(|at| &digits[at..at + 2]);
    pairs.map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect()
}

fn sub(option: u8, payload: impl AsRef<[u8]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    subnegotiate(&mut bytes, option, payload.as_ref());
    bytes
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|window| *window == wanted).count()
}

impl Rig {
    /// A client that has given these terminal names.
    fn named(names: &[&str]) -> Self {
        let mut rig = Self::new();
        rig.hear(&[IAC, WILL, TTYPE]);
        for name in names {
            rig.hear(&sub(TTYPE, format!("\0{name}")));
        }
        rig
    }

    fn show(&mut self, view: impl Into<View>) -> Vec<u8> {
        let shown = Shown::new(view);
        self.batch(|telnet, out| telnet.show(&shown, out))
    }

    fn tell(&mut self, text: &str) -> Vec<u8> {
        self.show(Note::plain(text))
    }

    /// The lines read so far, as a session would take them.
    fn typed(&mut self) -> Vec<String> {
        self.lines().iter().map(|line| line.as_deref().map_or("(too long)".into(), clean)).collect()
    }

    fn profile(&self) -> Profile {
        self.telnet.abilities().profile
    }
}
