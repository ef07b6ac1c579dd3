//! Spots the renames that a text editor has made.

use super::buffer::Rename;
use super::declaration::Declaration;
use super::path::Step;
use super::text::{Text, is_same};

/// A declaration is renamed if one with a new name has its place and its value.
pub fn renames_between(old: &str, new: &str) -> Vec<Rename> {
    let Some((old, new)) = Text::parse(old).zip(Text::parse(new)) else { return Vec::new() };
    let mut added = only_in(&new, &old);
    let renames = only_in(&old, &new).into_iter().filter_map(|(above, path)| {
        let (name, table) = path.split_last()?;
        let is_alike = |other: &[Step]| old.get(path).zip(new.get(other)).is_some_and(|(a, b)| is_same(a, b));
        let twin = added.iter().position(|(at, other)| *at == above && other.starts_with(table) && is_alike(other))?;
        let new = added.remove(twin).1.last()?.key()?.into();
        Some(Rename { table: table.into(), old: name.key()?.into(), new })
    });
    renames.collect()
}

/// The declarations that `other` lacks, each after the nearest one above it that both have.
fn only_in<'a>(text: &'a Text, other: &Text) -> Vec<(&'a [Step], &'a [Step])> {
    let (mut above, mut found): (&[Step], Vec<_>) = (&[], Vec::new());
    for path in text.wordings().filter(|it| it.is_key && Declaration::at(it.path).is_ok()).map(|it| it.path) {
        if other.get(path).is_some() {
            above = path;
        } else if other.get(&path[..path.len() - 1]).is_some() && found.iter().all(|(_, seen)| *seen != path) {
            found.push((above, path));
        }
    }
    found
}
