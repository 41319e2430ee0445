//! Bytes on their way to a peer. The buffer is borrowed from the thread and given back once it is
//! written, so an idle connection holds none and a busy one allocates none.

use std::cell::RefCell;

const SPARES_KEPT: usize = 8;
const NEW_BYTES: usize = 2048;
const LARGEST_KEPT: usize = 128 * 1024;

thread_local! {
    static SPARES: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
pub struct SendBuffer {
    bytes: Vec<u8>,
    /// Up to here the bytes are as they will go on the wire.
    sealed: usize,
    written: usize,
}

impl SendBuffer {
    /// For appending to.
    pub fn end(&mut self) -> &mut Vec<u8> {
        if self.bytes.capacity() == 0 {
            let spare = SPARES.with_borrow_mut(Vec::pop);
            self.bytes = spare.unwrap_or_else(|| Vec::with_capacity(NEW_BYTES));
        }
        &mut self.bytes
    }

    /// Lets `finish` rewrite the bytes from the given offset on: those added since the last seal.
    pub fn seal(&mut self, finish: impl FnOnce(&mut Vec<u8>, usize)) {
        finish(&mut self.bytes, self.sealed);
        self.sealed = self.bytes.len();
    }

    /// What is sealed and not yet written.
    pub fn ready(&self) -> &[u8] {
        &self.bytes[self.written..self.sealed]
    }

    pub fn advance(&mut self, written: usize) {
        self.written += written;
    }

    /// Counts written bytes too, until all are written.
    pub fn held(&self) -> usize {
        self.bytes.len()
    }

    /// Gives the buffer back, unless something in it is still to be written.
    pub fn release(&mut self) {
        if self.written < self.bytes.len() || self.bytes.capacity() == 0 {
            return;
        }
        let mut bytes = std::mem::take(self).bytes;
        bytes.clear();
        SPARES.with_borrow_mut(|spares| {
            if spares.len() < SPARES_KEPT && (NEW_BYTES..=LARGEST_KEPT).contains(&bytes.capacity())
            {
                spares.push(bytes);
            }
        });
    }
}
