//! Notices when a domain's files change on disk.
//!
//! It watches their folders, as many editors save by putting a new file in the old one's place.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Editor;

/// A save takes several steps, and the files are read only after the last.
const QUIET: Duration = Duration::from_millis(100);

pub enum Signal {
    Disk(notify::Result<Event>),
    /// The domain may be made of other files now.
    Look,
    Stop,
}

struct FolderWatch {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    files: Vec<PathBuf>,
}

pub fn start(editor: Weak<Editor>, sender: Sender<Signal>, signals: Receiver<Signal>) -> io::Result<()> {
    let watcher = notify::recommended_watcher(move |event| _ = sender.send(Signal::Disk(event)));
    let mut watch =
        FolderWatch { watcher: watcher.map_err(io::Error::other)?, folders: BTreeSet::new(), files: Vec::new() };
    let run = move || {
        while let Some(editor) = editor.upgrade() {
            // A file may have changed before its folder was watched, so new ones get another look.
            while watch.follow(editor.catch_up()) {}
            drop(editor);
            if watch.wait(&signals).is_none() {
                break;
            }
        }
    };
    std::thread::Builder::new().name("wile-debug watcher".into()).spawn(run).map(drop)
}

impl FolderWatch {
    /// True if the files are others than before, or a folder has appeared.
    fn follow(&mut self, files: Vec<PathBuf>) -> bool {
        let nearest_folder = |file: &PathBuf| {
            std::path::absolute(file).ok()?.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok())
        };
        let folders: BTreeSet<_> = files.iter().filter_map(nearest_folder).collect();
        self.folders.difference(&folders).for_each(|folder| _ = self.watcher.unwatch(folder));
        // Old ones too: a folder that was removed and made again has lost its watch.
        for folder in &folders {
            if let Err(cause) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
                && !self.folders.contains(folder)
            {
                super::tell(format_args!("warning: changes in {} will not be noticed: {cause}", folder.display()));
            }
        }
        let is_new = folders != self.folders || files != self.files;
        (self.folders, self.files) = (folders, files);
        is_new
    }

    fn matters(&self, signal: &Signal) -> bool {
        let Signal::Disk(Ok(event)) = signal else { return true };
        let is_ours = |changed: &Path| self.files.iter().flatten().any(|part| Some(part) == changed.file_name());
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|path| is_ours(path))
    }

    /// Until something has happened and is over. `None` means stop.
    fn wait(&self, signals: &Receiver<Signal>) -> Option<()> {
        let mut over: Option<Instant> = None;
        loop {
            let signal = match over.map(|over| signals.recv_timeout(over.saturating_duration_since(Instant::now()))) {
                Some(Ok(signal)) => signal,
                Some(Err(_)) => return Some(()),
                None => signals.recv().ok()?,
            };
            match signal {
                Signal::Stop => return None,
                _ if self.matters(&signal) => over = Some(Instant::now() + QUIET),
                _ => {}
            }
        }
    }
}
