//! Puts what has not been tried before what has failed, so that targets which keep failing cannot take turns for ever.

use smallvec::SmallVec;

use super::Actor;
use crate::ids::{Binding, GoalId, NONE};
use crate::model::{Child, Way};
use crate::number::ONE;
use crate::plan::{Choice, Premise, Request};
use crate::world::{Attempt, Deferral};

/// A failure is deferred no longer than to the first plan that ends this long after all waits have.
const MAX_DEFERRAL: i64 = 60 * ONE;

type Attempts = SmallVec<[Attempt; 8]>;

impl Actor<'_> {
    /// Bars the step that has just failed.
    pub(super) fn back_off(&mut self, way: &Way, target: Binding) {
        self.access.world.back_off(self.id, way.action, target.object, way.running.retry_after);
        self.course.rare.if_any().into_iter().for_each(|rare| rare.tried.clear());
    }

    /// The running plan has got through to its goal.
    pub(super) fn note_tried(&mut self) {
        if let Some((goal, pursuit)) = self.goal().zip(self.course.pursuit)
            && self.access.world.deferred(self.id).next().is_some()
            && !self.course.rare.tried.contains(&(goal.goal, pursuit.summary.target))
        {
            self.course.rare.change().tried.push((goal.goal, pursuit.summary.target));
        }
    }

    /// Decides as usual. If that goes back to a failure, an untried plan of the same rank is taken instead.
    pub(super) fn decide_untried_first(&mut self, request: Request) -> Option<Choice> {
        if !self.access.world.blackboards[self.id.0].has_back_offs() {
            return self.decide(request);
        }
        let (now, deferred) = (self.access.world.now, || self.access.world.deferred(self.id));
        let Some(last_wait) = deferred().map(|(_, until, _)| until).max() else { return self.decide(request) };
        let all: Attempts = deferred().map(|(attempt, ..)| attempt).collect();
        let due: Attempts = deferred().filter(|(_, until, _)| *until <= now).map(|(attempt, ..)| attempt).collect();
        let next_due = deferred().map(|(_, until, _)| until).filter(|until| *until > now).min();
        self.access.memo.reads.notes().lapse_at(next_due.unwrap_or(i64::MAX));
        if self.course.is_idle() && now.saturating_sub(last_wait) > MAX_DEFERRAL {
            self.end_deferral(&all);
            return self.decide(request);
        }

        self.access.world.blackboards[self.id.0].set_deferral(&due, Deferral::Open);
        let usual = self.decide(request);
        let usual_goal = match &usual {
            _ if self.planner.findings.is_pending => return None,
            None => {
                self.end_deferral(&due);
                return None;
            }
            Some(Choice::New(summary, steps))
                if let task = self.tasks.get(summary.task)
                    && (self.planner.findings.steps[steps.clone()].iter()).any(|step| {
                        due.contains(&(task.way(self.model, step.operator).action, step.target.object))
                    }) =>
            {
                self.model.goal_ways[task.goal_way].goal
            }
            _ => return usual,
        };

        let findings = self.planner.findings.clone();
        self.access.world.blackboards[self.id.0].set_deferral(&due, Deferral::Barred);
        self.planner.settings.premise = Premise::UntriedFirst;
        let other = self.decide(request);
        self.planner.settings.premise = Premise::Present;
        let other_plan = match &other {
            _ if self.planner.findings.is_pending => return None,
            Some(Choice::New(summary, _)) => Some(*summary),
            Some(Choice::Keep(_)) => self.course.pursuit.map(|pursuit| pursuit.summary),
            None => None,
        };
        if let Some(plan) = other_plan
            && self.is_untried(plan.task, plan.target, &all)
            && self.rank_alike(request, usual_goal, self.model.goal_ways[self.tasks.get(plan.task).goal_way].goal)
        {
            return other;
        }
        // All have had their turn.
        self.end_deferral(&all);
        self.planner.findings = findings;
        usual
    }

    fn end_deferral(&mut self, attempts: &[Attempt]) {
        self.access.world.blackboards[self.id.0].set_deferral(attempts, Deferral::No);
        if let Some(rare) = self.course.rare.if_any().filter(|_| self.access.world.deferred(self.id).next().is_none()) {
            rare.tried.clear();
        }
    }

    /// Once another means has worked for a goal, only its other targets are new, and only against a target that failed.
    fn is_untried(&mut self, task: usize, target: Binding, failed: &[Attempt]) -> bool {
        let (way, present) = (&self.model.goal_ways[self.tasks.get(task).goal_way], self.access.present());
        let mut tried = self.course.rare.tried.iter().filter(|(goal, _)| *goal == way.goal).peekable();
        tried.peek().is_none()
            || tried.all(|(_, other)| *other != target)
                && failed.iter().any(|(_, other)| *other != NONE && present.is_aimed_at(&way.aim, Binding::to(*other)))
    }

    fn rank_alike(&mut self, request: Request, one: GoalId, other: GoalId) -> bool {
        if self.agent_type().graph.is_some() {
            let has = |children: &[Child], goal| children.iter().any(|it| matches!(it, Child::Goal(it) if *it == goal));
            let mut unranked = self.model.graph.iter().filter(|node| !node.ranked);
            return one == other || unranked.any(|node| has(&node.children, one) && has(&node.children, other));
        }
        let present = self.access.present();
        let rank = |goal: GoalId| {
            let way = present.goal_ways(goal).first()?;
            let (priority, held) =
                (present.eval(&way.priority, Binding::NONE), request.holding.filter(|it| it.goal == goal));
            Some(held.map_or(priority, |holding| holding.rank(way, priority)))
        };
        one == other || rank(one) == rank(other)
    }
}
