//! Mistakes in files, shown with their line and the cause underlined.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};

use crate::file::{NotUtf8, help_for};
use crate::report::MAX_PROBLEMS;
use crate::{Document, Span, shortened};

/// How much of a long line is kept on either side of a mistake's start.
const MAX_EXCERPT_BYTES: usize = 400;

/// Why a domain or scene did not load: one or more [`Problem`]s.
///
/// `Display` shows each with its `file:line:column` and the cause underlined.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    problems: Vec<Problem>,
}

/// One mistake in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file that has the mistake.
    pub file: PathBuf,
    /// Its line, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// The likely fix.
    pub help: Option<String>,
    /// The line's text and the bytes of it to underline, if the file could be read.
    excerpt: Option<(String, Range<usize>)>,
}

impl LoadError {
    pub(crate) fn new(document: &Document, found: BTreeMap<Span, (String, Option<String>)>) -> Self {
        let problems = found.into_iter().map(|(span, (message, help))| Problem::at(document, span, message, help));
        LoadError { problems: problems.collect() }
    }

    pub(crate) fn unreadable(path: &Path, cause: &io::Error) -> Self {
        let message = shortened(format!("cannot read {}: {cause}", path.display()));
        let place = cause.get_ref().and_then(|cause| cause.downcast_ref::<NotUtf8>());
        let (line, column) = place.map_or((1, 1), |place| (place.line, place.column));
        let problem = Problem { file: path.into(), line, column, message, help: help_for(cause), excerpt: None };
        LoadError { problems: vec![problem] }
    }

    /// The mistakes, in file order: at least one, and at most 50.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// What `Display` shows, with terminal colours.
    #[doc(hidden)]
    pub fn to_colored_string(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let shown =
            self.problems.iter().map(|problem| problem.render(Level::ERROR.primary_title(&problem.message), renderer));
        let more = (self.problems.len() == MAX_PROBLEMS).then(|| format!("stopped after {MAX_PROBLEMS} mistakes"));
        shown.chain(more).collect::<Vec<_>>().join("\n\n")
    }
}

impl Problem {
    pub(crate) fn at(document: &Document, span: Span, message: String, help: Option<String>) -> Problem {
        let file = &document.files[span.file];
        let start = file.text.floor_char_boundary(span.start);
        let head = file.text[document.line_start(span)..start].trim_start_matches('\u{feff}');
        let tail = &file.text[start..file.text.floor_char_boundary(start + MAX_EXCERPT_BYTES)];
        let tail = tail.lines().next().unwrap_or("");
        let column = head.chars().count() + 1;
        let head = &head[head.floor_char_boundary(head.len().saturating_sub(MAX_EXCERPT_BYTES))..];
        let underlined = tail.ceil_char_boundary(span.end.saturating_sub(start));
        Problem {
            file: file.path.clone(),
            line: document.line_of(span),
            column,
            message: shortened(message),
            help: help.map(shortened),
            excerpt: Some((format!("{head}{tail}"), head.len()..head.len() + underlined)),
        }
    }

    pub(crate) fn render(&self, title: Title<'_>, renderer: &Renderer) -> String {
        let path = self.file.display().to_string();
        let mut group = Group::with_title(title);
        // A snippet works out its own column, which is wrong once the start of its line is cut.
        let is_whole = |(line, cause): &(String, Range<usize>)| line[..cause.start].chars().count() + 1 == self.column;
        let snippet_path = self.excerpt.as_ref().is_some_and(is_whole).then(|| path.clone());
        if snippet_path.is_none() {
            group = group.element(Origin::path(path).line(self.line).char_column(self.column));
        }
        if let Some((line, cause)) = &self.excerpt {
            let snippet = Snippet::source(line).line_start(self.line).path(snippet_path);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(cause.clone())));
        }
        // Help is passed through as styled text, so users' names must not bring escapes in.
        let help = self.help.iter().map(|help| help.replace(char::is_control, "\u{fffd}"));
        renderer.render(&[group.elements(help.map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// The same as `Display`, so that `?` in `main` and `unwrap` show the line too.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for LoadError {}
