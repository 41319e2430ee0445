//! MSSP: what listing sites are told about the server.

use super::Site;
use super::codes::{MSSP, subnegotiate};
use crate::rules::text::clean;

const NAME: char = '\u{1}';
const VALUE: char = '\u{2}';

pub fn describe(site: &Site, out: &mut Vec<u8>) {
    let census = (site.census)();
    let varying = [
        ("NAME", Some(clean(&census.name))),
        ("PLAYERS", Some(census.players.to_string())),
        ("UPTIME", Some(census.started.to_string())),
        ("PORT", Some(site.port.to_string())),
        ("SSL", site.tls_port.map(|port| port.to_string())),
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
