//! The keys and strings of a text, and changes to names within them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Outcome, Text, values};
use crate::edit::path::{FieldPath, Step};

/// A key or a string as it is written once. A table's key may be written many times.
pub struct Wording<'a> {
    pub path: &'a [Step],
    pub is_key: bool,
    /// Unquoted.
    pub text: &'a str,
    pub span: &'a Range<usize>,
}

/// By path and by whether it is the key there: the start and end of each name in its text.
pub type Rewordings = BTreeMap<(FieldPath, bool), BTreeMap<usize, usize>>;

impl Text {
    /// In the order written.
    pub fn wordings(&self) -> impl Iterator<Item = Wording<'_>> {
        self.spots.iter().flat_map(|spot| {
            let keys = spot.keys.iter().filter_map(|(depth, span)| {
                Some(Wording { path: &spot.path[..=*depth], is_key: true, text: spot.path[*depth].key()?, span })
            });
            let string = self.get(&spot.path).and_then(|value| value.as_str());
            keys.chain(string.map(|text| Wording { path: &spot.path, is_key: false, text, span: &spot.value }))
        })
    }

    /// Puts `name` in the place of each of the names.
    pub fn reword(&mut self, rewordings: &Rewordings, name: &str) -> Outcome {
        let (mut source, mut done) = (String::new(), 0);
        for Wording { path, is_key, text, span } in self.wordings() {
            let Some(names) = rewordings.get(&(path.into(), is_key)) else { continue };
            let written = &self.source[span.clone()];
            let mut new = text.to_owned();
            names.iter().rev().for_each(|(start, end)| new.replace_range(*start..*end, name));
            source += &self.source[done..span.start];
            source += &match is_key {
                true => values::key_in_place_of(written, text, &new),
                false => spliced(written, text, names, name)
                    .filter(|spliced| values::read(&format!("it = {spliced}")).is_some_and(|read| read["it"] == new))
                    .unwrap_or_else(|| values::in_place_of(written, &new.as_str().into())),
            };
            done = span.end;
        }
        self.replace(&(source + &self.source[done..]))
    }

    /// Changes the last key of `path` wherever it is written.
    pub fn rename(&mut self, path: &[Step], name: &str) -> Outcome {
        let length = path.last().and_then(Step::key).ok_or("That has no name.")?.len();
        self.reword(&[((path.into(), true), [(0, length)].into())].into(), name)
    }
}

/// Changes the names within the quotes, which keeps the string's escapes and line breaks. An escape may mislead it.
fn spliced(written: &str, text: &str, names: &BTreeMap<usize, usize>, name: &str) -> Option<String> {
    let mut result = written.to_owned();
    for (start, end) in names.iter().rev() {
        let old = &text[*start..*end];
        let (at, _) = written.match_indices(old).nth(text[..*start].matches(old).count())?;
        result = [result.get(..at)?, name, result.get(at + old.len()..)?].concat();
    }
    Some(result)
}
