//! Estimates what stops cost and give in one state.

use super::tour::{Stop, Subproblem};
use crate::expr::Change;
use crate::geometry::Point;
use crate::ids::FactId;
use crate::number::LIMIT;
use crate::plan::task::{Planned, StepArgs, Travel};
use crate::world::Reach;

pub(super) struct Estimator<'a, 'w> {
    pub subproblem: Subproblem<'a, 'w>,
    pub state: &'a [i64],
    from: Point,
    has_moved: bool,
}

impl<'a, 'w> Estimator<'a, 'w> {
    pub fn new(subproblem: Subproblem<'a, 'w>, state: &'a [i64]) -> Self {
        Estimator {
            subproblem,
            state,
            from: subproblem.sim.position(state),
            has_moved: subproblem.sim.travel(state) != Travel::NotYet,
        }
    }

    pub fn view(&self, step_args: StepArgs) -> Planned<'a, 'w> {
        self.subproblem.sim.view(self.state, step_args)
    }

    pub fn walk(&self, stop: Stop) -> i64 {
        if !self.subproblem.operator(stop).has_within {
            return 0;
        }
        self.subproblem.grounding.move_cost.cost(self.shortfall(&self.subproblem.candidate(stop).reach)).min(LIMIT)
    }

    /// What one run adds to the facts that have no dot.
    pub fn additions(&self, stop: Stop) -> impl Iterator<Item = (FactId, i64)> {
        let view = self.view(StepArgs::on(self.subproblem.candidate(stop).target));
        self.subproblem.sim.way(self.subproblem.operator(stop)).planned_effects().filter_map(
            move |effect| match &effect.change {
                Change::Add(amount) if effect.place.args.is_empty() => Some((effect.fact, amount.eval(&view))),
                _ => None,
            },
        )
    }

    /// Of all a stop's runs, priced as things are.
    pub fn own_cost(&self, stop: Stop) -> i64 {
        let (operator, candidate) = (self.subproblem.operator(stop), self.subproblem.candidate(stop));
        let each = match operator.cost_is_fixed {
            true => candidate.least_cost,
            false => self.subproblem.sim.price(operator, self.state, StepArgs::on(candidate.target)),
        };
        each.saturating_mul(stop.times.into()).min(LIMIT)
    }

    pub fn shortfall(&self, reach: &Reach) -> f64 {
        reach.shortfall(self.from, self.has_moved)
    }
}
