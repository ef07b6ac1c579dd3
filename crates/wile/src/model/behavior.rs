//! The fields of actions and goals that the runtime acts on and the planner does not see.

use wile_source::{Meaning, Node};

use super::find_name;
use super::layers::Reader;
use crate::expr::{Clause, Expr, FactEffect, TargetName, Template};
use crate::ids::{EventId, TaskId};
use crate::number::ONE;
use crate::vocabulary::Names;

pub(super) const HOOK_FIELDS: &[&str] = &["on_start", "on_success", "on_failure", "on_end", "announce", "cooldown"];
pub(super) const RUNNING_FIELDS: &[&str] = &[
    "while_running",
    "fail_when",
    "timeout",
    "repeat_while",
    "max_runs",
    "tasks",
    "interruptible",
    "outlives_target",
    "retry_after",
];

pub(crate) const DEFAULT_RETRY_AFTER: i64 = 2 * ONE;

/// What happens as an action or goal starts and ends.
#[derive(Debug)]
pub(crate) struct Hooks {
    pub on_start: Vec<FactEffect>,
    pub on_success: Vec<FactEffect>,
    pub on_failure: Vec<FactEffect>,
    pub on_end: Vec<FactEffect>,
    pub announce: Vec<Announcement>,
    pub cooldown: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Planned,
    Approach,
    Start,
    Success,
    Failure,
}

#[derive(Debug)]
pub(crate) struct Announcement {
    pub on: Moment,
    pub text: Option<Template>,
    pub raise: Option<EventId>,
    pub radius: Option<i64>,
    /// The object or place where the event happens, if not where the agent stands.
    pub at: Option<Expr>,
    pub is_for_target: bool,
}

/// How a step of an action runs.
#[derive(Debug)]
pub(crate) struct Running {
    pub while_running: Vec<FactEffect>,
    pub fail_when: Vec<Clause>,
    pub timeout: Option<Expr>,
    pub repeat_while: Vec<Clause>,
    pub max_runs: Option<u32>,
    pub tasks: Vec<TaskDef>,
    pub interruptible: bool,
    pub outlives_target: bool,
    pub retry_after: i64,
}

#[derive(Debug)]
pub(crate) struct TaskDef {
    pub name: TaskId,
    pub when: Vec<Clause>,
    pub effects: Vec<FactEffect>,
}

impl Reader<'_> {
    pub(super) fn hooks(&self) -> Hooks {
        let unplanned = self.with_random();
        Hooks {
            on_start: unplanned.sized_effects("on_start"),
            on_success: unplanned.sized_effects("on_success"),
            on_failure: unplanned.sized_effects("on_failure"),
            on_end: unplanned.sized_effects("on_end"),
            announce: self.items("announce").filter_map(|node| self.announcement(node)).collect(),
            cooldown: self.duration("cooldown").filter(|seconds| seconds.as_constant() != Some(0)),
        }
    }

    fn announcement(&self, node: &Node) -> Option<Announcement> {
        use Moment::*;
        const MOMENTS: &[(&str, Moment)] = &[
            ("planned", Planned),
            ("approach", Approach),
            ("start", Start),
            ("success", Success),
            ("failure", Failure),
        ];
        let (report, events) = (self.report, &self.checker.words.event_names);
        report.check_fields(node, &["on", "text", "raise", "radius", "to", "at"]);
        if !report.attempts(node, "text") && !report.attempts(node, "raise") {
            report.error(node.span, "an announcement needs `text`, `raise` or both");
        } else if let Some(radius) = node.get("radius").filter(|_| !report.attempts(node, "raise")) {
            report.error(radius.span, "`radius` is how far a `raise` carries, and there is none");
        } else if let Some(at) = node.get("at").filter(|_| !report.attempts(node, "raise")) {
            report.error(at.span, "`at` is where a `raise` happens, and there is none");
        } else if let Some(to) = node.get("to").filter(|_| !report.attempts(node, "raise")) {
            report.error(to.span, "`to` is who a `raise` reaches, and there is none");
        } else if let Some(to) = node.get("to").filter(|_| report.attempts(node, "radius")) {
            report.error(to.span, "give `to` or `radius`, not both");
        } else if let (Some(to), TargetName::Absent(advice)) = (node.get("to"), self.checker.scope.target) {
            report.error_with_help(to.span, "there is no target to reach", advice);
        }
        Some(Announcement {
            text: node.get("text").and_then(|text| self.compile(text, |checker, text| checker.template(text))),
            raise: node
                .get("raise")
                .and_then(|name| find_name(report, name, Meaning::Event, events))
                .map(|event| events.id(event)),
            radius: Reader { layers: &[node], ..*self }.amount("radius"),
            at: node.get("at").and_then(|at| self.compile(at, |checker, text| Ok(checker.object_or_place(text)?.0))),
            is_for_target: node.get("to").and_then(|to| report.choice(to, "audience", &[("target", ())])).is_some(),
            on: report.choice(report.required(node, "on")?, "moment", MOMENTS)?,
        })
    }

    pub(super) fn running(&self, task_names: &mut Names) -> Running {
        Running {
            while_running: self.with_random().sized_effects("while_running"),
            fail_when: self.any_of("fail_when"),
            timeout: self.duration("timeout"),
            repeat_while: self.all_of("repeat_while"),
            max_runs: self.count("max_runs"),
            tasks: self.items("tasks").filter_map(|node| self.task(node, task_names)).collect(),
            interruptible: self.flag("interruptible", true),
            outlives_target: self.flag("outlives_target", false),
            retry_after: self.amount("retry_after").unwrap_or(DEFAULT_RETRY_AFTER),
        }
    }

    fn task(&self, node: &Node, task_names: &mut Names) -> Option<TaskDef> {
        self.report.check_fields(node, &["name", "when", "effects"]);
        let reader = Reader { layers: &[node], ..*self };
        let (when, effects) = (reader.all_of("when"), reader.minding_bookings().sized_effects("effects"));
        let name = self.report.text(self.report.required(node, "name")?)?;
        Some(TaskDef { name: task_names.intern_id(name), when, effects })
    }
}
