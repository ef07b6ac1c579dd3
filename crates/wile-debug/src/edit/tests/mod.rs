mod editing;
mod goods;
mod keeping_comments;
mod merging;
mod merging_renames;
mod merging_rows;
mod renaming;
mod saving;

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use wile_sandbox::Scene;

use super::draft::Draft;
use super::path::{FieldPath, Step, value_at};
use super::text::Outcome;

pub fn path(dotted: &str) -> FieldPath {
    dotted.split('.').map(|step| step.parse().map_or(step.into(), Step::Index)).collect()
}

/// `text` with each change made in it. Each must find its place.
#[track_caller]
pub fn but(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no `{old}` in {text}");
        text.replace(old, new)
    })
}

const ROOT: &str = "include = \"more.toml\"\n\n[goals.arm]\nwants = \"armed\" # at once\n";
const MORE: &str = "[facts]\narmed = false\n\n[actions.draw]\neffects = [\"armed = true\"]\ncost = 2\n";

/// Files in a folder of their own, with the first one open.
struct Fixture {
    folder: TempDir,
    draft: Draft,
}

impl Fixture {
    fn new() -> Fixture {
        Fixture::with(&[("root.toml", ROOT), ("more.toml", MORE)])
    }

    fn with(files: &[(&str, &str)]) -> Fixture {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let compile = Box::new(|document: &_, _| Scene::from_document(document).map(drop));
        Fixture { draft: Draft::open(&folder.path().join(files[0].0), compile).unwrap(), folder }
    }

    fn place(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn on_disk(&self, name: &str) -> String {
        fs::read_to_string(self.place(name)).unwrap()
    }

    /// As a text editor would, and the watcher then.
    fn write(&mut self, name: &str, text: &str) {
        fs::write(self.place(name), text).unwrap();
        self.draft.catch_up();
    }

    fn drafted(&self, name: &str) -> &str {
        &self.draft.files.buffers.iter().find(|buffer| buffer.path == self.place(name)).unwrap().version.text
    }

    fn send(&mut self, request: Value) -> Outcome {
        self.draft.handle(serde_json::from_value(request).unwrap()).map(drop)
    }

    fn press(&mut self, button: &str) -> Outcome {
        self.send(json!({ "do": button }))
    }

    fn change(&mut self, op: &str, at: &str, mut rest: Value) -> Outcome {
        (rest["op"], rest["path"]) = (json!(op), json!(path(at)));
        self.send(json!({ "do": "change", "changes": [rest] }))
    }

    /// The declaration that holds the field, as the page has it now.
    fn seen(&self, at: &str) -> Value {
        json!(value_at(&self.draft.files.texts().unwrap().merged(), &path(at)[..2]))
    }

    fn edit(&mut self, at: &str, edit: Value) {
        self.change("edit", at, json!({ "seen": self.seen(at), "edit": edit })).unwrap();
    }

    fn set(&mut self, at: &str, value: Value) {
        self.edit(at, json!({ "set": value }));
    }

    fn rename(&mut self, at: &str, to: &str) -> Outcome {
        self.change("rename", at, json!({ "to": to }))
    }

    fn type_text(&mut self, file: &str, seen: &str, text: &str) -> Outcome {
        self.send(json!({ "do": "change", "changes": [{ "op": "write", "file": file, "seen": seen, "text": text }] }))
    }

    fn conflicts(&self) -> Vec<Value> {
        let conflicts = self.draft.files.buffers.iter().flat_map(|buffer| &buffer.conflicts);
        conflicts.map(|conflict| json!([conflict.place, conflict.mine, conflict.theirs])).collect()
    }

    /// The first conflict.
    fn resolve(&mut self, side: &str) {
        let buffer = self.draft.files.buffers.iter().find(|buffer| !buffer.conflicts.is_empty()).unwrap();
        let (file, conflict) = (self.draft.files.name_of(&buffer.path), &buffer.conflicts[0]);
        self.send(json!({ "do": "resolve", "file": file, "conflict": conflict, "side": side })).unwrap();
    }
}
