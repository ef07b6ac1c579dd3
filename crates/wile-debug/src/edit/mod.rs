//! Editing a domain while it runs, from the page or in its files.
//!
//! The server's threads and the watcher's do the compiling. The game's thread only picks up the result.

mod buffer;
mod change;
mod declaration;
mod draft;
mod files;
mod finding;
mod following;
mod history;
mod merge;
mod path;
mod renaming;
mod restoring;
mod review;
mod saving;
mod spotting;
#[cfg(test)]
mod tests;
mod text;
mod texts;
mod uses;
mod view;
mod watcher;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wile::Reloaded;
use wile_source::{Document, LoadError};

use crate::log::{LogLevel, tell};
use crate::sync::{Worker, lock};
use draft::{Draft, Purpose, Request};
use finding::Locator;
#[cfg(test)]
pub use review::Review;
use review::Reviewer;
use watcher::Signal;

/// The versions of a domain or scene that compile, for whoever runs it. Not stable.
pub struct Versions<T> {
    pub(crate) editor: Arc<Editor>,
    latest: Arc<Mutex<Option<T>>>,
    _watcher: Option<Worker>,
}

pub struct Editor {
    /// Tells this draft from that of a server which had the port before.
    session: String,
    draft: Mutex<Draft>,
    /// Apart from the draft, so that reading it never waits for a compilation.
    status: Mutex<DraftStatus>,
    reviewer: Reviewer,
    wants_restart: AtomicBool,
    watcher: Sender<Signal>,
}

/// What the page learns with each poll.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftStatus {
    session: String,
    revision: u64,
    /// Rises as the lints and expectations give their results.
    reviews: u64,
    /// What the running world lost in the latest reload.
    dropped: Vec<String>,
    #[serde(skip)]
    pub notice: Option<String>,
}

/// What the page posts.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Request"))]
pub struct Posted {
    /// That of the draft which the page shows.
    #[cfg_attr(test, ts(optional))]
    session: Option<String>,
    #[serde(flatten)]
    request: Request,
}

impl<T: Send + 'static> Versions<T> {
    /// Gives the first version too. An empty file is an empty domain.
    pub fn open(path: &Path, compile: fn(&Document) -> Result<T, LoadError>) -> Result<(Versions<T>, T), LoadError> {
        let latest = Arc::new(Mutex::new(None));
        let slot = latest.clone();
        let compile = move |document: &Document, purpose| {
            let version = compile(document)?;
            if purpose == Purpose::Run {
                *lock(&slot) = Some(version);
            }
            Ok(())
        };
        let draft = Mutex::new(Draft::open(path, Box::new(compile))?);
        let first = lock(&latest).take().expect("a draft opens only if it compiles");
        let (sender, signals) = channel();
        let (status, wants_restart) = Default::default();
        let (session, reviewer) = (format!("{:x}", RandomState::new().hash_one(SystemTime::now())), Reviewer::new());
        let editor = Arc::new(Editor { session, draft, status, reviewer, wants_restart, watcher: sender });
        let watcher = watcher::start(editor.clone(), signals).inspect_err(|cause| {
            tell(LogLevel::Warning, format_args!("changes to {} will not be noticed: {cause}", path.display()))
        });
        Ok((Versions { editor, latest, _watcher: watcher.ok() }, first))
    }

    /// Calls `reload` if there is a new version, and says whether there was.
    pub fn reload_with(&self, reload: impl FnOnce(T) -> Reloaded) -> bool {
        let latest = lock(&self.latest).take();
        latest.map(reload).map(|reloaded| lock(&self.editor.status).dropped = reloaded.dropped).is_some()
    }

    /// Whether the page has asked to start the scene afresh since the last call.
    pub fn take_restart(&self) -> bool {
        self.editor.wants_restart.swap(false, Ordering::Relaxed)
    }
}

impl Editor {
    pub fn status(&self) -> DraftStatus {
        DraftStatus { session: self.session.clone(), reviews: self.reviewer.updates(), ..lock(&self.status).clone() }
    }

    pub fn view(&self) -> Value {
        self.view_of(&lock(&self.draft), None)
    }

    fn view_of(&self, draft: &Draft, remark: Option<String>) -> Value {
        let mut view = draft.view();
        view["session"] = json!(self.session);
        view["review"] = json!(self.reviewer.review(draft));
        view["remark"] = json!(remark);
        view
    }

    /// Gives the draft as it is afterwards, or for a check just the mistakes.
    ///
    /// A request that was meant for another session is not carried out. The page learns so from the draft's.
    pub fn handle(&self, Posted { session, request }: Posted) -> Result<Value, String> {
        if let Request::Check { changes } = &request {
            let (files, mistakes) = lock(&self.draft).check(changes)?;
            return Ok(json!(Locator::new(&files).mistakes(mistakes.as_ref())));
        }
        if session.is_some_and(|session| session != self.session) {
            return Ok(self.view());
        }
        self.wants_restart.fetch_or(matches!(request, Request::Restart), Ordering::Relaxed);
        let draft = &mut *lock(&self.draft);
        let outcome = draft.handle(request);
        self.publish(draft);
        _ = self.watcher.send(Signal::Look);
        outcome.map(|remark| self.view_of(draft, remark))
    }

    /// Takes in what has changed on disk, and gives the paths to watch.
    fn catch_up(&self) -> Vec<PathBuf> {
        let draft = &mut *lock(&self.draft);
        if draft.catch_up() {
            match (draft.mistakes.as_ref().filter(|_| draft.is_broken_on_disk), draft.notice()) {
                (Some(mistakes), _) => {
                    tell(LogLevel::Error, format_args!("{mistakes}\n\nThe last good version is still running."))
                }
                (None, Some(conflict)) => tell(LogLevel::Warning, format_args!("{conflict}")),
                (None, None) => tell(LogLevel::Info, format_args!("Reloaded {}", draft.files.root.display())),
            }
            self.publish(draft);
        }
        draft.files.paths()
    }

    fn publish(&self, draft: &Draft) {
        let status = &mut *lock(&self.status);
        (status.revision, status.notice) = (draft.revision, draft.notice());
    }
}

impl<T> Drop for Versions<T> {
    fn drop(&mut self) {
        _ = self.editor.watcher.send(Signal::Stop);
    }
}

impl<T> std::fmt::Debug for Versions<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Versions").finish_non_exhaustive()
    }
}
