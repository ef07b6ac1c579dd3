//! A file's text, from disk or from memory.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::{error, fmt};

use toml::de::DeTable;

use crate::allowance::{Allowance, MAX_BYTES, too_large};
use crate::document::{DOMAIN_SECTIONS, SCENE_SECTIONS};

/// A file's text.
#[derive(Clone, Debug)]
pub struct File {
    /// The path as messages show it.
    pub path: PathBuf,
    /// The same for all paths that lead to this file.
    pub identity: PathBuf,
    /// The contents.
    pub text: String,
}

/// The place of a file's first byte that is not UTF-8.
#[derive(Debug)]
pub(crate) struct NotUtf8 {
    pub line: usize,
    pub column: usize,
}

impl File {
    /// A file that is not on disk, which is told from others by its path alone.
    pub fn in_memory(path: &Path, text: String) -> File {
        let (mut identity, (scheme, rest)) = (PathBuf::new(), split_scheme(path));
        for part in rest.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if identity.file_name().is_some() => drop(identity.pop()),
                _ => identity.push(part),
            }
        }
        File { path: path.into(), identity: with_scheme(scheme, &identity), text }
    }

    /// Whether it is TOML with a top-level key of a scene or a domain.
    pub fn has_section(&self) -> bool {
        let is_known = |key: &str| [DOMAIN_SECTIONS, SCENE_SECTIONS, &["include", "format"]].concat().contains(&key);
        self.has_key(is_known).unwrap_or(false)
    }

    /// Whether it has this key, or a slip for it, at its top level. `None` if it is not TOML.
    pub fn has_key_like(&self, key: &str) -> Option<bool> {
        self.has_key(|found| found.starts_with(key) || strsim::osa_distance(found, key) <= 1)
    }

    fn has_key(&self, is_it: impl Fn(&str) -> bool) -> Option<bool> {
        Allowance::default().spend(&self.text).ok()?;
        let table = DeTable::parse(&self.text).ok()?;
        Some(table.get_ref().keys().any(|found| is_it(&found.get_ref().to_lowercase())))
    }
}

/// Reads a UTF-8 file, but no more of it than a document may hold.
pub fn read_from_disk(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a directory, not a file"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, too_large("the file")));
    }
    let text = String::from_utf8(bytes).map_err(|error| {
        let valid = error.as_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let column = valid.chars().rev().take_while(|letter| *letter != '\n').count() + 1;
        io::Error::new(io::ErrorKind::InvalidData, NotUtf8 { line: valid.matches('\n').count() + 1, column })
    })?;
    let identity = path.canonicalize().unwrap_or_else(|_| path.into());
    Ok(File { path: path.into(), identity, text })
}

/// Whether a text has nothing but comments.
pub fn is_blank(text: &str) -> bool {
    text.lines().all(|line| matches!(line.trim_start_matches('\u{feff}').trim().chars().next(), None | Some('#')))
}

/// Where `include = name` in `file` leads.
pub fn included_path(file: &Path, name: &str) -> PathBuf {
    if name.contains("://") {
        return name.into();
    }
    let (scheme, file) = split_scheme(file);
    // A path written on Windows must work elsewhere too.
    with_scheme(scheme, &file.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/")))
}

/// Parts off what opens an engine's path, such as `res://`, whose two slashes `Path` would make one.
fn split_scheme(path: &Path) -> (&str, &Path) {
    let parts = path.to_str().and_then(|text| Some(text.split_at(text.find("://")? + 3)));
    parts.map_or(("", path), |(scheme, rest)| (scheme, Path::new(rest)))
}

fn with_scheme(scheme: &str, rest: &Path) -> PathBuf {
    std::ffi::OsString::from_iter([scheme.as_ref(), rest.as_os_str()]).into()
}

/// The fix for a file that could not be read, if there is a usual one.
pub(crate) fn help_for(cause: &io::Error) -> Option<String> {
    (cause.kind() == io::ErrorKind::InvalidData).then(|| "save the file as UTF-8".into())
}

impl fmt::Display for NotUtf8 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it is not UTF-8 at line {}, column {}", self.line, self.column)
    }
}

impl error::Error for NotUtf8 {}
