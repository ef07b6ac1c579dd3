//! Conditions that must hold, which narrow the ranges that they compare.

use super::case::{Case, Evaluated, Held, ensure};
use super::span::Span;
use super::variables::Variable;
use crate::expr::{Comparison, Expr, Op};

impl Case<'_, '_> {
    pub fn require(&mut self, condition: &Expr) -> Evaluated {
        let args = &condition.args;
        match condition.op {
            Op::And => args.iter().try_for_each(|part| self.require(part)),
            Op::Over(..) | Op::Entrywise { .. } => self.expanded(condition).and_then(|parts| self.require(&parts)),
            Op::Or if self.reads_a_range(condition) => {
                // An alternative that is certain narrows nothing. Otherwise the first that can hold does.
                if self.can_hold(condition, true)? {
                    return Ok(());
                }
                let chosen = if self.can_hold(&args[0], false)? { 0 } else { 1 };
                self.require(&args[chosen])
            }
            Op::Compare(comparison) if self.compares_a_range(condition) => {
                self.narrow(&args[0], comparison, &args[1])?;
                self.narrow(&args[1], comparison.mirrored(), &args[0])
            }
            _ => ensure(self.holds(condition)?),
        }
    }

    fn narrow(&mut self, side: &Expr, comparison: Comparison, other: &Expr) -> Evaluated {
        let (span, other) = (self.span(side)?, self.span(other)?);
        let narrowed = span.narrowed(comparison, other);
        if let Some((fact, narrowed)) = side.fact().zip(narrowed).filter(|(_, narrowed)| *narrowed != span) {
            let slot = self.slot(fact, side)?;
            self.written.insert(Variable::Fact(slot), Held::Known(narrowed));
        }
        ensure(narrowed.is_some())
    }

    /// Whether the condition holds for some value of each range or, with `for_all`, for every value.
    fn can_hold(&mut self, condition: &Expr, for_all: bool) -> Evaluated<bool> {
        let args = &condition.args;
        Ok(match condition.op {
            Op::Over(..) | Op::Entrywise { .. } => {
                self.expanded(condition).and_then(|it| self.can_hold(&it, for_all))?
            }
            Op::And => self.can_hold(&args[0], for_all)? && self.can_hold(&args[1], for_all)?,
            Op::Or => self.can_hold(&args[0], for_all)? || self.can_hold(&args[1], for_all)?,
            Op::Compare(comparison) if self.compares_a_range(condition) => {
                let (left, right) = (self.span(&args[0])?, self.span(&args[1])?);
                match for_all {
                    true => left.narrowed(comparison.negated(), right).is_none(),
                    false => left.narrowed(comparison, right).is_some(),
                }
            }
            _ => self.holds(condition)?,
        })
    }

    /// All the values of a bare fact, or the one value of anything else.
    fn span(&mut self, expr: &Expr) -> Evaluated<Span> {
        if let Some(fact) = expr.fact().filter(|_| self.is_range(expr)) {
            let slot = self.slot(fact, expr)?;
            return Ok(self.know(Variable::Fact(slot)));
        }
        let value = self.value(expr)?;
        let refuse = || self.refuse("a fact that `increases` or `decreases`, compared with", &value);
        value.as_constant().map(Span::point).ok_or_else(refuse)
    }

    fn is_range(&self, expr: &Expr) -> bool {
        expr.fact().is_some_and(|fact| self.statics.offers.ranged.contains(&fact))
    }

    fn compares_a_range(&self, comparison: &Expr) -> bool {
        comparison.args.iter().any(|side| self.is_range(side))
    }

    fn reads_a_range(&self, expr: &Expr) -> bool {
        expr.any(&|part| self.is_range(part))
    }
}
