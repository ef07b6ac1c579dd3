//! Reads a scene's `expect` tables: what its plans and runs must be.

mod pattern;
mod plan;
mod run;

use wile::inspect::{Assignment, Grammar, find_entry, find_fact};
use wile::{AgentId, Effect, Error, EventId, Runtime};
use wile_source::{Data, Document, Entry, Meaning, Node, Report};

pub(crate) use pattern::Pattern;
pub(crate) use plan::{PlanExpectation, StepPattern};
pub(crate) use run::RunExpectation;

use crate::mentions::{dotted, mention_fact};
use crate::reading::{Reading, has_entries, read_assignment, read_assignments};

pub(crate) struct Expectation {
    pub place: String,
    pub agent: AgentId,
    pub changes: Vec<Change>,
    pub plan: Option<PlanExpectation>,
    pub run: Option<RunExpectation>,
}

pub(crate) enum Change {
    Assign(Assignment),
    Effect(Effect),
    Raise(EventId),
}

pub(crate) fn read_expectations(document: &Document, report: &Report, runtime: &Runtime) -> Vec<Expectation> {
    let tables = document.list("expect");
    if tables.is_empty() {
        return Vec::new();
    }
    // Each `set` is tried on this copy, so that a value that does not fit is a mistake at load.
    let scratch = &mut runtime.clone();
    tables.iter().filter_map(|node| Expectation::read(document, node, report, scratch)).collect()
}

impl Expectation {
    fn read(document: &Document, node: &Node, report: &Report, runtime: &mut Runtime) -> Option<Expectation> {
        report.check_fields(node, &[&["agent", "ask", "set", "raise", "seconds"], plan::CHECKS, run::CHECKS].concat());
        let has_any = |fields: &[&str]| fields.iter().any(|field| report.attempts(node, field));
        if !has_any(plan::CHECKS) && !has_any(run::CHECKS) {
            let help = format!("add one of: {}", [plan::CHECKS, run::CHECKS].concat().join(", "));
            report.error_with_help(node.span, "this expects nothing", help);
        } else {
            for (field, checks) in [("ask", plan::CHECKS), ("seconds", run::CHECKS)] {
                let Some(unused) = node.get(field).filter(|_| !has_any(checks)) else { continue };
                let help = format!("add one of: {}", checks.join(", "));
                report.error_with_help(unused.span, format!("nothing here checks what `{field}` leads to"), help);
            }
        }
        let named = node.get("agent").and_then(|name| read_agent(name, report, runtime));
        let Some(agent) = named.or(runtime.agents().next()) else {
            return if report.has_errors() { None } else { report.refuse(node, "the scene has no agent".into()) };
        };
        let mut changes = Vec::new();
        // Another agent may not have the facts of the one that was meant.
        if named.is_some() || !report.attempts(node, "agent") {
            node.list("set").iter().for_each(|set| read_changes(set, &[], report, runtime, agent, &mut changes));
        }
        let event = |name: &Node| report.named(name, Meaning::Event, |name| runtime.domain().event(name));
        changes.extend(node.list("raise").iter().filter_map(event).map(Change::Raise));
        Some(Expectation {
            place: document.locate(node.span),
            agent,
            changes,
            plan: has_any(plan::CHECKS).then(|| PlanExpectation::read(node, report, runtime)),
            run: has_any(run::CHECKS).then(|| RunExpectation::read(node, report, runtime, named)),
        })
    }
}

fn read_agent(node: &Node, report: &Report, runtime: &Runtime) -> Option<AgentId> {
    let object = report.named(node, Meaning::Member, |name| runtime.find(name))?;
    runtime.as_agent(object).or_else(|| report.refuse(node, "this is an object, not an agent".into()))
}

/// `set` is a table of facts, in which `raider.dead` may be nested or quoted, and so may `bag[ore]`; or effects as in a script.
fn read_changes(
    node: &Node,
    owner: &[&Entry],
    report: &Report,
    runtime: &mut Runtime,
    agent: AgentId,
    changes: &mut Vec<Change>,
) {
    if let Data::Text(_) = node.data {
        let effect = report.compiled(node, runtime, Grammar::StepEffect, Runtime::parse_step_effect);
        return changes.extend(effect.map(Change::Effect));
    }
    for entry in report.table(node) {
        let keys = [owner, &[entry]].concat();
        let name = dotted(&keys);
        let is_inventory =
            || find_fact(runtime, agent, &name).is_ok_and(|(_, fact)| has_entries(runtime.domain(), fact));
        if matches!(entry.node.data, Data::Table(_)) && !is_inventory() {
            read_changes(&entry.node, &keys, report, runtime, agent, changes);
            continue;
        }
        let found =
            report.is_worth_checking(&name).then(|| report.accept(entry.span, find_entry(runtime, agent, &name)));
        let Some((owner, fact, item)) = found.flatten() else { continue };
        mention_fact(report, runtime.domain(), &keys, fact, Meaning::Member);
        let assignments = match item {
            Some(_) => Vec::from_iter(read_assignment(report, runtime, owner, (fact, item), &entry.node)),
            None => read_assignments(report, runtime, owner, fact, &entry.node),
        };
        for assignment in assignments {
            // Other tables' claims pile up on the copy.
            let tried =
                assignment.apply(runtime).or_else(|error| if error == Error::Full { Ok(()) } else { Err(error) });
            changes.extend(report.accept(entry.node.span, tried).map(|()| Change::Assign(assignment)));
        }
    }
}
