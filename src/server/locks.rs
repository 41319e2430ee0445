//! Taking the server's small locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Our locks guard small tables that a panic cannot leave half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
