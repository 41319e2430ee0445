//! The carrier for a plain run of bytes: TCP or TLS.

use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::ReadBuf;

use super::connection::{Carrier, Peer, Socket};

pub struct Stream<S>(pub S);

impl<S: Socket> Carrier for Stream<S> {
    fn poll_receive(&mut self, cx: &mut Context, take: &mut dyn FnMut(&[u8])) -> Poll<Peer> {
        // On the stack, so that waiting for input costs no buffer.
        let mut space = [MaybeUninit::uninit(); 2048];
        let mut chunk = ReadBuf::uninit(&mut space);
        Pin::new(&mut self.0).poll_read(cx, &mut chunk).map(|read| {
            if read.is_err() || chunk.filled().is_empty() {
                return Peer::Gone;
            }
            take(chunk.filled());
            Peer::Present
        })
    }

    fn socket(&mut self) -> &mut dyn Socket {
        &mut self.0
    }
}
