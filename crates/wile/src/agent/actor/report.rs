//! Takes in what the game has said about a run: what it changes, and whether the step runs again.

use super::Actor;
use super::check::Trial;
use crate::agent::state::{Ending, Phase};
use crate::model::Way;
use crate::number::ONE;
use crate::plan::Role;
use crate::{Outcome, ReasonKind, Report};

const RUNS_WITHOUT_PROGRESS_TO_FAIL: u8 = 3;

impl Actor<'_> {
    pub fn take_reports(&mut self) {
        match self.course.active.as_mut().and_then(|active| active.ending.take()) {
            Some(Ending::Reported(Report::Failure)) => self.stop(Outcome::Failed, ReasonKind::Reported),
            Some(Ending::Reported(report)) => self.succeed(report),
            Some(Ending::Early) => {
                self.note_arrival();
                self.end_step(Outcome::CompletedEarly, Some(ReasonKind::Game.into()));
            }
            None => {}
        }
        self.complete_after_last_step();
        if std::mem::take(&mut self.course.must_abort) && !self.course.is_idle() {
            self.stop(Outcome::Aborted, ReasonKind::Game);
        }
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
        let is_wanted = is_told_to_repeat || self.senses.present().all_hold(&way.running.repeat_while, target);
        if !(is_wanted && self.can_repeat(way, target)) {
            self.senses.world.end_back_off(self.id, way.action, target);
            self.end_step(Outcome::Completed, None);
            self.complete_after_last_step();
        }
    }

    fn can_repeat(&mut self, way: &Way, target: i64) -> bool {
        let present = self.senses.present();
        present.world.living(target) == target
            && present.all_hold(&way.requires, target)
            && present.reach(&way.aim, target).is_none_or(|reach| reach.is_met(present.at, false))
    }

    fn note_arrival(&mut self) {
        if self.step().0.moves {
            self.course.arrived_at = self.performed_on();
        }
    }

    /// The first of the current step's tasks, from `first` on, whose `when` holds.
    pub(super) fn next_task(&mut self, first: usize) -> Option<usize> {
        let ((way, target), present) = (self.step(), self.senses.present());
        (first..way.running.tasks.len()).find(|task| present.all_hold(&way.running.tasks[*task].when, target))
    }

    fn succeed(&mut self, report: Report) {
        let (way, target) = (self.step().0, self.performed_on());
        let done = self.course.active.as_ref().map_or(usize::MAX, |active| active.task);
        let next_task = way.running.tasks.get(done).and_then(|task| {
            self.senses.apply(&task.effects, target);
            self.next_task(done + 1)
        });
        let Some(active) = &mut self.course.active else { return };
        if let Some(task) = next_task.filter(|_| report == Report::Success) {
            (active.task, active.phase) = (task, Phase::BetweenTasks);
            return;
        }
        (active.phase, active.is_told_to_repeat) = (Phase::BetweenRuns, report == Report::SuccessAndRepeat);
        active.share_left = ONE;
        active.runs_done = active.runs_done.saturating_add(1);
        // A move's effects were applied when it started.
        self.senses.apply(way.effects.iter().filter(|_| !way.moves).chain(&way.hooks.on_success), target);
        self.note_arrival();
        self.repeat_or_complete(way, self.step().1, report);
    }

    fn repeat_or_complete(&mut self, way: &Way, target: i64, report: Report) {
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
                    && self.senses.present().all_hold(&running.repeat_while, target)
            }
        };
        if wants_again && self.can_repeat(way, target) {
            if needed != 0 && !self.is_making_progress(way, target, needed) {
                self.stop(Outcome::Failed, ReasonKind::NoProgress);
            }
            return;
        }
        match breakage.and_then(|breakage| breakage.step) {
            Some(later) if !wants_again && self.let_down(way, later) => {
                self.senses.world.back_off(self.id, way.action, target, running.retry_after)
            }
            _ => self.senses.world.end_back_off(self.id, way.action, target),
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

    /// The values of the facts that a way changes without a size, signed so that more is better.
    pub(super) fn sizeless_values(&mut self, way: &Way, target: i64) -> smallvec::SmallVec<[i64; 2]> {
        let present = self.senses.present();
        way.planned_effects()
            .filter_map(|effect| Some(effect.sizeless()? * present.eval(&effect.place, target)))
            .collect()
    }

    /// After a reload, the running step may change other facts than it did.
    pub fn measure_progress_afresh(&mut self) {
        if self.course.active.is_some() {
            let (way, target) = self.step();
            let bests = self.sizeless_values(way, target);
            self.course.active.iter_mut().for_each(|active| active.bests.clone_from(&bests));
        }
    }

    fn is_making_progress(&mut self, way: &Way, target: i64, needed: u64) -> bool {
        let values = self.sizeless_values(way, target);
        let Some(active) = &mut self.course.active else { return false };
        let sizeless = way.planned_effects().take(64).enumerate().filter(|(_, effect)| effect.sizeless().is_some());
        active.runs_without_progress += 1;
        for ((index, _), (best, value)) in sizeless.zip(active.bests.iter_mut().zip(values)) {
            if value > *best && needed >> index & 1 != 0 {
                active.runs_without_progress = 0;
            }
            *best = value.max(*best);
        }
        active.runs_without_progress < RUNS_WITHOUT_PROGRESS_TO_FAIL
    }
}
