//! Refinement: tries a plan of the abstraction under the real rules.

use crate::ids::Binding;
use crate::plan::ground::{Finder, Root, admit};
use crate::plan::step::PlanStep;
use crate::plan::task::{Role, State};
use crate::plan::transition::{Simulator, Usual};

pub(super) struct Refinement<'a, 's, 'w> {
    pub sim: Simulator<'s, 'w>,
    pub start: &'a State,
    pub state: &'a mut State,
    pub steps: &'a mut Vec<PlanStep>,
}

impl Refinement<'_, '_, '_> {
    /// Whether the operators, in order, make a real plan that costs exactly `bound`. If so it is in `steps`.
    pub fn costs_just(
        &mut self,
        bound: i64,
        plan: impl Iterator<Item = u32>,
        root: &Root,
        finder: &mut Finder,
    ) -> bool {
        let (sim, state) = (self.sim, &mut *self.state);
        state.clone_from(self.start);
        self.steps.clear();
        let mut left = bound;
        for index in plan {
            let operator = &sim.task.operators[index as usize];
            if operator.role == Role::Move || !operator.has_one_candidate(sim.present.model) {
                return false;
            }
            let target = if operator.follows_goal { root.target.bare() } else { Binding::NONE };
            let is_usable = admit(sim, operator, target, finder).is_some_and(|at| {
                sim.fixed_conditions_hold(operator, target)
                    && (!operator.has_range
                        || sim.in_range(state, target, &sim.present.reach_at(&sim.way(operator).aim, target, at)))
            });
            let cost = is_usable.then(|| sim.step(operator, state, target, &mut Usual)).flatten();
            let Some(cost) = cost.filter(|cost| *cost <= left) else { return false };
            left -= cost;
            self.steps.push(PlanStep { operator: index, target, cost });
        }
        left == 0 && sim.goal_holds(state, root.target, root.reach.as_ref())
    }
}
