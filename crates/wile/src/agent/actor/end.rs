//! Ends steps and plans. Every end goes through here, so hooks, counts and claims stay paired.

use super::Actor;
use crate::agent::state::OrderKind;
use crate::ids::Binding;
use crate::model::{Hooks, Moment};
use crate::world::SUCCESS_RATES;
use crate::{EventKind, Outcome, Reason, ReasonKind, StepStatus, Subject};

impl Actor<'_> {
    /// Ends the running step, if there is one. A run's own effects and `on_success` are applied before this.
    pub(super) fn end_step(&mut self, outcome: Outcome, reason: Option<Reason>) {
        self.pay_for_ground();
        let Some(active) = self.course.active.take() else { return };
        self.leave_path();
        let (way, target) = (self.step().0, self.course.binding_of(active.told));
        let run = self.course.run(self.access.world, self.id, active.told.renumbered(self.access.world));
        self.emit(EventKind::StepEnded { run, outcome, reason });
        if outcome == Outcome::Failed {
            self.back_off(way, target);
        }
        if let Some(moment) = self.conclude(way.action.into(), &way.hooks, target, outcome) {
            self.announce_step(self.course.current, moment);
        }
        self.access.apply(&way.hooks.on_end, target);
        self.leave_step(StepStatus::Ended(outcome));
    }

    pub(super) fn skip_step(&mut self) {
        let step = self.course.steps[self.course.current];
        self.emit(EventKind::StepSkipped {
            action: self.way(&step).action,
            target: self.access.world.last_seen(step.target.object),
            with: self.access.world.further_targets(&self.way(&step).aim, step.target),
        });
        self.leave_step(StepStatus::Skipped);
    }

    fn leave_step(&mut self, status: StepStatus) {
        self.access.world.release_all(self.id, self.step().1);
        self.course.steps[self.course.current].status = status;
        self.course.current += 1;
        self.course.checked_at = None;
        // Partners may be waiting for it to get this far.
        if let Some((team, ..)) = self.access.world.teams.working(self.id) {
            self.access.world.board.review(team);
        }
    }

    /// Counts a success or failure, starts the cooldown, and says what there is to announce.
    fn conclude(&mut self, subject: Subject, hooks: &Hooks, target: Binding, outcome: Outcome) -> Option<Moment> {
        let succeeded = match outcome {
            Outcome::Completed => true,
            Outcome::Failed => false,
            _ => return None,
        };
        let cooldown =
            hooks.cooldown.as_ref().map_or(0, |it| it.as_constant().unwrap_or_else(|| self.access.draw(it, target)));
        let world = &mut *self.access.world;
        let blackboard = &mut world.blackboards[self.id.0];
        world.types[blackboard.ty.index()].count(subject, succeeded);
        world.changes.note(SUCCESS_RATES);
        if cooldown > 0 {
            blackboard.cooldowns.insert(subject, world.now + cooldown);
        }
        if !succeeded {
            self.access.apply(&hooks.on_failure, target);
        }
        Some(if succeeded { Moment::Success } else { Moment::Failure })
    }

    /// Ends the plan or forced step, and the running step with it.
    pub fn stop(&mut self, outcome: Outcome, reason: impl Into<Reason>) {
        let reason = Some(reason.into());
        self.end_step(outcome, reason.clone());
        self.end_plan(outcome, reason);
    }

    /// Ends the plan, whose steps have all stopped.
    pub(super) fn end_plan(&mut self, outcome: Outcome, reason: Option<Reason>) {
        let is_games_doing =
            reason.as_ref().is_some_and(|reason| matches!(reason.kind, ReasonKind::Game | ReasonKind::Despawned));
        // A forced goal whose plan has broken gets another.
        let may_go_on = outcome == Outcome::Aborted && self.course.pursuit.is_some() && !is_games_doing;
        let target = self.goal_target();
        self.retire_plan(outcome, reason.clone(), false);
        if self.model.has_jobs() {
            self.note_end_for_jobs(outcome, reason.as_ref().map(|reason| reason.kind), target);
        }
        if !self.model.reserved.is_empty() {
            self.access.world.drop_bookings(self.id);
        }
        self.sleep.rethink_soon();
        if self.course.is_forced() && !may_go_on {
            self.hand_back(outcome, reason);
        }
    }

    /// Closes the plan's books. With `goal_goes_on`, another plan for the same goal is about to start.
    pub(super) fn retire_plan(&mut self, outcome: Outcome, reason: Option<Reason>, goal_goes_on: bool) {
        if let Some((goal, pursuit)) = self.goal().zip(self.course.pursuit) {
            let target = pursuit.summary.target;
            let with = self.access.world.further_targets(&goal.aim, target);
            self.emit(EventKind::PlanEnded {
                target: self.access.world.last_seen(target.object),
                with,
                outcome,
                reason,
            });
            if outcome == Outcome::Completed {
                self.access.apply(&goal.hooks.on_success, target);
                self.note_tried();
                // A trail that the game has broken unseen, as by a teleport in mid-move, must not mislead for long.
                self.access.answers.rare.iter_mut().for_each(|rare| rare.paths.break_trail());
            }
            if let Some(moment) = self.conclude(goal.goal.into(), &goal.hooks, target, outcome) {
                self.announce_goal(moment);
            }
            if !goal_goes_on {
                self.access.apply(&goal.hooks.on_end, target);
            }
            self.access.world.release_all(self.id, target);
        }
        for step in &self.course.steps[self.course.current..] {
            self.access.world.release_all(self.id, step.target);
        }
        self.course.steps.clear();
        if self.course.must_cancel {
            self.course.rare.if_any().into_iter().for_each(|rare| rare.dismissal = None);
        }
        (self.course.pursuit, self.course.current, self.course.must_cancel) = (None, 0, false);
        self.hold_targets();
    }

    pub fn hand_back(&mut self, outcome: Outcome, reason: Option<Reason>) {
        if let Some(order) = self.course.rare.if_any().and_then(|rare| rare.order.take()) {
            let goal = if let OrderKind::Goal(goal) = order.kind { Some(goal) } else { None };
            self.emit_about(goal, EventKind::HandedBack { outcome, reason });
            self.sleep.rethink_soon();
        }
    }
}
