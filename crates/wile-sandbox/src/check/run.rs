//! Plays a run, and compares it with what was expected of it.

use wile::inspect::{actions_that_change, agent_read_by, why_false_in};
use wile::{Error, Event};

use super::account::{Absence, account_for_event};
use crate::expect::{Pattern, RunExpectation};
use crate::log::LogEntry;
use crate::sandbox::Sandbox;
use crate::scene::Scene;

const MAX_NEAR_MISSES: usize = 4;

/// The first few events that are most like a pattern.
#[derive(Clone, Default)]
struct NearMisses<'a> {
    likeness: usize,
    entries: Vec<LogEntry<'a>>,
}

impl RunExpectation {
    pub(super) fn check(
        &self,
        scene: &Scene,
        sandbox: &mut Sandbox,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Vec<String>, Error> {
        let start = sandbox.clone();
        let mut happened: Vec<LogEntry<'_>> = Vec::new();
        let mut near_misses = vec![NearMisses::default(); self.happens.len()];
        let mut violations = vec![None; self.never.len()];
        let mut see = |event: &Event| {
            let entry = scene.entry(event);
            for (pattern, violation) in self.never.iter().zip(&mut violations) {
                if violation.is_none() && pattern.matches(&entry) {
                    *violation = Some((event.agent, entry.clone()));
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
                *breach = why_false_in(sandbox.runtime(), condition, sandbox.game())?
                    .map(|why| (sandbox.runtime().time(), why));
            }
        }
        for condition in &self.finally {
            breaches.push(why_false_in(sandbox.runtime(), condition, sandbox.game())?.map(|why| (self.seconds, why)));
        }

        let mut failures = Vec::new();
        if let Some(missing) = self.happens.get(happened.len()) {
            let mut lines = vec![format!("expected {missing} within {} s", self.seconds)];
            lines.extend(happened.last().map(|last| format!("to follow {last}")));
            let misses = &near_misses[happened.len()].entries;
            lines.extend(misses.iter().map(|entry| format!("near miss at {entry}")));
            lines.extend(misses.is_empty().then(|| "but there was no such event".into()));
            let window = missing.window(happened.last().map_or(0.0, |last| last.time)..self.seconds);
            lines.extend(Absence::of(missing, start.runtime()).account(scene, start.clone(), window));
            failures.push(lines.join("\n"));
        }
        for (pattern, violation) in self.never.iter().zip(violations) {
            let Some((agent, entry)) = violation else { continue };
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
