//! Takes in what the game has said about a run: what it changes, and whether the step runs again.

use super::Actor;
use super::check::Trial;
use crate::agent::state::{Ending, Phase};
use crate::ids::Binding;
use crate::model::Way;
use crate::number::ONE;
use crate::plan::Role;
use crate::world::{Supposed, Writes};
use crate::{Outcome, ReasonKind, Report};

impl Actor<'_> {
    pub fn take_reports(&mut self) {
        self.pay_for_ground();
        self.count_success();
        match self.course.active.as_mut().and_then(|active| Some((active.ending.take()?, active.phase))) {
            Some((Ending::Reported(Report::Failure), _)) => self.stop(Outcome::Failed, ReasonKind::Reported),
            Some((Ending::Reported(_), Phase::BetweenTasks)) => {}
            Some((Ending::Reported(report), _)) => {
                self.note_arrival();
                let (way, target) = self.step();
                self.repeat_or_complete(way, target, report);
            }
            Some((Ending::Early, _)) if self.is_last_step() && self.has_stalled() => {
                self.stop(Outcome::Failed, ReasonKind::NoProgress)
            }
            Some((Ending::Early, _)) => {
                self.note_arrival();
                self.end_step(Outcome::CompletedEarly, Some(ReasonKind::Game.into()));
            }
            None => {}
        }
        self.complete_after_last_step();
        if std::mem::take(&mut self.course.must_abort) && !self.course.is_idle() {
            self.stop(Outcome::Aborted, ReasonKind::Game);
        }
        self.rebook();
    }

    fn complete_after_last_step(&mut self) {
        if self.course.current == self.course.steps.len() && !self.course.steps.is_empty() {
            self.end_plan(Outcome::Completed, None);
        }
    }

    /// Completes a step that was to run again, if other agents have since taken away what that rests on.
    pub(super) fn confirm_repeat(&mut self) {
        let Some(active) = self.course.active.as_ref().filter(|active| active.phase == Phase::BetweenRuns) else {
            return;
        };
        let (is_told_to_repeat, (way, target)) = (active.is_told_to_repeat, self.step());
        let is_wanted = is_told_to_repeat || self.access.present().all_hold(&way.running.repeat_while, target);
        if !(is_wanted && self.can_repeat(way, target)) {
            self.access.world.end_back_off(self.id, way.action, target.object);
            self.end_step(Outcome::Completed, None);
            self.complete_after_last_step();
        }
    }

    fn can_repeat(&mut self, way: &Way, target: Binding) -> bool {
        let present = self.access.present();
        present.world.still_has(target)
            && present.all_hold(&way.requires, target)
            && present
                .reach(&way.aim, target)
                .is_none_or(|reach| present.is_in_range(present.at, false, target, &reach))
    }

    fn note_arrival(&mut self) {
        if self.step().0.moves {
            self.course.arrived_at = self.performed_on();
        }
    }

    /// The first of the current step's tasks, from `first` on, whose `when` holds.
    pub(super) fn next_task(&mut self, first: usize) -> Option<usize> {
        let ((way, target), present) = (self.step(), self.access.present());
        (first..way.running.tasks.len()).find(|task| present.all_hold(&way.running.tasks[*task].when, target))
    }

    /// Whether a success would end the run: false if another of its tasks would follow.
    pub fn is_last_task(&mut self) -> bool {
        let (task, (way, target)) = (self.course.active.as_ref().map_or(usize::MAX, |active| active.task), self.step());
        let Some([task, later @ ..]) = way.running.tasks.get(task..) else { return true };
        let present = self.access.present();
        let mut after = Supposed::new(&present, target);
        after.apply(&task.effects);
        !later.iter().any(|task| task.when.iter().all(|clause| clause.expr.holds(&after)))
    }

    /// Applies the effects of a success that has been reported, or aborts the step if it comes too late to count.
    ///
    /// The report stays, for [`take_reports`](Self::take_reports) to decide what follows. It tells what was written.
    pub fn count_success(&mut self) -> Writes {
        let Some(active) = &self.course.active else { return Writes::new() };
        let (done, Some(report)) = (active.task, active.uncounted_success()) else { return Writes::new() };
        self.pay_for_ground();
        if let Some(reason) = self.refusal(report, false) {
            self.stop(Outcome::Aborted, reason);
            return Writes::new();
        }
        let ((way, _), target, mut writes) = (self.step(), self.performed_on(), Writes::new());
        let next_task = way.running.tasks.get(done).and_then(|task| {
            writes = self.change_as_step(target, |supposed| supposed.apply(&task.effects));
            self.next_task(done + 1)
        });
        let Some(active) = &mut self.course.active else { return writes };
        if let Some(task) = next_task.filter(|_| report == Report::Success) {
            (active.task, active.phase) = (task, Phase::BetweenTasks);
            return writes;
        }
        (active.phase, active.is_told_to_repeat) = (Phase::BetweenRuns, report == Report::SuccessAndRepeat);
        active.share_left = ONE;
        active.runs_done = active.runs_done.saturating_add(1);
        self.pay_for_arrival();
        if !self.model.reserved.is_empty() && way.running.tasks.is_empty() {
            self.use_advertised(way, target);
        }
        // A move has made its effects on the way.
        let effects = if way.moves { &[][..] } else { &way.effects };
        if !effects.is_empty() || !way.hooks.on_success.is_empty() {
            let effects = effects.iter().chain(&way.hooks.on_success);
            writes.append(&mut self.access.change(target, |supposed| supposed.apply(effects)));
        }
        writes
    }

    fn is_last_step(&self) -> bool {
        self.course.current + 1 == self.course.steps.len()
    }

    fn repeat_or_complete(&mut self, way: &Way, target: Binding, report: Report) {
        let (current, running) = (self.course.current, &way.running);
        let is_open_ended = !running.repeat_while.is_empty() || running.max_runs.is_some();
        let may_be_unfinished = is_open_ended || !way.advertises.is_empty() || way.has_sizeless_effect();
        let breakage = may_be_unfinished.then(|| self.works_without(current, Trial::FULL).err()).flatten();
        let needed = if breakage.is_some() { self.needed_sizeless_effects(way) } else { 0 };

        let runs_done = self.course.active.as_ref().map_or(0, |active| active.runs_done);
        let is_wanted = needed != 0
            || is_open_ended && (breakage.is_some() || self.role(current) == Role::Finish || !self.is_dispensable());
        let wants_again = match report {
            _ if way.moves => false,
            Report::SuccessAndRepeat => true,
            Report::SuccessAndStop => false,
            _ => {
                is_wanted
                    && running.max_runs.is_none_or(|most| runs_done < most)
                    && self.access.present().all_hold(&running.repeat_while, target)
            }
        };
        if wants_again && self.can_repeat(way, target) {
            if needed != 0 && !self.is_making_progress(way, target, needed) {
                self.stop(Outcome::Failed, ReasonKind::NoProgress);
            } else if self.is_last_step() {
                self.note_tried();
            }
            return;
        }
        let misses_goal = breakage.as_ref().is_some_and(|breakage| breakage.step.is_none());
        if (self.is_last_step() || misses_goal) && self.has_stalled() {
            return self.stop(Outcome::Failed, ReasonKind::NoProgress);
        }
        match breakage.and_then(|breakage| breakage.step) {
            Some(later) if !wants_again && self.let_down(way, later) && !self.has_helped_later_steps() => {
                self.back_off(way, target)
            }
            _ => self.access.world.end_back_off(self.id, way.action, target.object),
        }
        self.end_step(Outcome::Completed, None);
    }

    /// Whether the later step would work, had the current one given what it advertised.
    fn let_down(&mut self, way: &Way, later: usize) -> bool {
        let applied = way.effects.iter().take(64).enumerate().filter(|(_, effect)| effect.sizeless().is_none());
        let trial = Trial { without: applied.fold(0, |bits, (index, _)| bits | 1 << index), ..Trial::FULL };
        !way.advertises.is_empty()
            && self.try_rest(&[], trial).err().is_none_or(|breakage| breakage.step.is_none_or(|step| step > later))
    }

    /// A bit for each planned effect that has no size and that the rest of the plan is waiting on.
    fn needed_sizeless_effects(&mut self, way: &Way) -> u64 {
        let bits = || {
            way.planned_effects()
                .take(64)
                .enumerate()
                .filter(|(_, effect)| effect.sizeless().is_some())
                .map(|(index, _)| 1 << index)
        };
        let mut works = |without: u64| self.try_rest(&[], Trial { without, ..Trial::FULL }).is_ok();
        let all = bits().sum();
        if all == 0 || !works(0) || works(all) {
            return 0;
        }
        // If any one of them will do, progress in any counts.
        Some(bits().filter(|bit| !works(*bit)).sum()).filter(|needed| *needed != 0).unwrap_or(all)
    }
}
