//! The values that an expression could take, when its facts are known only within limits.

use super::{Comparison, Expr, Op};
use crate::number::{self, LIMIT};

/// A superset of some values: those from `low` to `high` whose residue is in `residues`.
///
/// Residues tell enum values and objects apart, which have no order worth bounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i64,
    pub high: i64,
    residues: u64,
}

impl Interval {
    pub const ANY_NUMBER: Interval = Interval::between(-LIMIT, LIMIT);
    /// Only for joining others to.
    pub const EMPTY: Interval = Interval { low: i64::MAX, high: i64::MIN, residues: 0 };
    pub const ANYTHING: Interval = Interval::between(i64::MIN, i64::MAX);

    pub const fn between(low: i64, high: i64) -> Interval {
        Interval { low, high, residues: u64::MAX }
    }

    pub fn point(value: i64) -> Interval {
        Interval { low: value, high: value, residues: 1 << value.rem_euclid(61) }
    }

    pub fn as_point(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn join(self, other: Interval) -> Interval {
        Interval {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            residues: self.residues | other.residues,
        }
    }

    pub fn clamped(self, min: i64, max: i64) -> Interval {
        if min <= self.low && self.high <= max {
            return self;
        }
        Interval::between(self.low.clamp(min, max), self.high.clamp(min, max))
    }

    pub fn may_hold(self) -> bool {
        self.high != 0
    }

    pub fn may_fail(self) -> bool {
        self.low == 0
    }

    pub fn may_compare(self, comparison: Comparison, other: Interval) -> bool {
        match comparison {
            Comparison::Less | Comparison::AtMost => comparison.holds(self.low, other.high),
            Comparison::Greater | Comparison::AtLeast => comparison.holds(self.high, other.low),
            Comparison::Equal => {
                self.low <= other.high && other.low <= self.high && self.residues & other.residues != 0
            }
            Comparison::Unequal => self.as_point().is_none() || self.as_point() != other.as_point(),
        }
    }

    fn truth(may_fail: bool, may_hold: bool) -> Interval {
        Interval::between((!may_fail).into(), may_hold.into())
    }

    /// The results of an operation that is monotone in each operand.
    fn corners(self, other: Interval, apply: impl Fn(i64, i64) -> i64) -> Interval {
        let results = [self.low, self.high].map(|a| [apply(a, other.low), apply(a, other.high)]);
        let results = results.as_flattened().iter().copied();
        Interval::between(results.clone().fold(LIMIT, i64::min), results.fold(-LIMIT, i64::max))
    }
}

impl Expr {
    /// Bounds this expression, given `leaf` to bound each node that is not pure.
    pub fn bounds(&self, leaf: &impl Fn(&Expr) -> Interval) -> Interval {
        let arg = |index: usize| self.args[index].bounds(leaf);
        let fold = |apply: fn(i64, i64) -> i64| {
            (1..self.args.len()).fold(arg(0), |so_far, index| so_far.corners(arg(index), apply))
        };
        match self.op {
            Op::Const(value) => Interval::point(value),
            Op::Not => {
                let inner = arg(0);
                Interval::truth(inner.may_hold(), inner.may_fail())
            }
            Op::And => fold(i64::min),
            Op::Or => fold(i64::max),
            Op::If => match arg(0).as_point() {
                Some(0) => arg(2),
                Some(_) => arg(1),
                None => arg(1).join(arg(2)),
            },
            Op::Compare(comparison) => {
                let (left, right) = (arg(0), arg(1));
                Interval::truth(left.may_compare(comparison.negated(), right), left.may_compare(comparison, right))
            }
            Op::Negate => {
                let inner = arg(0);
                Interval::between(-inner.high, -inner.low)
            }
            Op::Abs => {
                let Interval { low, high, .. } = arg(0);
                Interval::between(low.max(-high).max(0), high.max(-low))
            }
            Op::Add => fold(number::add),
            Op::Subtract => fold(|a, b| number::add(a, -b)),
            Op::Multiply => fold(number::mul),
            Op::Divide => {
                let (top, bottom) = (arg(0), arg(1));
                let by =
                    |low: i64, high: i64| (low <= high).then(|| top.corners(Interval::between(low, high), number::div));
                let by_zero = (bottom.low <= 0 && 0 <= bottom.high).then(|| Interval::point(0));
                let parts = [by(bottom.low, bottom.high.min(-1)), by_zero, by(bottom.low.max(1), bottom.high)];
                parts.into_iter().flatten().reduce(Interval::join).unwrap_or(Interval::ANY_NUMBER)
            }
            Op::Modulo => {
                let (top, divisor) = (arg(0), arg(1));
                let is_one_turn = |by: &i64| {
                    *by != 0 && top.low - number::modulo(top.low, *by) == top.high - number::modulo(top.high, *by)
                };
                match divisor.as_point().filter(is_one_turn) {
                    Some(_) => top.corners(divisor, number::modulo),
                    None => Interval::between((divisor.low + 1).min(0), (divisor.high - 1).max(0)),
                }
            }
            Op::Floor => {
                let inner = arg(0);
                Interval::between(number::floor(inner.low), number::floor(inner.high))
            }
            Op::Min => fold(i64::min),
            Op::Max => fold(i64::max),
            _ => leaf(self),
        }
    }
}
