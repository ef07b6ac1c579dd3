//! A mistake, a warning or a failed expectation, with the field at which the page shows it.

use std::path::Path;

use serde::Serialize;
use wile_sandbox::Verdict;
use wile_source::{LoadError, Problem};

use super::files::Files;
use super::path::FieldPath;
use super::texts::Texts;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    /// Empty if it is in no field.
    pub path: FieldPath,
    pub file: String,
    pub line: usize,
    pub message: String,
    pub help: Option<String>,
    pub lint: Option<&'static str>,
}

pub struct Locator<'a> {
    files: &'a Files,
    /// `None` while a file is not TOML.
    pub texts: Option<Texts>,
}

impl Locator<'_> {
    pub fn new(files: &Files) -> Locator<'_> {
        Locator { files, texts: files.texts().ok() }
    }

    pub fn mistakes(&self, mistakes: Option<&LoadError>) -> Vec<Finding> {
        mistakes.into_iter().flat_map(LoadError::problems).map(|problem| self.problem(problem)).collect()
    }

    pub fn problem(&self, Problem { file, line, column, message, help, .. }: &Problem) -> Finding {
        let text = self.texts.as_ref().and_then(|texts| Some(&texts.0[texts.position_of(self.files, file)?].1));
        let path = text.and_then(|text| text.field_at(*line, *column)).unwrap_or_default().into();
        let file = self.files.name_of(file);
        Finding { path, file, line: *line, message: message.clone(), help: help.clone(), lint: None }
    }

    /// Its first line is the message, and the account that follows is the help.
    pub fn failure(&self, Verdict { place, failures, .. }: &Verdict) -> Finding {
        let (file, line) = place.rsplit_once(':').unwrap_or((place, ""));
        let all = failures.join("\n");
        let (message, account) = all.split_once('\n').map_or((&*all, None), |(first, rest)| (first, Some(rest.into())));
        let (file, line) = (self.files.name_of(Path::new(file)), line.parse().unwrap_or(1));
        Finding { path: FieldPath::new(), file, line, message: message.into(), help: account, lint: None }
    }
}
