//! One player's connection. It does little per byte, since it shares the machine with the server.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt, stream};
use memchr::memmem;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use crate::common::Host;

const PATIENCE: Duration = Duration::from_secs(120);
const LOGINS_AT_ONCE: usize = 32;
const READ_BYTES: usize = 4096;
const IAC: u8 = 255;

/// What a client that wants whole panels says first.
pub const PANELS: &str = r#"{"type":"hello","panels":true}"#;
/// What the page says.
pub const PATCHES: &str = r#"{"type":"hello","panels":true,"patches":true}"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Transport {
    Telnet,
    /// With what it says first.
    WebSocket(&'static str),
}

impl Transport {
    pub fn name(self) -> &'static str {
        match self {
            Self::Telnet => "telnet",
            Self::WebSocket(PANELS) => "browsers with whole panels",
            Self::WebSocket(_) => "browsers",
        }
    }

    /// Every other player uses this, and the rest use telnet.
    pub fn for_half(self, index: usize) -> Self {
        if index % 2 == 1 { self } else { Self::Telnet }
    }
}

enum Wire {
    Telnet(TcpStream),
    WebSocket(Box<WebSocketStream<TcpStream>>),
}

pub struct Bot {
    pub name: String,
    wire: Wire,
    /// What has arrived and no wait has passed: telnet's bytes, or the frames' JSON.
    pub heard: Vec<u8>,
    /// The bytes of all the frames that have arrived.
    pub received: usize,
}

impl Bot {
    /// It waits for the greeting and refuses every telnet option, so nothing is compressed.
    pub async fn telnet(address: SocketAddr, index: usize) -> io::Result<Self> {
        let mut bot = Self::new(Wire::Telnet(dial(address).await?), index);
        bot.listen().await?;
        let refusals = bot.heard.windows(3).filter_map(|bytes| match *bytes {
            [IAC, 251, option] => Some([IAC, 254, option]),
            [IAC, 253, option] => Some([IAC, 252, option]),
            _ => None,
        });
        bot.write(refusals.flatten().collect()).await?;
        Ok(bot)
    }

    pub async fn websocket(address: SocketAddr, index: usize, hello: &str) -> io::Result<Self> {
        let config = WebSocketConfig::default().read_buffer_size(READ_BYTES);
        let (url, socket) = (format!("ws://{address}/ws"), dial(address).await?);
        let handshake = tokio_tungstenite::client_async_with_config(url, socket, Some(config));
        let (socket, _) = handshake.await.map_err(io::Error::other)?;
        let mut bot = Self::new(Wire::WebSocket(Box::new(socket)), index);
        bot.write(hello.into()).await?;
        Ok(bot)
    }

    /// A guest, standing in the gatehouse's first room.
    pub async fn guest(host: &Host, transport: Transport, index: usize) -> io::Result<Self> {
        let mut bot = match transport {
            Transport::Telnet => Self::telnet(host.telnet, index).await?,
            Transport::WebSocket(hello) => Self::websocket(host.web, index, hello).await?,
        };
        bot.ask(&format!("guest {} scholar", bot.name), &["Toll Porch"]).await?;
        Ok(bot)
    }

    /// Its name has letters only, which every server takes, and spells no word.
    fn new(wire: Wire, index: usize) -> Self {
        let letter = |shift: usize| char::from(b"bdfghjklmnprstvw"[(index >> shift) & 15]);
        let name = "Zo".chars().chain([20, 16, 12, 8, 4, 0].map(letter)).collect();
        Self { name, wire, heard: Vec::new(), received: 0 }
    }

    pub async fn send(&mut self, line: &str) -> io::Result<()> {
        let message = match self.wire {
            Wire::Telnet(_) => [line, "\r\n"].concat(),
            Wire::WebSocket(_) => [r#"{"type":"command","text":""#, line, r#""}"#].concat(),
        };
        self.write(message.into()).await
    }

    /// Types a line and returns which of `replies` came first.
    pub async fn ask(&mut self, line: &str, replies: &[&str]) -> io::Result<usize> {
        self.send(line).await?;
        let waited = tokio::time::timeout(PATIENCE, self.until(replies)).await;
        waited.unwrap_or(Err(ErrorKind::TimedOut.into())).map_err(|error| {
            let heard = String::from_utf8_lossy(&self.heard);
            io::Error::other(format!("`{line}` never got {replies:?} ({error}), after: {heard}"))
        })
    }

    /// Waits for one of `wanted`, and forgets all up to its end.
    pub async fn until(&mut self, wanted: &[&str]) -> io::Result<usize> {
        loop {
            let found = wanted.iter().enumerate().filter_map(|(index, text)| {
                Some((memmem::find(&self.heard, text.as_bytes())? + text.len(), index))
            });
            if let Some((end, index)) = found.min() {
                self.heard.drain(..end);
                return Ok(index);
            }
            self.listen().await?;
        }
    }

    /// Waits for the end of a reply, and says whether `sought` was in the rest of it.
    pub async fn until_prompt(&mut self, sought: &str) -> io::Result<bool> {
        // A countdown goes before the prompt.
        let prompts = match self.wire {
            Wire::Telnet(_) => &["\n> ", "] > "][..],
            Wire::WebSocket(_) => &[r#"{"type":"prompt""#],
        };
        let is_found = self.until(&[&[sought], prompts].concat()).await? == 0;
        Ok(is_found && self.until(prompts).await.map(|_| true)?)
    }

    /// The letters and digits that come next.
    pub async fn word(&mut self) -> io::Result<String> {
        loop {
            match self.heard.iter().position(|byte| !byte.is_ascii_alphanumeric()) {
                Some(end) => return Ok(String::from_utf8_lossy(&self.heard[..end]).into()),
                None => self.listen().await?,
            }
        }
    }

    /// Forgets all that has arrived, without waiting for more.
    pub fn skim(&mut self) -> io::Result<()> {
        while let Some(arrived) = tokio::task::unconstrained(self.listen()).now_or_never() {
            arrived?;
            self.heard.clear();
        }
        self.heard.clear();
        Ok(())
    }

    /// Waits for anything, and adds it to `heard`. Cancel-safe.
    pub async fn listen(&mut self) -> io::Result<()> {
        let closed = || Err(io::Error::other("the server hung up"));
        match &mut self.wire {
            Wire::Telnet(socket) => {
                self.heard.reserve(READ_BYTES);
                if socket.read_buf(&mut self.heard).await? == 0 { closed() } else { Ok(()) }
            }
            Wire::WebSocket(socket) => {
                let Some(message) = socket.next().await else { return closed() };
                let frame = message.map_err(io::Error::other)?.into_data();
                self.received += frame.len();
                self.heard.extend_from_slice(&frame);
                Ok(())
            }
        }
    }

    async fn write(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        match &mut self.wire {
            Wire::Telnet(socket) => socket.write_all(&bytes).await,
            Wire::WebSocket(socket) => {
                let text = String::from_utf8(bytes).map_err(io::Error::other)?;
                socket.send(Message::text(text)).await.map_err(io::Error::other)
            }
        }
    }
}

pub async fn dial(address: SocketAddr) -> io::Result<TcpStream> {
    assert!(address.ip().is_loopback(), "load goes to loopback only");
    let socket = TcpStream::connect(address).await?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

/// Makes `count` things, a few at a time.
pub async fn gather<T>(count: usize, make: impl AsyncFn(usize) -> io::Result<T>) -> Vec<T> {
    let made = stream::iter(0..count).map(|index| make(index)).buffer_unordered(LOGINS_AT_ONCE);
    made.map(|made| made.expect("a login")).collect().await
}

/// Runs each piece of work as a task of its own, and returns their results in order.
pub async fn together<T: 'static>(
    work: impl IntoIterator<Item = impl Future<Output = T> + 'static>,
) -> Vec<T> {
    let tasks: Vec<_> = work.into_iter().map(tokio::task::spawn_local).collect();
    stream::iter(tasks).then(|task| task.map(Result::unwrap)).collect().await
}

/// Reads until the server has been quiet for half a second.
pub async fn settle(bots: &mut [Bot]) {
    let mut is_quiet = false;
    while !std::mem::replace(&mut is_quiet, true) {
        tokio::time::sleep(Duration::from_millis(500)).await;
        for bot in bots.iter_mut() {
            is_quiet &= tokio::task::unconstrained(bot.listen()).now_or_never().is_none();
            bot.skim().expect("an idle player stays connected");
        }
    }
}
