//! The one [`Link`] of the network: a dialect on a carrier.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};

use super::send_buffer::SendBuffer;
use crate::game::Shown;
use crate::server::link::{Abilities, Input, Link, Preferences, Prompt, Signal};
use crate::server::parting::{Farewell, Parting};

/// The most of a stream that a dialect is given at once.
pub const READ_BYTES: usize = 2048;
/// A peer that asks and never reads the answers is not listened to beyond this backlog.
const MOST_OWED_BYTES: usize = 64 * 1024;
const CLOSING_TIME: Duration = Duration::from_secs(1);
/// How long a peer has to hang up after us.
const LINGER: Duration = Duration::from_millis(250);

pub type Inputs = VecDeque<Input>;

/// A protocol, with no I/O: bytes in; inputs and bytes out.
pub trait Dialect: Send {
    /// Speaks first, to a peer that has been let in.
    fn open(&mut self, _out: &mut Vec<u8>) {}
    /// Breaks to hang up.
    fn receive(&mut self, bytes: &[u8], inputs: &mut Inputs, out: &mut Vec<u8>) -> ControlFlow<()>;
    fn show(&mut self, shown: &Shown, out: &mut Vec<u8>);
    fn prompt(&mut self, prompt: &Prompt, out: &mut Vec<u8>);
    fn signal(&mut self, signal: &Signal, out: &mut Vec<u8>);
    fn farewell(&mut self, parting: Parting, out: &mut Vec<u8>);
    fn prefer(&mut self, preferences: &Preferences);
    fn abilities(&self) -> Abilities;
    /// Gives `out[from..]`, which may be empty, its final form.
    fn seal(&mut self, _out: &mut Vec<u8>, _from: usize) {}
}

/// What moves a dialect's bytes.
pub trait Carrier: Send {
    /// Passes on what has arrived. It may also be ready only because it has something to seal.
    fn poll_receive(&mut self, cx: &mut Context, take: &mut dyn FnMut(&[u8])) -> Poll<PeerStatus>;
    /// Frames `out[from..]`, which may be empty, and adds its own messages.
    fn seal(&mut self, _out: &mut Vec<u8>, _from: usize) {}
    /// The next seal is the last.
    fn finish(&mut self, _farewell: Farewell) {}
    /// Where sealed bytes go.
    fn socket(&mut self) -> &mut dyn Socket;
}

pub trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Unpin> Socket for S {}

#[derive(Clone, Copy, PartialEq)]
pub enum PeerStatus {
    Present,
    Gone,
    /// It began a message too long to read past.
    Excessive,
}

pub struct Connection {
    carrier: Box<dyn Carrier>,
    dialect: Box<dyn Dialect>,
    inputs: Inputs,
    output: SendBuffer,
    /// Sealed bytes have yet to leave.
    writing: bool,
    gone: bool,
}

impl Connection {
    pub fn new(carrier: Box<dyn Carrier>, dialect: Box<dyn Dialect>) -> Box<Self> {
        let (inputs, output) = Default::default();
        Box::new(Self { carrier, dialect, inputs, output, writing: false, gone: false })
    }

    pub fn open(&mut self) {
        self.dialect.open(self.output.end());
    }

    fn poll_receive(&mut self, cx: &mut Context) -> Poll<()> {
        let peer = ready!(self.carrier.poll_receive(cx, &mut |bytes| {
            let flow = self.dialect.receive(bytes, &mut self.inputs, self.output.end());
            self.gone |= flow.is_break();
        }));
        if peer == PeerStatus::Excessive {
            self.inputs.push_back(Input::TooLong);
        }
        self.gone |= peer != PeerStatus::Present;
        Poll::Ready(())
    }

    fn seal(&mut self) {
        self.output.seal(|bytes, from| {
            self.dialect.seal(bytes, from);
            self.carrier.seal(bytes, from);
        });
        self.writing |= !self.output.ready().is_empty();
        self.output.release();
    }

    fn poll_write(&mut self, cx: &mut Context) -> Poll<io::Result<()>> {
        let mut socket = Pin::new(self.carrier.socket());
        while !self.output.ready().is_empty() {
            match ready!(socket.as_mut().poll_write(cx, self.output.ready()))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => self.output.advance(written),
            }
        }
        self.output.release();
        ready!(socket.poll_flush(cx))?;
        self.writing = false;
        Poll::Ready(Ok(()))
    }

    async fn hang_up(&mut self) -> io::Result<()> {
        poll_fn(|cx| self.poll_flush(cx)).await?;
        let socket = self.carrier.socket();
        socket.shutdown().await?;
        // Closing with input unread would reset the connection and lose the last words.
        tokio::time::timeout(LINGER, tokio::io::copy(socket, &mut tokio::io::sink())).await??;
        Ok(())
    }
}

impl Link for Connection {
    fn poll_read(&mut self, cx: &mut Context) -> Poll<Option<Input>> {
        loop {
            if self.writing && matches!(self.poll_write(cx), Poll::Ready(Err(_))) {
                self.gone = true;
            }
            if let Some(input) = self.inputs.pop_front() {
                if self.inputs.is_empty() {
                    self.inputs.shrink_to(1);
                }
                return Poll::Ready(Some(input));
            }
            if self.gone {
                return Poll::Ready(None);
            }
            if self.writing && self.output.held() > MOST_OWED_BYTES {
                return Poll::Pending;
            }
            ready!(self.poll_receive(cx));
            self.seal();
        }
    }

    fn show(&mut self, shown: &Arc<Shown>) {
        self.dialect.show(shown, self.output.end());
    }

    fn prompt(&mut self, prompt: &Prompt) {
        self.dialect.prompt(prompt, self.output.end());
    }

    fn signal(&mut self, signal: &Signal) {
        self.dialect.signal(signal, self.output.end());
    }

    fn prefer(&mut self, preferences: &Preferences) {
        self.dialect.prefer(preferences);
    }

    fn abilities(&self) -> Abilities {
        self.dialect.abilities()
    }

    fn buffered(&self) -> usize {
        self.output.held()
    }

    fn poll_flush(&mut self, cx: &mut Context) -> Poll<io::Result<()>> {
        self.seal();
        self.poll_write(cx)
    }

    fn close(mut self: Box<Self>, parting: Parting) -> BoxFuture<'static, ()> {
        self.dialect.farewell(parting, self.output.end());
        self.carrier.finish(parting.farewell());
        Box::pin(async move { drop(tokio::time::timeout(CLOSING_TIME, self.hang_up()).await) })
    }
}
