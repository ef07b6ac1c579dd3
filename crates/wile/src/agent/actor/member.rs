//! An agent's side of being in a team: what its plans mean for its role, and when it must wait for its partners.

use super::Actor;
use crate::agent::state::Course;
use crate::expr::Expr;
use crate::ids::{Binding, GoalId, NONE};
use crate::model::{JobWay, Moment};
use crate::plan::Request;
use crate::world::{Loss, MemberState, World};
use crate::{AgentId, EventKind, Membership, Outcome, Reason, ReasonKind, Subject, TeamId};

impl Course {
    pub fn is_at_last_step(&self) -> bool {
        self.current < self.steps.len() && self.steps[self.current + 1..].iter().all(|step| !step.is_needed)
    }

    /// Whether its next step must wait for partners.
    #[inline]
    pub fn waits_for_partners(&self, world: &World, agent: AgentId) -> bool {
        self.active.is_none()
            && self.current < self.steps.len()
            && world.teams.working(agent).is_some_and(|(_, team, member)| {
                let (job, role) = world.role_of(team, member);
                !member.may_start || job.together && team.open_stages >> role.stage & 1 == 0 && self.is_at_last_step()
            })
    }
}

/// What a member is asked, where another agent would be asked `usual`.
#[inline]
pub(in crate::agent) fn request_in_role(world: &World, agent: AgentId, usual: Request) -> Request {
    let Some((_, team, member)) = world.teams.working(agent).filter(|_| usual.only.is_none()) else { return usual };
    let (job, role) = world.role_of(team, member);
    let mut holding = usual.holding;
    if job.together && member.has_begun_last && !role.supports {
        holding.iter_mut().for_each(|holding| holding.score_to_beat = i64::MIN);
    }
    match team.is_ordered {
        true => Request { only: Some(role.goal), forced_on: Some(Binding::to(member.target)), holding, role: None },
        false => Request { holding, role: Some((role.goal, member.target)), ..usual },
    }
}

impl Actor<'_> {
    pub fn waits_for_partners(&self) -> bool {
        self.course.waits_for_partners(self.access.world, self.id)
    }

    /// Before a step starts. False if it must wait.
    #[inline(never)]
    pub(super) fn may_start_in_team(&mut self) -> bool {
        let Some((id, ..)) = self.access.world.teams.working(self.id) else { return true };
        let (waits, is_last) = (self.waits_for_partners(), self.course.is_at_last_step());
        let arrival = self.distance_to_next_target().filter(|_| waits && self.course.arrived_at == self.step().1);
        let world = &mut *self.access.world;
        if let Some(member) = world.teams.member_mut(self.id) {
            member.arrived_within = member.arrived_within.or(arrival).filter(|_| waits);
            member.has_begun_last |= is_last && !waits;
        }
        if waits || is_last {
            world.board.review(id);
        }
        !waits
    }

    fn distance_to_next_target(&self) -> Option<f64> {
        let (world, step) = (&*self.access.world, self.course.steps.get(self.course.current)?);
        Some(world.distance_to(self.id, world.locate(step.target.object)?))
    }

    /// The game's word that it has arrived holds for a tick or, while it waits, as long as it is no farther off.
    #[inline(never)]
    pub(super) fn keep_arrival(&mut self) {
        let within = self.access.world.teams.working(self.id).and_then(|(.., member)| member.arrived_within);
        if within.zip(self.distance_to_next_target()).is_some_and(|(within, far)| far <= within) {
            self.course.arrived_at = self.step().1;
        }
    }

    /// Starts the step for which it was waiting, with no rethink in between.
    pub fn start_with_partners(&mut self) {
        self.proceed();
        self.publish_busy();
    }

    /// Whether its plan still works, and is at its last step.
    pub fn confirm_ready(&mut self) -> bool {
        if self.course.active.is_none() && self.course.checked_at != Some(self.access.world.writes) {
            self.settle();
        }
        self.course.is_at_last_step()
    }

    /// After a plan that had this target has ended, and no other has taken its place.
    #[inline(never)]
    pub(super) fn note_end_for_jobs(&mut self, outcome: Outcome, reason: Option<ReasonKind>, target: Binding) {
        let world = &mut *self.access.world;
        world.board.relist(self.id);
        let Some((id, team, member)) = world.teams.working(self.id) else { return };
        let (job, role) = world.role_of(team, member);
        let is_mid_act = job.together && member.has_begun_last && !role.supports;
        let ways = &self.model.goal_ways[self.model.goal_ways_of(world.blackboards[self.id.0].ty, role.goal)];
        let (supports, keeps_a_state) = (role.supports, ways.iter().all(|way| way.does.is_empty()));
        let part = match (outcome, reason) {
            (Outcome::Completed, _) if supports => MemberState::Working,
            (Outcome::Completed, _) => MemberState::Done,
            (Outcome::Failed, _) => MemberState::Lost(Loss::Failed),
            (_, Some(ReasonKind::Despawned)) => MemberState::Lost(Loss::Removed),
            (_, Some(ReasonKind::Game)) => MemberState::Lost(Loss::Game),
            (Outcome::Aborted, _) if is_mid_act => MemberState::Lost(Loss::BrokeOff),
            (Outcome::Aborted, _) => MemberState::Working,
            _ => MemberState::Lost(Loss::TurnedAway),
        };
        if let Some(member) = world.teams.member_mut(self.id) {
            (member.part, member.has_begun_last, member.arrived_within) = (part, outcome == Outcome::Completed, None);
            // Or it would go on to every other target that lacks what it has just brought about.
            if outcome == Outcome::Completed && supports && keeps_a_state {
                member.target = target.object;
            }
        }
        world.board.review(id);
    }

    /// Before it takes up a plan for this goal.
    #[inline(never)]
    pub(super) fn note_plan_for_jobs(&mut self, goal: GoalId) {
        let world = &mut *self.access.world;
        world.teams.member_mut(self.id).into_iter().for_each(|member| member.arrived_within = None);
        match world.teams.working(self.id).map(|(_, team, member)| world.role_of(team, member).1.goal) {
            Some(_) if self.course.rare.order.is_some() => world.end_part(self.id, MemberState::Lost(Loss::Game)),
            Some(own) if own != goal => world.end_part(self.id, MemberState::Lost(Loss::TurnedAway)),
            _ => {}
        }
    }

    /// After a rethink that has left a member with no plan.
    pub(super) fn settle_idle_role(&mut self) {
        let Some((id, team, member)) = self.access.world.teams.working(self.id) else { return };
        let (target, role) = (member.target, &self.model.job_ways[team.way].roles[member.role]);
        let (model, tasks, present) = (self.model, self.tasks, self.access.present());
        let is_satisfied = present.way_satisfied_on(role.goal, target).is_some();
        let rests = |subject: Subject| present.cooldown_left(subject).is_some();
        let uses_what_rests = |task| {
            let task = tasks.get(task);
            task.operator_ids().any(|operator| rests(task.way(model, operator).action.into()))
        };
        let is_between_turns = role.supports
            && (rests(role.goal.into()) || tasks.of(model, present.blackboard.ty, role.goal).any(uses_what_rests));
        let world = &mut *self.access.world;
        if is_satisfied && role.supports {
            world.teams.member_mut(self.id).into_iter().for_each(|member| member.has_begun_last = true);
            world.board.review(id);
        } else if is_satisfied {
            world.end_part(self.id, MemberState::Done);
            self.sleep.rethink_soon();
        } else if !is_between_turns {
            world.end_part(self.id, MemberState::Lost(Loss::NoPlan));
        }
    }

    /// Ends its plan now or, if it is protected or the game may have reports for it, as soon as that can be done.
    ///
    /// A paused one must not keep the job's target from the next team.
    pub fn dismiss_from_role(&mut self, outcome: Outcome, reason: Reason, may_stop: bool) {
        let is_reported = self.course.active.as_ref().is_some_and(|active| active.ending.is_some());
        let may_stop = if self.course.paused { !is_reported } else { may_stop };
        if self.course.is_idle() {
        } else if may_stop && !self.course.is_locked() {
            self.stop(outcome, reason);
            self.publish_busy();
        } else {
            (self.course.must_cancel, self.course.rare.change().dismissal) = (true, Some((outcome, reason)));
        }
    }

    /// So that it starts nothing of its own before jobs are offered again.
    pub fn think_no_more_this_tick(&mut self) {
        self.sleep.rethinks_this_tick = super::think::MAX_RETHINKS_A_TICK;
    }

    pub fn tell_of_team(
        &mut self,
        id: TeamId,
        (job, role, target): (&JobWay, usize, i64),
        end: Option<(Outcome, Option<Reason>)>,
    ) {
        let (role, target) = (&job.roles[role], self.access.world.last_seen(target));
        let membership = Membership { team: id, job: job.job, role: role.name, target };
        let kind = match end {
            Some((outcome, reason)) => EventKind::TeamEnded { membership, outcome, reason },
            None => EventKind::TeamFormed(membership),
        };
        self.emit_about(Some(role.goal), kind);
    }

    /// As the team's first member.
    pub fn announce_job(&mut self, job: &JobWay, moment: Moment, target: i64) {
        self.announce(&job.hooks, moment, None, Binding::to(target));
    }

    /// A job's `timeout` or `cooldown`.
    pub fn draw_seconds(&mut self, seconds: Option<&Expr>, target: i64) -> Option<i64> {
        seconds.map(|it| it.as_constant().unwrap_or_else(|| self.access.draw(it, Binding::to(target))).max(0))
    }

    /// The target of its plan's goal.
    pub(super) fn goal_target(&self) -> Binding {
        self.course.pursuit.map_or(Binding::to(NONE), |pursuit| pursuit.summary.target)
    }
}
