//! Looks for a plan, or for a better one, and changes over to it.

use std::num::NonZeroU64;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Actor;
use super::member::request_in_role;
use super::repair::Repair;
use crate::agent::state::{LiveStep, Order, OrderKind, Pursuit};
use crate::ids::{Binding, GoalId};
use crate::model::{Child, Moment};
use crate::plan::{Choice, Request, Summary, Work};
use crate::world::{Loss, MemberState};
use crate::{EventKind, Outcome, Reason, ReasonKind, StepStatus, number};

/// Bounds a tick's work when plans undo themselves or claims pass back and forth.
pub(super) const MAX_RETHINKS_A_TICK: u8 = 3;

/// Apart from its decision, and from going through its plan.
const WORK_OF_A_RETHINK: Work = Work::parts(28);

/// A plan is charged as it is adopted for starting and ending its steps, as those cannot wait.
const WORK_OF_A_STEP: Work = Work::parts(48);

/// The rest of a long plan is far off, and must not make this tick seem long.
const STEPS_CHARGED: usize = 6;

impl Actor<'_> {
    /// Rethinks if it is time to, and starts what is next.
    ///
    /// False if its plan has just ended and freed what others wait for. It must act again after them.
    pub fn act(&mut self) -> bool {
        while !self.course.paused {
            self.confirm_repeat();
            self.skip_needless_rethink();
            if self.may_rethink_now() {
                let validity = self.begin_validity();
                self.planner.scratch.replay.work = Work::default();
                let needs_check = self.course.checked_at != Some(self.access.world.writes);
                let is_checked = !needs_check || self.outlives_its_target();
                if let Some(breakage) = (!is_checked).then(|| self.try_settle().err()).flatten() {
                    match self.repair(&breakage) {
                        Repair::Made => {}
                        Repair::Impossible => self.stop(Outcome::Aborted, breakage.reason),
                        Repair::Pending => {
                            self.note_rethink();
                            self.proceed();
                            break;
                        }
                    }
                }
                if self.course.is_idle() && self.access.world.has_offers() {
                    self.publish_busy();
                    return false;
                }
                self.rethink();
                // What an earlier check read is not known.
                let is_whole = (needs_check || self.course.is_idle()) && self.course.rare.progress.is_none();
                self.sleep.thought = self.with_reads(validity, if is_whole { i64::MAX } else { 0 });
            }
            // Starts earlier in this tick, and the hooks of the plan just left, may have changed things.
            if self.course.active.is_none() && self.course.checked_at != Some(self.access.world.writes) {
                self.settle();
            }
            if !self.course.is_idle() || !self.may_rethink_now() {
                self.access.memo.reads.reset();
                self.access.memo.reads.trusts_holds = true;
                self.proceed();
                self.note_followed();
                break;
            }
        }
        self.publish_busy();
        self.go_to_sleep();
        true
    }

    fn is_due_to_rethink(&self) -> bool {
        let (course, sleep) = (&*self.course, &*self.sleep);
        sleep.next_rethink <= self.access.world.now
            && sleep.rethinks_this_tick < MAX_RETHINKS_A_TICK
            && !course.cannot_rethink()
    }

    fn may_rethink_now(&self) -> bool {
        self.is_due_to_rethink() && self.budget.has_room()
    }

    /// `None` unless it has a rethink to do.
    pub fn place_in_line(&mut self) -> Option<NonZeroU64> {
        (self.is_due_to_rethink() && !self.would_think_the_same())
            .then(|| self.sleep.place_in_line(self.course.is_idle()))
    }

    pub(super) fn would_think_the_same(&self) -> bool {
        self.sleep.next_rethink != 0 && self.sleep.thought.holds_for_thinking(self.access.world, self.id)
    }

    fn skip_needless_rethink(&mut self) {
        if self.is_due_to_rethink() && self.would_think_the_same() {
            self.sleep.rethinks_this_tick += 1;
            self.sleep.next_rethink = self.next_routine_rethink(self.access.world.now);
            if self.course.rare.journal.is_some() {
                self.record_decision(self.request());
            }
        }
    }

    fn note_rethink(&mut self) {
        self.sleep.rethinks_this_tick += 1;
        self.budget.spend(WORK_OF_A_RETHINK + std::mem::take(&mut self.planner.scratch.replay.work));
        self.put_off_rethink();
    }

    #[inline]
    pub(super) fn put_off_rethink(&mut self) {
        (self.sleep.waiting_since, self.sleep.place) = (None, None);
        self.sleep.next_rethink = self.next_routine_rethink(self.access.world.now);
    }

    fn rethink(&mut self) {
        self.access.world.forget_the_gone(self.id);
        self.forgive_stalls();
        if !self.course.rare.order.is_some_and(|order| self.obey(order)) {
            match self.choose(self.request()) {
                _ if self.planner.findings.is_pending => {}
                Some(Choice::New(summary, steps)) => self.adopt(summary, steps, None),
                None if self.course.pursuit.is_some() => {
                    self.note_cause(ReasonKind::Graph, None);
                    self.stop(Outcome::Cancelled, ReasonKind::Graph);
                    self.outbox.tracer.cause = None;
                }
                Some(Choice::Keep(_)) | None => {}
            }
        }
        if let Some(rare) = self.access.answers.rare.as_mut().filter(|_| !self.planner.findings.goes_on) {
            rare.use_up_targets(&self.model.words.sensors, self.access.world.now, &mut self.access.memo.reads);
        }
        self.note_rethink();
        if self.model.has_jobs() && self.course.rare.progress.is_none() {
            if self.course.is_idle() {
                self.settle_idle_role();
            }
            self.list_for_roles(true);
        }
    }

    /// What the planner is asked: for the forced goal, if there is one.
    pub(super) fn request(&self) -> Request {
        let remaining_score = self.course.pursuit.map_or(0, |pursuit| pursuit.remaining_score);
        let holding = self.course.holding(self.model, self.tasks, self.access.world, self.id, remaining_score);
        match self.course.rare.order {
            Some(Order { kind: OrderKind::Goal(goal), target, has_begun }) => Request {
                only: Some(goal),
                forced_on: Some(target),
                holding: holding.filter(|_| has_begun),
                role: None,
            },
            _ => request_in_role(self.access.world, self.id, Request { holding, ..Request::default() }),
        }
    }

    /// Carries out the game's order. False if it is over, so that the agent should choose for itself.
    fn obey(&mut self, order: Order) -> bool {
        let target = order.target;
        match order.kind {
            OrderKind::Step(way) => {
                let is_lost = !self.access.world.still_has(target);
                if is_lost || !self.access.world.has_room_in(self.id, target) {
                    let reason = if is_lost { ReasonKind::TargetLost } else { ReasonKind::Claimed };
                    self.hand_back(Outcome::Aborted, Some(reason.into()));
                    return false;
                }
                self.access.world.claim_all(self.id, target);
                self.access.world.end_part(self.id, MemberState::Lost(Loss::Game));
                if !self.course.is_idle() {
                    self.stop(Outcome::Cancelled, ReasonKind::Game);
                }
                self.access.world.wait_for(self.id, &[]);
                self.access.world.bookings.wait_for(self.id, &[]);
                let step = LiveStep {
                    way: way as u32,
                    operator: 0,
                    target: order.target,
                    cost: 0,
                    parent: None,
                    status: StepStatus::Pending,
                    is_needed: true,
                };
                self.course.steps.push(step);
            }
            OrderKind::Goal(goal) => match self.choose(self.request()) {
                _ if self.planner.findings.is_pending => return true,
                Some(Choice::New(summary, steps)) => self.adopt(
                    summary,
                    steps,
                    (!order.has_begun).then(|| (Outcome::Cancelled, ReasonKind::Game.into())),
                ),
                Some(Choice::Keep(_)) => {}
                None => {
                    let is_satisfied = self.access.present().forced_goal_is_satisfied(goal, target);
                    self.hand_back(if is_satisfied { Outcome::Completed } else { Outcome::Failed }, None);
                    return false;
                }
            },
        }
        self.course.rare.change().order = Some(Order { has_begun: true, ..order });
        true
    }

    /// Why the latest decision did not keep the running plan, whose goal is `held`.
    fn why_replaced(&mut self, held: GoalId) -> ReasonKind {
        if !self.planner.findings.was_outranked() {
            ReasonKind::Dearer
        } else if self.agent_type().graph.is_none_or(|root| self.graph_leads_to(root, held)) {
            ReasonKind::Outranked
        } else {
            ReasonKind::Graph
        }
    }

    fn graph_leads_to(&mut self, root: usize, goal: GoalId) -> bool {
        let (graph, present) = (&self.model.graph, self.access.present());
        let mut is_seen: SmallVec<[bool; 64]> = smallvec![false; graph.len()];
        let mut to_visit: SmallVec<[Child; 32]> = smallvec![Child::Node(root)];
        while let Some(child) = to_visit.pop() {
            match child {
                Child::Goal(found) if found == goal => return true,
                Child::Goal(_) => {}
                Child::Node(node) => {
                    if !std::mem::replace(&mut is_seen[node], true)
                        && present.all_hold(&graph[node].holds_while, Binding::NONE)
                    {
                        // Higher ranks first: the decision has asked their sensors already.
                        to_visit.extend(graph[node].children.iter().rev().copied());
                    }
                }
            }
        }
        false
    }

    /// Replaces the running plan, if any, with one of the latest decision.
    pub(super) fn adopt(&mut self, summary: Summary, found: Range<usize>, ending: Option<(Outcome, Reason)>) {
        let (mut steps, present) = (std::mem::take(&mut self.trials.adopted), self.access.present());
        let pursuit = Pursuit::begin(&present, self.tasks, self.planner, (summary, found), None, &mut steps);
        let is_free_choice = ending.as_ref().is_none_or(|(outcome, _)| *outcome == Outcome::Cancelled);
        self.take_up(pursuit, steps, ending, is_free_choice);
    }

    /// A running step that the new plan starts with goes on. So does the goal if it is the same, and `may_go_on`.
    pub(super) fn take_up(
        &mut self,
        mut pursuit: Pursuit,
        mut steps: Vec<LiveStep>,
        ending: Option<(Outcome, Reason)>,
        may_go_on: bool,
    ) {
        let summary = pursuit.summary;
        let goal = &self.model.goal_ways[self.tasks.get(summary.task).goal_way];
        let planned_at = self.access.world.writes;
        self.budget.spend(WORK_OF_A_STEP + WORK_OF_A_STEP * steps.len().min(STEPS_CHARGED));

        if !self.access.world.teams.is_empty() {
            self.note_plan_for_jobs(goal.goal);
        }
        // Claiming first keeps what both plans use from being offered to others in between.
        for object in steps.iter().map(|step| step.target).chain([summary.target]) {
            self.access.world.claim_all(self.id, object);
        }
        let mut goal_goes_on = false;
        if let Some((old_goal, old)) = self.goal().zip(self.course.pursuit) {
            let (outcome, reason) =
                ending.unwrap_or_else(|| (Outcome::Cancelled, self.why_replaced(old_goal.goal).into()));
            self.note_cause(reason.kind, Some((&pursuit, &steps)));
            if old_goal.goal == goal.goal && may_go_on {
                pursuit.priority = old.priority;
                goal_goes_on = old.summary.task == summary.task && old.summary.target == summary.target;
            }
            let is_same = |first: &LiveStep| {
                let (way, target) = self.step();
                first.way == self.course.steps[self.course.current].way && (way.moves || first.target == target)
            };
            if self.course.active.is_some() && steps.first().is_some_and(is_same) {
                steps[0].status = StepStatus::Running;
            } else {
                self.end_step(outcome, Some(reason.clone()));
            }
            self.retire_plan(outcome, Some(reason), goal_goes_on);
            self.outbox.tracer.cause = None;
        }
        self.course.steps.reserve_exact(steps.len());
        self.course.steps.append(&mut steps);
        self.trials.adopted = steps;
        self.course.pursuit = Some(pursuit);
        self.hold_targets();
        (self.course.checked_at, self.course.arrived_at) = (Some(planned_at), Binding::NONE);

        if !self.model.reserved.is_empty() {
            self.book_afresh();
        }

        let target = self.access.world.last_seen(summary.target.object);
        let with = self.access.world.further_targets(&goal.aim, summary.target);
        self.emit(EventKind::PlanStarted { target, with, score: number::to_f64(summary.score) });
        self.announce_goal(Moment::Planned);
        (0..self.course.steps.len()).for_each(|step| self.announce_step(step, Moment::Planned));
        if !goal_goes_on {
            self.access.apply(&goal.hooks.on_start, summary.target);
            self.announce_goal(Moment::Start);
        }
        self.measure_shortfall();
    }
}
