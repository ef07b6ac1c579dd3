//! Whether all that was not chosen has a reason.

use super::Case;
use crate::engine::Plan;
use crate::model::{Behavior, Targets, option_name};
use crate::reference::candidates::{Pursuit, targets_of};
use crate::reference::eval::present_facts;
use crate::reference::search::cheapest_using;
use crate::reference::steps::has_idle_steps;

/// An action is looked for in the plans that score up to this much more than the chosen one.
const DETOUR: f64 = 10.0;

impl Case<'_> {
    /// The error names what has no reason.
    pub(super) fn check_completeness(&self) -> Result<(), String> {
        for (index, goal) in self.problem.scene.goals.iter().enumerate() {
            let (name, chosen) = (&goal.behavior.name, self.winner.map(|(_, pursuit)| &pursuit.goal));
            let rows = || self.rows.iter().filter(|row| row.goal == *name && row.action.is_none());
            let chosen = chosen.filter(|chosen| chosen.index == index);
            if chosen.is_none() && rows().next().is_none() {
                return Err(name.clone());
            }
            for (option, target) in self.alternatives(&goal.behavior) {
                let is_chosen = chosen.is_some_and(|chosen| (chosen.option, chosen.target) == (option, target));
                if !is_chosen && !rows().any(|row| self.covers(row, option, target)) {
                    return Err(format!("{name}, option {option:?}, target {target:?}"));
                }
            }
        }
        self.winner.map_or(Ok(()), |(plan, pursuit)| self.check_actions(plan, pursuit))
    }

    fn alternatives(&self, behavior: &Behavior) -> Vec<(Option<usize>, Option<usize>)> {
        let options = (0..behavior.options.len()).map(Some).chain(behavior.options.is_empty().then_some(None));
        let targets = targets_of(self.problem.scene, &behavior.targets);
        options.flat_map(|option| targets.iter().map(move |target| (option, *target))).collect()
    }

    fn check_actions(&self, plan: &Plan, pursuit: &Pursuit) -> Result<(), String> {
        let (problem, scene, goal) = (self.problem, self.problem.scene, &pursuit.goal);

        for (index, action) in scene.actions.iter().enumerate() {
            let behavior = &action.behavior;
            let meets_a_want = || {
                let (context, before) = (goal.context(scene), present_facts(scene));
                let mut after = before.clone();
                behavior
                    .base
                    .effects
                    .iter()
                    .chain(&behavior.base.advertises)
                    .for_each(|it| context.apply(it, &mut after));
                goal.fields
                    .conditions
                    .chunks(1)
                    .any(|want| !context.all_hold(want, &before) && context.all_hold(want, &after))
            };
            let is_direct = scene.goals[goal.index].does.contains(&index)
                || !action.moves
                    && behavior.further.is_empty()
                    && (matches!(behavior.targets, Targets::None)
                        || goal.target.is_some() && targets_of(scene, &behavior.targets).contains(&goal.target))
                    && meets_a_want();
            for (option, target) in self.alternatives(behavior) {
                let is_chosen = plan.steps.iter().map(|step| &step.action).any(|step| {
                    (&step.name, &step.option) == (&behavior.name, &option.map(option_name))
                        && (action.moves || step.target == target.map(|target| scene.label(target)))
                });
                let has_row = self.rows.iter().any(|row| {
                    (&row.goal, row.action.as_ref()) == (&self.goal(goal).name, Some(&behavior.name))
                        && self.covers(row, option, target)
                });
                let can_serve = || {
                    let open =
                        problem.actions.iter().find(|it| (it.index, it.option, it.target) == (index, option, target));
                    is_direct && (target.is_none() || goal.target.is_none() || goal.target == target)
                        || open.is_some_and(|step| {
                            let using = cheapest_using(problem, pursuit, plan.score + DETOUR, step);
                            matches!(using, Ok(Some(using)) if !has_idle_steps(problem, pursuit, &using.steps, None))
                        })
                };
                if !is_chosen && !has_row && can_serve() {
                    return Err(format!("{}, option {option:?}, target {target:?}", behavior.name));
                }
            }
        }
        Ok(())
    }
}
