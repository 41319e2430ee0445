//! MCCP2: from an agreed point on, everything that the server sends is one zlib stream.

use std::sync::Arc;

use flate2::{Compress, Compression, FlushCompress};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::codes::{MCCP2, subnegotiate};

/// Each stream takes about 300 KiB, so there are only so many.
pub struct Compressors(Arc<Semaphore>);

impl Compressors {
    pub fn new(most: usize) -> Self {
        Self(Arc::new(Semaphore::new(most.min(Semaphore::MAX_PERMITS))))
    }

    pub fn any_left(&self) -> bool {
        self.0.available_permits() > 0
    }
}

/// A connection gets one stream at most.
#[derive(Default)]
pub enum Mccp {
    #[default]
    Unused,
    Running(Box<ZlibStream>),
    Spent,
}

pub struct ZlibStream {
    deflate: Compress,
    announced: bool,
    ending: bool,
    _permit: OwnedSemaphorePermit,
}

impl Mccp {
    /// The stream begins after the present batch.
    pub fn start(&mut self, compressors: &Compressors) -> bool {
        let Self::Unused = self else { return false };
        let Ok(_permit) = compressors.0.clone().try_acquire_owned() else { return false };
        let deflate = Compress::new(Compression::fast(), true);
        *self = Self::Running(Box::new(ZlibStream {
            deflate,
            announced: false,
            ending: false,
            _permit,
        }));
        true
    }

    /// The stream ends with the present batch.
    pub fn end(&mut self) {
        match self {
            Self::Running(stream) if stream.announced => stream.ending = true,
            Self::Running(_) => *self = Self::Spent,
            _ => {}
        }
    }

    pub fn seal(&mut self, out: &mut Vec<u8>, from: usize) {
        let Self::Running(stream) = self else { return };
        if !std::mem::replace(&mut stream.announced, true) {
            subnegotiate(out, MCCP2, &[]);
        } else if stream.ending {
            stream.compress(out, from, FlushCompress::Finish);
            *self = Self::Spent;
        } else if out.len() > from {
            stream.compress(out, from, FlushCompress::Sync);
        }
    }
}

impl ZlibStream {
    /// Replaces `out[from..]`, using the space after it to work in.
    fn compress(&mut self, out: &mut Vec<u8>, from: usize, flush: FlushCompress) {
        let end = out.len();
        // More than deflate's worst case, so one call takes it all.
        out.resize(end + (end - from) + (end - from) / 4 + 128, 0);
        let (plain, packed) = out[from..].split_at_mut(end - from);
        let before = self.deflate.total_out();
        if let Err(error) = self.deflate.compress(plain, packed, flush) {
            tracing::error!(%error, "cannot compress");
        }
        out.truncate(end + (self.deflate.total_out() - before) as usize);
        out.drain(from..end);
    }
}
