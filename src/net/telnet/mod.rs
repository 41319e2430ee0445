//! The telnet dialect. It never waits for an answer: text flows at once, and suits the client
//! better as the client says more about itself.

mod client;
mod codes;
mod gmcp;
mod line;
mod mccp;
mod mssp;
mod negotiation;
mod parser;
#[cfg(any(test, feature = "fuzzing"))]
pub mod rig;
mod screen;
mod service;
mod terminal_types;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::connection::{Dialect, Inputs};
use super::renderings::{self, Encoding};
use crate::game::Shown;
use crate::render::{self, Profile};
use crate::server::link::{Abilities, Input, Preferences, Prompt, Signal};
use crate::server::parting::Parting;
use client::ClientTraits;
use codes::*;
use gmcp::Gmcp;
pub use mccp::Compressors;
use negotiation::{Negotiation, OptionState};
use parser::TelnetEvent;
pub use service::TelnetService;

pub struct Telnet {
    service: Arc<TelnetService>,
    parser: parser::Decoder,
    line: line::LineEditor,
    options: Negotiation,
    client: ClientTraits,
    preferences: Preferences,
    screen: screen::Screen,
    mccp: mccp::Mccp,
    /// Kept from when the option first came on.
    gmcp: Option<Box<Gmcp>>,
    /// Until the peer sends a command it may be netcat, which would print ours.
    speaks_telnet: bool,
    lines_read: u8,
}

impl Telnet {
    pub fn new(service: Arc<TelnetService>) -> Self {
        Self {
            service,
            parser: Default::default(),
            line: Default::default(),
            options: Default::default(),
            client: Default::default(),
            preferences: Default::default(),
            screen: Default::default(),
            mccp: Default::default(),
            gmcp: None,
            speaks_telnet: false,
            lines_read: 0,
        }
    }

    fn obey(&mut self, event: TelnetEvent, out: &mut Vec<u8>) -> Option<Input> {
        self.speaks_telnet |= !matches!(event, TelnetEvent::Data(_));
        match event {
            TelnetEvent::Data(byte) => return self.line.push(byte, self.service.max_line_bytes),
            TelnetEvent::Command(INTERRUPT | ERASE_LINE) => self.line.erase(),
            TelnetEvent::Command(ERASE_CHARACTER) => self.line.erase_character(),
            TelnetEvent::Command(ARE_YOU_THERE) => self.screen.show(b"Still here.\r\n", None, out),
            TelnetEvent::Command(_) => {}
            TelnetEvent::Negotiation { verb, option } => self.negotiate(verb, option, out),
            TelnetEvent::Subnegotiation { option, payload } => match (option, self.gmcp()) {
                (GMCP, Some(gmcp)) => gmcp.hear(&payload, out),
                (NAWS, _) => self.client.hear_window(&payload),
                (TTYPE, _) => self.client.hear_name(&payload, out),
                (CHARSET, _) => self.client.hear_charset(&payload, out),
                _ => {}
            },
        }
        None
    }

    fn negotiate(&mut self, verb: u8, option: u8, out: &mut Vec<u8>) {
        if (verb, option) == (DO, ECHO) {
            return self.screen.asked_to_echo(out);
        }
        let able = || option != MCCP2 || self.mccp.start(&self.service.compressors);
        match (self.options.hear(verb, option, able, out), option) {
            (Some(OptionState::On), TTYPE) => self.client.ask_name(out),
            (Some(OptionState::On), CHARSET) => ClientTraits::ask_charset(out),
            (Some(OptionState::On), MSSP) => mssp::describe(&self.service, out),
            (Some(OptionState::On), GMCP) => {
                self.gmcp.get_or_insert_with(|| Box::new(Gmcp::new()));
            }
            (Some(OptionState::Off), MCCP2) => self.mccp.end(),
            _ => {}
        }
    }

    fn gmcp(&mut self) -> Option<&mut Gmcp> {
        self.gmcp.as_deref_mut().filter(|_| self.options.is_on(GMCP))
    }

    fn prompt_mark(&self) -> Option<u8> {
        let mark = if self.options.is_on(EOR) { END_OF_RECORD } else { GO_AHEAD };
        self.speaks_telnet.then_some(mark)
    }

    fn profile(&self) -> Profile {
        self.client.profile(&self.preferences)
    }

    /// Any web page can make a browser post lines to this port, past the check on `Origin`.
    fn is_from_a_browser(&self, input: &Input) -> bool {
        let Input::Line(line) = input else { return false };
        match self.lines_read {
            0 => line.ends_with(" HTTP/1.1") && line.contains(" /"),
            1 => line.starts_with("Host: "),
            _ => false,
        }
    }
}

/// UTF-8 never holds an IAC, so only the line ends need changing.
fn for_the_wire(text: &str) -> Vec<u8> {
    let ends = text.bytes().filter(|&byte| byte == b'\n').count();
    let mut bytes = Vec::with_capacity(text.len() + ends);
    for line in text.split_terminator('\n') {
        bytes.extend_from_slice(line.as_bytes());
        bytes.extend_from_slice(b"\r\n");
    }
    bytes
}

impl Dialect for Telnet {
    fn open(&mut self, out: &mut Vec<u8>) {
        self.options.open(|option| option != MCCP2 || self.service.compressors.any_left(), out);
    }

    fn receive(&mut self, bytes: &[u8], inputs: &mut Inputs, out: &mut Vec<u8>) -> ControlFlow<()> {
        let mut known = self.abilities();
        let mut tell_changes = |now: Abilities, inputs: &mut Inputs| {
            if std::mem::replace(&mut known, now) != now {
                inputs.push_back(Input::Changed);
            }
        };
        for &byte in bytes {
            let Some(event) = self.parser.push(byte) else { continue };
            let Some(input) = self.obey(event, out) else { continue };
            if self.is_from_a_browser(&input) {
                self.screen.show(
                    b"This is the telnet port; the page is on another.\r\n",
                    None,
                    out,
                );
                return ControlFlow::Break(());
            }
            self.lines_read = self.lines_read.saturating_add(1);
            self.screen.entered();
            tell_changes(self.abilities(), inputs);
            inputs.push_back(input);
        }
        tell_changes(self.abilities(), inputs);
        if let Some(mark) =
            self.prompt_mark().filter(|_| self.options.state(EOR) != OptionState::Asked)
        {
            self.screen.mark(mark, out);
        }
        ControlFlow::Continue(())
    }

    fn show(&mut self, shown: &Shown, out: &mut Vec<u8>) {
        if let Some(gmcp) = self.gmcp() {
            gmcp.show(shown, out);
        }
        let profile = self.profile();
        // A client that takes EOR keeps an input line of its own.
        let rows = self.client.rows_to_draw_on(profile).filter(|_| !self.options.is_on(EOR));
        let encode = || for_the_wire(&render::text(&shown.view, profile));
        renderings::with(shown, Encoding::Telnet, profile, encode, |lines| {
            let fits = |_: &u16| !render::overflows(&String::from_utf8_lossy(lines), profile);
            self.screen.show(lines, rows.filter(fits), out);
        });
    }

    fn prompt(&mut self, prompt: &Prompt, out: &mut Vec<u8>) {
        self.screen.prompt(prompt, self.prompt_mark(), out);
    }

    fn signal(&mut self, signal: &Signal, out: &mut Vec<u8>) {
        if let (Signal::LoggedIn { name, .. }, Some(gmcp)) = (signal, self.gmcp()) {
            gmcp.logged_in(name, out);
        }
    }

    fn farewell(&mut self, parting: Parting, out: &mut Vec<u8>) {
        self.screen.leave(out);
        if self.options.is_on(GMCP) {
            Gmcp::goodbye(parting.farewell(), out);
        }
        self.mccp.end();
    }

    fn prefer(&mut self, preferences: &Preferences) {
        self.preferences = *preferences;
    }

    fn abilities(&self) -> Abilities {
        let (profile, panels) = (self.profile(), self.gmcp.is_some());
        Abilities { transport: "telnet", profile, panels, patches: false, tokens: false }
    }

    fn seal(&mut self, out: &mut Vec<u8>, from: usize) {
        self.mccp.seal(out, from);
    }
}
