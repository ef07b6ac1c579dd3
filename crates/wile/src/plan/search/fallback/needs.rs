//! Breaks a condition down into what single facts must become.

use super::scene::Scene;
use super::survey::{Asker, Survey};
use super::whim::About;
use crate::expr::{Comparison, Expr, Op};
use crate::number;
use crate::plan::range::Range;
use crate::plan::state::Focus;

/// An expression must compare so with a value.
#[derive(Clone, Copy)]
pub(super) struct Need<'e> {
    pub expr: &'e Expr,
    pub comparison: Comparison,
    pub value: i64,
}

impl<'e> Need<'e> {
    pub fn truth(expr: &'e Expr, is_true: bool) -> Self {
        Need { expr, comparison: Comparison::Equal, value: is_true.into() }
    }

    pub fn is_met(self, scene: &Scene<'_, '_>, focus: Focus) -> bool {
        let sim = scene.job.sim;
        if !sim.task.layout.has_ranges {
            self.comparison.holds(self.expr.eval(&scene.view(focus)), self.value)
        } else if matches!(self.expr.op, Op::And | Op::Or | Op::Compare(_)) && self.wants_true() {
            sim.is_possible(self.expr, scene.state, focus)
        } else {
            scene.view(focus).range(self.expr).narrowed(self.comparison, Range::point(self.value)).is_some()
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
    fn through(self, side: usize, scene: &Scene<'_, '_>, focus: Focus) -> Option<Need<'e>> {
        let Need { expr, comparison, value } = self;
        let operand = &expr.args[side];
        if operand.as_constant().is_some() {
            return None;
        }
        let eval = |index: usize| expr.args[index].eval(&scene.view(focus));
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
        Some(Need { expr: operand, comparison, value })
    }
}

impl Survey {
    /// Roughly what it costs to meet a need; `None` if no way is seen.
    pub fn meet(&mut self, scene: &Scene<'_, '_>, need: Need<'_>, asker: Asker) -> Option<i64> {
        self.meet_knowing(scene, need, asker, need.is_met(scene, asker.focus))
    }

    pub fn meet_knowing(&mut self, scene: &Scene<'_, '_>, need: Need<'_>, asker: Asker, is_met: bool) -> Option<i64> {
        self.spent += 3;
        let op = need.expr.op;
        // A stock that is enough for one run may not be for all of them.
        let may_run_short = || match op {
            Op::And | Op::Compare(_) => need.wants_true(),
            Op::Fact(_) => matches!(need.comparison, Comparison::AtLeast | Comparison::Greater),
            _ => false,
        };
        if is_met && !may_run_short() {
            return Some(0);
        }
        let cost = match op {
            Op::Fact(fact) | Op::Field(fact) => self.supply(scene, fact, need, asker, is_met),
            Op::And | Op::Or if need.wants_true() == (op == Op::And) => self.meet_all(scene, need, asker),
            Op::Min if need.direction(need.value) > 0 => self.meet_all(scene, need, asker),
            Op::Max if need.direction(need.value) < 0 => self.meet_all(scene, need, asker),
            _ => self.meet_any(scene, need, asker),
        };
        cost.or(is_met.then_some(0))
    }

    fn meet_all(&mut self, scene: &Scene<'_, '_>, need: Need<'_>, asker: Asker) -> Option<i64> {
        need.expr
            .args
            .iter()
            .try_fold(0, |sum, expr| Some(number::add(sum, self.meet(scene, Need { expr, ..need }, asker)?)))
    }

    fn meet_any(&mut self, scene: &Scene<'_, '_>, need: Need<'_>, asker: Asker) -> Option<i64> {
        let mut ways = (0..need.expr.args.len()).filter_map(|side| need.through(side, scene, asker.focus));
        let first = ways.next()?;
        let Some(second) = ways.next() else { return self.meet(scene, first, asker) };
        let priced = [first, second].into_iter().chain(ways).zip(0..).filter_map(|(way, side)| {
            let cost = self.meet(scene, way, Asker { commits: false, ..asker })?;
            Some((self.whim.skew(About::Alternative, side, cost), cost, way))
        });
        let (_, cost, way) = priced.min_by_key(|(rank, ..)| *rank)?;
        if asker.commits { self.meet(scene, way, asker) } else { Some(cost) }
    }
}
