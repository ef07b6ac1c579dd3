//! Undo and redo.

use std::path::{Path, PathBuf};

use super::buffer::Version;

const MAX_STEPS: usize = 200;

/// Versions to put back, by file. Each then follows whatever has changed on disk since.
pub type Snapshot = Vec<(PathBuf, Version)>;

#[derive(Default)]
pub struct History {
    pub undo: Vec<Snapshot>,
    pub redo: Vec<Snapshot>,
}

impl History {
    pub fn record(&mut self, before: Snapshot) {
        if !before.is_empty() {
            self.redo.clear();
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(MAX_STEPS));
        }
    }

    pub fn versions_of(&mut self, path: &Path) -> impl Iterator<Item = &mut Version> {
        let all = self.undo.iter_mut().chain(&mut self.redo).flatten();
        all.filter(move |(other, _)| other == path).map(|(_, version)| version)
    }
}
