//! The files that a domain is made of, with their unsaved edits.

use std::io;
use std::path::{Path, PathBuf};

use wile_source::{Document, LoadError, included_path, is_blank, read_from_disk};

use super::history::Snapshot;
use super::sheet::{Sheet, Version, short_name};
use super::text::{Outcome, Text, names_in};

/// An edit is tried on a clone, so that it is made whole or not at all.
#[derive(Clone)]
pub struct Files {
    pub root: PathBuf,
    /// The root is the first. None is ever dropped, as an undo may need it.
    pub sheets: Vec<Sheet>,
    /// Files that are included but have never been read.
    missing: Vec<PathBuf>,
    /// An empty file is a fresh start when it is opened, but an accident when it turns up later.
    was_emptied_on_disk: bool,
}

impl Files {
    /// Nothing is read before [`Self::load`].
    pub fn new(root: &Path) -> Files {
        Files { root: root.into(), sheets: Vec::new(), missing: Vec::new(), was_emptied_on_disk: false }
    }

    /// A file's path from the folder of the root.
    pub fn name_of(&self, path: &Path) -> String {
        short_name(path, &self.root)
    }

    pub fn named(&mut self, name: &str) -> Outcome<&mut Sheet> {
        let found = self.sheets.iter_mut().find(|sheet| short_name(&sheet.path, &self.root) == name);
        found.ok_or_else(|| format!("{name} is not one of this domain's files."))
    }

    /// The paths at which a change on disk matters.
    pub fn paths(&self) -> Vec<PathBuf> {
        let files = self.sheets.iter().flat_map(|sheet| [&sheet.path, &sheet.identity]);
        files.chain(&self.missing).cloned().collect()
    }

    /// Its versions of the files that `later` has others of.
    pub fn changed_in(&self, later: &Files) -> Snapshot {
        let was = |sheet: &Sheet| match self.sheets.iter().find(|old| old.path == sheet.path) {
            Some(old) => old.version.clone(),
            None => Version::of(&sheet.saved),
        };
        let changed = later.sheets.iter().filter(|sheet| was(sheet) != sheet.version);
        changed.map(|sheet| (sheet.path.clone(), was(sheet))).collect()
    }

    /// Puts versions in, and gives those that they replace.
    pub fn swap(&mut self, versions: Snapshot) -> Snapshot {
        let swap = |(path, version)| {
            let sheet = self.sheets.iter_mut().find(|sheet| sheet.path == path)?;
            let replaced = std::mem::replace(&mut sheet.version, version);
            sheet.follow_disk(None);
            Some((path, replaced))
        };
        versions.into_iter().filter_map(swap).collect()
    }

    /// Takes in what has changed on disk, and says whether anything has.
    pub fn catch_up(&mut self) -> bool {
        let mut has_changed = self.missing.iter().any(|path| read_from_disk(path).is_ok());
        for sheet in &mut self.sheets {
            if sheet.catch_up() && sheet.matters() {
                has_changed = true;
                if sheet.path == self.root {
                    self.was_emptied_on_disk = is_blank(&sheet.saved);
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
            let sheet = &self.sheets[index];
            if let Some(cause) = sheet.read_error.as_ref().filter(|_| !sheet.is_unsaved()) {
                return Err(io::Error::other(cause.clone()));
            }
            let mut file = sheet.file();
            if path == root && !self.was_emptied_on_disk && is_blank(&file.text) {
                file.text.push_str("\nformat = 1\n");
            }
            Ok(file)
        });
        for (index, sheet) in self.sheets.iter_mut().enumerate() {
            // A file that does not load cannot say what it includes.
            sheet.is_included = reached.contains(&index) || sheet.is_included && document.is_err();
        }
        document
    }

    /// The index of a file's sheet, which is read from disk if there is none yet.
    fn reach(&mut self, path: &Path) -> io::Result<usize> {
        let identity = path.canonicalize().ok();
        let is_it = |sheet: &Sheet| sheet.path == path || Some(&sheet.identity) == identity.as_ref();
        if let Some(index) = self.sheets.iter().position(is_it) {
            return Ok(index);
        }
        if path != self.root && !self.is_in_project(identity.as_deref()) && !self.is_included_on_disk(path) {
            let refusal = "the page can include only a `.toml` file that is in the project's folder";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, refusal));
        }
        self.sheets.push(Sheet::new(read_from_disk(path)?));
        Ok(self.sheets.len() - 1)
    }

    /// Any program on this computer can send edits, and must not get to read other files with an `include`.
    fn is_in_project(&self, identity: Option<&Path>) -> bool {
        let folder = self.sheets.first().and_then(|root| root.identity.parent());
        identity.zip(folder).is_some_and(|(file, folder)| {
            file.starts_with(folder) && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        })
    }

    fn is_included_on_disk(&self, path: &Path) -> bool {
        self.sheets.iter().any(|sheet| {
            let names_it = |text: Text| {
                names_in(&text.tree()["include"]).iter().any(|name| included_path(&sheet.path, name) == path)
            };
            Text::parse(&sheet.saved).is_some_and(names_it)
        })
    }
}
