//! One of a domain's files: what is on disk, and what the designer has made of it.

use std::path::{Path, PathBuf};

use wile_source::{File, is_blank, read_from_disk};

use super::merge::{Choice, Conflict, Sides, merge};
use super::path::{FieldPath, joined};
use super::text::Text;

/// A text, and the one on disk from which it was made. With that it can follow any later change on disk.
#[derive(Clone, PartialEq, Eq)]
pub struct Version {
    pub text: String,
    pub base: String,
    /// Those of this file's declarations that lie between the base and the text, in order.
    pub renames: Vec<Rename>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Rename {
    /// The table that holds the declaration.
    pub table: FieldPath,
    pub old: String,
    pub new: String,
}

impl Rename {
    /// Before it is renamed.
    pub fn path(&self) -> FieldPath {
        joined(&self.table, self.old.as_str())
    }

    pub fn inverse(&self) -> Rename {
        Rename { table: self.table.clone(), old: self.new.clone(), new: self.old.clone() }
    }
}

#[derive(Clone)]
pub struct Buffer {
    /// As messages show it.
    pub path: PathBuf,
    /// With links followed.
    pub identity: PathBuf,
    pub version: Version,
    /// What was on disk when it could last be read.
    pub saved: String,
    /// Why it cannot be read now.
    pub read_error: Option<String>,
    /// Where the unsaved edits and a change on disk collide.
    pub conflicts: Vec<Conflict>,
    /// Whether the domain includes it. One that it no longer does is kept for its edits.
    pub is_included: bool,
}

impl Version {
    pub fn of(text: &str) -> Version {
        Version { text: text.into(), base: text.into(), renames: Vec::new() }
    }

    /// Takes in what has changed on disk, and gives what collides.
    fn follow(&mut self, disk: &str, choice: Choice) -> Vec<Conflict> {
        let is_toml = |text: &str| Text::parse(text).is_some();
        let is_half_written = || is_blank(disk) || !is_toml(disk) && is_toml(&self.text);
        // Merging with that would swallow a deletion, or take the forms away.
        if self.base != disk && self.text != self.base && is_half_written() {
            return Vec::new();
        }
        let merged = merge(Sides { base: &self.base, mine: &self.text, theirs: disk }, choice);
        (self.text, self.base) = (merged.text, merged.base);
        merged.conflicts
    }

    /// Takes in an edit that turned `seen` into `edited`, though the text may have changed since it was seen.
    pub fn take_edit(&mut self, seen: &str, edited: &str) {
        let merged = merge(Sides { base: seen, mine: edited, theirs: &self.text }, None);
        // Where they collide, the base goes back to what was seen, so that it shows as a conflict with the disk.
        self.base = merge(Sides { base: &self.text, mine: &merged.base, theirs: &self.base }, None).text;
        self.text = merged.text;
    }

    /// Makes an earlier version stand after a save, which it would otherwise follow like any change on disk.
    pub fn outlive_save(&mut self, replaced: &str, saved: &Version) {
        self.follow(replaced, None);
        self.base = merge(Sides { base: replaced, mine: &self.base, theirs: &saved.text }, None).text;
        let shared = self.renames.iter().zip(&saved.renames).take_while(|(a, b)| a == b).count();
        self.renames.splice(..shared, saved.renames[shared..].iter().rev().map(Rename::inverse));
    }
}

impl Buffer {
    pub fn new(File { path, identity, text }: File) -> Buffer {
        let version = Version::of(&text);
        Buffer { path, identity, version, saved: text, read_error: None, conflicts: Vec::new(), is_included: true }
    }

    pub fn file(&self) -> File {
        File { path: self.path.clone(), identity: self.identity.clone(), text: self.version.text.clone() }
    }

    pub fn is_unsaved(&self) -> bool {
        self.version.text != self.saved
    }

    /// Whether the designer has any reason to hear of it.
    pub fn matters(&self) -> bool {
        self.is_included || self.is_unsaved()
    }

    /// Reads the file again, and says whether anything is different.
    pub fn read_disk(&mut self) -> bool {
        let before = (self.read_error.take(), self.saved.clone());
        match read_from_disk(&self.path) {
            Ok(disk) => (self.saved, self.identity) = (disk.text, disk.identity),
            Err(cause) => self.read_error = Some(cause.to_string()),
        }
        self.saved != before.1 || self.read_error != before.0
    }

    pub fn follow_disk(&mut self, choice: Choice) {
        self.conflicts = self.version.follow(&self.saved, choice);
    }

    /// What keeps its unsaved edits from being saved, in words that follow its name.
    pub fn obstacle(&self) -> Option<&'static str> {
        if !self.is_unsaved() {
            None
        } else if self.read_error.is_some() {
            Some(if self.path.exists() { "cannot be read" } else { "is missing on disk" })
        } else if !self.conflicts.is_empty() {
            Some("has changed on disk, in conflict with your edits")
        } else {
            (self.version.base != self.saved).then_some("has changed on disk, where it is empty or not valid TOML")
        }
    }
}

pub fn short_name(path: &Path, root: &Path) -> String {
    root.parent().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path).display().to_string()
}
