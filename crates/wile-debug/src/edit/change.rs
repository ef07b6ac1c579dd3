//! The page's edits, carried out on a domain's files.

use serde::Deserialize;
use serde_json::{Value, json};

use super::buffer::Rename;
use super::declaration::Declaration;
use super::files::Files;
use super::path::{FieldPath, Step, keys_of};
use super::renaming::rename;
use super::restoring::set_as_before;
use super::text::{Outcome, Text, with_line_endings_of};
use super::texts::{SECTIONS, Texts};
use super::uses::Uses;

const MAX_DEPTH: usize = 16;

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftChange"))]
pub enum Operation {
    /// `file` is one of the domain's own, by the name that the page was given.
    Create {
        path: FieldPath,
        #[cfg_attr(test, ts(type = "unknown"))]
        value: Value,
        #[cfg_attr(test, ts(optional))]
        file: Option<String>,
    },
    Rename {
        path: FieldPath,
        to: String,
    },
    Delete {
        path: FieldPath,
    },
    /// `seen` is the declaration as the page showed it, so that a later change to it is not overwritten.
    Edit {
        path: FieldPath,
        #[cfg_attr(test, ts(type = "unknown"))]
        seen: Value,
        edit: FieldEdit,
    },
    /// The whole text of a file, and the one from which it was made.
    Write {
        file: String,
        seen: String,
        text: String,
    },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FieldEdit {
    Set(#[cfg_attr(test, ts(type = "unknown"))] Value),
    Remove,
    /// Two items of a list.
    Swap(usize, usize),
    /// Gives the value to another field of the same table.
    MoveTo(String),
}

impl Operation {
    /// Gives what the designer should be told, if it did more than was asked.
    pub fn apply(&self, files: &mut Files) -> Outcome<Option<String>> {
        match self {
            Operation::Create { path, value, file } => create(files, checked(path)?, value, file.as_deref()),
            Operation::Rename { path, to } => return rename_and_note(files, checked(path)?, to),
            Operation::Delete { path } => delete(files, checked(path)?),
            Operation::Edit { path, seen, edit } => edit_field(files, checked(path)?, seen, edit),
            Operation::Write { file, seen, text } => write(files, file, seen, text),
        }
        .map(|()| None)
    }
}

fn checked(path: &[Step]) -> Outcome<&[Step]> {
    match path {
        [Step::Key(section), Step::Key(_), ..] if SECTIONS.contains(&section.as_str()) && path.len() <= MAX_DEPTH => {
            Ok(path)
        }
        _ => Err("That is not something that a form edits.".into()),
    }
}

pub fn gone(path: &[Step]) -> String {
    format!("`{}` is no longer there.", keys_of(path)[1])
}

/// A new declaration goes where the others of its sort are.
fn usual_home(texts: &Texts, path: &[Step]) -> usize {
    texts.holding(&path[..1]).unwrap_or(0)
}

fn create(files: &mut Files, path: &[Step], value: &Value, file: Option<&str>) -> Outcome {
    let mut texts = files.texts()?;
    Declaration::at(path)?.check_new(&texts.merged())?;
    let home = match file {
        _ if path.len() > 2 => texts.holding(&path[..2]).ok_or_else(|| gone(path))?,
        Some(file) => {
            let place = files.named(file)?.path.clone();
            texts.position_of(files, &place).ok_or_else(|| format!("{file} is no longer included."))?
        }
        None => usual_home(&texts, path),
    };
    texts.0[home].1.set(path, value)?;
    files.put(&texts);
    Ok(())
}

/// The note lets the rename reach what changes on disk before it is saved.
fn rename_and_note(files: &mut Files, path: &[Step], to: &str) -> Outcome<Option<String>> {
    let texts = files.texts()?;
    let (buffer, _) = texts.0[texts.holding(path).ok_or_else(|| gone(path))?];
    let remark = rename(files, path, to)?;
    let note = Rename { table: path[..path.len() - 1].into(), old: Declaration::at(path)?.name, new: to.into() };
    files.buffers[buffer].version.renames.push(note);
    Ok(remark)
}

/// It takes the name out of what only lists or tunes it. A condition that reads it is left to show as a mistake.
fn delete(files: &mut Files, path: &[Step]) -> Outcome {
    let (declaration, mut texts) = (Declaration::at(path)?, files.texts()?);
    let Some(home) = texts.holding(path) else { return Ok(()) };
    let uses = Uses::find(files, &texts);
    // From the last, so that the items of a list keep their numbers.
    for found in uses.all.iter().rev().filter(|found| found.declaration == declaration) {
        let text = &mut texts.0[found.file].1;
        match (&keys_of(&found.path)[..], found.is_key) {
            (["expect", ..] | ["script", "set", ..], _) => {}
            (_, true) => remove(text, &found.path)?,
            (["types", _, list], _) if list.ends_with("actions") || list.ends_with("goals") => {
                unlist(text, &found.path)?
            }
            (["graph", _, "first" | "cheapest"], _) => unlist(text, &found.path)?,
            _ => {}
        }
    }
    remove(&mut texts.0[home].1, path)?;
    files.put(&texts);
    Ok(())
}

/// A declaration outlives its last field.
fn remove(text: &mut Text, path: &[Step]) -> Outcome {
    text.remove(path)?;
    if path.len() > 2 { text.keep(&path[..2], json!({})) } else { Ok(()) }
}

/// One name may stand for a list of one.
fn unlist(text: &mut Text, item: &[Step]) -> Outcome {
    if let [.., Step::Index(_)] = item { text.remove(item) } else { text.set(item, &json!([])) }
}

fn edit_field(files: &mut Files, path: &[Step], seen: &Value, edit: &FieldEdit) -> Outcome {
    let mut texts = files.texts()?;
    let is_setting = matches!(keys_of(path)[0], "stand_ins" | "answers" | "shared");
    let home = texts.holding(&path[..2]).or(is_setting.then(|| usual_home(&texts, path)));
    let (buffer, mut text) = texts.0.swap_remove(home.ok_or_else(|| gone(path))?);
    let version = &mut files.buffers[buffer].version;
    text.put(&path[..2], Some(seen).filter(|seen| !seen.is_null()))?;
    let before = text.source().to_owned();
    match edit {
        FieldEdit::Set(value) => set_as_before(&mut text, &version.base, path, value),
        FieldEdit::Remove if path.len() > 2 || is_setting => remove(&mut text, path),
        FieldEdit::Swap(one, other) => text.swap_items(path, *one, *other),
        FieldEdit::MoveTo(key) if path.len() > 2 => text.rename(path, key),
        _ => Err("That is a declaration, not a field.".into()),
    }?;
    version.take_edit(&before, text.source());
    Ok(())
}

fn write(files: &mut Files, file: &str, seen: &str, text: &str) -> Outcome {
    files.named(file)?.version.take_edit(seen, &with_line_endings_of(seen, text));
    // The next change may be to a file that this one includes.
    _ = files.load();
    Ok(())
}
