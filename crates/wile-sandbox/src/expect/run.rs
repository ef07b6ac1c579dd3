//! Expectations about a run.

use wile::inspect::{Grammar, actions_that_change, agent_read_by};
use wile::{AgentId, Condition, Error, Event, Runtime};
use wile_source::{Node, Report};

use super::account::{Absence, account_for_event};
use super::pattern::Pattern;
use crate::reading::Reading;
use crate::{LogEntry, MAX_SECONDS, Sandbox, Scene};

pub(super) const CHECKS: &[&str] = &["happens", "never", "always", "finally"];

const DEFAULT_SECONDS: f64 = 60.0;
const MAX_NEAR_MISSES: usize = 4;

pub(super) struct RunExpectation {
    agent: Option<AgentId>,
    seconds: f64,
    happens: Vec<Pattern>,
    never: Vec<Pattern>,
    always: Vec<Condition>,
    finally: Vec<Condition>,
}

/// The first few events that are most like a pattern.
#[derive(Clone, Default)]
struct NearMisses<'a> {
    likeness: usize,
    entries: Vec<LogEntry<'a>>,
}

impl RunExpectation {
    /// Patterns that name no agent are about `agent`, if it is given.
    pub fn read(node: &Node, report: &Report, runtime: &Runtime, agent: Option<AgentId>) -> RunExpectation {
        let seconds = |node: &Node| match report.amount(node)? {
            seconds @ ..=MAX_SECONDS => Some(seconds),
            _ => report.refuse(node, format!("a run lasts at most {MAX_SECONDS} seconds")),
        };
        let seconds = node.get("seconds").and_then(seconds).unwrap_or(DEFAULT_SECONDS);
        let patterns = |field: &str| {
            node.list(field).iter().map(|pattern| Pattern::read(pattern, report, runtime, agent, seconds)).collect()
        };
        let conditions = |field: &str| {
            node.list(field)
                .iter()
                .filter_map(|node| report.compiled(node, runtime, Grammar::Condition, Runtime::parse_condition))
                .collect()
        };
        RunExpectation {
            agent,
            seconds,
            happens: patterns("happens"),
            never: patterns("never"),
            always: conditions("always"),
            finally: conditions("finally"),
        }
    }

    pub fn check(
        &self,
        scene: &Scene,
        sandbox: &mut Sandbox,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Vec<String>, Error> {
        let start = sandbox.clone();
        let mut happened: Vec<LogEntry<'_>> = Vec::new();
        let mut near_misses = vec![NearMisses::default(); self.happens.len()];
        let mut offences = vec![None; self.never.len()];
        let mut see = |event: &Event| {
            let entry = scene.entry(event);
            for (pattern, offence) in self.never.iter().zip(&mut offences) {
                if offence.is_none() && pattern.matches(&entry) {
                    *offence = Some((event.agent, entry.clone()));
                }
            }
            for (pattern, misses) in self.happens.iter().zip(&mut near_misses).skip(happened.len()) {
                misses.consider(pattern, &entry);
            }
            if self.happens.get(happened.len()).is_some_and(|next| next.matches(&entry)) {
                happened.push(entry);
            }
        };
        // When each of `always` first broke, and how.
        let mut breaches = vec![None; self.always.len()];
        for _ in 0..sandbox.ticks_for(self.seconds) {
            if !is_wanted() {
                return Ok(Vec::new());
            }
            sandbox.tick();
            sandbox.events().iter().for_each(&mut see);
            for (condition, breach) in self.always.iter().zip(&mut breaches).filter(|(_, breach)| breach.is_none()) {
                *breach = sandbox.runtime().why_false(condition)?.map(|why| (sandbox.runtime().time(), why));
            }
        }
        for condition in &self.finally {
            breaches.push(sandbox.runtime().why_false(condition)?.map(|why| (self.seconds, why)));
        }

        let mut failures = Vec::new();
        if let Some(missing) = self.happens.get(happened.len()) {
            let mut lines = vec![format!("expected {missing} within {} s", self.seconds)];
            lines.extend(happened.last().map(|last| format!("to follow {last}")));
            let misses = &near_misses[happened.len()].entries;
            lines.extend(misses.iter().map(|entry| format!("near miss at {entry}")));
            lines.extend(misses.is_empty().then(|| "but there was no such event".into()));
            let window = missing.window(happened.last().map_or(0.0, |last| last.time)..self.seconds);
            lines.extend(missing.absence(start.runtime()).account(scene, start.clone(), window));
            failures.push(lines.join("\n"));
        }
        for (pattern, offence) in self.never.iter().zip(offences) {
            let Some((agent, entry)) = offence else { continue };
            let mut lines = vec![format!("never expected {pattern}"), format!("but at {entry}")];
            lines.extend(account_for_event(scene, start.clone(), agent, &entry));
            failures.push(lines.join("\n"));
        }
        for (condition, breach) in self.always.iter().chain(&self.finally).zip(breaches) {
            let Some((time, why)) = breach else { continue };
            let absence = Absence {
                agent: agent_read_by(condition).or(self.agent),
                actions: actions_that_change(scene.domain(), condition),
                ..Absence::default()
            };
            let mut lines = vec![format!("after {time} s, {why}")];
            lines.extend(absence.account(scene, start.clone(), 0.0..time));
            failures.push(lines.join("\n"));
        }
        Ok(failures)
    }
}

impl<'a> NearMisses<'a> {
    fn consider(&mut self, pattern: &Pattern, entry: &LogEntry<'a>) {
        let likeness = pattern.likeness(entry);
        if likeness > self.likeness {
            *self = NearMisses { likeness, entries: Vec::new() };
        }
        if likeness == self.likeness && likeness > 0 && self.entries.len() < MAX_NEAR_MISSES {
            self.entries.push(entry.clone());
        }
    }
}
