//! A domain as the designer has it now: its files with their unsaved edits, compiled after every change.

use std::path::Path;

use serde::Deserialize;
use wile_source::{Document, LoadError};

use super::buffer::Version;
use super::change::Operation;
use super::files::Files;
use super::following::{catch_up, follow_disk, follow_in_history, swap};
use super::history::History;
use super::merge::{Conflict, Side};
use super::saving::{put_back, save_all};
use super::text::Outcome;

/// What is done with a draft that has no mistakes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Run,
    Check,
}

pub type Compile = Box<dyn Fn(&Document, Purpose) -> Result<(), LoadError> + Send>;

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Request {
    /// All of them or none.
    Change {
        changes: Vec<Operation>,
    },
    Undo,
    Redo,
    Save,
    /// Lets one side of a conflict stand.
    Resolve {
        file: String,
        conflict: Conflict,
        side: Side,
    },
    /// Writes a missing file again.
    PutBack {
        file: String,
    },
    /// Takes all files from disk.
    Discard,
    /// Asks what mistakes the changes would leave, while they are being typed.
    Check {
        changes: Vec<Operation>,
    },
    /// Starts the scene afresh, which is up to whoever runs it.
    Restart,
}

pub struct Draft {
    pub files: Files,
    pub history: History,
    pub mistakes: Option<LoadError>,
    /// Whether a change on disk brought the mistakes.
    pub is_broken_on_disk: bool,
    /// Rises whenever the page would show something else.
    pub revision: u64,
    /// The revision at which it was last compiled.
    pub compiled_at: u64,
    compile: Compile,
}

impl Draft {
    pub fn open(root: &Path, compile: Compile) -> Result<Draft, LoadError> {
        let mut draft = Draft {
            files: Files::new(root),
            history: History::default(),
            mistakes: None,
            is_broken_on_disk: false,
            revision: 0,
            compiled_at: 0,
            compile,
        };
        draft.recompile();
        draft.mistakes.take().map_or(Ok(draft), Err)
    }

    /// Gives what to tell the designer, if anything.
    pub fn handle(&mut self, request: Request) -> Outcome<Option<String>> {
        self.catch_up();
        self.revision += 1;
        let (mut files, mut remark) = (self.files.clone(), None);
        match request {
            Request::Check { .. } | Request::Restart => return Ok(None),
            Request::Save => return self.save().map(Some),
            Request::PutBack { file } => {
                put_back(files.named(&file)?).map_err(|cause| format!("{file} was not written: {cause}."))?;
                self.catch_up();
                return Ok(None);
            }
            Request::Undo => self.history.redo.extend(self.history.undo.pop().map(|step| swap(&mut files, step))),
            Request::Redo => self.history.undo.extend(self.history.redo.pop().map(|step| swap(&mut files, step))),
            Request::Change { changes } => {
                remark = apply(&mut files, &changes)?;
                self.history.record(self.files.changed_in(&files));
            }
            Request::Resolve { file, conflict, side } => {
                let buffer = files.named(&file)?;
                let index = buffer.conflicts.iter().position(|other| *other == conflict);
                buffer.follow_disk(Some((index.ok_or("That has changed again meanwhile.")?, side)));
                follow_disk(&mut files);
                self.history.record(self.files.changed_in(&files));
            }
            Request::Discard => {
                for buffer in &mut files.buffers {
                    (buffer.version, buffer.conflicts) = (Version::of(&buffer.saved), Vec::new());
                }
                self.history.record(self.files.changed_in(&files));
            }
        }
        self.files = files;
        self.recompile();
        Ok(remark)
    }

    /// The files as the changes would leave them, and their mistakes. Nothing is changed or run.
    pub fn check(&self, changes: &[Operation]) -> Outcome<(Files, Option<LoadError>)> {
        let mut files = self.files.clone();
        apply(&mut files, changes)?;
        let mistakes = files.load().and_then(|document| (self.compile)(&document, Purpose::Check)).err();
        Ok((files, mistakes))
    }

    /// Merges in what has changed on disk. True if there is anything to tell.
    pub fn catch_up(&mut self) -> bool {
        let has_changed = catch_up(&mut self.files);
        if has_changed {
            self.revision += 1;
            self.recompile();
            self.is_broken_on_disk = self.mistakes.is_some();
        }
        has_changed
    }

    fn save(&mut self) -> Outcome<String> {
        if self.mistakes.is_some() {
            return Err("Mend the mistakes before you save.".into());
        }
        follow_in_history(&self.files, &mut self.history);
        let count = save_all(&mut self.files, &mut self.history)?;
        Ok(if count == 0 { "There was nothing to save." } else { "Saved." }.into())
    }

    fn recompile(&mut self) {
        self.mistakes = self.files.load().and_then(|document| (self.compile)(&document, Purpose::Run)).err();
        self.is_broken_on_disk &= self.mistakes.is_some();
        self.compiled_at = self.revision;
    }
}

fn apply(files: &mut Files, changes: &[Operation]) -> Outcome<Option<String>> {
    let remarks = changes.iter().map(|change| change.apply(files)).collect::<Outcome<Vec<_>>>()?;
    files.merge_disk();
    Ok(remarks.into_iter().flatten().next())
}
