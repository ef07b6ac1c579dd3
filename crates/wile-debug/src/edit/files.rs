//! The files that a domain is made of, with their unsaved edits.

use std::io;
use std::path::{Path, PathBuf};

use wile_source::{Document, LoadError, included_path, is_blank, read_from_disk};

use super::buffer::{Buffer, Version, short_name};
use super::history::Snapshot;
use super::text::{Outcome, Text, names_in};

/// An edit is tried on a clone, so that it is made whole or not at all.
#[derive(Clone)]
pub struct Files {
    pub root: PathBuf,
    /// The root is the first. None is ever dropped, as an undo may need it.
    pub buffers: Vec<Buffer>,
    /// Files that are included but have never been read.
    missing: Vec<PathBuf>,
    /// An empty file is a fresh start when it is opened, but an accident when it turns up later.
    was_emptied_on_disk: bool,
}

impl Files {
    /// Nothing is read before [`Self::load`].
    pub fn new(root: &Path) -> Files {
        Files { root: root.into(), buffers: Vec::new(), missing: Vec::new(), was_emptied_on_disk: false }
    }

    /// A file's path from the folder of the root.
    pub fn name_of(&self, path: &Path) -> String {
        short_name(path, &self.root)
    }

    pub fn named(&mut self, name: &str) -> Outcome<&mut Buffer> {
        let found = self.buffers.iter_mut().find(|buffer| short_name(&buffer.path, &self.root) == name);
        found.ok_or_else(|| format!("{name} is not one of this domain's files."))
    }

    /// The paths at which a change on disk matters.
    pub fn paths(&self) -> Vec<PathBuf> {
        let files = self.buffers.iter().flat_map(|buffer| [&buffer.path, &buffer.identity]);
        files.chain(&self.missing).cloned().collect()
    }

    /// Its versions of the files that `later` has others of.
    pub fn changed_in(&self, later: &Files) -> Snapshot {
        let was = |buffer: &Buffer| match self.buffers.iter().find(|old| old.path == buffer.path) {
            Some(old) => old.version.clone(),
            None => Version::of(&buffer.saved),
        };
        let changed = later.buffers.iter().filter(|buffer| was(buffer) != buffer.version);
        changed.map(|buffer| (buffer.path.clone(), was(buffer))).collect()
    }

    pub fn merge_disk(&mut self) {
        self.buffers.iter_mut().for_each(|buffer| buffer.follow_disk(None));
    }

    /// Reads the files again, and says whether any that matters has changed. Those are yet to be merged.
    pub fn read_disk(&mut self) -> bool {
        let mut has_changed = self.missing.iter().any(|path| read_from_disk(path).is_ok());
        for buffer in &mut self.buffers {
            let has_edits = buffer.is_unsaved();
            if !buffer.read_disk() {
                continue;
            }
            if !buffer.is_included && !has_edits {
                buffer.follow_disk(None);
            } else {
                has_changed = true;
                if buffer.path == self.root {
                    self.was_emptied_on_disk = is_blank(&buffer.saved);
                }
            }
        }
        has_changed
    }

    /// Follows the includes from the root, and reads the files that are new among them.
    pub fn load(&mut self) -> Result<Document, LoadError> {
        let (root, mut reached) = (self.root.clone(), Vec::new());
        self.missing.clear();
        let document = Document::load(&root, &mut |path| {
            let index = self.reach(path).inspect_err(|_| self.missing.push(path.into()))?;
            reached.push(index);
            let buffer = &self.buffers[index];
            if let Some(cause) = buffer.read_error.as_ref().filter(|_| !buffer.is_unsaved()) {
                return Err(io::Error::other(cause.clone()));
            }
            let mut file = buffer.file();
            if path == root && !self.was_emptied_on_disk && is_blank(&file.text) {
                file.text.push_str("\nformat = 1\n");
            }
            Ok(file)
        });
        for (index, buffer) in self.buffers.iter_mut().enumerate() {
            // A file that does not load cannot say what it includes.
            buffer.is_included = reached.contains(&index) || buffer.is_included && document.is_err();
        }
        document
    }

    /// The index of a file's buffer, which is read from disk if there is none yet.
    fn reach(&mut self, path: &Path) -> io::Result<usize> {
        let identity = path.canonicalize().ok();
        let is_it = |buffer: &Buffer| buffer.path == path || Some(&buffer.identity) == identity.as_ref();
        if let Some(index) = self.buffers.iter().position(is_it) {
            return Ok(index);
        }
        if path != self.root && !self.is_in_project(identity.as_deref()) && !self.is_included_on_disk(path) {
            let refusal = "the page can include only a `.toml` file that is in the project's folder";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, refusal));
        }
        self.buffers.push(Buffer::new(read_from_disk(path)?));
        Ok(self.buffers.len() - 1)
    }

    /// Any program on this computer can send edits, and must not get to read other files with an `include`.
    fn is_in_project(&self, identity: Option<&Path>) -> bool {
        let folder = self.buffers.first().and_then(|root| root.identity.parent());
        identity.zip(folder).is_some_and(|(file, folder)| {
            file.starts_with(folder) && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        })
    }

    fn is_included_on_disk(&self, path: &Path) -> bool {
        self.buffers.iter().any(|buffer| {
            let names_it = |text: Text| {
                names_in(&text.tree()["include"]).iter().any(|name| included_path(&buffer.path, name) == path)
            };
            Text::parse(&buffer.saved).is_some_and(names_it)
        })
    }
}
