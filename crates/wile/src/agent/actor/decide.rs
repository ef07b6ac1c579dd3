//! Puts one question to the planner: with its budget, its records, and what it waits for.

use super::Actor;
use crate::EventKind;
use crate::agent::budget::{MAX_PAUSED_SEARCHES, WorkShare};
use crate::ids::GoalId;
use crate::plan::{Choice, Findings, Request, SearchSettings, Verdict};

impl Actor<'_> {
    /// The choice means nothing if the planner is then pending.
    pub(super) fn choose(&mut self, request: Request) -> Option<Choice> {
        let choice = self.decide_untried_first(request);
        self.planner.progress.clear();
        if self.planner.findings.is_pending {
            return None;
        }
        if self.course.rare.journal.is_some() {
            self.record_decision(request);
        }
        self.access.world.wait_for(self.id, self.planner.findings.refused());
        if !self.model.reserved.is_empty() {
            self.wait_for_stock();
        }
        let verdicts = &self.planner.findings.verdicts;
        if let Some(rare) = self.course.rare.if_any() {
            rare.given_up.retain(|goal| matches!(verdicts[goal.index()], Verdict::GaveUp | Verdict::NotTried));
        }
        if !verdicts.contains(&Verdict::GaveUp) {
            return choice;
        }
        for goal in self.model.names.goals.ids::<GoalId>() {
            if self.planner.findings.verdicts[goal.index()] == Verdict::GaveUp
                && !self.course.rare.given_up.contains(&goal)
            {
                self.course.rare.change().given_up.push(goal);
                self.emit_about(Some(goal), EventKind::GaveUp {});
            }
        }
        choice
    }

    /// Takes another thread's speculative plan if that is right, or else plans, going on from earlier ticks.
    ///
    /// Unless it is then pending, the planner keeps its progress for a further decision. The caller must clear that.
    pub(super) fn decide(&mut self, request: Request) -> Option<Choice> {
        self.budget.spend(std::mem::take(&mut self.planner.scratch.replay.work));
        let choice = self.take_or_plan(request);
        let Findings { work_done, dearest_goal, wanted, .. } = self.planner.findings;
        self.budget.spend(work_done);
        let (goal, work) = (dearest_goal.map(|(goal, _)| goal), work_done.units_rounded_up());
        self.budget.note_share(WorkShare { agent: self.id, goal, work });
        if self.budget.is_resuming {
            self.budget.wanted = wanted;
        }
        choice
    }

    #[inline]
    fn take_or_plan(&mut self, request: Request) -> Option<Choice> {
        let (slice, most) = self.budget.allowance();
        if self.course.rare.progress.is_none()
            && slice == self.budget.first_slice()
            && self.speculative.take_if_right(self.access.world, self.id, request, self.access.answers)
        {
            std::mem::swap(&mut self.planner.findings, &mut self.speculative.findings);
            if self.access.answers.learn_from(&mut self.speculative.answers) {
                self.access.memo.paths.askers.push(self.id);
            }
            let notes = self.access.memo.reads.notes();
            notes.note(self.speculative.validity.topics);
            notes.lapse_at(self.speculative.validity.until);
            return self.speculative.choice.clone();
        }
        if let Some(rare) = self.course.rare.if_any() {
            rare.progress.take().into_iter().for_each(|progress| self.planner.progress = progress);
            std::mem::swap(&mut rare.failures, &mut self.planner.failures);
        }
        let starts_early = self.budget.limit.is_some()
            && self.course.is_idle()
            && self.access.world.deferred(self.id).next().is_none();
        let usual = self.planner.settings;
        self.planner.settings = SearchSettings { slice, most, starts_early, keeps_failures: true, ..usual };
        let choice = self.planner.choose(&self.access.present(), self.tasks, request);
        self.planner.settings = usual;
        if !self.planner.failures.is_empty() {
            std::mem::swap(&mut self.course.rare.change().failures, &mut self.planner.failures);
        }
        if self.planner.findings.goes_on {
            let mut progress = std::mem::take(&mut self.planner.progress);
            let long = &mut self.budget.long;
            let place = long.iter().position(|agent| *agent == self.id).unwrap_or(long.len());
            long.extend((place == long.len()).then_some(self.id));
            if place >= MAX_PAUSED_SEARCHES {
                progress.drop_search();
            }
            self.course.rare.change().progress = Some(progress);
        }
        choice
    }
}
