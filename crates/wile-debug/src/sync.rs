//! Locking for what the game's thread shares with the debugger's.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poison, so that a panic on one of the debugger's threads does not reach the game.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
