//! Something that a domain declares, and the names that it may have.

use std::fmt;

use serde_json::Value;
use wile_source::composed;

use super::path::{FieldPath, Step, keys_of};
use super::text::Outcome;

const RESERVED: &[&str] = &["true", "false", "none", "and", "or", "not", "if", "then", "else", "self", "target"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declaration {
    pub section: String,
    /// For a fact of a kind. For a role, it is the job.
    pub kind: Option<String>,
    pub name: String,
}

pub fn is_word_letter(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric()
}

impl Declaration {
    pub fn at(path: &[Step]) -> Outcome<Declaration> {
        let (section, kind, name) = match keys_of(path)[..] {
            [section, name] if path.len() == 2 => (section, None, name),
            ["kinds", kind, "facts", name] if path.len() == 4 => ("facts", Some(kind.into()), name),
            ["jobs", job, "roles", name] if path.len() == 4 => ("roles", Some(job.into()), name),
            _ => return Err("Only a declaration has a name.".into()),
        };
        Ok(Declaration { section: section.into(), kind, name: name.into() })
    }

    /// The section of what `kind` names.
    pub fn owners(&self) -> &'static str {
        if self.section == "roles" { "jobs" } else { "kinds" }
    }

    pub fn path(&self) -> FieldPath {
        let kind = self.kind.iter().flat_map(|kind| [self.owners(), kind]);
        kind.chain([&*self.section, &self.name]).map(Step::from).collect()
    }

    pub fn called(&self, name: &str) -> Declaration {
        Declaration { name: name.into(), ..self.clone() }
    }

    /// Checks that `domain`, which is all files as one, has room for the name.
    pub fn check_free(&self, domain: &Value) -> Outcome {
        let name = &self.name;
        let rivals: &[&str] = match self.section.as_str() {
            "facts" | "derived" => &["facts", "derived", "kinds", "sensors"],
            "kinds" => &["kinds", "facts", "derived"],
            "sensors" => &["sensors", "facts", "derived"],
            "goals" | "graph" => &["goals", "graph"],
            "agents" | "objects" => &["agents", "objects"],
            other => &[other],
        };
        let has_it = |table: &Value| {
            table.as_object().is_some_and(|table| table.keys().any(|key| composed(key) == composed(name)))
        };
        let is_taken = match &self.kind {
            Some(kind) => has_it(&domain[self.owners()][kind][&self.section]),
            None => rivals.iter().any(|section| has_it(&domain[section])),
        };
        if name.trim().is_empty() {
            Err("It needs a name.".into())
        } else if is_taken {
            Err(format!("The name `{name}` is taken."))
        } else if self.is_in_expressions() && RESERVED.contains(&name.as_str()) {
            Err(format!("`{name}` already means something in conditions."))
        } else {
            Ok(())
        }
    }

    /// Like [`Self::check_free`], and that an expression will be able to name it.
    pub fn check_new(&self, domain: &Value) -> Outcome {
        self.check_free(domain)?;
        let is_word = !self.name.starts_with(char::is_numeric) && self.name.chars().all(is_word_letter);
        match self.is_in_expressions() && !is_word {
            true => Err("Use letters, digits and `_`, and start with a letter.".into()),
            false => Ok(()),
        }
    }

    fn is_in_expressions(&self) -> bool {
        matches!(self.section.as_str(), "facts" | "derived" | "roles" | "sensors" | "events" | "agents" | "objects")
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.iter().try_for_each(|kind| write!(f, "{kind}."))?;
        f.write_str(&self.name)
    }
}
