//! Where one declaration is named by the rest of a domain, so that renaming or deleting it can follow.

use serde_json::Value;

use super::path::{Step, keys_of, value_at};

const EXPRESSION_FIELDS: &[&str] = &[
    "when",
    "requires",
    "wants",
    "while",
    "arrived_when",
    "abort_when",
    "fail_when",
    "repeat_while",
    "effects",
    "advertises",
    "on_start",
    "on_success",
    "on_failure",
    "on_end",
    "while_running",
    "cost",
    "priority",
    "score_multiplier",
    "within",
    "search_radius",
    "seconds",
    "set",
    "finally",
    "always",
];

/// A declaration, in the domain as it is before the change.
pub struct Declaration<'a> {
    /// All files as one.
    domain: &'a Value,
    section: &'a str,
    /// For a fact of a kind.
    kind: Option<&'a str>,
    name: &'a str,
}

pub fn is_word_letter(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric()
}

impl<'a> Declaration<'a> {
    pub fn at(domain: &'a Value, path: &'a [Step]) -> Option<Declaration<'a>> {
        let (section, kind, name) = match keys_of(path)[..] {
            [section, name] if path.len() == 2 => (section, None, name),
            ["kinds", kind, "facts", name] if path.len() == 4 => ("facts", Some(kind), name),
            _ => return None,
        };
        Some(Declaration { domain, section, kind, name })
    }

    /// Why it cannot be called `name`.
    pub fn objection_to(&self, name: &str) -> Option<String> {
        const RESERVED: &[&str] =
            &["true", "false", "none", "and", "or", "not", "if", "then", "else", "self", "target"];
        let rivals: &[&str] = match self.section {
            "facts" => &["facts", "kinds", "sensors"],
            "kinds" | "sensors" => &[self.section, "facts"],
            "goals" | "graph" => &["goals", "graph"],
            "agents" | "objects" => &["agents", "objects"],
            _ => &[self.section],
        };
        let is_taken = match self.kind {
            Some(kind) => self.kind_has(kind, name),
            None => rivals.iter().any(|section| self.domain[section].get(name).is_some()),
        };
        let is_in_expressions = matches!(self.section, "facts" | "sensors" | "events" | "agents" | "objects");
        if name.trim().is_empty() {
            Some("It needs a name.".into())
        } else if is_taken {
            Some(format!("The name `{name}` is taken."))
        } else if is_in_expressions && RESERVED.contains(&name) {
            Some(format!("`{name}` already means something in conditions."))
        } else if is_in_expressions && (name.starts_with(char::is_numeric) || !name.chars().all(is_word_letter)) {
            Some("Use letters, digits and `_`, and start with a letter.".into())
        } else {
            None
        }
    }

    /// Whether the last key of `path` names it, as `stand_ins.shoot` names an action.
    pub fn is_named_by_key(&self, path: &[Step]) -> bool {
        let keys = keys_of(path);
        let Some((&last, place)) = keys.split_last() else { return false };
        last == self.name
            && match (self.section, place) {
                ("facts", ["shared"]) => self.kind.is_none(),
                ("facts", ["types", ty, "facts"]) => self.kind.is_none_or(|kind| kind == self.kind_of_type(ty)),
                ("facts", [section @ ("agents" | "objects"), member, "facts"]) => {
                    self.is_fact_of(self.kind_of(&self.domain[section][member]))
                }
                ("actions", ["stand_ins"]) | ("agents" | "objects", ["script", "move"]) => true,
                (section, ["types", _, "tune", tuned]) => section == *tuned,
                _ => false,
            }
    }

    /// The last key of `path` with `new` in it, if it names this. The keys of a `set` are expressions.
    pub fn renamed_key(&self, path: &[Step], new: &str) -> Option<String> {
        match keys_of(path)[..] {
            ["expect" | "script", "set", key] => {
                Some(self.renamed_in(&path[..path.len() - 1], key, new)).filter(|renamed| renamed != key)
            }
            _ => self.is_named_by_key(path).then(|| new.into()),
        }
    }

    /// Whether the field is a list that it can simply be left out of.
    pub fn is_listed_at(&self, path: &[Step]) -> bool {
        match keys_of(path)[..] {
            ["types", _, list] => {
                list.rsplit('_').next() == Some(self.section) && matches!(self.section, "actions" | "goals")
            }
            ["graph", _, "first" | "cheapest"] => matches!(self.section, "goals" | "graph"),
            _ => false,
        }
    }

    pub fn name(&self) -> &str {
        self.name
    }

    /// The string at `path`, with `new` wherever it names this.
    pub fn renamed_in(&self, path: &[Step], text: &str, new: &str) -> String {
        let keys = keys_of(path);
        let (section, field) = (keys[0], keys[keys.len() - 1]);
        let is_fact_value =
            matches!(keys[..], ["facts" | "shared", _] | [_, _, "facts", _] | ["expect" | "script", "set", _]);
        if is_fact_value {
            let names_member = self.is_member() && !matches!(section, "facts" | "kinds" | "types");
            return if names_member { self.member_renamed(text, new) } else { None }.unwrap_or(text.into());
        }
        if self.is_named_by_field(section, field) {
            let renamed = if self.is_member() { self.member_renamed(text, new) } else { None };
            return renamed.unwrap_or(if text == self.name { new } else { text }.into());
        }
        replace_words(text, |before, word, after| match field {
            "steps" if before.contains('(') => self.member_renamed(word, new).filter(|_| self.is_member()),
            "steps" => (self.section == "actions" && before.is_empty() && word == self.name).then(|| new.into()),
            "text" if section == "expect" || !is_in_braces(before) => None,
            _ if field != "text" && !EXPRESSION_FIELDS.contains(&field) => None,
            _ if field != "text" && before.matches(['\'', '"']).count() % 2 == 1 => None,
            _ if self.is_member() => self
                .member_renamed(word, new)
                .filter(|_| matches!(section, "script" | "expect") && !before.ends_with('.')),
            _ => (word == self.name && self.is_meant(path, before.trim_end(), after.trim_start())).then(|| new.into()),
        })
    }

    fn is_member(&self) -> bool {
        matches!(self.section, "agents" | "objects")
    }

    /// The copies of a group are `NAME_1` and so on.
    fn member_renamed(&self, word: &str, new: &str) -> Option<String> {
        let suffix = word.strip_prefix(self.name)?;
        let is_copy = self.domain[self.section][self.name].get("count").is_some()
            && suffix.strip_prefix('_').is_some_and(|number| number.parse::<u32>().is_ok());
        (suffix.is_empty() || is_copy).then(|| format!("{new}{suffix}"))
    }

    fn is_named_by_field(&self, section: &str, field: &str) -> bool {
        match (self.section, field) {
            ("facts" | "kinds", "target") => section != "expect" && self.kind.is_none(),
            ("agents" | "objects", "target") => section == "expect",
            ("kinds", "kind" | "args")
            | ("actions", "does" | "actions" | "action" | "add_actions" | "remove_actions")
            | ("goals", "goals" | "goal" | "ask" | "add_goals" | "remove_goals")
            | ("goals" | "graph", "first" | "cheapest")
            | ("graph", "graph")
            | ("types", "type" | "extends")
            | ("events", "raise")
            | ("agents" | "objects", "agent" | "remove") => true,
            _ => false,
        }
    }

    /// Whether its name, between these parts of an expression, means it and not a namesake.
    fn is_meant(&self, path: &[Step], before: &str, after: &str) -> bool {
        let caller = before.strip_suffix('(').map(last_word);
        let is_event = matches!(caller, Some("happened" | "since"));
        match self.section {
            "events" => is_event,
            "sensors" => !is_event && !before.ends_with('.') && (after.starts_with('(') || !self.is_enum_value(before)),
            "facts" if is_event || after.starts_with('(') => false,
            "facts" => match before.strip_suffix('.') {
                Some(owner) => self.is_fact_of_owner(path, last_word(owner)),
                None => self.kind.is_none() && !self.is_enum_value(before),
            },
            _ => false,
        }
    }

    /// Whether a comparison with, or an assignment to, a fact that has this name as a value comes before.
    fn is_enum_value(&self, before: &str) -> bool {
        let fact = last_word(before.trim_end_matches(['=', '!']));
        let kinds = self.domain["kinds"].as_object().into_iter().flat_map(|kinds| kinds.values());
        let mut namesakes = kinds.map(|kind| &kind["facts"][fact]).chain([&self.domain["facts"][fact]]);
        before.ends_with('=') && namesakes.any(|fact| names_in(&fact["values"]).contains(&self.name))
    }

    fn kind_has(&self, kind: &str, fact: &str) -> bool {
        self.domain["kinds"][kind]["facts"].get(fact).is_some()
    }

    /// A kind's facts hide an agent's.
    /// Empty if it has none.
    fn kind_of(&self, member: &'a Value) -> &'a str {
        let first_type = self.domain["types"].as_object().and_then(|types| types.keys().next());
        let ty = member["type"].as_str().or(first_type.map(String::as_str));
        member["kind"].as_str().unwrap_or_else(|| self.kind_of_type(ty.unwrap_or_default()))
    }

    fn kind_of_type(&self, ty: &str) -> &'a str {
        let types = &self.domain["types"];
        let lineage = std::iter::successors(Some(&types[ty]), |ty| Some(&types[ty["extends"].as_str()?]));
        // A draft may have a cycle.
        lineage.take(100).find_map(|ty| ty["kind"].as_str()).unwrap_or_default()
    }

    fn is_fact_of(&self, kind: &str) -> bool {
        self.kind.map_or(!self.kind_has(kind, self.name), |own| own == kind)
    }

    fn is_fact_of_owner(&self, path: &[Step], owner: &str) -> bool {
        let kinds = self.kinds_of(path, owner);
        if !kinds.is_empty() {
            return kinds.iter().any(|kind| self.is_fact_of(kind));
        }
        let mut all = self.domain["kinds"].as_object().into_iter().flat_map(|kinds| kinds.keys());
        all.all(|kind| Some(kind.as_str()) == self.kind || !self.kind_has(kind, self.name))
    }

    /// The kinds that the word before a dot may be, as far as the files say.
    fn kinds_of(&self, path: &[Step], owner: &'a str) -> Vec<&'a str> {
        let domain = self.domain;
        let kind_of = |name: &str| {
            let of_agent = domain["agents"].get(name).map(|agent| self.kind_of(agent)).filter(|kind| !kind.is_empty());
            domain["facts"][name]["kind"].as_str().or(of_agent).or(domain["objects"][name]["kind"].as_str())
        };
        if owner != "target" {
            return kind_of(owner).into_iter().collect();
        }
        let nearest = (2..path.len()).rev().find_map(|length| value_at(domain, &path[..length])?.get("target"));
        let target = nearest.unwrap_or(match keys_of(path)[..] {
            ["kinds", kind, ..] => {
                return domain["kinds"]
                    .as_object()
                    .into_iter()
                    .flatten()
                    .map(|(name, _)| name.as_str())
                    .filter(|name| *name == kind)
                    .collect();
            }
            ["stand_ins", action, ..] => &domain["actions"][action]["target"],
            ["types", _, "tune", section, name, ..] => &domain[section][name]["target"],
            _ => &Value::Null,
        });
        names_in(target).into_iter().map(|name| domain["facts"][name]["kind"].as_str().unwrap_or(name)).collect()
    }
}

/// A list of strings, or one string.
pub fn names_in(value: &Value) -> Vec<&str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str).collect()
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end();
    &text[text.trim_end_matches(is_word_letter).len()..]
}

fn is_in_braces(before: &str) -> bool {
    let before = before.replace("{{", "");
    before.rfind('{') > before.rfind('}')
}

/// `replacement` is given what comes before a word, the word, and what follows.
fn replace_words(text: &str, replacement: impl Fn(&str, &str, &str) -> Option<String>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    while let Some(start) = text[done..].find(is_word_letter).map(|gap| done + gap) {
        let end = text.len() - text[start..].trim_start_matches(is_word_letter).len();
        result.push_str(&text[done..start]);
        result.push_str(
            replacement(&text[..start], &text[start..end], &text[end..]).as_deref().unwrap_or(&text[start..end]),
        );
        done = end;
    }
    result + &text[done..]
}
