//! Events with names in place of ids.

use std::fmt;

use serde::Serialize;
use wile::{Domain, Event, EventKind, Outcome, Reason, Run, Target};

use crate::Scene;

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

impl Scene {
    fn name_by<T: Copy>(&self, name: fn(&Domain, T) -> &str, id: T) -> &str {
        let mut names = [self.domain()].into_iter().chain(&self.0.former).map(|domain| name(domain, id));
        names.find(|name| !name.is_empty()).unwrap_or_default()
    }

    /// An event of a run of this scene, by name.
    pub fn entry(&self, event: &Event) -> LogEntry<'_> {
        let base = LogEntry {
            time: event.time,
            agent: self.name(event.agent),
            event: event.kind.name(),
            goal: event.goal.map(|goal| self.name_by(Domain::goal_name, goal)),
            ..LogEntry::default()
        };
        let on =
            |target: &Option<Target>| LogEntry { target: target.map(|target| self.name(target.id)), ..base.clone() };
        let step = |run: &Run| LogEntry {
            action: Some(self.name_by(Domain::action_name, run.action)),
            option: run.option.map(|option| self.name_by(Domain::option_name, option)),
            ..on(&run.target)
        };
        match &event.kind {
            EventKind::PlanStarted { target, .. } => on(target),
            EventKind::PlanEnded { target, outcome, reason, .. } => on(target).ended(*outcome, reason.as_ref()),
            EventKind::StepStarted(run) | EventKind::StepRepeated(run) | EventKind::StepRetargeted(run) => step(run),
            EventKind::TaskStarted(run) => {
                LogEntry { task: run.task.map(|task| self.name_by(Domain::task_name, task)), ..step(run) }
            }
            EventKind::StepEnded { run, outcome, reason, .. } => step(run).ended(*outcome, reason.as_ref()),
            EventKind::StepSkipped { action, target, .. } => {
                LogEntry { action: Some(self.name_by(Domain::action_name, *action)), ..on(target) }
            }
            EventKind::Message { text, action, target, .. } => LogEntry {
                action: action.map(|action| self.name_by(Domain::action_name, action)),
                text: Some(text.clone()),
                ..on(target)
            },
            EventKind::HandedBack { outcome, reason, .. } => on(&None).ended(*outcome, reason.as_ref()),
            _ => on(&None),
        }
    }
}

impl LogEntry<'_> {
    fn ended(self, outcome: Outcome, reason: Option<&Reason>) -> Self {
        LogEntry {
            outcome: Some(outcome.name()),
            reason: reason.map(|reason| reason.kind.name()),
            text: reason.map(Reason::to_string),
            ..self
        }
    }

    /// The action, or else the goal, as `steps` in an expectation has it: `action:option(target)`.
    pub(crate) fn subject(&self) -> String {
        label(self.action.or(self.goal).unwrap_or_default(), self.option, self.target)
    }
}

pub(crate) fn label(name: &str, option: Option<&str>, target: Option<&str>) -> String {
    let option = option.map(|option| format!(":{option}")).unwrap_or_default();
    let target = target.map(|target| format!("({target})")).unwrap_or_default();
    format!("{name}{option}{target}")
}

impl fmt::Display for LogEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} s, {}: {} {}", self.time, self.agent, self.event, self.subject())?;
        [self.task, self.outcome, self.text.as_deref()]
            .into_iter()
            .flatten()
            .try_for_each(|detail| write!(f, ", {detail}"))
    }
}
