//! The WebSocket carrier. Tungstenite reads; outgoing frames are made here, so that a broadcast is
//! framed once and a batch is one write.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::connection::{Carrier, PeerStatus, READ_BYTES, Socket};
use crate::server::parting::Farewell;

/// Proxies drop a socket that has been silent for a minute.
const PING_EVERY: Duration = Duration::from_secs(25);
const READ_BUFFER_BYTES: usize = 512;
/// Room for an accidental paste, which should get a notice and not end the connection.
const MESSAGE_ALLOWANCE: usize = 128 * 1024;

/// Appends a text frame that holds whatever `write` appends.
pub fn text_frame(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let from = out.len();
    write(out);
    enclose(out, from, OpCode::Data(Data::Text));
}

/// Makes `out[from..]` the payload of a frame.
fn enclose(out: &mut Vec<u8>, from: usize, opcode: OpCode) {
    let payload = out.len() - from;
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    if header.format(payload as u64, out).is_ok() {
        out[from..].rotate_left(payload);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// The dialect writes whole frames.
    Messages,
    /// The dialect writes a stream, and each batch becomes a binary frame.
    Stream,
}

pub struct WebSocket<S> {
    reader: WebSocketStream<Diverted<S>>,
    framing: Framing,
    /// What is left of a message in a stream.
    unread: Bytes,
    next_ping: Pin<Box<Sleep>>,
    /// What to close with, when the fault is the peer's.
    fault: Option<CloseCode>,
    /// The peer has closed, so nothing but the answer to that may follow.
    closed: bool,
}

impl<S: Socket> WebSocket<S> {
    /// `early` is what arrived along with the handshake.
    pub async fn new(socket: S, early: Vec<u8>, framing: Framing, max_line_bytes: usize) -> Self {
        // JSON may spell a byte in six.
        let longest = Some(max_line_bytes.saturating_mul(6).saturating_add(MESSAGE_ALLOWANCE));
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_message_size(longest)
            .max_frame_size(longest);
        let socket = Diverted { socket, control: Vec::new() };
        Self {
            reader: WebSocketStream::from_partially_read(socket, early, Role::Server, Some(config))
                .await,
            framing,
            unread: Bytes::new(),
            next_ping: Box::pin(tokio::time::sleep(PING_EVERY)),
            fault: None,
            closed: false,
        }
    }

    fn queue(&mut self, kind: Control, payload: &[u8]) {
        let control = &mut self.reader.get_mut().control;
        let from = control.len();
        control.extend_from_slice(payload);
        enclose(control, from, OpCode::Control(kind));
    }

    /// A stream goes a piece at a time, so that the answers to one message cannot pile up.
    fn pass_on(&mut self, take: &mut dyn FnMut(&[u8])) {
        let mut piece = std::mem::take(&mut self.unread);
        if self.framing == Framing::Stream && piece.len() > READ_BYTES {
            self.unread = piece.split_off(READ_BYTES);
        }
        take(&piece);
    }

    /// Pings when it is time, and is ready if there is a ping or a pong to send.
    fn poll_control(&mut self, cx: &mut Context) -> Poll<PeerStatus> {
        if self.reader.get_ref().control.is_empty() {
            ready!(self.next_ping.as_mut().poll(cx));
            self.next_ping.as_mut().reset(Instant::now() + PING_EVERY);
            self.queue(Control::Ping, &[]);
        }
        Poll::Ready(PeerStatus::Present)
    }
}

impl<S: Socket> Carrier for WebSocket<S> {
    fn poll_receive(&mut self, cx: &mut Context, take: &mut dyn FnMut(&[u8])) -> Poll<PeerStatus> {
        if !self.unread.is_empty() {
            self.pass_on(take);
            return Poll::Ready(PeerStatus::Present);
        }
        let Poll::Ready(message) = self.reader.poll_next_unpin(cx) else {
            return self.poll_control(cx);
        };
        match message {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => {
                self.unread = message.into_data();
                self.pass_on(take);
            }
            Some(Ok(Message::Close(_))) => self.closed = true,
            Some(Ok(_)) => {}
            Some(Err(Error::Capacity(_))) => {
                self.fault = Some(CloseCode::Size);
                return Poll::Ready(PeerStatus::Excessive);
            }
            Some(Err(Error::Utf8(_))) => {
                self.fault = Some(CloseCode::Invalid);
                return Poll::Ready(PeerStatus::Gone);
            }
            Some(Err(_)) | None => {
                self.fault = Some(CloseCode::Protocol);
                return Poll::Ready(PeerStatus::Gone);
            }
        }
        Poll::Ready(PeerStatus::Present)
    }

    fn seal(&mut self, out: &mut Vec<u8>, from: usize) {
        if self.closed {
            out.truncate(from);
        } else if self.framing == Framing::Stream && out.len() > from {
            enclose(out, from, OpCode::Data(Data::Binary));
        }
        out.append(&mut self.reader.get_mut().control);
    }

    fn finish(&mut self, farewell: Farewell) {
        let code = self.fault.unwrap_or(match farewell {
            Farewell::Quit | Farewell::Replaced => CloseCode::Normal,
            Farewell::Refused => CloseCode::Policy,
            Farewell::Stopping | Farewell::Lost => CloseCode::Away,
        });
        if !self.closed {
            self.queue(Control::Close, &u16::from(code).to_be_bytes());
        }
    }

    fn socket(&mut self) -> &mut dyn Socket {
        &mut self.reader.get_mut().socket
    }
}

/// Keeps what tungstenite writes (pongs and closes), which must not land in the middle of a frame
/// of ours that is half written.
struct Diverted<S> {
    socket: S,
    control: Vec<u8>,
}

impl<S: Socket> AsyncRead for Diverted<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        into: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_read(cx, into)
    }
}

impl<S: Socket> AsyncWrite for Diverted<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.control).poll_write(cx, bytes)
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
