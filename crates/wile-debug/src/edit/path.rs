//! The way to a value in a file, such as `actions.shoot.requires[0]`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Step {
    Key(String),
    Index(usize),
}

pub type FieldPath = Vec<Step>;

impl Step {
    pub fn key(&self) -> Option<&str> {
        match self {
            Step::Key(key) => Some(key),
            Step::Index(_) => None,
        }
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Step {
        Step::Key(key.into())
    }
}

/// The keys alone, which is all that it takes to tell what a field means.
pub fn keys_of(path: &[Step]) -> Vec<&str> {
    path.iter().filter_map(Step::key).collect()
}

pub fn joined(path: &[Step], step: impl Into<Step>) -> FieldPath {
    path.iter().cloned().chain([step.into()]).collect()
}

/// As in `actions.shoot.requires[1]`, which is the first: the page numbers rows from 1.
pub fn describe(path: &[Step]) -> String {
    let steps = path.iter().enumerate().map(|(depth, step)| match step {
        Step::Key(key) if depth == 0 => key.clone(),
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{}]", index + 1),
    });
    steps.collect()
}

pub fn value_at_mut<'a>(tree: &'a mut Value, path: &[Step]) -> Option<&'a mut Value> {
    path.iter().try_fold(tree, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })
}

pub fn value_at<'a>(tree: &'a Value, path: &[Step]) -> Option<&'a Value> {
    path.iter().try_fold(tree, |value, step| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.get(index),
    })
}
