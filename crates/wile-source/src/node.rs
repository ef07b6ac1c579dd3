//! A TOML value with its place in a file.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Report;

/// No field lies this deep, so what does is dropped: the table that holds it is a mistake anyway.
const MAX_DEPTH: usize = 32;
/// A key is copied into other names: a group's into each member's, a kind's into each of its facts'.
const MAX_KEY_BYTES: usize = 256;

/// A stretch of one of a document's files, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub(crate) file: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn new(file: usize, range: Range<usize>) -> Self {
        Span { file, start: range.start, end: range.end }
    }
}

/// A value and where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    /// The whole value, quotes and brackets included.
    pub span: Span,
    /// The value.
    pub data: Data,
    /// Where a string's text starts in the file, unless escapes make the two differ.
    text_start: Option<usize>,
}

/// The kinds of value.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Data {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Date,
    List(Vec<Node>),
    Table(Vec<Entry>),
}

/// One `key = value` of a table.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key, unquoted.
    pub key: String,
    /// Where the key stands.
    pub span: Span,
    /// The value.
    pub node: Node,
}

impl Node {
    /// The value under `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    /// A table's entries; any other value has none.
    pub fn entries(&self) -> &[Entry] {
        match &self.data {
            Data::Table(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items; any other value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.data {
            Data::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn into_items(self) -> Vec<Node> {
        match self.data {
            Data::List(items) => items,
            _ => vec![self],
        }
    }

    /// About how many bytes it takes to write, without its keys.
    pub fn size(&self) -> usize {
        1 + match &self.data {
            Data::Text(text) => text.len(),
            Data::List(items) => items.iter().map(Node::size).sum(),
            _ => self.entries().iter().map(|entry| entry.node.size()).sum(),
        }
    }

    /// The items under `key`; none if it is absent.
    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// The place of a byte range of this string's text, or of all of it if that is not known.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        match self.text_start {
            Some(at) if !range.is_empty() => Span::new(self.span.file, at + range.start..at + range.end),
            _ => self.span,
        }
    }

    pub(crate) fn describe(&self) -> &'static str {
        match self.data {
            Data::Bool(_) => "true or false",
            Data::Integer(_) | Data::Float(_) => "a number",
            Data::Text(_) => "text",
            Data::Date => "a date",
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
        }
    }

    fn from_toml(value: &Spanned<DeValue<'_>>, file: usize, source: &str, depth: usize, report: &Report) -> Node {
        let mut text_start = None;
        let data = match value.get_ref() {
            _ if depth > MAX_DEPTH => Data::List(Vec::new()),
            DeValue::Boolean(flag) => Data::Bool(*flag),
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).map_or(Data::Float(f64::INFINITY), Data::Integer)
            }
            DeValue::Float(float) => Data::Float(float.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::String(text) => {
                let written = &source[value.span()];
                let text = if written.contains("\r\n") { text.replace("\r\n", "\n") } else { text.to_string() };
                text_start = written.find(&text).map(|at| value.span().start + at);
                Data::Text(text)
            }
            DeValue::Datetime(_) => Data::Date,
            DeValue::Array(items) => {
                Data::List(items.iter().map(|item| Node::from_toml(item, file, source, depth + 1, report)).collect())
            }
            DeValue::Table(table) => Data::Table(entries_from_toml(table, file, source, depth + 1, report)),
        };
        Node { span: Span::new(file, value.span()), data, text_start }
    }
}

pub(crate) fn entries_from_toml(
    table: &DeTable<'_>,
    file: usize,
    source: &str,
    depth: usize,
    report: &Report,
) -> Vec<Entry> {
    // Collecting would leave room for four in each of what may be a million tables.
    let mut entries = Vec::with_capacity(table.len());
    for (key, value) in table {
        let span = Span::new(file, key.span());
        if key.get_ref().len() > MAX_KEY_BYTES {
            report.error(span, format!("a name is at most {MAX_KEY_BYTES} bytes long"));
        }
        entries.push(Entry {
            key: key.get_ref().to_string(),
            span,
            node: Node::from_toml(value, file, source, depth, report),
        });
    }
    entries
}
