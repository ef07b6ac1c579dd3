//! A file and all that it includes, merged section by section.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::allowance::Allowance;
use crate::file::{help_for, included_path, is_blank};
use crate::report::MAX_PROBLEMS;
use crate::suggest::intended_key;
use crate::syntax::parse_entries;
use crate::{Data, Entry, File, LoadError, Node, Report, Span, composed};

const FORMAT: f64 = 1.0;
const MAX_INCLUDE_DEPTH: usize = 32;
const MAX_INCLUDES: usize = 10_000;

pub(crate) const DOMAIN_SECTIONS: &[&str] =
    &["facts", "derived", "kinds", "sensors", "events", "actions", "goals", "jobs", "graph", "types"];
/// The top-level keys that make a file a scene.
pub const SCENE_SECTIONS: &[&str] =
    &["seed", "agents", "objects", "walls", "shared", "script", "stand_ins", "answers", "expect"];
const LIST_SECTIONS: &[&str] = &["script", "expect"];

/// The merged contents of a file and its includes. Included declarations come first.
#[derive(Debug, Default)]
pub struct Document {
    pub(crate) files: Vec<File>,
    /// By file, the byte at which each line but the first starts.
    line_starts: Vec<Vec<usize>>,
    /// Mistakes that leave the rest worth checking.
    pub(crate) mistakes: Report,
    tables: BTreeMap<String, Vec<Entry>>,
    lists: BTreeMap<String, Vec<Node>>,
}

type Reader<'a> = &'a mut dyn FnMut(&Path) -> io::Result<File>;

/// The state of following includes.
#[derive(Default)]
struct Gathering {
    identities: BTreeSet<PathBuf>,
    /// The paths that have been read or tried, so that a file which many name is read once.
    paths: BTreeSet<PathBuf>,
    allowance: Allowance,
    is_past_a_limit: bool,
}

impl Document {
    /// Reads `path` and its includes through `read`.
    pub fn load(path: &Path, read: Reader<'_>) -> Result<Document, LoadError> {
        let root = read(path).map_err(|cause| LoadError::unreadable(path, &cause))?;
        let document = Document::merge(root, read)?;
        if is_blank(&document.files[0].text) {
            let help = "declare facts, actions and goals; a file that is empty on purpose says `format = 1`";
            document.mistakes.error_with_help(Span::default(), "the file is empty", help);
        }
        Ok(document)
    }

    /// Reads text that includes nothing. Messages call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Document, LoadError> {
        let refuse = &mut |_: &Path| Err(io::Error::other("only a file can include another"));
        Document::merge(File::in_memory(Path::new(name), text.into()), refuse)
    }

    /// A report to go on with. It starts with the mistakes found while merging.
    pub fn report(&self) -> Report {
        self.mistakes.clone()
    }

    /// The named declarations of a section such as `actions`.
    pub fn section(&self, name: &str) -> &[Entry] {
        self.tables.get(name).map_or(&[], Vec::as_slice)
    }

    /// The items of `script` or `expect`, or each `seed`.
    pub fn list(&self, name: &str) -> &[Node] {
        self.lists.get(name).map_or(&[], Vec::as_slice)
    }

    /// The file and line on which `span` starts, as `path:line`.
    pub fn locate(&self, span: Span) -> String {
        format!("{}:{}", self.files[span.file].path.display(), self.line_of(span))
    }

    /// The file in which `span` lies, and the byte at which it starts.
    pub fn start_of(&self, span: Span) -> (&Path, usize) {
        (&self.files[span.file].path, span.start)
    }

    pub(crate) fn line_of(&self, span: Span) -> usize {
        self.line_starts[span.file].partition_point(|start| *start <= span.start) + 1
    }

    /// The byte at which the line of `span` starts.
    pub(crate) fn line_start(&self, span: Span) -> usize {
        self.line_of(span).checked_sub(2).map_or(0, |line| self.line_starts[span.file][line])
    }

    fn merge(root: File, read: Reader<'_>) -> Result<Document, LoadError> {
        let (mut document, fatal) = (Document::default(), Report::default());
        document.add_file(root, 0, read, &mut Gathering::default(), &fatal);
        // With a file missing, every use of what it declares would look wrong too.
        fatal.finish(&document)?;
        document.drop_repeats();
        Ok(document)
    }

    fn drop_repeats(&mut self) {
        let mut tables = std::mem::take(&mut self.tables);
        for (section, entries) in &mut tables {
            let mut seen = BTreeMap::new();
            entries.retain(|entry| {
                let first = *seen.entry(composed(&entry.key).into_owned()).or_insert(entry.span);
                if first != entry.span {
                    let message = format!("`{section}.{}` is declared twice", entry.key);
                    self.mistakes.error_with_help(entry.span, message, format!("it is also at {}", self.locate(first)));
                    self.mistakes.excuse_declaration(entry);
                }
                first == entry.span
            });
        }
        self.tables = tables;
    }

    fn add_file(&mut self, mut file: File, depth: usize, read: Reader<'_>, gathering: &mut Gathering, fatal: &Report) {
        let index = self.files.len();
        let entries = match gathering.allowance.spend(&file.text) {
            Ok(()) => parse_entries(&file.text, index, fatal),
            Err(message) => {
                fatal.error(Span::new(index, 0..0), message);
                gathering.is_past_a_limit = true;
                file.text.truncate(file.text.find('\n').unwrap_or(file.text.len()));
                Vec::new()
            }
        };
        gathering.identities.insert(file.identity.clone());
        self.line_starts.push(file.text.match_indices('\n').map(|(end, _)| end + 1).collect());
        self.files.push(file);

        // A file with more keys than that gets a full report anyway.
        for entry in entries.iter().take(2 * MAX_PROBLEMS) {
            if entry.key != "include" && intended_key(&entry.key, &["include"]).is_some() {
                fatal.unknown_key(entry, "section", &["include"]);
            }
        }
        let includes = entries.iter().filter(|entry| entry.key == "include");
        for include in includes.flat_map(|entry| entry.node.items()) {
            if gathering.is_past_a_limit || fatal.is_full() {
                break;
            }
            let Some(name) = fatal.text(include) else { continue };
            let path = included_path(&self.files[index].path, name);
            if !gathering.paths.insert(path.clone()) {
                continue;
            }
            if gathering.paths.len() > MAX_INCLUDES {
                fatal.error(include.span, format!("more than {MAX_INCLUDES} files are included"));
                gathering.is_past_a_limit = true;
                break;
            }
            match read(&path) {
                Ok(file) if gathering.identities.contains(&file.identity) => {}
                Ok(_) if depth == MAX_INCLUDE_DEPTH => {
                    fatal.error(include.span, format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"));
                    gathering.is_past_a_limit = true;
                }
                Ok(file) => self.add_file(file, depth + 1, read, gathering, fatal),
                Err(cause) => fatal.add(include.span, format!("cannot include `{name}`: {cause}"), help_for(&cause)),
            }
        }
        entries.into_iter().for_each(|entry| self.add_section(entry, fatal));
    }

    fn add_section(&mut self, entry: Entry, fatal: &Report) {
        let sections = [DOMAIN_SECTIONS, SCENE_SECTIONS, &["include", "format"]].concat();
        if !sections.contains(&entry.key.as_str()) {
            self.mistakes.unknown_key(&entry, "section", &sections);
            return;
        }
        let Entry { key, node, .. } = entry;
        match key.as_str() {
            "include" => {}
            "format" if fatal.number(&node).is_none_or(|format| format == FORMAT) => {}
            "format" => fatal.error(node.span, format!("this release of Wile reads only `format = {FORMAT}`")),
            "seed" => self.lists.entry(key).or_default().push(node),
            name if LIST_SECTIONS.contains(&name) => {
                self.lists.entry(key).or_default().extend(node.into_items());
            }
            name => match node.data {
                Data::Table(entries) => self.tables.entry(key).or_default().extend(entries),
                _ => {
                    let help = format!("each has its name as a key, as in `[{name}.NAME]`");
                    fatal.error_with_help(node.span, format!("expected a table, found {}", node.describe()), help);
                }
            },
        }
    }
}
