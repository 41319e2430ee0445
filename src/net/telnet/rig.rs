//! A telnet dialect with no socket, for tests and fuzzing.

use std::sync::Arc;

use flate2::{Decompress, FlushDecompress};

use super::codes::*;
use super::parser::{Decoder, TelnetEvent};
use super::{Compressors, Telnet, TelnetService};
use crate::net::connection::{Dialect, Inputs};
use crate::server::Census;
use crate::server::link::{Abilities, Asks, Input, Prompt};
use crate::server::parting::Parting;

pub const MAX_LINE_BYTES: usize = 256;

pub struct Rig {
    pub telnet: Telnet,
    pub inputs: Inputs,
    pub hung_up: bool,
    /// As a client would, from the announcement to the end of the stream.
    inflate: Option<Decompress>,
}

pub fn service(compressors: usize) -> Arc<TelnetService> {
    Arc::new(TelnetService {
        max_line_bytes: MAX_LINE_BYTES,
        compressors: Compressors::new(compressors),
        census: Box::new(|| Census { name: "The\u{2} Hold".into(), players: 3, started: 1700 }),
        port: 4000,
        tls_port: None,
    })
}

impl Rig {
    /// Gives the opening too.
    pub fn open(service: Arc<TelnetService>) -> (Self, Vec<u8>) {
        let (telnet, inputs) = (Telnet::new(service), Inputs::new());
        let mut rig = Self { telnet, inputs, hung_up: false, inflate: None };
        let opening = rig.batch(|telnet, out| telnet.open(out));
        (rig, opening)
    }

    pub fn new() -> Self {
        Self::open(service(1)).0
    }

    /// What the client gets of one batch, inflated.
    pub fn batch(&mut self, fill: impl FnOnce(&mut Telnet, &mut Vec<u8>)) -> Vec<u8> {
        let mut out = Vec::new();
        fill(&mut self.telnet, &mut out);
        let plain = out.clone();
        self.telnet.seal(&mut out, 0);
        if let Some(inflate) = self.inflate.as_mut().filter(|_| !out.is_empty()) {
            let mut unpacked = Vec::with_capacity(plain.len() + 64);
            let status = inflate.decompress_vec(&out, &mut unpacked, FlushDecompress::Sync);
            if status.expect("a sound zlib stream") == flate2::Status::StreamEnd {
                self.inflate = None;
            }
            assert_eq!(unpacked, plain);
            return unpacked;
        }
        if out.ends_with(&[IAC, SB, MCCP2, IAC, SE]) {
            self.inflate = Some(Decompress::new(true));
        }
        out
    }

    pub fn hear(&mut self, bytes: &[u8]) -> Vec<u8> {
        let (mut inputs, mut hung_up) = (Inputs::new(), self.hung_up);
        let answer = self.batch(|telnet, out| {
            hung_up = hung_up || telnet.receive(bytes, &mut inputs, out).is_break();
        });
        self.inputs.append(&mut inputs);
        self.hung_up = hung_up;
        answer
    }

    pub fn ask(&mut self, asks: Asks, label: &'static str) -> Vec<u8> {
        let secret = asks == Asks::Password;
        let prompt = Prompt { asks, label: label.into(), secret, choices: Vec::new() };
        self.batch(|telnet, out| telnet.prompt(&prompt, out))
    }

    /// Takes the lines read so far; one that was too long is `None`.
    pub fn lines(&mut self) -> Vec<Option<String>> {
        let lines = self.inputs.drain(..).filter_map(|input| match input {
            Input::Line(line) => Some(Some(line)),
            Input::TooLong => Some(None),
            _ => None,
        });
        lines.collect()
    }
}

pub fn events(bytes: &[u8]) -> Vec<TelnetEvent> {
    let mut parser = Decoder::default();
    bytes.iter().filter_map(|&byte| parser.push(byte)).collect()
}

/// Plays the reads with a prompt after each, checks what must hold whatever a peer sends, and
/// gives the lines and the abilities that came of them.
pub fn play<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Option<String>>, Abilities) {
    let mut rig = Rig::new();
    for (index, read) in reads.into_iter().enumerate() {
        let mut sent = rig.hear(read);
        sent.extend(rig.ask([Asks::Password, Asks::Command][index % 2], "> "));
        let data = events(&sent).into_iter().filter_map(|event| match event {
            TelnetEvent::Data(byte) => Some(byte),
            _ => None,
        });
        let text: Vec<u8> = data.collect();
        assert!(text.is_ascii() && text.ends_with(b"> ") || text.ends_with(b"\x1b[u"), "{sent:?}");
        assert!(rig.telnet.parser.bytes_held() <= 8 * 1024);
    }
    let abilities = rig.telnet.abilities();
    assert!(abilities.profile.width.is_none_or(|width| (20..=250).contains(&width)));
    rig.batch(|telnet, out| telnet.farewell(Parting::Quit, out));
    assert!(rig.inflate.is_none(), "the zlib stream was left open");
    let lines = rig.lines();
    for line in lines.iter().flatten() {
        assert!(line.chars().count() <= MAX_LINE_BYTES && !line.contains(['\r', '\n', '\0']));
    }
    (lines, abilities)
}

/// However the bytes are cut into reads, they mean the same.
pub fn check_any_bytes(bytes: &[u8], read_size: usize) {
    assert_eq!(play([bytes]), play(bytes.chunks(read_size.max(1))));
}
