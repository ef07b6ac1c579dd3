//! A draft as the page sees it. `page/inspector/types.js` describes it.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wile::inspect::Parts;
use wile_source::Problem;

use super::buffer::Buffer;
use super::draft::Draft;
use super::finding::Locator;
use super::texts::Texts;

impl Draft {
    pub fn view(&self) -> Value {
        let (files, locator) = (&self.files, Locator::new(&self.files));
        let items = locator.texts.iter().flat_map(Texts::declarations).map(|(buffer, section, name, value)| {
            json!({ "section": section, "name": name, "file": files.name_of(&files.buffers[buffer].path), "value": value })
        });
        let wordings = locator.texts.iter().flat_map(|texts| &texts.0).flat_map(|(_, text)| text.wordings());
        let statements = wordings.filter(|it| !it.is_key).filter_map(|it| Some((it.text, Parts::of(it.text)?)));
        json!({
            "revision": self.revision,
            "root": files.buffers.first().map(|root| root.identity.to_string_lossy()),
            "readable": locator.texts.is_some(),
            "items": items.collect::<Value>(),
            "statements": Vec::from_iter(BTreeMap::from_iter(statements)),
            "files": files.buffers.iter().filter(|buffer| buffer.matters()).map(|buffer| self.file(buffer)).collect::<Value>(),
            "problems": locator.mistakes(self.mistakes.as_ref()),
            "undo": !self.history.undo.is_empty(),
            "redo": !self.history.redo.is_empty(),
        })
    }

    fn file(&self, buffer: &Buffer) -> Value {
        json!({
            "name": self.files.name_of(&buffer.path),
            "text": buffer.version.text,
            "base": buffer.is_unsaved().then_some(&buffer.version.base),
            "conflicts": buffer.conflicts,
            "obstacle": buffer.obstacle(),
            "is_missing": buffer.read_error.is_some() && !buffer.path.exists(),
        })
    }

    /// What to say on every tab when a change on disk is not running.
    pub fn notice(&self) -> Option<String> {
        let files = &self.files;
        if let Some((buffer, obstacle)) = files.buffers.iter().find_map(|buffer| Some((buffer, buffer.obstacle()?))) {
            return Some(format!("{} {obstacle}. Your edits are kept in the Edit tab.", files.name_of(&buffer.path)));
        }
        let mistakes = self.mistakes.as_ref().filter(|_| self.is_broken_on_disk)?;
        let (Problem { file, line, column, message, .. }, others) = mistakes.problems().split_first()?;
        let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        let file = files.name_of(file);
        Some(format!("{file}:{line}:{column}: {message}{more}. The last good version is still running."))
    }
}
