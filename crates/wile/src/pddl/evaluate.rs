//! Expressions and effects on the planned state of a case.

use smallvec::SmallVec;

use super::case::{Case, Evaluated, Held, NoAction};
use super::linear::Linear;
use super::span::Span;
use super::variables::{OwnedFact, Variable};
use crate::expr::{Change, Comparison, Expr, FactEffect, Op, Values};
use crate::ids::{FactId, NONE};
use crate::number::{self, LIMIT, ONE};
use crate::vocabulary::{MAX_SENSOR_ARGS, Shape};

impl Case<'_, '_> {
    /// Which fact `place` means.
    pub fn slot(&mut self, fact: FactId, place: &Expr) -> Evaluated<OwnedFact> {
        Ok((fact, place.args.first().map_or(Ok(NONE), |owner| self.raw(owner))?))
    }

    /// The value of what is not a number, and so is never a fluent.
    fn raw(&mut self, expr: &Expr) -> Evaluated<i64> {
        Ok(self.value(expr)?.constant as i64)
    }

    pub fn holds(&mut self, expr: &Expr) -> Evaluated<bool> {
        let args = &expr.args;
        Ok(match expr.op {
            Op::Not => !self.holds(&args[0])?,
            Op::And => self.holds(&args[0])? && self.holds(&args[1])?,
            Op::Or => self.holds(&args[0])? || self.holds(&args[1])?,
            Op::Compare(comparison) if args[0].fact().is_none() && args[1].fact().is_some() => {
                self.comparison_holds(&args[1], comparison.mirrored(), &args[0])?
            }
            Op::Compare(comparison) => self.comparison_holds(&args[0], comparison, &args[1])?,
            _ => self.raw(expr)? != 0,
        })
    }

    fn comparison_holds(&mut self, left: &Expr, comparison: Comparison, right: &Expr) -> Evaluated<bool> {
        let right = self.value(right)?;
        // A bare fact need not be known exactly, which keeps the cases few.
        if let Some(fact) = left.fact().filter(|_| right.factors.is_empty()) {
            let variable = Variable::Fact(self.slot(fact, left)?);
            if self.is_knowable(variable) {
                let (now, right) = (self.statics.start(variable).low, right.constant as i64);
                return Ok(self.passes(variable, |span| comparison.holds(now.clamp(span.low, span.high), right)));
            }
        }
        let left = self.value(left)?;
        Ok(self.compares(&left, comparison, &right))
    }

    pub fn value(&mut self, expr: &Expr) -> Evaluated<Linear> {
        let (present, args) = (self.statics.present, &expr.args);
        Ok(match expr.op {
            Op::Const(value) => value.into(),
            Op::Fact(fact) | Op::Field(fact) => {
                let variable = Variable::Fact(self.slot(fact, expr)?);
                match self.held(variable) {
                    // A range reads as its value nearest to the present one.
                    Held::Known(span) => self.statics.start(variable).low.clamp(span.low, span.high).into(),
                    Held::Sum(sum) => sum,
                }
            }
            Op::Distance => match self.length {
                Some(length) => length.into(),
                None => present.distance_from(self.position(), self.target.object).into(),
            },
            Op::Not | Op::And | Op::Or | Op::Compare(_) => i64::from(self.holds(expr)?).into(),
            Op::If => {
                let branch = if self.holds(&args[0])? { 1 } else { 2 };
                self.value(&args[branch])?
            }
            Op::Negate => self.value(&args[0])?.times(-1),
            Op::Abs => {
                let value = self.value(&args[0])?;
                self.extreme(value.clone(), Comparison::AtLeast, value.times(-1))
            }
            Op::Min | Op::Max => {
                let comparison = if expr.op == Op::Min { Comparison::AtMost } else { Comparison::AtLeast };
                let mut best = self.value(&args[0])?;
                for arg in &args[1..] {
                    let other = self.value(arg)?;
                    best = self.extreme(best, comparison, other);
                }
                best
            }
            Op::Add | Op::Subtract | Op::Multiply | Op::Divide => {
                let (left, right) = (self.value(&args[0])?, self.value(&args[1])?);
                self.arithmetic(expr.op, left, right)?
            }
            Op::Over(..) | Op::Entrywise { .. } => self.expanded(expr).and_then(|parts| self.value(&parts))?,
            Op::Floor => {
                let value = self.value(&args[0])?;
                value.clone().minus(&self.remainder(value, ONE.into())?)
            }
            Op::Modulo => {
                let (value, divisor) = (self.value(&args[0])?, self.value(&args[1])?);
                self.remainder(value, divisor)?
            }
            reads_the_present => {
                let operands: SmallVec<[i64; MAX_SENSOR_ARGS]> =
                    args.iter().map(|arg| self.raw(arg)).collect::<Evaluated<_>>()?;
                present.on(self.target).read(reads_the_present, &operands).into()
            }
        })
    }

    /// `one` if it compares so with `other`, or else `other`.
    pub fn extreme(&mut self, one: Linear, comparison: Comparison, other: Linear) -> Linear {
        if self.compares(&one, comparison, &other) { one } else { other }
    }

    /// It has the sign of the divisor, and is 0 if that is.
    fn remainder(&mut self, value: Linear, divisor: Linear) -> Evaluated<Linear> {
        let period = divisor.as_constant().ok_or_else(|| self.refuse("a remainder by", &divisor))?;
        if period == 0 {
            return Ok(Linear::default());
        }
        let (mut rest, size) = (value.times(period.signum()), i128::from(period.abs()));
        let turns = self.whole_turns(&rest, size);
        rest.constant -= size * turns.ok_or_else(|| self.refuse("`%` or `floor`, over too wide a range, of", &rest))?;
        Ok(rest.times(period.signum()))
    }

    fn arithmetic(&self, op: Op, left: Linear, right: Linear) -> Evaluated<Linear> {
        let result = match (op, left.as_constant(), right.as_constant()) {
            (Op::Multiply, Some(left), Some(right)) => number::mul(left, right).into(),
            (Op::Divide, Some(left), Some(right)) => number::div(left, right).into(),
            (Op::Multiply, Some(factor), _) if factor % ONE == 0 => right.times(factor / ONE),
            (Op::Multiply, _, Some(factor)) if factor % ONE == 0 => left.times(factor / ONE),
            (Op::Divide, _, Some(0)) => Linear::default(),
            (Op::Divide, _, Some(divisor)) if ONE % divisor == 0 => left.times(ONE / divisor),
            (Op::Multiply | Op::Divide, ..) => {
                let sum = if left.factors.is_empty() { &right } else { &left };
                return Err(self.refuse("a product or quotient, rounded to six places, of", sum));
            }
            (Op::Subtract, ..) => left.minus(&right),
            _ => left.plus(&right),
        };
        match result.as_constant() {
            Some(constant) => Ok(constant.into()),
            None if result.is_in_range() => Ok(result),
            None => Err(self.refuse("a sum that can overflow, of", &result)),
        }
    }

    /// Names a use of a fluent that cannot be written.
    pub fn refuse(&self, usage: &str, sum: &Linear) -> NoAction {
        let words = &self.statics.present.model.words;
        let name = match sum.factors.keys().next() {
            Some(Variable::Fact((fact, _))) => words.fact_names.name(fact.index()),
            _ => "a number",
        };
        NoAction::Inexpressible(format!("{usage} `{name}`, whose values are not listed"))
    }

    /// Applies an effect, and gives the facts that it wrote.
    pub fn apply(&mut self, effect: &FactEffect) -> Evaluated<Vec<OwnedFact>> {
        if !effect.is_entrywise() {
            return self.apply_to_one(effect).map(Vec::from_iter);
        }
        let items = self.items(effect.fact)?;
        items.into_iter().filter_map(|item| self.apply_to_one(&effect.for_item(item)).transpose()).collect()
    }

    /// Through `none` it writes nothing.
    fn apply_to_one(&mut self, effect: &FactEffect) -> Evaluated<Option<OwnedFact>> {
        let present = self.statics.present;
        let slot @ (fact, owner) = self.slot(effect.fact, &effect.place)?;
        let (def, variable) = (present.model.words.fact(fact), Variable::Fact(slot));
        if !def.home.is_plain() && !present.world.has_fact(owner, fact) {
            return Ok(None);
        }
        let operand = effect.operand().map_or(Ok(Linear::default()), |operand| self.value(operand))?;
        if !operand.factors.is_empty() && self.statics.offers.ranged.contains(&fact) {
            return Err(self.refuse("a fact that `increases` or `decreases`, changed by", &operand));
        }
        let new = match effect.change {
            // It need not be known what the many entries are that a recipe leaves alone.
            Change::Add(_) if operand.as_constant() == Some(0) => return Ok(None),
            Change::Sizeless(direction) => Held::Known(self.know(variable).pushed(direction, &def.shape)),
            Change::Set(_) => self.fitted(operand, &def.shape)?,
            Change::Add(_) => match (self.held(variable), operand.as_constant()) {
                (Held::Known(span), Some(amount)) => Held::Known(span.shifted(amount, &def.shape)),
                (Held::Known(span), None) => self.fitted(operand.plus(&span.low.into()), &def.shape)?,
                (Held::Sum(sum), _) => self.fitted(operand.plus(&sum), &def.shape)?,
            },
        };
        self.written.insert(variable, new);
        Ok(Some(slot))
    }

    /// The nearest thing to `value` that a fact of this shape can hold.
    fn fitted(&mut self, mut value: Linear, shape: &Shape) -> Evaluated<Held> {
        for (comparison, limit) in [(Comparison::AtLeast, shape.min), (Comparison::AtMost, shape.max)] {
            if !value.factors.is_empty() && limit.abs() < LIMIT {
                value = self.extreme(value, comparison, limit.into());
            }
        }
        if value.factors.is_empty() {
            // Not `as_constant`: an object's id is no number, and must not saturate.
            let raw = value.constant.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            return Ok(Held::Known(Span::point(self.statics.present.world.fit(shape, raw))));
        }
        if value.is_in_range() { Ok(Held::Sum(value)) } else { Err(self.refuse("a sum that can overflow, of", &value)) }
    }
}
