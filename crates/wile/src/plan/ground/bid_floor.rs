//! A lower bound on an agent's score for a goal, by its distance from the target. Admissible.
//!
//! It counts the table's bound on the steps, the straight walk into range, and the goal's own cost.

use super::horizon::greatest_reach;
use super::least_cost::planned_bounds;
use super::move_cost::{MoveCost, below};
use super::relaxation::UNKNOWN_TARGET;
use crate::number;
use crate::plan::transition::Simulator;
use crate::world::BidFloor;

/// `steps` is the least that the steps cost for a target that lacks what the goal wants.
pub(in crate::plan) fn bid_floor(sim: Simulator<'_, '_>, steps: i64, is_given: bool) -> BidFloor {
    let goal = sim.goal();
    let [cost, multiplier] = [&goal.cost, &goal.score_multiplier].map(|it| planned_bounds(sim, it, UNKNOWN_TARGET));
    let multiplier = if cost.low < 0 { multiplier.high } else { multiplier.low }.max(1);
    let score = |steps: i64| number::mul(number::add(cost.low, steps.min(number::LIMIT)), multiplier);
    let near = score(if goal.does.is_empty() { 0 } else { steps });
    let flat = BidFloor { near, far: near, reach: 0.0, rate: 0.0 };
    if !is_given || cost.low < 0 {
        return flat;
    }
    let visitors = sim.task.visitors.iter().map(|it| greatest_reach(sim, &sim.task.way(sim.present.model, *it).aim));
    let of_steps = visitors.reduce(|a, b| Some(a?.max(b?))).flatten();
    let movers = sim.task.operators[sim.task.moves.clone()].iter().map(|mover| MoveCost::of(sim, mover));
    let walk = movers.fold(MoveCost::STUCK, MoveCost::or).slope();
    let own = Some(below(sim, &goal.cost, UNKNOWN_TARGET)).filter(|it| it.fee() >= number::to_f64(cost.low));
    let (own, scale) = (own.map_or(0.0, MoveCost::slope), number::to_f64(multiplier));
    match greatest_reach(sim, &goal.aim).into_iter().chain(of_steps).reduce(f64::min) {
        // Far from a goal with a range of its own, what it `wants` may hold already.
        Some(reach) if goal.aim.has_range() => BidFloor { reach, rate: (walk + own) * scale, ..flat },
        Some(reach) => BidFloor { far: score(steps), reach, rate: (walk + own) * scale, ..flat },
        None => BidFloor { reach: 0.001, rate: own * scale, ..flat },
    }
}
