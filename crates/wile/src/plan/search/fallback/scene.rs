//! The state that a survey looks from, and what stops cost and give there.

use super::tour::{Job, Stop};
use crate::expr::Change;
use crate::geometry::Point;
use crate::ids::FactId;
use crate::number::LIMIT;
use crate::plan::candidates::Reach;
use crate::plan::state::{Focus, Planned, Travel};

pub(super) struct Scene<'a, 'w> {
    pub job: Job<'a, 'w>,
    pub state: &'a [i64],
    from: Point,
    has_moved: bool,
}

impl<'a, 'w> Scene<'a, 'w> {
    pub fn new(job: Job<'a, 'w>, state: &'a [i64]) -> Self {
        Scene { job, state, from: job.sim.position(state), has_moved: job.sim.travel(state) != Travel::NotYet }
    }

    pub fn view(&self, focus: Focus) -> Planned<'a, 'w> {
        self.job.sim.view(self.state, focus)
    }

    pub fn walk(&self, stop: Stop) -> i64 {
        if !self.job.operator(stop).has_within {
            return 0;
        }
        self.job.grounding.pace.cost(self.shortfall(&self.job.candidate(stop).reach)).min(LIMIT)
    }

    /// What one run adds to the facts that have no dot.
    pub fn additions(&self, stop: Stop) -> impl Iterator<Item = (FactId, i64)> {
        let view = self.view(Focus::on(self.job.candidate(stop).target));
        self.job.sim.way(self.job.operator(stop)).planned_effects().filter_map(move |effect| match &effect.change {
            Change::Add(amount) if effect.place.args.is_empty() => Some((effect.fact, amount.eval(&view))),
            _ => None,
        })
    }

    /// Of all a stop's runs, priced as things are.
    pub fn own_cost(&self, stop: Stop) -> i64 {
        let (operator, candidate) = (self.job.operator(stop), self.job.candidate(stop));
        let each = match operator.cost_is_fixed {
            true => candidate.least_cost,
            false => self.job.sim.price(operator, self.state, Focus::on(candidate.target)),
        };
        each.saturating_mul(stop.times.into()).min(LIMIT)
    }

    pub fn shortfall(&self, reach: &Reach) -> f64 {
        reach.shortfall(self.from, self.has_moved)
    }
}
