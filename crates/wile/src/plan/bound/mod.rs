//! Lower bounds on what a plan must still cost. Every one of them is admissible.
//!
//! The table and the errands price the steps that are not moves; the pace prices the walk, which
//! is added on top.

mod errands;
mod landmarks;
mod pace;
mod reachable;
mod route;
mod sketch;
mod sketching;
mod table;

pub(super) use errands::Errands;
pub(super) use landmarks::{Landmarks, Relative, Rule};
pub(super) use pace::Pace;
pub(crate) use reachable::Reachable;
pub(super) use route::Route;
pub(super) use sketch::{Glimpse, Sketch};
pub(super) use table::Table;

use super::MIN_COST;
use super::simulate::Simulator;
use crate::expr::{Expr, Interval, Op, declared_bounds};

/// What `expr` can give in any planned state. It asks no sensor about a target.
fn planned_bounds(sim: Simulator<'_, '_>, expr: &Expr, target: i64) -> Interval {
    let is_unknown = |part: &Expr| match part.op {
        Op::Distance => true,
        Op::Sensor(_) => part.reads_target(),
        _ => part.fact().is_some_and(|fact| sim.task.layout.is_written(fact)),
    };
    expr.bounds(&|leaf| match leaf.any(&is_unknown) {
        true => declared_bounds(&sim.present.model.words, leaf),
        false => Interval::point(sim.present.eval(leaf, target)),
    })
}

/// The least that a step with this cost can cost, in any planned state.
pub(super) fn least_cost(sim: Simulator<'_, '_>, cost: &Expr, target: i64) -> i64 {
    cost.as_constant().unwrap_or_else(|| planned_bounds(sim, cost, target).low).max(MIN_COST)
}
