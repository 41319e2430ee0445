//! Noticing the ways and puzzles that something has opened or shut.

use super::transaction::Transaction;
use crate::game::event::{Handling, Ways};
use crate::game::query::ways::Closures;

/// Does `work`, and then tells of whatever is no longer as open or as shut as it was.
pub fn noting(tx: &mut Transaction, work: impl FnOnce(&mut Transaction)) {
    let before = Closures::of(tx.here());
    work(tx);
    let ways = before.changes(tx.here());
    if ways != Ways::default() {
        tx.emit(Handling::WaysChanged(ways));
    }
}
