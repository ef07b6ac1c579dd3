//! Watches a running plan each tick: aborts it, fails it, or ends steps that are no longer needed.

use std::ops::Range;

use super::Actor;
use super::check::{Breakage, Trial};
use crate::agent::state::Phase;
use crate::ids::Binding;
use crate::plan::Role;
use crate::world::Reach;
use crate::{Outcome, Reason, ReasonKind};

impl Actor<'_> {
    pub fn watch(&mut self) {
        let validity = self.begin_validity();
        (self.sleep.watched, self.access.memo.reads.trusts_holds) = (validity, true);
        self.follow_sizeless(true);
        let replaceable = self.first_replaceable().filter(|_| !self.outlives_its_target());
        let later = replaceable.unwrap_or(self.course.steps.len());
        if let Some((outcome, reason)) = self.alarm(later) {
            self.stop(outcome, reason);
        } else if replaceable.is_some() && !self.course.is_locked() && self.loss(later..usize::MAX, false).is_some() {
            // The rethink finds the plan broken, and may keep the running step.
            self.sleep.rethink_soon();
        } else if self.course.pursuit.is_some()
            && !self.course.is_locked()
            && !self.outlives_its_target()
            && self.may_end_early()
        {
            self.settle();
            if self.waits_for_partners() {
                // Any stride may take it out of range.
                self.access.memo.reads.notes().note_margin(0.0);
                self.note_watched(validity);
            }
        } else {
            self.note_watched(validity);
        }
        self.publish_busy();
    }

    /// Why one of these steps, or else the goal, cannot go on: its target is gone, or an `abort_when` holds.
    fn loss(&mut self, steps: Range<usize>, with_goal: bool) -> Option<Reason> {
        let spared = if self.outlives_its_target() { self.step().1 } else { Binding::NONE };
        let (model, goal) = (self.model, self.goal().zip(self.course.pursuit).filter(|_| with_goal));
        let steps = self.course.steps.iter().take(steps.end).skip(steps.start).filter(|step| step.is_needed);
        let mut watched = steps
            .map(|step| (&step.way(model).aim, step.target))
            .chain(goal.map(|(goal, pursuit)| (&goal.aim, pursuit.summary.target)));
        if watched.clone().any(|(_, target)| target != spared && !self.access.world.still_has(target)) {
            return Some(ReasonKind::TargetLost.into());
        }
        let present = self.access.present();
        let clause = watched.find_map(|(aim, target)| present.first_true(&aim.abort_when, target))?;
        Some(ReasonKind::AbortWhen.with(&clause.text))
    }

    /// What must stop the plan at once, if anything. The steps from `later` on are left out.
    fn alarm(&mut self, later: usize) -> Option<(Outcome, Reason)> {
        if self.course.is_idle() {
            return None;
        }
        let is_gone = |target: Binding| !self.access.world.still_has(target);
        if self.course.active.is_some() && is_gone(self.step().1) && !self.outlives_its_target() {
            return Some((Outcome::Aborted, ReasonKind::TargetLost.into()));
        }
        if !self.course.is_locked() {
            if self.course.must_cancel {
                return self.course.rare.dismissal.clone().or(Some((Outcome::Cancelled, ReasonKind::Game.into())));
            }
            if let Some(reason) = self.loss(self.course.current..later, true) {
                return Some((Outcome::Aborted, reason));
            }
            if self.access.world.bookings.has_evicted(self.id) {
                return Some((Outcome::Aborted, ReasonKind::Claimed.into()));
            }
        }
        if let Some(reason) = self.watch_conditions() {
            if self.keeps_undoing_itself() {
                return Some((Outcome::Failed, ReasonKind::NoProgress.into()));
            }
            return Some((Outcome::Aborted, reason));
        }
        let (elapsed, (way, target)) =
            (self.access.world.now - self.course.active.as_ref()?.on_target_since(), self.step());
        let failure = self
            .access
            .present()
            .first_true(&way.running.fail_when, target)
            .map(|clause| ReasonKind::FailWhen.with(&clause.text));
        let timeout = self
            .course
            .active
            .as_ref()?
            .timeout(way)
            .filter(|timeout| elapsed >= *timeout)
            .map(|_| ReasonKind::Timeout.into());
        failure.or(timeout).map(|reason| (Outcome::Failed, reason))
    }

    /// A cheap test of whether `settle` could have anything to do.
    fn may_end_early(&mut self) -> bool {
        let Some(runs_done) = self.course.active.as_ref().map(|active| active.runs_done) else { return true };
        let current = self.course.current;
        let doubtful = match self.role(current) {
            Role::Move if self.has_arrived() => return true,
            Role::Move => self.served_step().filter(|served| self.role(*served) != Role::Finish),
            Role::Step => Some(current),
            Role::Finish => (runs_done > 0 && self.step().0.has_sizeless_effect()).then_some(current),
        };
        let mut is_needless = |step: usize| {
            self.plainly_needed(step - current + 1).unbounded_shr((step - current) as u32) == 0
                && self.works_without(step, Trial::QUICK).is_ok()
        };
        doubtful.is_some_and(&mut is_needless) || self.goal_is_reached()
    }

    fn goal_is_reached(&mut self) -> bool {
        self.goal()
            .zip(self.course.pursuit)
            .is_some_and(|(goal, pursuit)| self.access.present().has_what_it_wants(goal, pursuit.summary.target))
    }

    /// How near the current step, a move, must get.
    pub(super) fn reach_of_move(&mut self) -> Option<Reach> {
        let (target, served) = (self.step().1, self.served_step().map(|served| &self.course.steps[served]));
        let of_goal = self.goal().zip(self.course.pursuit).map(|(goal, pursuit)| (&goal.aim, pursuit.summary.target));
        match served.map(|step| (&self.way(step).aim, step.target)).or(of_goal) {
            Some((aim, Binding { with, .. })) => self.access.present().reach(aim, Binding { with, ..target }),
            None => self.access.world.locate(target.object).map(|at| Reach::within(at, 0.0)),
        }
    }

    fn has_arrived(&mut self) -> bool {
        self.reach_of_move().is_some_and(|reach| {
            let target = self.step().1;
            self.access.present().is_within(target, &reach)
        })
    }

    /// Brings the plan to a step that is needed and leaves it checked, or else ends it.
    ///
    /// If only what comes after the running step is broken, that is left to a rethink.
    pub(super) fn settle(&mut self) {
        match self.try_settle() {
            Err(breakage) if self.spares_running_step(&breakage) => {
                self.sleep.rethink_soon();
            }
            Err(breakage) => self.stop(Outcome::Aborted, breakage.reason),
            Ok(()) => {}
        }
    }

    /// Like `settle`, but leaves a broken plan to the caller.
    pub(super) fn try_settle(&mut self) -> Result<(), Breakage> {
        while self.course.pursuit.is_some() {
            if self.course.current == self.course.steps.len() || self.goal_is_reached() {
                while self.course.current < self.course.steps.len() {
                    self.drop_step(ReasonKind::Satisfied);
                }
                self.end_plan(Outcome::Completed, None);
                break;
            }
            let current = self.course.current;
            if self.has_done_enough() {
                self.drop_step(ReasonKind::NotNeeded);
            } else if let Err(breakage) = self.check() {
                return Err(breakage);
            } else if !self.course.steps[current].is_needed {
                self.drop_step(ReasonKind::NotNeeded);
            } else if self.role(current) == Role::Move && self.has_arrived() {
                let (way, target) = self.step();
                self.access.world.end_back_off(self.id, way.action, target.object);
                self.drop_step(ReasonKind::Arrived);
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Whether the running step has an effect without a size, and the rest of the plan no longer needs it.
    fn has_done_enough(&mut self) -> bool {
        let Some(runs_done) = self.course.active.as_ref().map(|active| active.runs_done) else { return false };
        let (current, (way, _)) = (self.course.current, self.step());
        let is_free_to_stop = match self.role(current) {
            Role::Move => false,
            Role::Step => true,
            Role::Finish => runs_done > 0 && way.running.repeat_while.is_empty() && way.running.max_runs.is_none(),
        };
        is_free_to_stop && way.has_sizeless_effect() && self.is_dispensable()
    }

    /// Skips the current step or, if it has started, ends it well.
    fn drop_step(&mut self, reason_kind: ReasonKind) {
        let (way, target) = self.step();
        match self.course.active.as_ref().map(|active| active.phase) {
            None => self.skip_step(),
            Some(phase) if phase == Phase::BetweenRuns || way.has_sizeless_effect() && !way.moves => {
                if phase != Phase::BetweenRuns {
                    self.access.apply(&way.hooks.on_success, target);
                }
                self.access.world.end_back_off(self.id, way.action, target.object);
                self.end_step(Outcome::Completed, None);
            }
            Some(_) => self.end_step(Outcome::CompletedEarly, Some(reason_kind.into())),
        }
    }
}
