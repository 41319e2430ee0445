//! The real binary, seen from the wire.

#[path = "../common/mod.rs"]
mod common;

mod families;
mod limits;
mod proxies;
mod reader;
mod telnet;
mod tls;
mod web;

use std::net::SocketAddr;

use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, WebSocket};

use common::client::dial;

const IAC: u8 = 255;
const GO_AHEAD: [u8; 2] = [IAC, 249];
const TTYPE: u8 = 24;
const NAWS: u8 = 31;

fn sub(option: u8, payload: impl AsRef<[u8]>) -> Vec<u8> {
    [&[IAC, 250, option], payload.as_ref(), &[IAC, 240]].concat()
}

/// What a MUD client sends to give its MTTS bits.
fn mtts(bits: u32) -> Vec<u8> {
    let names =
        ["CLIENT", "ANSI", &format!("MTTS {bits}")].map(|name| sub(TTYPE, format!("\0{name}")));
    [&[IAC, 251, TTYPE], &names.concat()[..]].concat()
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|window| *window == wanted).count()
}

/// A WebSocket handshake with further headers. The error is the status of a refusal.
fn handshake(
    address: SocketAddr,
    headers: &[(&'static str, &str)],
) -> Result<WebSocket<std::net::TcpStream>, u16> {
    let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
    for (name, value) in headers {
        request.headers_mut().append(*name, value.parse().unwrap());
    }
    match tungstenite::client(request, dial(address)) {
        Ok((socket, _)) => Ok(socket),
        Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
            Err(response.status().as_u16())
        }
        Err(error) => panic!("{error}"),
    }
}
