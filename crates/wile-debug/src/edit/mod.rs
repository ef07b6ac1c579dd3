//! Editing a domain while it runs, from the page or in its files.
//!
//! The server's threads and the watcher's do the compiling. The game's thread only picks up the result.

mod change;
mod draft;
mod history;
mod path;
mod references;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod watcher;

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::Value;
use wile::Reloaded;
use wile_source::{Document, LoadError};

pub use draft::Request;

use crate::live::lock;
use draft::Draft;
use watcher::Signal;

/// The versions of a domain or scene that compile, for whoever runs it. Not stable.
pub struct Versions<T> {
    pub(crate) editor: Arc<Editor>,
    latest: Arc<Mutex<Option<T>>>,
}

pub struct Editor {
    draft: Mutex<Draft>,
    /// Apart from the draft, so that reading it never waits for a compilation.
    news: Mutex<News>,
    wants_restart: AtomicBool,
    watcher: Sender<Signal>,
}

/// What the page learns with each poll.
#[derive(Clone, Default, Serialize)]
pub struct News {
    revision: u64,
    /// What the running world lost in the latest reload.
    dropped: Vec<String>,
    #[serde(skip)]
    pub notice: Option<String>,
}

/// On standard error, which may be closed.
fn tell(message: fmt::Arguments<'_>) {
    _ = writeln!(io::stderr(), "{message}");
}

impl<T: Send + 'static> Versions<T> {
    /// Gives the first version too. An empty file is an empty domain.
    pub fn open(path: &Path, compile: fn(&Document) -> Result<T, LoadError>) -> Result<(Versions<T>, T), LoadError> {
        let latest = Arc::new(Mutex::new(None));
        let slot = latest.clone();
        let draft = Draft::open(path, Box::new(move |document| compile(document).map(|it| *lock(&slot) = Some(it))))?;
        let first = lock(&latest).take().expect("a draft opens only if it compiles");
        let (sender, signals) = channel();
        let (news, wants_restart) = Default::default();
        let editor = Arc::new(Editor { draft: Mutex::new(draft), news, wants_restart, watcher: sender.clone() });
        if let Err(cause) = watcher::start(Arc::downgrade(&editor), sender, signals) {
            tell(format_args!("warning: changes to {} will not be noticed: {cause}", path.display()));
        }
        Ok((Versions { editor, latest }, first))
    }

    /// Calls `reload` if there is a new version, and says whether there was.
    pub fn reload_with(&self, reload: impl FnOnce(T) -> Reloaded) -> bool {
        let latest = lock(&self.latest).take();
        latest.map(reload).map(|reloaded| lock(&self.editor.news).dropped = reloaded.dropped).is_some()
    }

    /// Whether the page has asked to start the scene afresh since the last call.
    pub fn take_restart(&self) -> bool {
        self.editor.wants_restart.swap(false, Ordering::Relaxed)
    }
}

impl Editor {
    pub fn news(&self) -> News {
        lock(&self.news).clone()
    }

    pub fn view(&self) -> Value {
        lock(&self.draft).view()
    }

    /// Gives the draft as it is afterwards.
    pub fn handle(&self, request: Request) -> Result<Value, String> {
        self.wants_restart.fetch_or(matches!(request, Request::Restart), Ordering::Relaxed);
        let draft = &mut *lock(&self.draft);
        let outcome = draft.handle(request);
        self.publish(draft);
        _ = self.watcher.send(Signal::Look);
        outcome.map(|()| draft.view())
    }

    /// Takes in what has changed on disk, and gives the paths to watch.
    fn catch_up(&self) -> Vec<PathBuf> {
        let draft = &mut *lock(&self.draft);
        if draft.catch_up() {
            match (draft.mistakes.as_ref().filter(|_| draft.is_broken_on_disk), draft.notice()) {
                (Some(mistakes), _) => tell(format_args!("{mistakes}\n\nThe last good version is still running.")),
                (None, Some(conflict)) => tell(format_args!("warning: {conflict}")),
                (None, None) => tell(format_args!("Reloaded {}", draft.root.display())),
            }
            self.publish(draft);
        }
        draft.paths()
    }

    fn publish(&self, draft: &Draft) {
        let news = &mut *lock(&self.news);
        (news.revision, news.notice) = (draft.revision, draft.notice());
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.watcher.send(Signal::Stop);
    }
}

impl<T> std::fmt::Debug for Versions<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Versions").finish_non_exhaustive()
    }
}
