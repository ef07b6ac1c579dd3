//! Why a goal, or an option or candidate of it, was not chosen.

use super::inquiry::Inquiry;
use super::standing::Standing;
use super::unmet::why_unreachable;
use super::wording;
use crate::WhyNot;
use crate::ids::{GoalId, NONE};
use crate::plan::{Probe, Role, Verdict, Waiver};

impl Inquiry<'_, '_> {
    pub fn goal(&mut self, goal: GoalId, standing: Standing) {
        self.goal = goal;
        match standing {
            Standing::Excluded(reason, text) => self.reject(goal.into(), None, NONE, (reason, text)),
            _ => {
                // The chosen way comes first, as its reasons for the actions are the ones that count.
                let tasks = self.tasks.of(self.present.model, self.present.mind.ty, goal);
                let chosen = self.winner.map(|winner| winner.task).filter(|task| tasks.contains(task));
                let others = tasks.filter(|task| Some(*task) != chosen);
                chosen.into_iter().chain(others).for_each(|task| self.goal_way(task, &standing));
            }
        }
    }

    fn goal_way(&mut self, index: usize, standing: &Standing) {
        let (present, task) = (self.present, self.tasks.get(index));
        let way = &present.model.goal_ways[task.goal_way];
        let (aim, waiver) = (&way.aim, self.request.waiver_for(way.goal));
        let winner = self.winner.filter(|winner| winner.task == index);
        let barrier = present.goal_barrier(aim, waiver);
        if let Some(barrier) = barrier.filter(|_| winner.is_none()) {
            return self.reject_way(aim, NONE, wording::barrier(present, barrier, NONE));
        }
        if !way.does.is_empty() && task.operator_ids().all(|operator| task.role(operator) != Role::Finish) {
            let text = "the agent's type has none of the actions that the goal does";
            return self.reject_way(aim, NONE, (WhyNot::Disabled, text.into()));
        }
        let roots = self.planner.root_targets(present, task, waiver);
        if let Standing::Outranked(text) = standing
            && !roots.is_empty()
        {
            return self.reject_way(aim, NONE, (WhyNot::Outranked, text.clone()));
        }
        let mut searched = roots.clone();
        searched.extend(winner.map(|winner| winner.target).filter(|target| !roots.contains(target)));
        let reachable = self.planner.reachable(present, task, &searched);
        let verdict = if let Standing::Tried(verdict) = standing { *verdict } else { Verdict::NotTried };
        let why_no_root = |inquiry: &Self, target: i64| {
            inquiry.filtered(aim, target, roots.contains(&target), task.may_reach(present, target), || {
                barrier.or_else(|| present.root_barrier(way, target, waiver.spares(aim, target)))
            })
        };
        let mut has_contended = winner.is_some();
        for target in
            self.nearest_targets(aim).into_iter().filter(|target| winner.is_none_or(|winner| winner.target != *target))
        {
            let reason = match waiver {
                Waiver::Forced(forced) if forced != NONE && forced != target => {
                    Some((WhyNot::Outranked, "the game has named the target".into()))
                }
                _ => why_no_root(self, target),
            };
            let reason = reason.unwrap_or_else(|| {
                has_contended = true;
                let is_hopeless = verdict == Verdict::Unreachable || !task.may_reach(present, target);
                let probe = if is_hopeless { Probe::NoPlan } else { self.probe(index, target, None) };
                let lost = match self.winner {
                    // A goal that gave up may rank higher, and then its score is not why it lost.
                    Some(winner) if verdict != Verdict::GaveUp => winner.beat(probe, "its"),
                    _ => (probe != Probe::NoPlan).then(wording::gave_up),
                };
                lost.unwrap_or_else(|| (WhyNot::Unmet, why_unreachable(present, task, &reachable, target)))
            });
            self.reject_way(aim, target, reason);
        }
        if has_contended {
            // A plan goes on after its goal has closed to new ones.
            let closed = winner.filter(|winner| !roots.contains(&winner.target));
            let closed = closed.and_then(|winner| why_no_root(self, winner.target)).map(|(_, cause)| {
                (WhyNot::Outranked, format!("the running plan goes on, and its goal can get no other: {cause}"))
            });
            self.actions(index, &searched, &reachable, closed);
        }
    }
}
