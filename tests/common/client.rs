//! A player at a keyboard, on either transport.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::PATIENCE;

pub const PASSWORD: &str = "lantern-oil-7";

/// What it reads has no telnet commands or colour, and each run of white space is one space, so
/// that a wait does not depend on wrapping.
pub struct Client {
    wire: Wire,
    text: String,
    /// How much of `text` the waits have passed.
    consumed: usize,
    /// Every byte from a telnet server.
    pub raw: Vec<u8>,
    /// Every frame from a WebSocket server.
    pub frames: Vec<Value>,
}

enum Wire {
    Telnet(TcpStream, Sieve),
    WebSocket(Box<WebSocket<TcpStream>>),
}

/// The connection ended during a wait.
#[derive(Debug, PartialEq)]
pub struct Closed;

impl Client {
    /// It answers no negotiation, like `nc`.
    pub fn telnet(address: SocketAddr) -> Self {
        Self::on(Wire::Telnet(dial(address), Sieve::default()))
    }

    #[track_caller]
    pub fn websocket(address: SocketAddr) -> Self {
        let (socket, _) = tungstenite::client(format!("ws://{address}/ws"), dial(address)).unwrap();
        Self::over(socket)
    }

    /// For a test that makes its own handshake.
    pub fn over(socket: WebSocket<TcpStream>) -> Self {
        Self::on(Wire::WebSocket(Box::new(socket)))
    }

    fn on(wire: Wire) -> Self {
        Self { wire, text: String::new(), consumed: 0, raw: Vec::new(), frames: Vec::new() }
    }

    /// `who` is `NAME` or `NAME BUILD`. Waits for the gatehouse's first room.
    #[track_caller]
    pub fn guest(mut self, who: &str) -> Self {
        self.ask(&format!("guest {who}"), "Toll Porch");
        self
    }

    /// Registers with [`PASSWORD`] and waits for the gatehouse's first room.
    #[track_caller]
    pub fn create(mut self, name: &str, build: &str) -> Self {
        self.ask(&format!("create {name} {PASSWORD} {build}"), "Toll Porch");
        self
    }

    /// Logs in with [`PASSWORD`] and waits for `room`.
    #[track_caller]
    pub fn connect(mut self, name: &str, room: &str) -> Self {
        self.ask(&format!("connect {name} {PASSWORD}"), room);
        self
    }

    /// Types a line. If the server has gone, the next wait says so.
    pub fn send(&mut self, line: &str) {
        match self.wire {
            Wire::Telnet(..) => self.send_raw(format!("{line}\r\n").as_bytes()),
            Wire::WebSocket(_) => self.send_json(&json!({"type": "command", "text": line})),
        }
    }

    pub fn send_json(&mut self, frame: &Value) {
        self.send_raw(frame.to_string().as_bytes());
    }

    /// Bytes as they are on telnet; one text frame on WebSocket.
    pub fn send_raw(&mut self, bytes: &[u8]) {
        match &mut self.wire {
            Wire::Telnet(socket, _) => drop(socket.write_all(bytes)),
            Wire::WebSocket(socket) => {
                drop(socket.send(Message::text(String::from_utf8_lossy(bytes).into_owned())));
            }
        }
    }

    /// Types a line and waits for `wanted`.
    #[track_caller]
    pub fn ask(&mut self, line: &str, wanted: &str) -> String {
        self.send(line);
        self.expect(wanted)
    }

    /// Types a line and returns all that was said up to the end of its reply.
    #[track_caller]
    pub fn reply(&mut self, line: &str) -> String {
        self.send(line);
        self.catch_up()
    }

    /// Returns all that the room has sent so far, by saying something and waiting to hear it.
    #[track_caller]
    pub fn catch_up(&mut self) -> String {
        static MARKS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        let mark = format!("mark{}x", MARKS.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
        self.ask(&format!("say {mark}"), &mark)
    }

    /// Waits for `wanted`, and returns the text from the last wait to the end of it.
    #[track_caller]
    pub fn expect(&mut self, wanted: &str) -> String {
        let from = self.consumed;
        self.expect_any(&[wanted]);
        self.text[from..self.consumed].into()
    }

    /// Waits for whichever comes first, and returns its index.
    #[track_caller]
    pub fn expect_any(&mut self, wanted: &[&str]) -> usize {
        match self.try_expect_any(wanted) {
            Ok(index) => index,
            Err(Closed) => panic!("closed before {wanted:?}, after:\n{}", self.unread()),
        }
    }

    #[track_caller]
    pub fn try_expect_any(&mut self, wanted: &[&str]) -> Result<usize, Closed> {
        let (index, end) = self.wait(&format!("{wanted:?}"), |client| {
            let found = wanted.iter().enumerate().filter_map(|(index, text)| {
                client.unread().find(text).map(|start| (start, index, start + text.len()))
            });
            found.min().map(|(_, index, end)| (index, end))
        })?;
        self.consumed += end;
        Ok(index)
    }

    /// Waits for bytes on telnet, and forgets `raw` up to their end. Returns what it forgot.
    #[track_caller]
    pub fn expect_raw(&mut self, wanted: &[u8]) -> Vec<u8> {
        let start = self.wait(&format!("{wanted:02X?}"), |client| {
            client.raw.windows(wanted.len()).position(|window| window == wanted)
        });
        self.raw.drain(..start.expect("closed before the bytes came") + wanted.len()).collect()
    }

    /// Waits for a frame of this `type`, and forgets `frames` up to it.
    #[track_caller]
    pub fn expect_frame(&mut self, kind: &str) -> Value {
        let index = self.wait(&format!("a {kind} frame"), |client| {
            client.frames.iter().position(|frame| frame["type"] == kind)
        });
        self.frames.drain(..=index.expect("closed before the frame came")).next_back().unwrap()
    }

    /// Waits for the server to hang up, and returns its last words.
    #[track_caller]
    pub fn expect_closed(&mut self) -> String {
        let _ = self.wait("the connection to close", |_| None::<()>);
        let last_words = self.unread().into();
        self.consumed = self.text.len();
        last_words
    }

    /// What has arrived beyond the last wait.
    pub fn unread(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// Everything that has arrived.
    pub fn transcript(&self) -> &str {
        &self.text
    }

    pub fn socket(&self) -> &TcpStream {
        match &self.wire {
            Wire::Telnet(socket, _) => socket,
            Wire::WebSocket(socket) => socket.get_ref(),
        }
    }

    #[track_caller]
    fn wait<T>(&mut self, what: &str, find: impl Fn(&Self) -> Option<T>) -> Result<T, Closed> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(found) = find(self) {
                return Ok(found);
            }
            assert!(Instant::now() < deadline, "never saw {what}, after:\n{}", self.unread());
            self.receive()?;
        }
    }

    fn receive(&mut self) -> Result<(), Closed> {
        let arrived = match &mut self.wire {
            Wire::Telnet(socket, sieve) => {
                let mut chunk = [0; 16384];
                match socket.read(&mut chunk) {
                    Ok(0) => return Err(Closed),
                    Ok(count) => {
                        self.raw.extend_from_slice(&chunk[..count]);
                        sieve.text_of(&chunk[..count])
                    }
                    Err(error) => return unless_fatal(&error),
                }
            }
            Wire::WebSocket(socket) => match socket.read() {
                Ok(Message::Text(frame)) => {
                    let frame: Value = serde_json::from_str(&frame).unwrap();
                    let text = format!("{}\n", frame["text"].as_str().unwrap_or_default());
                    self.frames.push(frame);
                    text
                }
                Ok(_) => return Ok(()),
                Err(tungstenite::Error::Io(error)) => return unless_fatal(&error),
                Err(_) => return Err(Closed),
            },
        };
        for letter in arrived.chars() {
            if !letter.is_whitespace() {
                self.text.push(letter);
            } else if !self.text.ends_with(' ') {
                self.text.push(' ');
            }
        }
        Ok(())
    }
}

/// A read on it gives up after [`PATIENCE`].
#[track_caller]
pub fn dial(address: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(address).unwrap();
    socket.set_nodelay(true).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.set_write_timeout(Some(PATIENCE)).unwrap();
    socket
}

fn unless_fatal(error: &std::io::Error) -> Result<(), Closed> {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => Ok(()),
        _ => Err(Closed),
    }
}

/// Takes telnet commands and colour codes out of a stream.
#[derive(Default)]
struct Sieve {
    inside: Inside,
    /// Text whose last letter may not have all its bytes yet.
    pending: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
enum Inside {
    #[default]
    Text,
    Command,
    Option,
    Subnegotiation,
    SubnegotiationCommand,
    Colour,
}

impl Sieve {
    fn text_of(&mut self, bytes: &[u8]) -> String {
        use Inside::*;
        for &byte in bytes {
            self.inside = match (self.inside, byte) {
                (Text, 255) => Command,
                (Text, 0x1B) => Colour,
                (Text, _) => {
                    self.pending.push(byte);
                    Text
                }
                (Command, 250) => Subnegotiation,
                (Command, 251..=254) => Option,
                (Command | Option, _) | (SubnegotiationCommand, 240) | (Colour, b'm') => Text,
                (Subnegotiation, 255) => SubnegotiationCommand,
                (Subnegotiation | SubnegotiationCommand, _) => Subnegotiation,
                (Colour, _) => Colour,
            };
        }
        let whole = match std::str::from_utf8(&self.pending) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            _ => self.pending.len(),
        };
        String::from_utf8_lossy(self.pending.drain(..whole).as_slice()).into()
    }
}
