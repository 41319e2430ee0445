//! One player's connection, and all that has come over it but the prompt in play.

use std::collections::BTreeMap;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::common::Host;
use crate::common::client::dial;

/// A command that changes nothing, and a part of its reply that is in no other.
const MARK: &str = "ignore";
const MARK_REPLY: &str = "help ignore";

const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WILL: u8 = 251;
const SB: u8 = 250;
const GO_AHEAD: u8 = 249;
const EOR: u8 = 25;
const GMCP: u8 = 201;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Telnet,
    Gmcp,
    Frames,
    Panels,
    Patches,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Heard {
    /// Frames, or lines of telnet text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<Value>,
    /// The last of each panel or GMCP package that came, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub panels: BTreeMap<String, Value>,
}

pub struct Connection {
    wire: Wire,
    pub is_open: bool,
    /// The panels that patches apply to.
    held: BTreeMap<String, Value>,
}

enum Wire {
    Telnet(Telnet),
    WebSocket(Box<WebSocket<TcpStream>>),
}

enum Received {
    Message(Value),
    Panel(String, Value),
    Patch(String, json_patch::Patch),
    Prompt,
}

impl Connection {
    /// Returns at the first prompt.
    pub fn open(host: &Host, kind: Kind, heard: &mut Heard) -> Self {
        let wire = match kind {
            Kind::Telnet | Kind::Gmcp => {
                let mut socket = dial(host.telnet);
                // The server marks its prompts once it knows which mark the peer wants.
                let gmcp = if kind == Kind::Gmcp { DO } else { DONT };
                socket.write_all(&[IAC, gmcp, GMCP, IAC, DONT, EOR]).unwrap();
                let socket = BufReader::new(socket);
                Wire::Telnet(Telnet { socket, line: Vec::new(), is_at_prompt: false })
            }
            Kind::Frames | Kind::Panels | Kind::Patches => {
                let url = format!("ws://{}/ws", host.web);
                Wire::WebSocket(Box::new(tungstenite::client(url, dial(host.web)).unwrap().0))
            }
        };
        let mut connection = Self { wire, is_open: true, held: BTreeMap::new() };
        while let Some(Received::Message(message)) = connection.receive() {
            let is_prompt = text_of(&message) == "Name: ";
            heard.messages.push(message);
            if is_prompt {
                break;
            }
        }
        if let (Wire::WebSocket(socket), Kind::Panels | Kind::Patches) =
            (&mut connection.wire, kind)
        {
            let hello = json!({"type": "hello", "panels": true, "patches": kind == Kind::Patches});
            socket.send(Message::text(hello.to_string())).unwrap();
        }
        connection
    }

    /// Types these lines and then the mark. If the server has gone, the next read says so.
    pub fn send(&mut self, lines: &[&str]) {
        let lines = lines.iter().chain([&MARK]);
        match &mut self.wire {
            Wire::Telnet(telnet) => {
                let typed: String = lines.flat_map(|line| [line, "\r\n"]).collect();
                telnet.socket.get_mut().write_all(typed.as_bytes()).ok();
            }
            Wire::WebSocket(socket) => {
                for line in lines {
                    let frame = json!({"type": "command", "text": line});
                    socket.write(Message::text(frame.to_string())).ok();
                }
                socket.flush().ok();
            }
        }
    }

    /// Reads up to the prompt that follows the mark's reply, or until the server hangs up.
    pub fn read_to_mark(&mut self, heard: &mut Heard) {
        let mut is_marked = false;
        while let Some(received) = self.receive() {
            match received {
                Received::Prompt if is_marked => return,
                Received::Prompt => {}
                Received::Message(it) if text_of(&it).contains(MARK_REPLY) => is_marked = true,
                Received::Message(it) => heard.messages.push(it),
                Received::Panel(name, state) => {
                    self.held.insert(name.clone(), state.clone());
                    heard.panels.insert(name, state);
                }
                Received::Patch(name, patch) => {
                    let state = self.held.get_mut(&name).expect("a patch came before its panel");
                    json_patch::patch(state, &patch).unwrap();
                    heard.panels.insert(name, state.clone());
                }
            }
        }
    }

    /// Returns once the server has let the character go.
    pub fn hang_up(mut self) {
        let socket = match &self.wire {
            Wire::Telnet(telnet) => telnet.socket.get_ref(),
            Wire::WebSocket(socket) => socket.get_ref(),
        };
        socket.shutdown(Shutdown::Write).unwrap();
        while self.receive().is_some() {}
    }

    fn receive(&mut self) -> Option<Received> {
        let received = match &mut self.wire {
            Wire::Telnet(telnet) => telnet.receive(),
            Wire::WebSocket(socket) => receive_frame(socket),
        };
        self.is_open = received.is_some();
        received
    }
}

/// What there is to read in a frame or a line.
pub fn text_of(message: &Value) -> &str {
    message.as_str().or_else(|| message["text"].as_str()).unwrap_or_default()
}

/// Silence must not pass for a hang-up.
fn ended_by<T>(error: &io::Error) -> Option<T> {
    let timed_out = matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut);
    assert!(!timed_out, "the server has stopped answering");
    None
}

fn receive_frame(socket: &mut WebSocket<TcpStream>) -> Option<Received> {
    let mut frame: Value = loop {
        match socket.read() {
            Ok(Message::Text(frame)) => break serde_json::from_str(&frame).unwrap(),
            Ok(_) => {}
            Err(tungstenite::Error::Io(error)) => return ended_by(&error),
            Err(_) => return None,
        }
    };
    Some(match frame["type"].as_str() {
        Some("prompt") if frame["asks"] == "command" => Received::Prompt,
        Some("panel") => {
            let name = frame["panel"]["name"].as_str().unwrap().to_owned();
            Received::Panel(name, frame["panel"]["state"].take())
        }
        Some("patch") => {
            let ops = serde_json::from_value(frame["ops"].take()).unwrap();
            Received::Patch(frame["panel"].as_str().unwrap().into(), ops)
        }
        _ => Received::Message(frame),
    })
}

struct Telnet {
    socket: BufReader<TcpStream>,
    line: Vec<u8>,
    /// Whether the server ends a prompt's line depends on when it read the next command.
    is_at_prompt: bool,
}

impl Telnet {
    fn receive(&mut self) -> Option<Received> {
        loop {
            match self.byte()? {
                IAC => match self.byte()? {
                    GO_AHEAD => {
                        self.is_at_prompt = true;
                        let label = self.take_line();
                        // A countdown, which goes by the wall clock, may come first.
                        let in_play = label == "> " || text_of(&label).ends_with("] > ");
                        return Some(if in_play {
                            Received::Prompt
                        } else {
                            Received::Message(label)
                        });
                    }
                    SB => return self.gmcp(),
                    WILL.. => drop(self.byte()?),
                    _ => {}
                },
                b'\r' => {}
                b'\n' if std::mem::take(&mut self.is_at_prompt) => {}
                b'\n' => return Some(Received::Message(self.take_line())),
                byte => {
                    self.is_at_prompt = false;
                    self.line.push(byte);
                }
            }
        }
    }

    /// No other option has been agreed, so every subnegotiation is GMCP.
    fn gmcp(&mut self) -> Option<Received> {
        let bytes = std::iter::from_fn(|| self.byte()).skip(1).take_while(|&byte| byte != IAC);
        let payload = String::from_utf8(bytes.collect()).unwrap();
        self.byte()?;
        let (package, body) = payload.split_once(' ').unwrap();
        let mut body: Value = serde_json::from_str(body).unwrap();
        if package != "Comm.Channel.Text" {
            return Some(Received::Panel(package.into(), body));
        }
        body["type"] = package.into();
        Some(Received::Message(body))
    }

    fn take_line(&mut self) -> Value {
        String::from_utf8(std::mem::take(&mut self.line)).unwrap().into()
    }

    fn byte(&mut self) -> Option<u8> {
        self.socket.by_ref().bytes().next()?.map_or_else(|error| ended_by(&error), Some)
    }
}
