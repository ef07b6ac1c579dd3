//! Notices when a domain's files change on disk.
//!
//! It polls, as the threads of `notify` cannot be waited for, and would run on after a game has unloaded Wile.

use std::fs::{self, Permissions};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use super::Editor;
use crate::sync::Worker;

/// A save takes several steps, so the files are read only once they have been the same for this long.
const PERIOD: Duration = Duration::from_millis(100);

pub enum Signal {
    /// The domain may be made of other files now.
    Look,
    Stop,
}

/// A missing file has `None`.
type Stamps = Vec<Option<([Option<SystemTime>; 2], u64, Permissions)>>;

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |it: fs::Metadata| ([it.modified().ok(), it.created().ok()], it.len(), it.permissions());
    files.iter().map(|file| fs::metadata(file).ok().map(stamp)).collect()
}

pub fn start(editor: Arc<Editor>, signals: Receiver<Signal>) -> io::Result<Worker> {
    Worker::spawn("watcher", move || {
        let mut files = Vec::new();
        loop {
            // Before the reading, so that a change during it is not missed.
            let before = stamps(&files);
            let next = editor.catch_up();
            if next != files {
                files = next;
            } else if wait(&files, before, &signals).is_none() {
                break;
            }
        }
    })
}

/// Until something has happened and is over. `None` means stop.
fn wait(files: &[PathBuf], mut seen: Stamps, signals: &Receiver<Signal>) -> Option<()> {
    let mut has_happened = false;
    loop {
        let is_quiet = match signals.recv_timeout(PERIOD) {
            Ok(Signal::Look) => false,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => std::mem::replace(&mut seen, stamps(files)) == seen,
        };
        if is_quiet && has_happened {
            return Some(());
        }
        has_happened |= !is_quiet;
    }
}
