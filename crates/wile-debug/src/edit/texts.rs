//! A domain's files while all of them are TOML, and the declarations in them.

use std::path::Path;

use serde_json::{Value, json};

use super::files::Files;
use super::path::Step;
use super::text::{Outcome, Text};

/// Those that hold named declarations, which the page has forms for.
pub const SECTIONS: &[&str] = &[
    "facts",
    "derived",
    "kinds",
    "sensors",
    "events",
    "actions",
    "goals",
    "jobs",
    "graph",
    "types",
    "agents",
    "objects",
    "stand_ins",
    "answers",
    "shared",
];

/// The included files, the root first, each with the index of its buffer.
pub struct Texts(pub Vec<(usize, Text)>);

impl Files {
    pub fn texts(&self) -> Outcome<Texts> {
        let included = self.buffers.iter().enumerate().filter(|(_, buffer)| buffer.is_included);
        let texts = included.map(|(index, buffer)| {
            let refusal = || format!("{} is not valid TOML. Mend its text first.", self.name_of(&buffer.path));
            Ok((index, Text::parse(&buffer.version.text).ok_or_else(refusal)?))
        });
        texts.collect::<Outcome<_>>().map(Texts)
    }

    pub fn put(&mut self, texts: &Texts) {
        texts.0.iter().for_each(|(index, text)| self.buffers[*index].version.text = text.source().into());
    }
}

impl Texts {
    /// The sections of all files as one table.
    pub fn merged(&self) -> Value {
        let mut merged = json!({});
        for (_, section, name, value) in self.declarations() {
            merged[section][name] = value.clone();
        }
        merged
    }

    /// The buffer, section, name and value of each. The root's come last, as when it is loaded.
    pub fn declarations(&self) -> impl Iterator<Item = (usize, &str, &str, &Value)> {
        self.0.iter().skip(1).chain(self.0.first()).flat_map(|(buffer, text)| {
            SECTIONS.iter().flat_map(move |section| {
                let entries = text.tree()[section].as_object().into_iter().flatten();
                entries.map(move |(name, value)| (*buffer, *section, name.as_str(), value))
            })
        })
    }

    /// The position of the first that has a value at `path`.
    pub fn holding(&self, path: &[Step]) -> Option<usize> {
        self.0.iter().position(|(_, text)| text.get(path).is_some())
    }

    pub fn position_of(&self, files: &Files, path: &Path) -> Option<usize> {
        self.0.iter().position(|(buffer, _)| files.buffers[*buffer].path == path)
    }
}
