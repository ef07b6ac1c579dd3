//! Decides whether conditions can hold together. When in doubt, they can.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::expr::{Comparison, Expr, Interval, Op, declared_bounds};
use crate::vocabulary::{Shape, Type, Vocabulary};

/// A condition as `subject COMPARISON value`.
#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub subject: &'a Expr,
    pub comparison: Comparison,
    pub value: i64,
}

impl<'a> Test<'a> {
    /// Whatever is not a comparison with a constant is its own subject, which must be true.
    pub fn of(condition: &'a Expr) -> Test<'a> {
        match (condition.op, &*condition.args) {
            (Op::Not, [subject]) => Test { subject, comparison: Comparison::Equal, value: 0 },
            (Op::Compare(comparison), [subject, Expr { op: Op::Const(value), .. }]) => {
                Test { subject, comparison, value: *value }
            }
            (Op::Compare(comparison), [Expr { op: Op::Const(value), .. }, subject]) => {
                Test { subject, comparison: comparison.mirrored(), value: *value }
            }
            _ => Test { subject: condition, comparison: Comparison::Equal, value: 1 },
        }
    }
}

fn shape_of<'w>(words: &'w Vocabulary, read: &Expr) -> Option<&'w Shape> {
    match read.op {
        Op::Sensor(sensor) => Some(&words.sensors[sensor.index()].shape),
        _ => read.fact().map(|fact| &words.fact(fact).shape),
    }
}

/// What is left of one expression's values.
struct Remainder {
    low: i64,
    high: i64,
    excluded: FxHashSet<i64>,
}

/// Conditions that are taken to hold.
pub struct Assumptions<'a> {
    words: &'a Vocabulary,
    remainders: FxHashMap<&'a Expr, Remainder>,
    /// For two expressions, whether the first may be below, at or above the second.
    orders: FxHashMap<[&'a Expr; 2], [bool; 3]>,
}

impl<'a> Assumptions<'a> {
    pub fn new(words: &'a Vocabulary) -> Self {
        Assumptions { words, remainders: FxHashMap::default(), orders: FxHashMap::default() }
    }

    pub fn of(words: &'a Vocabulary, conditions: impl IntoIterator<Item = &'a Expr>) -> Self {
        let mut assumptions = Assumptions::new(words);
        conditions.into_iter().for_each(|condition| _ = assumptions.assume(condition));
        assumptions
    }

    /// False, and nothing more is assumed, if the condition cannot hold.
    pub fn assume(&mut self, condition: &'a Expr) -> bool {
        if !self.allows(condition) {
            return false;
        }
        match (condition.op, &*condition.args) {
            (Op::And, parts) => return parts.iter().all(|part| self.assume(part)),
            (Op::Or, [one, other]) if !self.allows(one) => return self.assume(other),
            (Op::Or, [one, other]) if !self.allows(other) => return self.assume(one),
            (Op::Compare(comparison), [left, right]) if left.as_constant().or(right.as_constant()).is_none() => {
                let [below, at, above] = self.orders_left(comparison, left, right);
                self.orders.extend([([left, right], [below, at, above]), ([right, left], [above, at, below])]);
            }
            _ => {
                let test = Test::of(condition);
                let (low, high) = self.narrowed(test);
                let fresh = || Remainder { low, high, excluded: FxHashSet::default() };
                let remainder = self.remainders.entry(test.subject).or_insert_with(fresh);
                (remainder.low, remainder.high) = (low, high);
                remainder.excluded.extend((test.comparison == Comparison::Unequal).then_some(test.value));
            }
        }
        true
    }

    pub fn allows(&self, condition: &Expr) -> bool {
        match (condition.op, &*condition.args) {
            (Op::And, parts) => parts.iter().all(|part| self.allows(part)),
            (Op::Or, parts) => parts.iter().any(|part| self.allows(part)),
            (Op::Compare(comparison), [left, right]) if left.as_constant().or(right.as_constant()).is_none() => {
                self.orders_left(comparison, left, right).contains(&true) && self.bounds(condition).may_hold()
            }
            _ => self.passes(Test::of(condition)),
        }
    }

    pub fn implies(&self, condition: &Expr) -> bool {
        !self.allows(&condition.clone().negated())
    }

    fn orders_left(&self, comparison: Comparison, left: &Expr, right: &Expr) -> [bool; 3] {
        let known = self.orders.get(&[left, right]).copied().unwrap_or([left != right, true, left != right]);
        std::array::from_fn(|order| known[order] && comparison.holds(order as i64, 1))
    }

    fn bounds(&self, expr: &Expr) -> Interval {
        let assumed = |expr: &Expr| self.remainders.get(expr).map(|left| Interval::between(left.low, left.high));
        let leaf = |read: &Expr| assumed(read).unwrap_or_else(|| declared_bounds(self.words, read));
        assumed(expr).unwrap_or_else(|| expr.bounds(&leaf))
    }

    fn narrowed(&self, Test { subject, comparison, value }: Test<'_>) -> (i64, i64) {
        let Interval { low, high, .. } = self.bounds(subject);
        match comparison {
            Comparison::Less => (low, high.min(value - 1)),
            Comparison::AtMost => (low, high.min(value)),
            Comparison::Greater => (low.max(value + 1), high),
            Comparison::AtLeast => (low.max(value), high),
            Comparison::Equal => (low.max(value), high.min(value)),
            Comparison::Unequal => (low + i64::from(low == value), high - i64::from(high == value)),
        }
    }

    fn passes(&self, test: Test<'_>) -> bool {
        let (low, high) = self.narrowed(test);
        let excluded = self.remainders.get(test.subject).map(|remainder| &remainder.excluded);
        let is_left = |value: i64| {
            (low..=high).contains(&value)
                && test.comparison.holds(value, test.value)
                && excluded.is_none_or(|excluded| !excluded.contains(&value))
        };
        match shape_of(self.words, test.subject).map(|shape| &shape.ty) {
            _ if low >= high => is_left(low),
            Some(Type::Enum(values)) => values.iter().any(|value| is_left(value.index() as i64)),
            _ => true,
        }
    }
}
