//! Why a goal, or an option or candidate of it, was not chosen.

use rustc_hash::FxHashSet;

use super::barriers::{self, Cause, joined};
use super::branches::NEVER_LED_TO;
use super::inquiry::Inquiry;
use super::standing::Standing;
use super::wording;
use crate::WhyNot;
use crate::ids::{Binding, GoalId};
use crate::plan::{Probe, Reachable, Relaxation, Role, Task, Verdict};
use crate::world::{Barrier, Waiver};

/// For a goal that the graph has closed, only so many of its ways are looked into.
const MAX_WAYS: usize = 8;

fn lacks_finisher(does: &[crate::ActionId], task: &Task) -> Option<Cause> {
    let lacks = !does.is_empty() && task.operator_ids().all(|operator| task.role(operator) != Role::Finish);
    lacks.then(|| (WhyNot::Disabled, "the agent's type has none of the actions that the goal does".into()))
}

impl Inquiry<'_, '_> {
    pub fn goal(&mut self, goal: GoalId, standing: Standing) {
        self.goal = goal;
        let is_own = [self.request.only, self.request.role_goal()].contains(&Some(goal));
        if self.present.model.is_for_jobs(goal) && !is_own {
            return self.role_goal(goal, &standing);
        }
        let tasks = self.tasks.of(self.present.model, self.present.blackboard.ty, goal);
        match standing {
            Standing::Excluded(reason, text) => {
                let of_ways = tasks.take(if text == NEVER_LED_TO { 0 } else { MAX_WAYS }).map(|task| {
                    let mut causes = self.closers(task);
                    causes.extend(self.behind_closed_goal(self.tasks.get(task), self.request.waiver_for(goal)));
                    causes
                });
                let further = of_ways.min_by_key(Vec::len).unwrap_or_default();
                let row = joined([(reason, text)].into_iter().chain(further));
                row.into_iter().for_each(|row| self.reject(goal.into(), None, Binding::NONE, row));
            }
            _ => {
                // The chosen way comes first, as its reasons for the actions are the ones that count.
                let chosen = self.winner.map(|winner| winner.task).filter(|task| tasks.contains(task));
                let others = tasks.filter(|task| Some(*task) != chosen);
                chosen.into_iter().chain(others).for_each(|task| self.goal_way(task, &standing));
            }
        }
    }

    /// What closes a way of the goal, whatever its target.
    fn closers(&self, index: usize) -> Vec<Cause> {
        let task = self.tasks.get(index);
        let way = &self.present.model.goal_ways[task.goal_way];
        let mut causes = barriers::of_aim(self.present, &way.aim, self.request.waiver_for(way.goal));
        causes.extend(lacks_finisher(&way.does, task));
        causes
    }

    fn goal_way(&mut self, index: usize, standing: &Standing) {
        let (present, task) = (self.present, self.tasks.get(index));
        let way = &present.model.goal_ways[task.goal_way];
        let (aim, waiver) = (&way.aim, self.request.waiver_for(way.goal));
        let winner = self.winner.filter(|winner| winner.task == index);
        let mut closers = self.closers(index);
        let roots = self.planner.root_targets(present, task, waiver);
        if let Standing::Outranked(text) = standing
            && !roots.is_empty()
            && closers.is_empty()
        {
            closers.push((WhyNot::Outranked, text.clone()));
        }
        if !closers.is_empty() && winner.is_none() {
            closers.extend(self.behind_closed_goal(task, waiver));
            return joined(closers).into_iter().for_each(|row| self.reject_way(aim, Binding::NONE, row));
        }

        let mut searched = roots.clone();
        searched.extend(winner.map(|winner| winner.target).filter(|target| !roots.contains(target)));
        let (reachable, _) = self.planner.reachable(present, task, &searched, &Relaxation::default());
        let verdict = if let Standing::Tried(verdict) = standing { *verdict } else { Verdict::NotTried };
        let why_no_root = |target: Binding| {
            let skips_when = waiver.spares(aim, target);
            let mut causes = closers.clone();
            match present.root_barrier(way, target, skips_when) {
                Some(barrier @ Barrier::Satisfied) => causes.push(wording::barrier(present, barrier, target)),
                _ => causes.extend(barriers::of_target(present, aim, target, skips_when)),
            }
            let is_cut = causes.is_empty() && !roots.contains(&target) && task.may_reach(present, target.bare());
            causes.extend(is_cut.then(|| barriers::left_out(present, aim, target, &roots)).flatten());
            causes
        };
        let open: FxHashSet<_> = roots.iter().filter(|_| !aim.further.is_empty()).collect();
        let is_closed = |target| !barriers::of_target(present, aim, target, waiver.spares(aim, target)).is_empty();
        let mut targets = self.nearest_targets(aim, &|target| open.contains(&target), &is_closed);
        if let Waiver::Offered(only) | Waiver::Assigned(only) = waiver {
            targets.retain(|target| target.object == only.object);
            targets.extend((targets.is_empty() && present.is_aimed_at(aim, only)).then_some(only));
        }
        targets.retain(|target| winner.is_none_or(|winner| winner.target != *target));
        let rows: Vec<_> = targets.into_iter().map(|target| (target, why_no_root(target))).collect();
        // With no candidate open, the one that is nearest to it also says what would come next.
        let lacking = rows.iter().filter(|(target, _)| searched.is_empty() && !present.has_what_it_wants(way, *target));
        let lacking = lacking.filter(|(target, _)| !aim.is_partial(*target));
        let best = lacking.filter(|(_, causes)| causes.iter().all(|(kind, _)| *kind != WhyNot::Satisfied));
        let best = best.min_by_key(|(_, causes)| causes.len()).map(|(target, _)| *target);

        let mut has_contended = winner.is_some();
        for (target, mut causes) in rows {
            if waiver.only_target().is_some_and(|only| ![target, target.bare()].contains(&only)) {
                let who = if let Waiver::Forced(_) = waiver { "the game" } else { "its role" };
                causes = vec![(WhyNot::Outranked, format!("{who} has named the target"))];
            } else if causes.is_empty() {
                has_contended = true;
                causes = self.why_it_lost(index, target, verdict, &reachable);
            } else if best == Some(target) {
                causes.extend(self.unmet(task, target, None));
            }
            joined(causes).into_iter().for_each(|row| self.reject_way(aim, target, row));
        }
        if has_contended {
            // A plan goes on after its goal has closed to new ones.
            let closed = winner.filter(|winner| !roots.contains(&winner.target));
            let closed = closed.and_then(|winner| joined(why_no_root(winner.target))).map(|(_, cause)| {
                (WhyNot::Outranked, format!("the running plan goes on, and its goal can get no other: {cause}"))
            });
            self.actions(index, &searched, &reachable, closed);
        }
    }

    /// For a candidate that is open.
    fn why_it_lost(&mut self, index: usize, target: Binding, verdict: Verdict, reachable: &Reachable) -> Vec<Cause> {
        let task = self.tasks.get(index);
        let is_hopeless = verdict == Verdict::Unreachable || !task.may_reach(self.present, target.bare());
        let probe = if is_hopeless { Probe::NoPlan } else { self.probe(index, target, None) };
        let lost = match self.winner {
            // A goal that gave up may rank higher, and then its score is not why it lost.
            Some(winner) if verdict != Verdict::GaveUp => winner.beat(probe, "its"),
            _ => (probe != Probe::NoPlan).then(wording::gave_up),
        };
        let causes = lost.map_or_else(|| self.unmet(task, target, Some(reachable)), |lost| vec![lost]);
        if causes.is_empty() { vec![(WhyNot::Unmet, wording::NO_ORDER.into())] } else { causes }
    }
}
