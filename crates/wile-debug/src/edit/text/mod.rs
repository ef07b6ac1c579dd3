//! Changes a TOML text by splicing it, so that every byte that a change does not concern stays as it is.
//!
//! Printing a parsed document again would not do: that changes line endings and regroups dotted keys.

mod arrange;
mod endings;
mod insert;
mod layout;
mod likeness;
mod remove;
mod reword;
mod swap;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

use serde_json::Value;

use super::path::{Step, joined, value_at};
pub use endings::with_line_endings_of;
use layout::{Form, Spot, spots_in};
pub use likeness::{is_same_row, origins};
pub use reword::{Rewordings, Wording};
pub use values::{inline, is_same, names_in};

/// Why a change was not made, in words for the designer.
pub type Outcome<T = ()> = Result<T, String>;

/// A text that is valid TOML.
#[derive(Clone)]
pub struct Text {
    source: String,
    tree: Value,
    spots: Vec<Spot>,
}

impl Text {
    pub fn parse(source: &str) -> Option<Text> {
        Some(Text { tree: values::read(source)?, spots: spots_in(source), source: source.into() })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn tree(&self) -> &Value {
        &self.tree
    }

    pub fn get(&self, path: &[Step]) -> Option<&Value> {
        value_at(&self.tree, path)
    }

    /// The innermost field at a line and a column in characters, both from 1.
    pub fn field_at(&self, line: usize, column: usize) -> Option<&[Step]> {
        let body = self.source.trim_start_matches('\u{feff}');
        let rest = &body[body.split_inclusive('\n').take(line - 1).map(str::len).sum()..];
        let at = self.source.len() - rest.len() + rest.char_indices().nth(column - 1)?.0;
        let spot = self.spots.iter().rfind(|spot| spot.span.contains(&at))?;
        let key = spot.keys.iter().find(|(_, span)| span.contains(&at));
        Some(key.map_or(&spot.path[..], |(depth, _)| &spot.path[..=*depth]))
    }

    /// Makes the value at `path` equal `new`, and rewrites only the parts of it that differ.
    pub fn set(&mut self, path: &[Step], new: &Value) -> Outcome {
        let Some(old) = self.get(path).cloned() else { return self.insert(path, new) };
        match (&old, new) {
            _ if is_same(&old, new) => Ok(()),
            (Value::Object(old), Value::Object(new)) => {
                new.iter().try_for_each(|(key, value)| self.set(&joined(path, key.as_str()), value))?;
                let mut gone = old.keys().filter(|key| !new.contains_key(*key));
                gone.try_for_each(|key| self.remove(&joined(path, key.as_str())))?;
                self.keep(path, Value::Object(new.clone()))
            }
            (Value::Array(old), Value::Array(new)) => self.set_items(path, old, new),
            // One value may stand for a list of one.
            (Value::String(_) | Value::Object(_), Value::Array(new)) if new.len() == 1 => self.set(path, &new[0]),
            _ => match self.spots.iter().find(|spot| spot.path == path && spot.form != Form::Header) {
                Some(Spot { value, .. }) => {
                    self.splice(value.clone(), &values::in_place_of(&self.source[value.clone()], new))
                }
                None => self.remove(path).and_then(|()| self.insert(path, new)),
            },
        }
    }

    /// Sets the value, or with `None` removes it.
    pub fn put(&mut self, path: &[Step], new: Option<&Value>) -> Outcome {
        match new {
            Some(new) => self.set(path, new),
            None => self.remove(path),
        }
    }

    /// Puts `empty` at `path` if nothing is there. A table that is only implied goes when its last key does.
    pub fn keep(&mut self, path: &[Step], empty: Value) -> Outcome {
        if self.get(path).is_none() { self.insert(path, &empty) } else { Ok(()) }
    }

    /// `new` ends its lines with LF, and gets the ending that the text has.
    fn splice(&mut self, range: Range<usize>, new: &str) -> Outcome {
        let new = &new.replace('\n', self.line_ending());
        self.replace(&[&self.source[..range.start], new, &self.source[range.end..]].concat())
    }

    fn replace(&mut self, source: &str) -> Outcome {
        *self = Text::parse(source).ok_or("That cannot be written there.")?;
        Ok(())
    }

    fn line_ending(&self) -> &'static str {
        if self.source.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// From 1.
    pub fn line_of(&self, at: usize) -> usize {
        self.source[..at].matches('\n').count() + 1
    }

    fn line_above(&self, line: usize) -> Option<usize> {
        self.source[..line].ends_with('\n').then(|| self.line_start(line - 1))
    }

    /// The start of the comment lines just above `line`, none of which starts before `limit`.
    fn comments_above(&self, line: usize, limit: usize) -> usize {
        let is_comment =
            |start: &usize| *start >= limit && self.source[*start..self.line_end(*start)].trim_start().starts_with('#');
        std::iter::successors(Some(line), |start| self.line_above(*start).filter(is_comment)).last().unwrap_or(line)
    }

    /// Where a header's block starts: with the comment just above it, unless that heads the file.
    fn block_start(&self, header: usize) -> usize {
        let previous_end = self.spots[..header].iter().map(|spot| spot.span.end).max().unwrap_or(0);
        let own = self.line_start(self.spots[header].span.start);
        Some(self.comments_above(own, previous_end)).filter(|top| self.line_above(*top).is_some()).unwrap_or(own)
    }

    fn line_start(&self, at: usize) -> usize {
        let first = self.source.len() - self.source.trim_start_matches('\u{feff}').len();
        self.source[..at].rfind('\n').map_or(first, |end| end + 1)
    }

    /// Before the line's ending.
    fn line_end(&self, at: usize) -> usize {
        self.source[at..].find(['\r', '\n']).map_or(self.source.len(), |length| at + length)
    }

    fn next_line(&self, at: usize) -> usize {
        self.source[at..].find('\n').map_or(self.source.len(), |length| at + length + 1)
    }

    fn held_by(&self, holder: Option<usize>) -> impl DoubleEndedIterator<Item = &Spot> {
        self.spots.iter().filter(move |spot| spot.holder == holder && spot.form != Form::Header)
    }

    /// Where the last value under a header ends.
    fn block_end(&self, header: usize) -> usize {
        self.held_by(Some(header)).next_back().unwrap_or(&self.spots[header]).span.end
    }

    /// The comma that follows a value in a list or an inline table, past any blanks and comments.
    fn comma_after(&self, mut at: usize) -> Option<usize> {
        loop {
            at = self.source.len() - self.source[at..].trim_start().len();
            match self.source[at..].chars().next()? {
                '#' => at = self.next_line(at),
                sign => return (sign == ',').then_some(at),
            }
        }
    }
}
