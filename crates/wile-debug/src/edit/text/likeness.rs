//! Tells which rows of a changed list are which of the old one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::Value;

use super::values::is_same;

/// For each row of `new`, the row of `old` that it was. `None` if it is added.
pub fn origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let mut pairs = Pairs { origins: vec![None; new.len()], is_taken: vec![false; old.len()] };
    // From both ends first, so that rows which are written twice keep their places.
    let is_kept = |&(from, to): &(usize, usize)| is_same(&old[from], &new[to]);
    pairs.join((0..old.len()).zip(0..new.len()).take_while(is_kept));
    pairs.join((0..old.len()).rev().zip((0..new.len()).rev()).take_while(is_kept));
    pairs.join(pairs.open().into_iter().filter(|&(from, to)| is_same_row(&old[from], &new[to])));

    let [old_traits, new_traits] = [old, new].map(|rows| Vec::from_iter(rows.iter().map(traits)));
    let likeness = |&(from, to): &(usize, usize)| percent_shared(&old_traits[from], &new_traits[to]);
    let mut alike: Vec<_> = pairs.open().into_iter().filter(|pair| likeness(pair) >= 50).collect();
    alike.sort_by_cached_key(|pair| (Reverse(likeness(pair)), pair.0.abs_diff(pair.1)));
    pairs.join(alike);

    // What is left was rewritten where it stands, unless it has a name and other fields that say otherwise.
    for to in 0..new.len() {
        let place = pairs.origins[..to].iter().flatten().next_back().map_or(0, |above| above + 1);
        let fits = |from: &usize| new[to].get("name").is_none() || old_traits[*from] == new_traits[to];
        pairs.join((place..old.len()).take(1).filter(fits).map(|from| (from, to)));
    }
    pairs.origins
}

/// Whether they are equal, or have one name.
pub fn is_same_row(a: &Value, b: &Value) -> bool {
    is_same(a, b) || a.get("name").is_some_and(|name| b.get("name") == Some(name))
}

struct Pairs {
    origins: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairs {
    /// Each old row with each new one, of those that have no partner yet.
    fn open(&self) -> Vec<(usize, usize)> {
        let old = (0..self.is_taken.len()).filter(|from| !self.is_taken[*from]);
        let new = (0..self.origins.len()).filter(|to| self.origins[*to].is_none());
        old.flat_map(|from| new.clone().map(move |to| (from, to))).collect()
    }

    /// A row keeps its first partner.
    fn join(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        for (from, to) in pairs {
            if !self.is_taken[from] && self.origins[to].is_none() {
                (self.is_taken[from], self.origins[to]) = (true, Some(from));
            }
        }
    }
}

/// A table's fields but for its name, or the names that an expression reads.
fn traits(row: &Value) -> BTreeSet<String> {
    match row {
        Value::Object(fields) => {
            fields.iter().filter(|(key, _)| *key != "name").map(|(key, value)| format!("{key} {value}")).collect()
        }
        Value::String(text) => {
            let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter));
            let is_name = |word: &&str| word.contains(char::is_alphabetic) && !["true", "false", "not"].contains(word);
            words.filter(is_name).map(String::from).collect()
        }
        _ => BTreeSet::new(),
    }
}

fn percent_shared(a: &BTreeSet<String>, b: &BTreeSet<String>) -> usize {
    200 * a.intersection(b).count() / (a.len() + b.len()).max(1)
}
