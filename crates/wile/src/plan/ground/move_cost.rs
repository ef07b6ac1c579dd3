//! A linear lower bound on what travelling a distance costs. Admissible, as no path is shorter than the straight line
//! unless the game has portals.

use serde::{Deserialize, Serialize};

use super::least_cost::planned_bounds;
use crate::expr::{Expr, Op};
use crate::ids::Binding;
use crate::number::{self, LIMIT};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::Operator;
use crate::plan::transition::Simulator;

/// A move of length `d` costs at least `rate * d + fee`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::plan) struct MoveCost {
    rate: f64,
    fee: f64,
}

impl MoveCost {
    /// The move cost of an agent with no way to move.
    pub const STUCK: MoveCost = MoveCost { rate: f64::INFINITY, fee: f64::INFINITY };

    pub fn of(sim: Simulator<'_, '_>, mover: &Operator) -> MoveCost {
        let line =
            Some(below(sim, &mover.cost, Binding::NONE)).filter(|move_cost| move_cost.fee >= 0.0).unwrap_or_default();
        if sim.present.has_portals() { MoveCost { rate: 0.0, ..line } } else { line }
    }

    /// The move cost of an agent that may use either way.
    pub fn or(self, other: MoveCost) -> MoveCost {
        MoveCost { rate: self.rate.min(other.rate), fee: self.fee.min(other.fee) }
    }

    /// For a cost that reads the distance which is left after any walk.
    pub fn or_walking(self, walk: MoveCost) -> MoveCost {
        MoveCost { rate: self.rate.min(walk.rate), ..self }
    }

    #[inline]
    pub fn cost(self, length: f64) -> i64 {
        if length <= 0.0 {
            0
        } else if self.rate == f64::INFINITY {
            IMPOSSIBLE
        } else {
            (((self.rate * length + self.fee) * number::ONE as f64) as i64).min(LIMIT)
        }
    }

    /// For comparing routes. Where nothing is known, shorter is taken to be cheaper.
    pub fn rate(self) -> f64 {
        if self.rate > 0.0 && self.rate < f64::INFINITY { self.rate } else { 1.0 }
    }

    /// What each unit of length adds at least. For an agent that cannot move, it is merely very large.
    pub fn slope(self) -> f64 {
        self.rate.min(number::to_f64(LIMIT))
    }

    pub fn fee(self) -> f64 {
        self.fee
    }

    /// A length beyond which every walk costs more than this.
    pub fn range(self, cost: f64) -> f64 {
        if self.rate > 0.0 && self.rate < f64::INFINITY {
            (cost - self.fee).max(0.0) / self.rate
        } else {
            f64::INFINITY
        }
    }

    pub fn is_sound(self) -> bool {
        self.rate >= 0.0 && self.fee >= 0.0
    }

    fn scaled(self, factor: f64) -> MoveCost {
        MoveCost { rate: self.rate * factor, fee: self.fee * factor }
    }
}

/// A line that `cost` never falls under, for any length from zero up.
pub(super) fn below(sim: Simulator<'_, '_>, cost: &Expr, target: Binding) -> MoveCost {
    let bounds = |expr: &Expr| planned_bounds(sim, expr, target);
    let flat = || MoveCost { rate: 0.0, fee: number::to_f64(bounds(cost).low) };
    let arg = |index: usize| below(sim, &cost.args[index], target);
    let is_sloped = |expr: &Expr| expr.any(&|part| part.op == Op::Distance);
    let all = || (0..cost.args.len()).map(arg);
    match cost.op {
        Op::Distance => MoveCost { rate: 1.0, fee: 0.0 },
        _ if !is_sloped(cost) => flat(),
        Op::Add => {
            let (left, right) = (arg(0), arg(1));
            MoveCost { rate: left.rate + right.rate, fee: left.fee + right.fee }
        }
        Op::Multiply | Op::Divide => {
            let sloped = usize::from(cost.op == Op::Multiply && !is_sloped(&cost.args[0]));
            let (line, factor) = (arg(sloped), bounds(&cost.args[1 - sloped]));
            match cost.op {
                _ if line.fee < 0.0 || factor.low <= 0 => flat(),
                Op::Multiply => line.scaled(number::to_f64(factor.low)),
                _ => line.scaled(1.0 / number::to_f64(factor.high)),
            }
        }
        Op::If => match bounds(&cost.args[0]).as_point() {
            Some(condition) => arg(if condition == 0 { 2 } else { 1 }),
            None => arg(1).or(arg(2)),
        },
        Op::Min => all().fold(MoveCost::STUCK, MoveCost::or),
        Op::Max => all().max_by(|a, b| a.rate.total_cmp(&b.rate)).unwrap_or_default(),
        _ => flat(),
    }
}
