//! Reads typed values from nodes, and collects every mistake met on the way.
//!
//! A failed read returns `None` and the caller goes on, so one run finds all of a file's mistakes.
//! A name whose declaration is broken is *excused*: its uses are not checked, as they would only echo it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::mention::Mentions;
use crate::suggest::intended_key;
use crate::{Data, Document, Entry, LoadError, Node, Span, decimal_comma_help, nearest_name};

/// Beyond this many, more messages only bury the first.
pub(crate) const MAX_PROBLEMS: usize = 50;
const MAX_NUMBER: f64 = 1e12;

/// The mistakes found so far.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// By place: an action is compiled once for each kind and option, but is wrong only once.
    found: RefCell<BTreeMap<Span, (String, Option<String>)>>,
    excused: RefCell<BTreeSet<String>>,
    /// Tables, each with a field that it has under a wrong name.
    misnamed: RefCell<BTreeSet<(Span, String)>>,
    pub(crate) mentions: Option<Mentions>,
}

impl Report {
    /// Notes a mistake.
    pub fn error(&self, span: Span, message: impl Into<String>) {
        self.add(span, message.into(), None);
    }

    /// Notes a mistake and its likely fix.
    pub fn error_with_help(&self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.add(span, message.into(), Some(help.into()));
    }

    /// Notes a mistake whose fix may not be known.
    pub fn add(&self, span: Span, message: String, help: Option<String>) {
        if !self.is_full() {
            self.found.borrow_mut().entry(span).or_insert((message, help));
        }
    }

    /// Notes that `name` is none of `known`, and suggests one.
    pub fn unknown<'a>(&self, span: Span, what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) {
        if self.is_worth_checking(name) && !self.has_error_in(span) {
            let known: Vec<&str> = known.into_iter().collect();
            self.note_unknown(span, what, name, nearest_name(name, known.iter().copied()), &known);
        }
    }

    /// Notes a field or section that is none of `known`, and gives the one that was probably meant.
    pub(crate) fn unknown_key<'a>(&self, entry: &Entry, what: &str, known: &[&'a str]) -> Option<&'a str> {
        if self.is_full() {
            return None;
        }
        let intended = intended_key(&entry.key, known);
        self.note_unknown(entry.span, what, &entry.key, intended, known);
        if what == "section" || intended == Some("facts") {
            entry.node.entries().iter().for_each(|inner| self.excuse_declaration(inner));
        }
        intended
    }

    fn note_unknown(&self, span: Span, what: &str, name: &str, intended: Option<&str>, known: &[&str]) {
        let help = match intended {
            Some(other) => Some(format!("did you mean `{other}`?")),
            None if (1..=40).contains(&known.len()) => Some(format!("expected one of: {}", known.join(", "))),
            None => None,
        };
        self.add(span, format!("unknown {what} `{name}`"), help);
    }

    /// Stops the checking of what uses `name`, once a mistake in its declaration has been noted.
    pub fn excuse(&self, name: &str) {
        // Otherwise a file could load with parts of it unread.
        if self.has_errors() {
            self.excused.borrow_mut().insert(name.into());
        }
    }

    /// Excuses a declaration's name, and the facts inside it.
    pub fn excuse_declaration(&self, entry: &Entry) {
        self.excuse(&entry.key);
        entry.node.get("facts").into_iter().flat_map(Node::entries).for_each(|fact| self.excuse_declaration(fact));
    }

    /// False if `text`, a name or an expression, uses an excused name, or if the report is full.
    pub fn is_worth_checking(&self, text: &str) -> bool {
        let excused = self.excused.borrow();
        // The copies of a scene's `guard` are `guard_1` and so on.
        let is_copy = |word: &str| {
            word.rsplit_once('_').is_some_and(|(group, copy)| copy.parse::<u32>().is_ok() && excused.contains(group))
        };
        let mut words = text.split(|letter: char| letter.is_ascii() && !letter.is_alphanumeric() && letter != '_');
        let is_excused = |word: &str| excused.contains(word) || is_copy(word);
        !self.is_full() && (excused.is_empty() || !(is_excused(text) || words.any(is_excused)))
    }

    /// Whether `node` has the field, if only under a wrong name that [`Self::check_fields`] has noted.
    pub fn attempts(&self, node: &Node, field: &str) -> bool {
        node.get(field).is_some() || self.has_errors() && self.misnamed.borrow().contains(&(node.span, field.into()))
    }

    /// How many mistakes have been noted.
    pub fn error_count(&self) -> usize {
        self.found.borrow().len()
    }

    /// Notes a value of the wrong sort.
    pub fn mismatch(&self, node: &Node, expected: &str) {
        self.error(node.span, format!("expected {expected}, found {}", node.describe()));
    }

    /// Whether any mistake has been noted.
    pub fn has_errors(&self) -> bool {
        !self.found.borrow().is_empty()
    }

    /// Whether a mistake has been noted in this stretch, so that reading it again would only find it again.
    pub fn has_error_in(&self, span: Span) -> bool {
        let at = |byte: usize| Span::new(span.file, byte..0);
        self.found.borrow().range(at(span.start)..at(span.end.max(span.start))).next().is_some()
    }

    /// Whether further mistakes would be dropped, so that looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.found.borrow().len() >= MAX_PROBLEMS
    }

    /// Fails with the mistakes so far, in file order, if there are any.
    pub fn finish(&self, document: &Document) -> Result<(), LoadError> {
        if self.has_errors() { Err(LoadError::new(document, self.found.take())) } else { Ok(()) }
    }

    /// A table's entries.
    pub fn table<'a>(&self, node: &'a Node) -> &'a [Entry] {
        match &node.data {
            Data::Table(entries) => entries,
            _ => {
                self.mismatch(node, "a table");
                &[]
            }
        }
    }

    /// The entries of the table under `key`; none if it is absent.
    pub fn table_at<'a>(&self, node: &'a Node, key: &str) -> &'a [Entry] {
        node.get(key).map_or(&[], |table| self.table(table))
    }

    /// Checks that `node` is a table with only the `allowed` fields.
    pub fn check_fields(&self, node: &Node, allowed: &[&str]) {
        for entry in self.table(node) {
            if !allowed.contains(&entry.key.as_str()) {
                let intended = self.unknown_key(entry, "field", allowed);
                self.misnamed.borrow_mut().extend(intended.map(|field| (node.span, field.into())));
            }
        }
    }

    /// The value under `key`, which must be there.
    pub fn required<'a>(&self, node: &'a Node, key: &str) -> Option<&'a Node> {
        if !self.attempts(node, key) {
            self.error(node.span, format!("`{key}` is missing"));
        }
        node.get(key)
    }

    /// A string.
    pub fn text<'a>(&self, node: &'a Node) -> Option<&'a str> {
        match &node.data {
            Data::Text(text) => Some(text),
            _ => self.refuse(node, format!("expected text in quotes, found {}", node.describe())),
        }
    }

    /// `true` or `false`, quoted or not.
    pub fn flag(&self, node: &Node) -> Option<bool> {
        match &node.data {
            Data::Bool(flag) => Some(*flag),
            Data::Text(text) if let Ok(flag) = text.trim().parse() => Some(flag),
            _ => self.refuse(node, format!("expected true or false, found {}", node.describe())),
        }
    }

    /// The flag under `key`, or `default`.
    pub fn flag_or(&self, node: &Node, key: &str, default: bool) -> bool {
        node.get(key).and_then(|flag| self.flag(flag)).unwrap_or(default)
    }

    /// A number within Wile's range, quoted or not.
    pub fn number(&self, node: &Node) -> Option<f64> {
        let number = match &node.data {
            Data::Integer(whole) => Some(*whole as f64),
            Data::Float(float) => Some(*float),
            Data::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        match number {
            Some(number) if number.abs() <= MAX_NUMBER => Some(number),
            Some(_) => self.refuse(node, "a number must be finite and at most 1e12 either way".into()),
            None => {
                let help = if let Data::Text(text) = &node.data { decimal_comma_help(text) } else { None };
                self.add(node.span, format!("expected a number, found {}", node.describe()), help);
                None
            }
        }
    }

    /// A number that is zero or more.
    pub fn amount(&self, node: &Node) -> Option<f64> {
        let number = self.number(node)?;
        if number < 0.0 { self.refuse(node, "this cannot be negative".into()) } else { Some(number) }
    }

    /// A whole number from `least` to `most`.
    pub fn count(&self, node: &Node, least: u32, most: u32) -> Option<u32> {
        let number = self.number(node)?;
        if number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(&number) {
            Some(number as u32)
        } else {
            self.refuse(node, format!("expected a whole number from {least} to {most}"))
        }
    }

    /// One of the named `choices`.
    pub fn choice<T: Copy>(&self, node: &Node, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let name = self.text(node)?;
        let found = choices.iter().find(|(choice, _)| *choice == name);
        if found.is_none() {
            self.unknown(node.span, what, name, choices.iter().map(|(choice, _)| *choice));
        }
        found.map(|(_, value)| *value)
    }

    /// Notes a mistake in `node`, and gives no value.
    pub fn refuse<T>(&self, node: &Node, message: String) -> Option<T> {
        self.error(node.span, message);
        None
    }
}
