//! The carrier for a plain run of bytes: TCP or TLS.

use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::ReadBuf;

use super::connection::{Carrier, PeerStatus, READ_BYTES, Socket};

pub struct ByteStream<S>(pub S);

impl<S: Socket> Carrier for ByteStream<S> {
    fn poll_receive(&mut self, cx: &mut Context, take: &mut dyn FnMut(&[u8])) -> Poll<PeerStatus> {
        // On the stack, so that waiting for input costs no buffer.
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut chunk = ReadBuf::uninit(&mut space);
        Pin::new(&mut self.0).poll_read(cx, &mut chunk).map(|read| {
            if read.is_err() || chunk.filled().is_empty() {
                return PeerStatus::Gone;
            }
            take(chunk.filled());
            PeerStatus::Present
        })
    }

    fn socket(&mut self) -> &mut dyn Socket {
        &mut self.0
    }
}
