//! Events with names in place of ids.

use std::fmt;

use serde::Serialize;
use wile::{Outcome, Reason};

/// An event by name. It serializes as a line of `wile run --json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogEntry<'a> {
    /// In seconds.
    pub time: f64,
    /// Whose event it is.
    pub agent: &'a str,
    /// What happened, such as `step_started`.
    pub event: &'static str,
    /// The goal of the plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<&'a str>,
    /// The id of the team that forms or ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<u64>,
    /// That team's job.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<&'a str>,
    /// The agent's role in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<&'a str>,
    /// The action of the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<&'a str>,
    /// The action's option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<&'a str>,
    /// The task that has started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<&'a str>,
    /// The step's target, or else the goal's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<&'a str>,
    /// The point, if that target is a place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<[f64; 3]>,
    /// Its further targets, each after its name. In JSON they are an object.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    pub with: Vec<(&'a str, &'a str)>,
    /// How the step or plan ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<&'static str>,
    /// Why it ended so, such as `target_lost`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    /// A message, or the reason in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

fn as_object<S: serde::Serializer>(pairs: &[(&str, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl LogEntry<'_> {
    pub(crate) fn ended(self, outcome: Outcome, reason: Option<&Reason>) -> Self {
        LogEntry {
            outcome: Some(outcome.name()),
            reason: reason.map(|reason| reason.kind.name()),
            text: reason.map(Reason::to_string),
            ..self
        }
    }

    /// The action, or else the goal, as `steps` in an expectation has it: `action:option(target)`.
    pub(crate) fn subject(&self) -> String {
        label(self.action.or(self.job).or(self.goal).unwrap_or_default(), self.option, self.targets_label().as_deref())
    }

    /// The target and then the further targets, as in `anvil, sword`.
    pub fn targets_label(&self) -> Option<String> {
        joined(self.target_label().into_iter().chain(self.with.iter().map(|(_, object)| object.to_string())))
    }

    /// The target's name, or the place as `[x, y]`.
    pub fn target_label(&self) -> Option<String> {
        self.place.map(wile::inspect::place_label).or(self.target.map(String::from))
    }
}

pub(crate) fn joined(targets: impl Iterator<Item = String>) -> Option<String> {
    targets.reduce(|all, next| format!("{all}, {next}"))
}

pub(crate) fn label(name: &str, option: Option<&str>, target: Option<&str>) -> String {
    let option = option.map(|option| format!(":{option}")).unwrap_or_default();
    let target = target.map(|target| format!("({target})")).unwrap_or_default();
    format!("{name}{option}{target}")
}

impl fmt::Display for LogEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} s, {}: {} {}", self.time, self.agent, self.event, self.subject())?;
        [self.role, self.task, self.outcome, self.text.as_deref()]
            .into_iter()
            .flatten()
            .try_for_each(|detail| write!(f, ", {detail}"))
    }
}
