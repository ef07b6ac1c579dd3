//! Where each declaration is used, as the compiler resolved the names.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;
use wile_sandbox::Scene;
use wile_source::{Document, LoadError, Meaning, Mention, composed};

use super::declaration::Declaration;
use super::files::Files;
use super::path::{FieldPath, Step, keys_of};
use super::text::Wording;
use super::texts::Texts;

pub struct Use {
    /// Its position among the texts.
    pub file: usize,
    /// Which of the file's keys and strings it is in. A rename does not change that.
    pub wording: usize,
    pub path: FieldPath,
    /// Whether it is in the last key of the path, or in the string there.
    pub is_key: bool,
    pub range: Range<usize>,
    pub declaration: Declaration,
}

pub struct Uses {
    /// In the order of each file.
    pub all: Vec<Use>,
    /// Any of these may hide uses.
    pub mistakes: Option<LoadError>,
}

impl Uses {
    /// The files are read as a scene, even for a game, as their `script` and `expect` must follow too.
    pub fn find(files: &Files, texts: &Texts) -> Uses {
        let mut document = match files.clone().load() {
            Ok(document) => document,
            Err(mistakes) => return Uses { all: Vec::new(), mistakes: Some(mistakes) },
        };
        let (mentions, scene) = document.mentions(Scene::from_document);
        let index = Index::new(texts, &document);
        let wordings: Vec<Vec<Wording<'_>>> = texts.0.iter().map(|(_, text)| text.wordings().collect()).collect();
        let found = |mention: &Mention| {
            let (path, start) = document.start_of(mention.holder);
            let file = texts.position_of(files, path)?;
            let wording = wordings[file].binary_search_by_key(&start, |wording| wording.span.start).ok()?;
            let Wording { path, is_key, text, .. } = wordings[file][wording];
            // The compiler reads the line ends of a string as LF.
            let skipped = |at: usize| text.match_indices("\r\n").enumerate().filter(|(n, (cr, _))| cr - n < at).count();
            let start = mention.range().start + skipped(mention.range().start);
            let meant = index.all_meant(text.get(start..start + mention.range().len())?, mention.meaning, path);
            let at = |(declaration, length)| Use {
                file,
                wording,
                path: path.into(),
                is_key,
                range: start..start + length,
                declaration,
            };
            Some(meant.into_iter().map(at).collect::<Vec<_>>())
        };
        Uses { all: mentions.iter().filter_map(found).flatten().collect(), mistakes: scene.err() }
    }

    pub fn mistake_count(&self) -> usize {
        self.mistakes.as_ref().map_or(0, |mistakes| mistakes.problems().len())
    }
}

struct Index<'a> {
    kinds: Vec<&'a str>,
    /// By the name with its accents composed: the name as it is declared, and its value.
    declared: BTreeMap<Declaration, (&'a str, &'a Value)>,
}

impl<'a> Index<'a> {
    fn new(texts: &'a Texts, document: &'a Document) -> Index<'a> {
        let mut declared = BTreeMap::new();
        for (_, section, name, value) in texts.declarations() {
            declared.insert(key(section, None, name), (name, value));
            for (fact, value) in value["facts"].as_object().filter(|_| section == "kinds").into_iter().flatten() {
                declared.insert(key("facts", Some(name), fact), (fact.as_str(), value));
            }
            for (role, value) in value["roles"].as_object().filter(|_| section == "jobs").into_iter().flatten() {
                declared.insert(key("roles", Some(name), role), (role.as_str(), value));
            }
        }
        Index { kinds: document.section("kinds").iter().map(|kind| kind.key.as_str()).collect(), declared }
    }

    /// Within a job, a role is that job's. Elsewhere it is of every job that has one of the name.
    fn all_meant(&self, name: &str, meaning: Meaning, path: &[Step]) -> Vec<(Declaration, usize)> {
        if meaning != Meaning::Role {
            return Vec::from_iter(self.resolve(name, meaning));
        }
        let own = if let ["jobs", job, ..] = keys_of(path)[..] { Some(job) } else { None };
        let jobs =
            self.declared.iter().filter(|(it, (job, _))| it.section == "jobs" && own.is_none_or(|own| own == *job));
        jobs.filter_map(|(_, (job, _))| Some((self.find("roles", Some(job), name)?.0, name.len()))).collect()
    }

    /// The declaration, and how many bytes of `name` are its name.
    fn resolve(&self, name: &str, meaning: Meaning) -> Option<(Declaration, usize)> {
        let (section, kind) = match meaning {
            Meaning::Fact => ("facts", None),
            Meaning::KindFact(kind) => ("facts", Some(*self.kinds.get(kind)?)),
            Meaning::Derived => ("derived", None),
            Meaning::Kind => ("kinds", None),
            Meaning::Sensor => ("sensors", None),
            Meaning::Event => ("events", None),
            Meaning::Action => ("actions", None),
            Meaning::Goal => ("goals", None),
            Meaning::Job => ("jobs", None),
            Meaning::Role => return None,
            Meaning::GraphNode => ("graph", None),
            Meaning::Type => ("types", None),
            Meaning::Member => return self.member(name, false).or_else(|| self.member(name.rsplit_once('_')?.0, true)),
        };
        Some((self.find(section, kind, name)?.0, name.len()))
    }

    /// The copies of a group are `NAME_1` and so on.
    fn member(&self, name: &str, is_group: bool) -> Option<(Declaration, usize)> {
        let (member, value) = self.find("agents", None, name).or_else(|| self.find("objects", None, name))?;
        (value.get("count").is_some() == is_group).then_some((member, name.len()))
    }

    fn find(&self, section: &str, kind: Option<&str>, name: &str) -> Option<(Declaration, &'a Value)> {
        let (key, (name, value)) = self.declared.get_key_value(&key(section, kind, name))?;
        Some((key.called(name), value))
    }
}

fn key(section: &str, kind: Option<&str>, name: &str) -> Declaration {
    Declaration { section: section.into(), kind: kind.map(String::from), name: composed(name).into() }
}
