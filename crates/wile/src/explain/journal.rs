//! An agent's records, built up from small updates. A recording replays the same updates.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{DecisionRecord, Explanation, Outcome, PlanRecord, ReasonKind, StepRecord, StepStatus};

/// How many earlier plans are kept.
const HISTORY: usize = 16;

/// A change to an agent's records. Recordings store these, so their names and fields are a file format.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[allow(missing_docs)]
pub enum Update {
    Rethought(Arc<DecisionRecord>),
    PlanStarted(Box<PlanRecord>),
    PlanEnded(Outcome, Option<(ReasonKind, String)>),
    /// Each step's remaining cost.
    Repriced(Vec<f64>),
    Retargeted {
        from: String,
        to: String,
        /// The steps concerned, where `None` is the goal, if `from` is gone and so has no name.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        places: Vec<Option<usize>>,
    },
    /// A step has started, or runs again.
    RunStarted(usize),
    TaskStarted(usize, String),
    Note(usize, String),
    StepEnded(usize, StepStatus, Option<(ReasonKind, String)>),
    Said(String),
    /// Whom a step waits for.
    Waiting(usize, String),
}

/// An agent's running plan, latest rethink and history.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    now: Option<PlanRecord>,
    rethink: Option<Arc<DecisionRecord>>,
    before: VecDeque<PlanRecord>,
}

impl Journal {
    /// How many earlier plans are kept.
    pub const HISTORY: usize = HISTORY;

    /// Takes in a change that happened at `time`.
    pub fn apply(&mut self, time: f64, update: Update) {
        match update {
            Update::Rethought(deliberation) => self.rethink = Some(deliberation),
            Update::PlanStarted(plan) => self.start(*plan),
            Update::PlanEnded(outcome, reason) => {
                if let Some(mut plan) = self.now.take() {
                    for step in plan.steps.iter_mut().filter(|step| step.status == StepStatus::Running) {
                        (step.status, step.ended_at) = (StepStatus::CarriedOver, Some(time));
                    }
                    self.before.truncate(HISTORY - 1);
                    let (reason, text) = reason.unzip();
                    self.before.push_front(PlanRecord {
                        ended_at: Some(time),
                        outcome: Some(outcome),
                        reason,
                        text,
                        ..plan
                    });
                }
            }
            update => self.now.iter_mut().for_each(|plan| plan.revise(time, &update)),
        }
    }

    fn start(&mut self, mut plan: PlanRecord) {
        plan.decision = self.rethink.clone().filter(|decision| decision.time == plan.started_at && plan.goal.is_some());
        let mut earlier = self.before.front().into_iter().flat_map(|last| &last.steps);
        let carried = earlier.find(|step| step.status == StepStatus::CarriedOver);
        if let Some(first) = plan.steps.first_mut() {
            let carried = carried.filter(|_| first.status == StepStatus::Running);
            if carried.is_some() || first.started_at.is_some_and(|start| start < plan.started_at) {
                (first.continued, first.started_at) = (true, Some(plan.started_at));
                first.note = first.note.take().or_else(|| carried?.note.clone());
            }
        }
        self.now = Some(plan);
    }

    /// The updates that would build this journal, each with its time.
    pub(crate) fn retell(&self) -> Vec<(f64, Update)> {
        let rethought = |decision: &Arc<DecisionRecord>| (decision.time, Update::Rethought(decision.clone()));
        let mut updates = Vec::new();
        for plan in self.before.iter().rev().chain(&self.now) {
            let ending = plan.outcome.map(|outcome| Update::PlanEnded(outcome, plan.reason.zip(plan.text.clone())));
            updates.extend(plan.decision.iter().map(rethought));
            updates
                .push((plan.started_at, Update::PlanStarted(Box::new(PlanRecord { decision: None, ..plan.clone() }))));
            updates.extend(plan.ended_at.zip(ending));
        }
        updates.extend(self.rethink.iter().map(rethought));
        updates
    }

    /// The running plan.
    pub fn now(&self) -> Option<&PlanRecord> {
        self.now.as_ref()
    }

    /// The plan that ended last.
    pub fn previous(&self) -> Option<&PlanRecord> {
        self.before.front()
    }

    /// All of it, for the agent with this name.
    pub fn explanation(&self, agent: String, time: f64, next_rethink: Option<f64>) -> Explanation {
        let Journal { now, rethink, before } = self.clone();
        Explanation { agent, time, now, rethink, next_rethink, before: before.into() }
    }
}

impl PlanRecord {
    fn revise(&mut self, time: f64, update: &Update) {
        match update {
            Update::Repriced(costs) => {
                self.steps.iter_mut().zip(costs).for_each(|(step, cost)| step.remaining_cost = *cost)
            }
            Update::Retargeted { to, places, .. } if !places.is_empty() => {
                for place in places {
                    let target = match place {
                        Some(index) => self.steps.get_mut(*index).map(|step| &mut step.target),
                        None => Some(&mut self.target),
                    };
                    target.into_iter().for_each(|target| *target = Some(to.clone()));
                }
            }
            Update::Retargeted { from, to, .. } => {
                let steps = self
                    .steps
                    .iter_mut()
                    .filter(|step| matches!(step.status, StepStatus::Pending | StepStatus::Running));
                let targets = steps.map(|step| &mut step.target).chain([&mut self.target]).flatten();
                targets.filter(|target| *target == from).for_each(|target| target.clone_from(to));
            }
            Update::RunStarted(index)
            | Update::TaskStarted(index, _)
            | Update::Note(index, _)
            | Update::Waiting(index, _)
            | Update::StepEnded(index, ..) => {
                self.steps.get_mut(*index).into_iter().for_each(|step| step.revise(time, update));
            }
            _ => {}
        }
        let remaining: f64 = self.steps.iter().map(|step| step.remaining_cost).sum();
        self.remaining_cost = (remaining * 1e6).round() / 1e6 + 0.0;
    }
}

impl StepRecord {
    fn revise(&mut self, time: f64, update: &Update) {
        match update {
            Update::RunStarted(_) => {
                (self.status, self.runs) = (StepStatus::Running, self.runs.saturating_add(1));
                self.started_at.get_or_insert(time);
                self.waiting = None;
            }
            Update::TaskStarted(_, task) => self.task = Some(task.clone()),
            Update::Waiting(_, text) => self.waiting = Some(text.clone()),
            Update::Note(_, text) => self.note = Some(text.clone()).filter(|text| !text.is_empty()),
            Update::StepEnded(_, status, reason) => {
                (self.status, self.ended_at, self.remaining_cost) = (*status, Some(time), 0.0);
                ((self.reason, self.text), self.waiting) = (reason.clone().unzip(), None);
            }
            _ => {}
        }
    }
}
