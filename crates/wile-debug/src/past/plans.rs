//! One agent's plans, rethinks and messages over time.

use std::iter::Peekable;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wile::inspect::{Journal, Update};
use wile::{DecisionRecord, PlanRecord, StepStatus};

use super::activity::Activity;
use super::rethinks::Rethinks;
use super::shelf::Shelf;
use super::{Series, Track};

#[derive(Default)]
pub struct Plans {
    starts: Series<PlanStart>,
    /// How many there have been.
    count: u64,
    revisions: Series<Revision>,
    pub activity: Activity,
    pub rethinks: Rethinks,
    pub watched: Track<bool>,
    pub next_rethinks: Series<Option<f64>>,
    pub messages: Series<String>,
}

#[derive(Serialize, Deserialize)]
struct PlanStart {
    /// From 1. A time would not tell plans apart, as one frame may start several.
    number: u64,
    plan: Box<PlanRecord>,
    /// The number of the rethink that made it.
    rethink: Option<u64>,
}

/// The number of a plan, and when what happened to it.
type Revision = (u64, f64, Update);

impl PlanStart {
    /// Takes from `revisions` as far as they are of this plan.
    fn replay(self, journal: &mut Journal, revisions: &mut Peekable<impl Iterator<Item = (f64, Revision)>>) {
        journal.apply(self.plan.started_at, Update::PlanStarted(self.plan));
        while let Some((_, (number, time, update))) = revisions.next_if(|(_, (number, ..))| *number <= self.number) {
            if number == self.number {
                journal.apply(time, update);
            }
        }
    }

    fn takes_over_a_step(&self) -> bool {
        self.plan.goal.is_some() && self.plan.steps.first().is_some_and(|step| step.status == StepStatus::Running)
    }
}

impl Plans {
    pub fn update(&mut self, shelf: &mut Shelf, frame: f64, time: f64, update: Update) {
        self.activity.update(shelf, frame, &update);
        match update {
            Update::Said(text) => self.messages.push(shelf, frame, &text),
            Update::PlanStarted(plan) => {
                self.count += 1;
                let start = PlanStart { number: self.count, plan, rethink: self.rethinks.made_at(time) };
                self.starts.push(shelf, frame, &start);
            }
            update if self.count > 0 => self.revisions.push(shelf, frame, &(self.count, time, update)),
            _ => {}
        }
    }

    pub fn seal(&mut self, shelf: &mut Shelf) {
        self.starts.seal(shelf);
        self.revisions.seal(shelf);
        self.activity.seal(shelf);
        self.rethinks.seal(shelf);
        self.next_rethinks.seal(shelf);
        self.messages.seal(shelf);
    }

    pub fn forget_before(&mut self, time: f64) {
        let first = self.starts.sample_at(time);
        self.rethinks.forget_before(time, first.as_ref().and_then(|(_, start)| start.rethink));
        first.into_iter().for_each(|(frame, start)| self.condense(frame, start, time));
        self.activity.forget_before(time);
        self.watched.forget_before(time);
        self.next_rethinks.forget_before(time);
        self.messages.forget_before(time);
    }

    /// Makes this plan the first. One that still runs takes in its revisions, so that it does not grow for ever.
    fn condense(&mut self, frame: f64, start: PlanStart, time: f64) {
        let (mut journal, as_started) = (Journal::default(), start.plan.clone());
        let PlanStart { number, rethink, .. } = start;
        start.replay(&mut journal, &mut self.revisions.between(frame, time).peekable());
        let (plan, until) = journal.now().map_or((as_started, frame.next_down()), |plan| (plan.clone().into(), time));
        self.revisions.replace_until(until, None);
        self.starts.replace_until(time, Some((frame, PlanStart { number, plan, rethink })));
    }

    /// The revisions up to `time` of some plans, which come latest first.
    fn revisions_of(
        &self,
        starts: &[(f64, PlanStart)],
        time: f64,
    ) -> Peekable<impl Iterator<Item = (f64, Revision)> + use<'_>> {
        self.revisions.between(starts.last().map_or(f64::INFINITY, |(frame, _)| *frame), time).peekable()
    }

    /// The journal that a watched agent had at that time, if it appeared at `born`.
    pub fn journal(&self, born: f64, time: f64) -> Journal {
        let (mut journal, mut starts) = (Journal::default(), Vec::<(f64, PlanStart)>::new());
        for start in self.starts.between(born, time).rev() {
            // A step that goes on takes its note from the plan before.
            if starts.len() > Journal::HISTORY && !starts.last().is_some_and(|(_, later)| later.takes_over_a_step()) {
                break;
            }
            starts.push(start);
        }
        let tell = |journal: &mut Journal, decision: Option<DecisionRecord>| {
            decision.into_iter().for_each(|decision| journal.apply(time, Update::Rethought(Arc::new(decision))));
        };
        let mut revisions = self.revisions_of(&starts, time);
        for (frame, start) in starts.into_iter().rev() {
            tell(&mut journal, start.rethink.and_then(|number| self.rethinks.numbered(frame, number)));
            start.replay(&mut journal, &mut revisions);
        }
        tell(&mut journal, self.rethinks.last_between(born, time));
        journal
    }

    /// The last `most` plans that ran between two times, as far as they ever got, without their decisions.
    pub fn during(&self, from: f64, to: f64, most: usize) -> Vec<PlanRecord> {
        let starts: Vec<_> = self.starts.during(from, to).rev().take(most).collect();
        let (mut journal, mut revisions) = (Journal::default(), self.revisions_of(&starts, f64::INFINITY));
        let plans = starts.into_iter().rev().filter_map(|(_, start)| {
            start.replay(&mut journal, &mut revisions);
            journal.now().or(journal.previous()).cloned()
        });
        plans.collect()
    }
}
