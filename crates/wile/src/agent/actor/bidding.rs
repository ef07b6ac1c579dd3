//! An agent's side of getting a role: whether it would take one, and the plan that it bids.

use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};

use super::Actor;
use crate::agent::budget::WorkShare;
use crate::geometry::distance;
use crate::ids::{Binding, FactId, GoalId, NONE, ObjectId};
use crate::model::{GoalWay, JobRole, JobWay, Targets};
use crate::plan::{Choice, PlanStep, PlanToReplay, Progress, Request, SearchSettings, Summary, Verdict, Work};
use crate::world::{Amounts, BidFloor, Lineup, Loss, MemberState, Precedence};
use crate::{AgentId, Outcome, ReasonKind};

const WORK_OF_A_LISTING: Work = Work::parts(4);
const WORK_OF_A_FLOOR: Work = Work::parts(12);
const WORK_OF_A_QUESTION: Work = Work::parts(12);

/// The goal that an agent pursues, or is about to.
#[derive(Clone, Copy, Debug)]
pub(in crate::agent) struct Occupation {
    goal: GoalId,
    priority: i64,
    /// A role of equal rank must score less.
    score_to_beat: i64,
}

/// On what terms an agent would take a role.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::agent) struct RoleTerms {
    /// Of the role's goal, among the agent's.
    pub rank: i64,
    pub score_to_beat: i64,
}

/// A plan for a role's goal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::agent) struct Bid {
    pub task: usize,
    target: Binding,
    cost: i64,
    pub score: i64,
    optimal: bool,
    pub steps: Vec<PlanStep>,
    /// What the role gave as the target, or `NONE`.
    pub given: i64,
    /// A fact's index, its owner, and how much of it the plan would book.
    pub booked: Vec<(usize, i64, i64)>,
}

/// A decision for a job that goes on in a later tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::agent) struct PausedQuestion {
    agent: AgentId,
    is_bid: bool,
    pub progress: Progress,
    /// See [`Findings::wanted`](crate::plan::Findings::wanted).
    pub wanted: u32,
}

impl Bid {
    pub fn targets(&self) -> impl Iterator<Item = Binding> {
        self.steps.iter().map(|step| step.target).chain([self.target])
    }
}

impl Actor<'_> {
    /// False while nothing could take over.
    pub fn may_bid(&self) -> bool {
        let is_bound = self
            .access
            .world
            .teams
            .of(self.id)
            .is_some_and(|(_, team, it)| team.is_ordered || it.part != MemberState::Working);
        !(is_bound || self.course.cannot_rethink() || self.course.must_cancel || self.course.rare.order.is_some())
    }

    /// As of its latest rethink.
    pub fn occupation(&mut self) -> Option<Occupation> {
        let request = self.request();
        let goal = request.holding.map(|holding| holding.goal).or(request.role_goal())?;
        let score_to_beat = request.holding.map_or(i64::MIN, |holding| holding.score_to_beat);
        self.occupation_with(request, goal, score_to_beat)
    }

    fn occupation_with(&mut self, request: Request, goal: GoalId, score_to_beat: i64) -> Option<Occupation> {
        let present = self.access.present();
        let way = present.goal_ways(goal).first()?;
        let (now, held) = (present.eval(&way.priority, Binding::NONE), request.holding.filter(|it| it.goal == goal));
        let score_to_beat = held.map_or(score_to_beat, |held| held.score_to_beat.min(score_to_beat));
        Some(Occupation {
            goal,
            priority: held.map_or(now, |held| held.rank(way, now)),
            score_to_beat: if request.role_goal() == Some(goal) { i64::MIN } else { score_to_beat },
        })
    }

    /// What it would be doing if it rethought now. Nothing is started.
    pub fn foresee_occupation(&mut self, paused: &mut Option<PausedQuestion>) -> Poll<Option<Occupation>> {
        if self.would_think_the_same() {
            let thought = self.sleep.thought;
            let notes = self.access.memo.reads.notes();
            notes.note(thought.topics);
            notes.lapse_at(thought.until);
            return Poll::Ready(self.occupation());
        }
        let request = self.request();
        Poll::Ready(match ready!(self.consult(request, None, paused)) {
            // A tie goes to the role.
            Some(Choice::New(plan, _)) => {
                let goal = self.model.goal_ways[self.tasks.get(plan.task).goal_way].goal;
                self.occupation_with(request, goal, plan.score + 1)
            }
            _ => self.occupation(),
        })
    }

    /// `None` if the role's goal would not take over.
    pub fn terms_for(&mut self, role: &JobRole, occupation: Option<Occupation>) -> Option<RoleTerms> {
        let present = self.access.present();
        let (precedence, rank) = present.precedence(role.goal, occupation.map(|it| (it.goal, it.priority)))?;
        let score_to_beat =
            occupation.filter(|_| precedence == Precedence::Equal).map_or(i64::MAX, |it| it.score_to_beat);
        (score_to_beat > i64::MIN && present.suits(role)).then_some(RoleTerms { rank, score_to_beat })
    }

    /// Puts the agent on the rosters of the roles that it would take, and off the rest.
    ///
    /// Only `in_rethink` does it look again for a plan that it once lacked.
    #[inline(never)]
    pub fn list_for_roles(&mut self, in_rethink: bool) {
        let occupation = self.may_bid().then(|| self.occupation());
        for (way, job) in self.model.job_ways.iter().enumerate() {
            for (index, role) in job.roles.iter().enumerate() {
                self.budget.spend(WORK_OF_A_LISTING);
                let terms = occupation.and_then(|occupation| self.terms_for(role, occupation));
                let was_unable = self.access.world.board.ways[way].rosters[index].unable.contains(&self.id);
                let terms = terms.filter(|_| !was_unable || in_rethink && !self.has_no_plan_at_all(role.goal));
                let listing = terms.map(|terms| (terms.score_to_beat < i64::MAX, self.bid_floor(job, role)));
                let roster = &mut self.access.world.board.ways[way].rosters[index];
                match listing {
                    Some((is_equal, floor)) => {
                        roster.unable.remove(&self.id);
                        roster.list(self.id, if is_equal { Precedence::Equal } else { Precedence::Higher }, floor);
                    }
                    None => roster.delist(self.id),
                }
            }
        }
    }

    /// For a type that has the role's goal.
    pub fn bid_floor(&mut self, job: &JobWay, role: &JobRole) -> BidFloor {
        self.budget.spend(WORK_OF_A_FLOOR);
        let (model, tasks, present) = (self.model, self.tasks, self.access.present());
        let is_given = model.gives_target(job, role, present.blackboard.ty);
        let ways = tasks.of(model, present.blackboard.ty, role.goal).map(|task| tasks.get(task));
        let floors = ways.map(|task| self.planner.bid_floor(&present, task, is_given, role.plans_read_team));
        floors.reduce(BidFloor::or).unwrap_or(BidFloor { near: 0, far: 0, reach: 0.0, rate: 0.0 })
    }

    /// Whether a search that does not pause proves that the goal has no plan on any target.
    pub fn has_no_plan_at_all(&mut self, goal: GoalId) -> bool {
        let usual = self.planner.settings;
        self.planner.settings.work_limit = usual.work_limit.min(self.budget.first_slice());
        self.planner.choose(&self.access.present(), self.tasks, Request { only: Some(goal), ..Request::default() });
        self.planner.settings = usual;
        self.budget.spend(self.planner.findings.work_done);
        self.planner.findings.verdicts[goal.index()] == Verdict::Unreachable
    }

    /// Puts a question to the planner whose answer binds the agent to nothing.
    fn consult(
        &mut self,
        request: Request,
        lineup: Option<&Lineup>,
        paused: &mut Option<PausedQuestion>,
    ) -> Poll<Option<Choice>> {
        let (is_bid, (slice, mut most), usual) = (lineup.is_some(), self.budget.allowance(), self.planner.settings);
        if let Some(earlier) = paused.take().filter(|it| (it.agent, it.is_bid) == (self.id, is_bid)) {
            (self.planner.progress, most) = (earlier.progress, most.max(earlier.wanted));
        }
        if !is_bid {
            self.planner.failures.clone_from(&self.course.rare.failures);
        }
        self.planner.settings = SearchSettings { slice, most, keeps_failures: !is_bid, ..usual };
        let mut present = self.access.present();
        present.lineup = lineup;
        let choice = self.planner.choose(&present, self.tasks, request);
        (self.planner.settings, self.planner.failures) = (usual, Default::default());
        let (progress, findings) = (std::mem::take(&mut self.planner.progress), &self.planner.findings);
        self.budget.spend(findings.work_done + WORK_OF_A_QUESTION);
        let (goal, work) = (findings.dearest_goal.map(|(goal, _)| goal), findings.work_done.units_rounded_up());
        self.budget.note_share(WorkShare { agent: self.id, goal, work });
        if !findings.is_pending {
            return Poll::Ready(choice);
        }
        *paused = Some(PausedQuestion { agent: self.id, is_bid, progress, wanted: findings.wanted });
        Poll::Pending
    }

    /// The target that the role would give, if the agent may have it in this team.
    pub fn admit_to_role(&mut self, job: &JobWay, role: &JobRole, lineup: &Lineup, is_ordered: bool) -> Option<i64> {
        let mut present = self.access.present();
        present.lineup = Some(lineup);
        let given = (is_ordered || present.all_hold(&role.when_in_team, Binding::to(lineup.target)))
            .then(|| present.target_of_role(job, role, lineup.target))??;
        let is_in_radius = |way: &GoalWay| {
            present.locate(given).is_some_and(|at| distance(present.at, at) <= present.search_radius(&way.aim))
        };
        (is_ordered || given == NONE || present.goal_ways(role.goal).iter().any(is_in_radius)).then_some(given)
    }

    /// A bid with no steps, if the goal has what it wants already.
    pub fn bid_if_satisfied(&mut self, role: &JobRole, given: i64, lineup: &Lineup) -> Option<Bid> {
        let (model, tasks, target, mut present) = (self.model, self.tasks, Binding::to(given), self.access.present());
        present.lineup = Some(lineup);
        let index = present.way_satisfied_on(role.goal, given)?;
        let (task, aim) =
            (tasks.of(model, present.blackboard.ty, role.goal).nth(index)?, &present.goal_ways(role.goal)[index].aim);
        (present.barrier(aim).is_none() && present.target_barrier(aim, target).is_none()).then(|| {
            let score = PlanToReplay::new(tasks.get(task), target, &[]).score(&present, 0);
            Bid { task, target, cost: 0, score, optimal: true, steps: Vec::new(), given, booked: Vec::new() }
        })
    }

    /// Its best plan for the role's goal, on the `given` target unless that is `NONE`.
    pub fn bid(
        &mut self,
        (role, given): (&JobRole, i64),
        lineup: &Lineup,
        is_ordered: bool,
        paused: &mut Option<PausedQuestion>,
    ) -> Poll<Option<Bid>> {
        if let Some(bid) = self.bid_if_satisfied(role, given, lineup) {
            return Poll::Ready(Some(bid));
        }
        let forced_on = is_ordered.then_some(Binding::to(given));
        let request = Request { only: Some(role.goal), forced_on, holding: None, role: Some((role.goal, given)) };
        let Some(Choice::New(plan, found)) = ready!(self.consult(request, Some(lineup), paused)) else {
            return Poll::Ready(None);
        };
        let (Summary { task, target, cost, score, optimal }, steps) = (plan, self.planner.findings.steps[found].into());
        let mut bid = Bid { task, target, cost, score, optimal, steps, given, booked: Vec::new() };
        if !self.tasks.get(task).reserved.is_empty() {
            self.planner.scratch.replay.falls = Some(Amounts::new());
            self.bid_works(&bid, lineup);
            let falls = self.planner.scratch.replay.falls.take().into_iter().flatten();
            bid.booked = falls.map(|(cell, amount)| (cell.fact.index(), cell.object, amount)).collect();
        }
        Poll::Ready(Some(bid))
    }

    /// Whether the plan works now, beside those of the lineup.
    pub fn bid_works(&mut self, bid: &Bid, lineup: &Lineup) -> bool {
        let (model, tasks, mut present) = (self.model, self.tasks, self.access.present());
        present.lineup = Some(lineup);
        let (task, replay) = (tasks.get(bid.task), &mut self.planner.scratch.replay);
        let (script, goal) = (PlanToReplay::new(task, bid.target, &bid.steps), &model.goal_ways[task.goal_way]);
        replay.work = Work::default();
        let works = tasks.of(model, present.blackboard.ty, goal.goal).contains(&bid.task)
            && bid.targets().all(|target| present.world.still_has(target))
            && script.keeps(&present, &goal.aim, bid.target)
            && present.hindrance(&goal.aim, bid.target).is_none()
            && replay.check(&present, &script).is_ok();
        self.budget.spend(std::mem::take(&mut replay.work) + WORK_OF_A_QUESTION);
        works
    }

    /// Adds what the plan would take from partners.
    pub fn add_to_lineup(&self, bid: &Bid, lineup: &mut Lineup) {
        let (world, before) = (&*self.access.world, lineup.claims.len());
        for object in bid.targets().flat_map(|it| world.objects_in(it)).filter_map(ObjectId::from_raw) {
            if world.has_capacity(object)
                && !world.holds(self.id, object)
                && !lineup.claims[before..].contains(&object.to_raw())
            {
                lineup.claims.push(object.to_raw());
            }
        }
        let booked =
            |(fact, owner, amount): &(usize, i64, i64)| (world.cell(FactId::new(*fact), None, *owner), *amount);
        lineup.booked.extend(bid.booked.iter().map(booked));
    }

    /// Drops what it is doing, for a role that it has won.
    pub fn make_way_for_role(&mut self, (job, role): (&JobWay, &JobRole), reason: ReasonKind) {
        let loss = if reason == ReasonKind::Game { Loss::Game } else { Loss::TurnedAway };
        self.access.world.end_part(self.id, MemberState::Lost(loss));
        if !self.course.is_idle() {
            if self.outbox.tracer.follows(self.course) {
                let (job, role) =
                    (self.model.names.jobs.name_of(job.job), self.model.words.role_names.name_of(role.name));
                self.outbox.tracer.cause = Some(format!("it has been given the role {role} in {job}"));
            }
            self.stop(Outcome::Cancelled, reason);
            self.outbox.tracer.cause = None;
        }
        self.hand_back(Outcome::Cancelled, Some(ReasonKind::Game.into()));
        self.course.rare.take_progress();
    }

    /// Starts on the plan with which it won its role.
    pub fn adopt_bid(&mut self, Bid { task, target, cost, score, optimal, steps, .. }: Bid) {
        if self.course.rare.journal.is_some() {
            self.record_choice(self.request(), None);
        }
        let found = 0..steps.len();
        self.planner.findings.steps = steps;
        self.adopt(Summary { task, target, cost, score, optimal }, found, None);
        // The hooks of the plans that made way may have changed things.
        self.course.checked_at = None;
        if self.course.steps.is_empty() {
            self.settle();
        } else {
            self.put_off_rethink();
        }
        self.publish_busy();
        self.list_for_roles(false);
    }

    /// Whether the role's goal is told the same target whoever bids.
    pub fn has_common_target(&self, job: &JobWay, role: &JobRole) -> bool {
        role.target.as_ref().map_or(job.targets != Targets::None, |expr| !expr.needs_agent(&self.model.words))
    }
}
