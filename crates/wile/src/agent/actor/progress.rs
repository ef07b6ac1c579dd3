//! Finds the work that gets nowhere: runs of one step, and plans for one goal.

use smallvec::SmallVec;

use super::Actor;
use crate::agent::state::{Stall, bound_to};
use crate::expr::{Clause, FactEffect, Values};
use crate::ids::Binding;
use crate::model::{GoalWay, Way};
use crate::number;
use crate::plan::Summary;
use crate::vocabulary::{Home, Type};
use crate::world::{Present, Reach, Supposed};

/// So many runs, or plans, in a row.
const TRIES_TO_FAIL: u8 = 3;

/// How far a goal is from what it wants, with its facts read from `values`.
fn shortfall(present: &Present<'_>, goal: &GoalWay, target: Binding, values: &impl Values) -> i64 {
    shortfall_with(present, goal, present.reach(&goal.aim, target), values)
}

fn shortfall_with(present: &Present<'_>, goal: &GoalWay, reach: Option<Reach>, values: &impl Values) -> i64 {
    let to_go = reach.map_or(0, |reach| number::from_length(reach.shortfall(present.at, false).max(0.0)));
    goal.wants.iter().map(|want| want.expr.shortfall(values)).fold(to_go, number::add)
}

fn can_fall_short(goal: &GoalWay) -> bool {
    !goal.wants.is_empty() || goal.aim.has_range()
}

fn sizeless(way: &Way) -> impl Iterator<Item = &FactEffect> {
    way.planned_effects().filter(|effect| effect.sizeless().is_some())
}

impl Actor<'_> {
    /// The values of the facts that a way changes without a size, signed so that more is better.
    fn sizeless_values(&mut self, way: &Way, target: Binding) -> SmallVec<[i64; 2]> {
        let present = self.access.present();
        sizeless(way).filter_map(|effect| Some(effect.sizeless()? * present.eval(&effect.place, target))).collect()
    }

    /// Whether a fall in the fact, between the step's own changes, is someone else's doing.
    fn can_be_drained(&self, effect: &FactEffect) -> bool {
        matches!(self.model.words.fact(effect.fact).home, Home::Shared | Home::Object(_))
            && !self.model.changes_with_time[effect.fact.index()]
    }

    /// For a step that starts, has another target, or has been reloaded.
    pub fn measure_progress_afresh(&mut self) {
        let Some((way, target)) = self.course.active.is_some().then(|| self.step()) else { return };
        let is_blank = self.course.active.as_ref().is_some_and(|it| it.bests.is_empty() && it.tracking.is_none());
        if is_blank && way.left_to_game().next().is_none() {
            return;
        }
        let bests = self.sizeless_values(way, target);
        let can_be_drained = sizeless(way).any(|effect| self.can_be_drained(effect));
        let ahead = self.shortfall_ahead();
        let Some(active) = &mut self.course.active else { return };
        if can_be_drained || ahead.is_some() || active.tracking.is_some() {
            active.track().shortfall_ahead = ahead;
            active.track().seen = if can_be_drained { bests.to_vec() } else { Vec::new() };
        }
        active.bests = bests;
    }

    /// Looks at the facts that the step works on. With `is_by_others`, what they have lost is not held against it.
    pub fn follow_sizeless(&mut self, is_by_others: bool) {
        let tracking = self.course.active.as_ref().and_then(|active| active.tracking.as_ref());
        if tracking.is_none_or(|tracking| tracking.seen.is_empty()) {
            return;
        }
        let (way, target) = self.step();
        for (index, effect) in sizeless(way).enumerate() {
            if self.can_be_drained(effect)
                && let value = effect.sizeless().unwrap_or(0) * self.access.present().eval(&effect.place, target)
                && let Some(active) = &mut self.course.active
                && let Some(seen) = active.track().seen.get_mut(index).map(|seen| std::mem::replace(seen, value))
                && let Some(best) = active.bests.get_mut(index).filter(|_| is_by_others)
            {
                *best = best.saturating_sub((seen - value).max(0));
            }
        }
    }

    /// For a run that has ended. `needed` has a bit for each planned effect that the plan waits on.
    pub(super) fn is_making_progress(&mut self, way: &Way, target: Binding, needed: u64) -> bool {
        self.follow_sizeless(true);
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
        active.runs_without_progress < TRIES_TO_FAIL
    }

    /// For a plan that starts.
    pub(super) fn measure_shortfall(&mut self) {
        if let Some((goal, pursuit)) = self.goal().filter(|goal| can_fall_short(goal)).zip(self.course.pursuit.as_mut())
        {
            let (target, present) = (pursuit.summary.target, self.access.present());
            pursuit.shortfall = shortfall(&present, goal, target, &present.on(target));
        }
    }

    /// For a step with which its plan ends. Whether that is one plan too many that brought the goal no nearer.
    pub(super) fn has_stalled(&mut self) -> bool {
        let Some((goal, pursuit)) = self.goal().filter(|goal| can_fall_short(goal)).zip(self.course.pursuit) else {
            return self.course.pursuit.is_some_and(|pursuit| self.count_plan(&pursuit.summary, None));
        };
        let (target, (way, _), performed_on) = (pursuit.summary.target, self.step(), self.performed_on());
        let completes = self.course.current + 1 == self.course.steps.len();
        let headed_for = self.course.active.as_ref().filter(|_| way.moves).and_then(|active| active.told.target);
        let (left, has_helped) = {
            let present = self.access.present();
            let shortfall_in = |supposed: &Supposed<'_, '_>| shortfall(&present, goal, target, supposed);
            let after = |of_step: &[FactEffect], of_goal: &mut dyn Iterator<Item = &FactEffect>| {
                let (mut on_step, mut on_goal) =
                    (Supposed::new(&present, performed_on), Supposed::new(&present, target));
                on_step.apply(of_step);
                on_goal.writes = on_step.writes;
                on_goal.apply(of_goal);
                shortfall_in(&on_goal)
            };
            let now = shortfall(&present, goal, target, &present.on(target));
            // The hooks that are still to come may be what helps.
            let mut hooks = goal.hooks.on_success.iter().filter(|_| completes).chain(&goal.hooks.on_end);
            let left = if now == 0 { 0 } else { after(&way.hooks.on_end, &mut hooks) };
            let had_target_stood_still = || {
                let seen = headed_for.filter(|seen| bound_to(Some(*seen)) == target.bare())?;
                let reach = present.reach(&goal.aim, target).map(|reach| Reach { at: seen.at, ..reach });
                Some(shortfall_with(&present, goal, reach, &present.on(target)))
            };
            // Help that drift, others or a moving target outrun is still help.
            let has_helped = left == 0 || left.min(had_target_stood_still().unwrap_or(left)) < pursuit.shortfall || {
                let mut undrifted = Supposed::new(&present, target);
                goal.wants.iter().for_each(|want| undrifted.drift(&want.expr, present.world.now, pursuit.started_at));
                shortfall_in(&undrifted) < pursuit.shortfall || after(&way.hooks.on_success, &mut [].iter()) < now
            };
            (left, has_helped)
        };
        self.count_plan(&pursuit.summary, (!has_helped).then_some(left))
    }

    /// For a step whose `keeps` are false. Whether it has once too often used them up itself, with nothing to show.
    pub(super) fn keeps_undoing_itself(&mut self) -> bool {
        let (Some((goal, pursuit)), (way, _)) = (self.goal().zip(self.course.pursuit), self.step()) else {
            return false;
        };
        let (target, on, present) = (pursuit.summary.target, self.performed_on(), self.access.present());
        let own = || way.hooks.on_start.iter().chain(&way.running.while_running);
        let is_used_up = |keep: &Clause| own().any(|it| it.is_read_by(&keep.expr)) && !keep.expr.holds(&present.on(on));
        if way.moves || way.left_to_game().next().is_some() || !way.keeps().iter().any(is_used_up) {
            return false;
        }
        let left = shortfall(&present, goal, target, &present.on(target));
        self.count_plan(&pursuit.summary, (!can_fall_short(goal) || left >= pursuit.shortfall).then_some(left))
    }

    /// `stalled_at` is the goal's shortfall, if the plan did not help. Whether that makes too many in a row.
    fn count_plan(&mut self, &Summary { task, target, .. }: &Summary, stalled_at: Option<i64>) -> bool {
        let is_it = |stall: &Stall| (stall.task, stall.target) == (task, target);
        // A step may outlive its target. The stalls on that are forgotten at any time.
        let earlier = self.course.rare.stalls.iter().find(|stall| is_it(stall) && self.access.world.still_has(target));
        let earlier = earlier.map_or(0, |stall| stall.plans);
        self.course.rare.if_any().into_iter().for_each(|rare| rare.stalls.retain(|stall| !is_it(stall)));
        let Some(shortfall) = stalled_at else { return false };
        let plans = TRIES_TO_FAIL.min(earlier + 1);
        self.course.rare.change().stalls.push(Stall { task, target, shortfall, plans });
        plans == TRIES_TO_FAIL
    }

    /// How far the later steps are from what they require of the numbers that this one advertises, if they do.
    fn shortfall_ahead(&mut self) -> Option<i64> {
        let (way, model) = (self.step().0, self.model);
        let numbers = || way.advertises.iter().filter(|it| model.words.fact(it.fact).shape.ty == Type::Number);
        numbers().next()?;
        let (later, present) = (&self.course.steps[self.course.current + 1..], self.access.present());
        let needs = later.iter().flat_map(|step| step.way(model).requires.iter().map(|it| (&it.expr, step.target)));
        let promised = needs.filter(|(need, _)| numbers().any(|effect| effect.is_read_by(need)));
        promised.map(|(need, target)| need.shortfall(&present.on(target))).reduce(number::add)
    }

    /// Whether the running step has given later ones some of what it advertised.
    pub(super) fn has_helped_later_steps(&mut self) -> bool {
        let then = self.course.active.as_ref().and_then(|active| active.tracking.as_ref()?.shortfall_ahead);
        then.is_some_and(|then| self.shortfall_ahead().is_some_and(|now| now < then))
    }

    /// Forgets the stalls of goals that have come nearer since, as when the game's part lands late.
    pub(super) fn forgive_stalls(&mut self) {
        let Some(rare) = self.course.rare.if_any().filter(|rare| !rare.stalls.is_empty()) else { return };
        let present = self.access.present();
        rare.stalls.retain(|&Stall { task, target, shortfall: then, .. }| {
            let goal = &self.model.goal_ways[self.tasks.get(task).goal_way];
            present.living(target.object) == target.object
                && shortfall(&present, goal, target, &present.on(target)) >= then
        });
    }
}
