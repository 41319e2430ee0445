//! MSSP: what listing sites are told about the server.

use super::codes::{MSSP, subnegotiate};
use super::service::TelnetService;
use crate::rules::text::clean;

const NAME: char = '\u{1}';
const VALUE: char = '\u{2}';

pub fn describe(service: &TelnetService, out: &mut Vec<u8>) {
    let census = (service.census)();
    let varying = [
        ("NAME", Some(clean(&census.name))),
        ("PLAYERS", Some(census.players.to_string())),
        ("UPTIME", Some(census.started.to_string())),
        ("PORT", Some(service.port.to_string())),
        ("SSL", service.tls_port.map(|port| port.to_string())),
    ];
    let fixed = [
        ("CODEBASE", concat!("Runehold ", env!("CARGO_PKG_VERSION"))),
        ("FAMILY", "Custom"),
        ("GENRE", "Fantasy"),
        ("LANGUAGE", "English"),
        ("ANSI", "1"),
        ("UTF-8", "1"),
        ("GMCP", "1"),
    ];
    let known = varying.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
    let pairs = known.chain(fixed).map(|(name, value)| format!("{NAME}{name}{VALUE}{value}"));
    subnegotiate(out, MSSP, pairs.collect::<String>().as_bytes());
}
