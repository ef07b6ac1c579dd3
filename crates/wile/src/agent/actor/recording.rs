//! Turns what an agent does and decides into updates of its records.

use std::sync::Arc;

use super::Actor;
use super::check::Trial;
use crate::agent::state::{LiveStep, Pursuit};
use crate::agent::tracer::Tapped;
use crate::explain::{InquiryLimits, RunningPlan, Update, deliberate, why_cancelled};
use crate::plan::Request;
use crate::world::Present;
use crate::{EventKind, Reason, ReasonKind, StepStatus, number};

impl Actor<'_> {
    pub fn record(&mut self, update: Update) {
        self.outbox.tracer.record(self.id, self.course, self.access.world.now, update);
    }

    #[cold]
    pub(super) fn record_event(&mut self, event: &EventKind) {
        let (current, is_forced_step) = (self.course.current, self.course.pursuit.is_none());
        let cause = self.outbox.tracer.cause.clone();
        let words = |reason: &Option<Reason>| {
            reason.as_ref().map(|reason| (reason.kind, cause.clone().unwrap_or_else(|| reason.to_string())))
        };
        let update = match event {
            EventKind::PlanStarted { .. } => return self.record_plan(),
            EventKind::StepStarted(_) if is_forced_step => return self.record_plan(),
            EventKind::StepStarted(_) | EventKind::StepRepeated(_) => Update::RunStarted(current),
            EventKind::TaskStarted(run) => Update::TaskStarted(
                current,
                run.task.map_or("", |task| self.model.names.tasks.name(task.index())).into(),
            ),
            EventKind::StepEnded { outcome, reason, .. } => {
                self.record(Update::StepEnded(current, StepStatus::Ended(*outcome), words(reason)));
                if !is_forced_step {
                    return;
                }
                Update::PlanEnded(*outcome, words(reason))
            }
            EventKind::StepSkipped { .. } => Update::StepEnded(
                current,
                StepStatus::Skipped,
                Some((ReasonKind::NotNeeded, "it was not needed".into())),
            ),
            EventKind::PlanEnded { outcome, reason, .. } => Update::PlanEnded(*outcome, words(reason)),
            EventKind::Message { text, .. } => Update::Said(text.clone()),
            EventKind::StepRetargeted(_) | EventKind::GaveUp { .. } | EventKind::HandedBack { .. } => return,
            EventKind::TeamFormed(_) | EventKind::TeamEnded { .. } => return,
        };
        self.record(update);
    }

    /// Finds the words for the end of the running plan, if anyone follows it. `rival` is what takes over.
    pub(super) fn note_cause(&mut self, kind: ReasonKind, rival: Option<(&Pursuit, &[LiveStep])>) {
        if let Some(old) = self.course.pursuit.filter(|_| self.outbox.tracer.follows(self.course)) {
            let (mut kept, mut memo) = (self.access.answers.clone(), self.access.memo.clone());
            let present = Present::new(self.access.world, Some(self.id), self.access.game, &mut kept, &mut memo);
            let holding = self.course.holding(self.model, self.tasks, present.world, self.id, old.remaining_score);
            let rival = rival.map(|(new, steps)| (new.summary, steps.iter().map(LiveStep::as_planned).collect()));
            self.outbox.tracer.cause =
                holding.and_then(|held| why_cancelled(&present, self.tasks, kind, (held, old.remaining_score), rival));
        }
    }

    pub fn record_plan(&mut self) {
        if let Some(plan) = self.course.record(self.tasks, self.access.world, self.id) {
            self.record(Update::PlanStarted(Box::new(plan)));
        }
    }

    /// Tells what each step has left, as a check has just found. The game's answers to that check are still at hand.
    #[cold]
    pub(super) fn record_costs(&mut self, omitted: &[usize]) {
        // Watching must not change what the budget allows.
        let work = self.planner.scratch.replay.work;
        let works = self.try_rest(omitted, Trial::FULL).is_ok();
        self.planner.scratch.replay.work = work;
        if works {
            let mut costs = vec![0.0; self.course.steps.len()];
            let needed = (self.course.current..costs.len()).filter(|index| !omitted.contains(index));
            needed
                .zip(&self.planner.scratch.replay.costs)
                .for_each(|(index, cost)| costs[index] = number::to_f64(*cost));
            self.record(Update::Repriced(costs));
        }
    }

    /// Explains the decision that was just made.
    #[cold]
    pub(super) fn record_decision(&mut self, request: Request) {
        let running = self.course.pursuit.map(|pursuit| RunningPlan {
            task: pursuit.summary.task,
            steps: self.course.steps.iter().map(LiveStep::as_planned).collect(),
            remaining_score: pursuit.remaining_score,
        });
        self.record_choice(request, running);
    }

    /// `running` is the plan that the request holds. The game's further answers go to copies of the agent's.
    #[cold]
    pub(super) fn record_choice(&mut self, request: Request, running: Option<RunningPlan>) {
        let (mut kept, mut memo) = (self.access.answers.clone(), self.access.memo.clone());
        let present = Present::new(self.access.world, Some(self.id), self.access.game, &mut kept, &mut memo);
        let inquirer = self.outbox.tracer.inquirer.get_or_insert_default();
        inquirer.settings.work_limit = self.planner.settings.work_limit;
        let deliberation = deliberate(&present, self.tasks, inquirer, request, running, InquiryLimits::ROUTINE);

        self.outbox.tracer.send(|| Tapped::Answers(self.id, self.access.world.answers(self.id, &kept, &memo)));
        self.record(Update::Rethought(Arc::new(deliberation)));
    }
}
