//! One agent's plans, rethinks and messages over time.

use std::sync::Arc;

use wile::inspect::{Journal, Update};
use wile::{DecisionRecord, PlanRecord, Rejection, StepStatus};

use super::Track;
use crate::format::{Rethink, Row};

/// Rejections that did not change are shared between rethinks.
type Kept = Arc<Rethink<Arc<Rejection>>>;

#[derive(Default)]
pub struct Plans {
    logs: Track<Log>,
    rethinks: Track<Kept>,
    pub watched: Track<bool>,
    pub next_rethinks: Track<Option<f64>>,
    pub messages: Track<String>,
}

struct Log {
    plan: PlanRecord,
    decision: Option<Kept>,
    /// By the time of the frame, each with its own time.
    updates: Track<(f64, Update)>,
}

fn deliberation(kept: &Kept) -> Update {
    let mut whole = DecisionRecord::default();
    (whole.time, whole.graph_path, whole.unlisted) = (kept.time, kept.graph_path.clone(), kept.unlisted);
    whole.rejected = kept.rejected.iter().map(|row| Rejection::clone(row)).collect();
    Update::Rethought(Arc::new(whole))
}

impl Log {
    fn replay(&self, journal: &mut Journal, time: f64) {
        journal.apply(self.plan.started_at, Update::PlanStarted(Box::new(self.plan.clone())));
        self.updates.until(time).for_each(|(_, (time, update))| journal.apply(*time, update.clone()));
    }

    /// Takes the updates up to `time` into the plan, so that one that runs for ever does not grow.
    fn condense(&mut self, time: f64) {
        let mut journal = Journal::default();
        self.replay(&mut journal, time);
        if let Some(plan) = journal.now() {
            self.plan = plan.clone();
            self.updates.forget_until(time);
        }
    }

    fn takes_over_a_step(&self) -> bool {
        self.plan.goal.is_some() && self.plan.steps.first().is_some_and(|step| step.status == StepStatus::Running)
    }
}

impl Plans {
    pub fn update(&mut self, frame: f64, time: f64, update: Update) {
        match update {
            Update::Said(text) => self.messages.push(frame, text),
            Update::PlanStarted(plan) => {
                let decision = self.rethinks.last().map(|(_, kept)| kept.clone()).filter(|kept| kept.time == time);
                self.logs.push(frame, Log { plan: *plan, decision, updates: Track::default() });
            }
            update => self.logs.last_mut().into_iter().for_each(|log| log.updates.push(frame, (time, update.clone()))),
        }
    }

    pub fn rethought(
        &mut self,
        frame: f64,
        Rethink { time, graph_path, rejected, unlisted }: Rethink<Row>,
    ) -> Result<(), String> {
        let earlier = |index: u32| self.rethinks.last()?.1.rejected.get(index as usize);
        let rejected = rejected.into_iter().map(|row| match row {
            Row::New(rejection) => Some(rejection.into()),
            Row::Same(index) => earlier(index).cloned(),
            Row::Reworded(index, text) => earlier(index).cloned().map(|mut rejection| {
                Arc::make_mut(&mut rejection).text = text;
                rejection
            }),
        });
        let rejected = rejected.collect::<Option<_>>().ok_or("a rethink refers to a rejection that is not there")?;
        self.rethinks.push(frame, Arc::new(Rethink { time, graph_path, rejected, unlisted }));
        Ok(())
    }

    pub fn forget_before(&mut self, time: f64) {
        self.logs.forget_before(time);
        self.logs.first_mut().into_iter().for_each(|log| log.condense(time));
        self.watched.forget_before(time);
        self.rethinks.forget_before(time);
        self.next_rethinks.forget_before(time);
        self.messages.forget_before(time);
    }

    /// The journal that a watched agent had at that time, if it appeared at `born`.
    pub fn journal(&self, born: f64, time: f64) -> Journal {
        let (mut journal, mut logs) = (Journal::default(), Vec::<&Log>::new());
        for (_, log) in self.logs.until(time).rev().take_while(|(frame, _)| *frame >= born) {
            // A step that goes on takes its note from the plan before.
            if logs.len() > Journal::HISTORY && !logs.last().is_some_and(|later| later.takes_over_a_step()) {
                break;
            }
            logs.push(log);
        }
        for log in logs.into_iter().rev() {
            log.decision.iter().for_each(|decision| journal.apply(time, deliberation(decision)));
            log.replay(&mut journal, time);
        }
        let latest = self.rethinks.until(time).next_back().filter(|(frame, _)| *frame >= born);
        latest.into_iter().for_each(|(_, rethink)| journal.apply(time, deliberation(rethink)));
        journal
    }

    /// The last `most` plans that ran between two times, as far as they ever got, without their decisions.
    pub fn during(&self, from: f64, to: f64, most: usize) -> Vec<PlanRecord> {
        let (mut journal, logs) = (Journal::default(), self.logs.during(from, to));
        let too_old = logs.len().saturating_sub(most);
        let plans = logs.skip(too_old).filter_map(|(_, log)| {
            log.replay(&mut journal, f64::INFINITY);
            journal.now().or(journal.previous()).cloned()
        });
        plans.collect()
    }

    /// The running plan as it started, and the index of its first step that is not over. It copies nothing.
    pub fn activity(&self, time: f64) -> Option<(&PlanRecord, usize)> {
        let log = self.logs.at(time)?;
        let step = log.updates.until(time).rev().find_map(|(_, (_, update))| match update {
            Update::PlanEnded(..) => Some(None),
            Update::StepEnded(index, ..) => Some(Some(index.saturating_add(1))),
            Update::RunStarted(index) | Update::Note(index, _) => Some(Some(*index)),
            _ => None,
        });
        let first =
            || log.plan.steps.iter().position(|step| matches!(step.status, StepStatus::Pending | StepStatus::Running));
        Some((&log.plan, step.unwrap_or_else(first)?))
    }
}
