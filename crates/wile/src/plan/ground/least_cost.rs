//! Lower bounds on a step's cost, by interval arithmetic.

use super::relaxation::UNKNOWN_TARGET;
use crate::expr::{Expr, Interval, Op, declared_bounds};
use crate::ids::{Binding, NONE};
use crate::plan::step::MIN_COST;
use crate::plan::transition::Simulator;

/// What `expr` can give in any planned state. It asks no sensor about a target.
pub(super) fn planned_bounds(sim: Simulator<'_, '_>, expr: &Expr, target: Binding) -> Interval {
    let is_unknown = |part: &Expr| match part.op {
        // The floor of a bid is found before there is a team.
        Op::Distance | Op::Partner(_) | Op::JobTarget => true,
        Op::Target => target == UNKNOWN_TARGET,
        Op::With(_) => target.with == NONE,
        Op::Sensor(_) => part.reads_target(),
        _ => part.fact().is_some_and(|fact| sim.task.layout.is_written(fact)),
    };
    expr.bounds(&|leaf| match leaf.any(&is_unknown) {
        true => declared_bounds(&sim.present.model.words, leaf),
        false => Interval::point(sim.present.eval(leaf, target)),
    })
}

/// The least that a step with this cost can cost, in any planned state.
pub(in crate::plan) fn least_cost(sim: Simulator<'_, '_>, cost: &Expr, target: Binding) -> i64 {
    cost.as_constant().unwrap_or_else(|| planned_bounds(sim, cost, target).low).max(MIN_COST)
}
