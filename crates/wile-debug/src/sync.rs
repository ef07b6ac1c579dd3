//! The debugger's threads, and locking for what the game's thread shares with them.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

/// Ignores poison, so that a panic on one of the debugger's threads does not reach the game.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread that is waited for when this is dropped, so that a game may unload Wile's code afterward.
#[derive(Debug)]
pub struct Worker(Option<JoinHandle<()>>);

impl Worker {
    pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Worker> {
        std::thread::Builder::new().name(format!("wile-debug {name}")).spawn(work).map(|thread| Worker(Some(thread)))
    }

    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}
