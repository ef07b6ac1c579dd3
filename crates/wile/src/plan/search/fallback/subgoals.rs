//! Breaks a condition down into subgoals on single facts.

use super::estimator::Estimator;
use super::means_ends::{Consumer, MeansEnds};
use super::noise::NoiseKey;
use crate::expr::{Comparison, Expr, Op};
use crate::number;
use crate::plan::task::{PlannedRange, StepArgs};

/// An expression must compare so with a value.
#[derive(Clone, Copy)]
pub(super) struct Subgoal<'e> {
    pub expr: &'e Expr,
    pub comparison: Comparison,
    pub value: i64,
}

impl<'e> Subgoal<'e> {
    pub fn truth(expr: &'e Expr, is_true: bool) -> Self {
        Subgoal { expr, comparison: Comparison::Equal, value: is_true.into() }
    }

    pub fn is_met(self, estimator: &Estimator<'_, '_>, step_args: StepArgs) -> bool {
        let sim = estimator.subproblem.sim;
        if !sim.task.layout.has_ranges {
            self.comparison.holds(self.expr.eval(&estimator.view(step_args)), self.value)
        } else if matches!(self.expr.op, Op::And | Op::Or | Op::Compare(_)) && self.wants_true() {
            sim.is_possible(self.expr, estimator.state, step_args)
        } else {
            estimator
                .view(step_args)
                .range(self.expr)
                .narrowed(self.comparison, PlannedRange::point(self.value))
                .is_some()
        }
    }

    /// Which way a value must go from `now`. Zero is either.
    pub fn direction(self, now: i64) -> i64 {
        match self.comparison {
            Comparison::Greater | Comparison::AtLeast => 1,
            Comparison::Less | Comparison::AtMost => -1,
            Comparison::Equal => (self.value - now).signum(),
            Comparison::Unequal => 0,
        }
    }

    fn wants_true(self) -> bool {
        self.comparison.holds(1, self.value)
    }

    /// What one operand must become for this to be met, if the others stay as they are.
    fn through(self, side: usize, estimator: &Estimator<'_, '_>, step_args: StepArgs) -> Option<Subgoal<'e>> {
        let Subgoal { expr, comparison, value } = self;
        let operand = &expr.args[side];
        if operand.as_constant().is_some() {
            return None;
        }
        let eval = |index: usize| expr.args[index].eval(&estimator.view(step_args));
        let signed = |sign: i64| if sign < 0 { comparison.mirrored() } else { comparison };
        let (comparison, value) = match (expr.op, side) {
            (Op::Not, _) => (Comparison::Equal, (!self.wants_true()).into()),
            (Op::And | Op::Or | Op::Min | Op::Max, _) => (comparison, value),
            (Op::Compare(inner), _) => {
                let inner = if self.wants_true() { inner } else { inner.negated() };
                (if side == 0 { inner } else { inner.mirrored() }, eval(1 - side))
            }
            (Op::If, 0) => (Comparison::Equal, (eval(0) == 0).into()),
            (Op::If, _) if (eval(0) != 0) == (side == 1) => (comparison, value),
            (Op::Negate, _) => (signed(-1), -value),
            (Op::Abs, _) => (signed(eval(0)), if eval(0) < 0 { -value } else { value }),
            (Op::Add, _) => (comparison, number::add(value, -eval(1 - side))),
            (Op::Subtract, 0) => (comparison, number::add(value, eval(1))),
            (Op::Subtract, _) => (signed(-1), number::add(eval(0), -value)),
            (Op::Multiply, _) => match eval(1 - side) {
                0 => (Comparison::Greater, 0),
                factor => (signed(factor), number::div(value, factor)),
            },
            (Op::Divide, 0) => (signed(eval(1)), number::mul(value, eval(1))),
            _ => return None,
        };
        Some(Subgoal { expr: operand, comparison, value })
    }
}

impl MeansEnds {
    /// Roughly what it costs to meet a need; `None` if no way is seen.
    pub fn meet(&mut self, estimator: &Estimator<'_, '_>, subgoal: Subgoal<'_>, consumer: Consumer) -> Option<i64> {
        self.meet_knowing(estimator, subgoal, consumer, subgoal.is_met(estimator, consumer.step_args))
    }

    pub fn meet_knowing(
        &mut self,
        estimator: &Estimator<'_, '_>,
        subgoal: Subgoal<'_>,
        consumer: Consumer,
        is_met: bool,
    ) -> Option<i64> {
        self.spent += 3;
        let op = subgoal.expr.op;
        // A stock that is enough for one run may not be for all of them.
        let may_run_short = || match op {
            Op::And | Op::Compare(_) => subgoal.wants_true(),
            Op::Fact(_) => matches!(subgoal.comparison, Comparison::AtLeast | Comparison::Greater),
            _ => false,
        };
        if is_met && !may_run_short() {
            return Some(0);
        }
        let cost = match op {
            Op::Fact(fact) | Op::Field(fact) => self.supply(estimator, fact, subgoal, consumer, is_met),
            Op::And | Op::Or if subgoal.wants_true() == (op == Op::And) => self.meet_all(estimator, subgoal, consumer),
            Op::Min if subgoal.direction(subgoal.value) > 0 => self.meet_all(estimator, subgoal, consumer),
            Op::Max if subgoal.direction(subgoal.value) < 0 => self.meet_all(estimator, subgoal, consumer),
            _ => self.meet_any(estimator, subgoal, consumer),
        };
        cost.or(is_met.then_some(0))
    }

    fn meet_all(&mut self, estimator: &Estimator<'_, '_>, subgoal: Subgoal<'_>, consumer: Consumer) -> Option<i64> {
        subgoal.expr.args.iter().try_fold(0, |sum, expr| {
            Some(number::add(sum, self.meet(estimator, Subgoal { expr, ..subgoal }, consumer)?))
        })
    }

    fn meet_any(&mut self, estimator: &Estimator<'_, '_>, subgoal: Subgoal<'_>, consumer: Consumer) -> Option<i64> {
        let mut ways =
            (0..subgoal.expr.args.len()).filter_map(|side| subgoal.through(side, estimator, consumer.step_args));
        let first = ways.next()?;
        let Some(second) = ways.next() else { return self.meet(estimator, first, consumer) };
        let priced = [first, second].into_iter().chain(ways).zip(0..).filter_map(|(way, side)| {
            let cost = self.meet(estimator, way, Consumer { commits: false, ..consumer })?;
            Some((self.noise.skew(NoiseKey::Alternative, side, cost), cost, way))
        });
        let (_, cost, way) = priced.min_by_key(|(rank, ..)| *rank)?;
        if consumer.commits { self.meet(estimator, way, consumer) } else { Some(cost) }
    }
}
