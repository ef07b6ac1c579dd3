//! Whether an effect can help a condition. The planner, explanations, lints and drawings all ask here.
//!
//! A "no" is a proof, given the values that the caller allows each read. A "yes" may be too hopeful.

use super::{Aggregate, Change, Comparison, Expr, FactEffect, Interval, Op};
use crate::ids::FactId;
use crate::number::{self, LIMIT, ONE};
use crate::vocabulary::{Type, Vocabulary};

/// For a flag, `true` is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Up,
    Down,
}

/// Some of the two directions.
pub(crate) type Directions = &'static [Direction];

pub(crate) const BOTH: Directions = &[Direction::Up, Direction::Down];

impl Direction {
    pub fn alone(self) -> Directions {
        directions(self == Direction::Up, self == Direction::Down)
    }
}

fn directions(rises: bool, falls: bool) -> Directions {
    &BOTH[usize::from(!rises)..1 + usize::from(falls)]
}

/// What `wanted` of a product asks of one factor, when the other has these values.
fn scaled(wanted: Directions, by: Interval) -> Directions {
    let (up, down) = (wanted.contains(&Direction::Up), wanted.contains(&Direction::Down));
    directions(up && by.high > 0 || down && by.low < 0, down && by.high > 0 || up && by.low < 0)
}

fn reversed(wanted: Directions) -> Directions {
    scaled(wanted, Interval::point(-1))
}

/// The values that a fact, sensor or built-in can ever have.
pub(crate) fn declared_bounds(words: &Vocabulary, read: &Expr) -> Interval {
    let shape = match read.op {
        Op::Fact(fact) | Op::Field(fact) | Op::Whole(fact) | Op::FactOf(_, fact) => &words.fact(fact).shape,
        Op::Over(Aggregate::All | Aggregate::Any, _) | Op::Entrywise { .. } => return Interval::between(0, 1),
        Op::Over(Aggregate::Count, _) => return Interval::between(0, LIMIT),
        Op::Over(Aggregate::Sum, _) => {
            let Interval { low, high, .. } = read.args[0].bounds(&|part| declared_bounds(words, part));
            return Interval::between(if low < 0 { -LIMIT } else { 0 }, if high > 0 { LIMIT } else { 0 });
        }
        Op::Random => {
            let [from, to] = [0, 1].map(|end| read.args[end].bounds(&|part| declared_bounds(words, part)));
            return Interval::between(from.low.min(to.low), from.high.max(to.high));
        }
        Op::Sensor(sensor) => &words.sensors[sensor.index()].shape,
        Op::Distance | Op::DistanceBetween | Op::Since(_) => return Interval::between(0, LIMIT),
        Op::SuccessRate(_) => return Interval::between(0, ONE),
        Op::Has(_) | Op::Happened(_) | Op::InSight => return Interval::between(0, 1),
        _ => return Interval::ANYTHING,
    };
    Interval::between(shape.min, shape.max)
}

impl Expr {
    /// Calls `visit` with each fact that this condition reads, and each way of moving it that may make it true.
    pub fn directions_needed(&self, values: &impl Fn(&Expr) -> Interval, visit: &mut impl FnMut(FactId, Direction)) {
        self.pass_down(&[Direction::Up], values, visit);
    }

    /// The same, for moving this value in some directions.
    pub fn pass_down(
        &self,
        wanted: Directions,
        values: &impl Fn(&Expr) -> Interval,
        visit: &mut impl FnMut(FactId, Direction),
    ) {
        self.pass_to_reads(wanted, values, &mut |read, direction| {
            read.fact().into_iter().for_each(|fact| visit(fact, direction))
        });
    }

    /// Like `pass_down`, for every operation that is not pure.
    pub fn pass_to_reads(
        &self,
        wanted: Directions,
        values: &impl Fn(&Expr) -> Interval,
        visit: &mut impl FnMut(&Expr, Direction),
    ) {
        if !self.op.is_pure() {
            wanted.iter().for_each(|direction| visit(self, *direction));
        }
        for (index, arg) in self.args.iter().enumerate().filter(|_| !wanted.is_empty()) {
            let other = || self.args[1 - index].bounds(values);
            let of_arg = match (self.op, index) {
                (Op::And | Op::Or | Op::Add | Op::Min | Op::Max, _) | (Op::Subtract, 0) | (Op::If, 1..) => wanted,
                (Op::Floor | Op::Over(..) | Op::Entrywise { .. }, _) => wanted,
                (Op::Not | Op::Negate | Op::Subtract, _) => reversed(wanted),
                (Op::Multiply, _) | (Op::Divide, 0) => scaled(wanted, other()),
                (Op::Compare(comparison), _) => {
                    let comparison = if index == 0 { comparison } else { comparison.mirrored() };
                    // To equal a value that it never exceeds, it has to rise.
                    let to_equal = || {
                        let (own, other) = (arg.bounds(values), other());
                        Interval::between(-i64::from(own.high > other.low), (own.low < other.high).into())
                    };
                    match comparison {
                        Comparison::Greater | Comparison::AtLeast => wanted,
                        Comparison::Less | Comparison::AtMost => reversed(wanted),
                        Comparison::Equal => scaled(wanted, to_equal()),
                        Comparison::Unequal => scaled(reversed(wanted), to_equal()),
                    }
                }
                _ => BOTH,
            };
            arg.pass_to_reads(of_arg, values, visit);
        }
    }

    /// How far this condition is from holding: 0 if it holds, else more the further its numbers are off.
    pub fn shortfall(&self, values: &impl super::Values) -> i64 {
        let parts = self.args.iter().map(|part| part.shortfall(values));
        match self.op {
            Op::And => parts.fold(0, number::add),
            _ if self.holds(values) => 0,
            // Coming nearer to any alternative counts.
            Op::Or => parts.fold(0, number::add),
            Op::Over(..) | Op::Entrywise { .. } => self.unrolled(values).shortfall(values),
            Op::Compare(_) => {
                self.args[0].eval(values).abs_diff(self.args[1].eval(values)).min(LIMIT as u64) as i64 + 1
            }
            _ => ONE,
        }
    }
}

impl FactEffect {
    /// Which ways it may move its fact.
    pub fn directions(&self, values: &impl Fn(&Expr) -> Interval) -> Directions {
        match &self.change {
            Change::Sizeless(direction) => directions(*direction > 0, *direction < 0),
            Change::Add(amount) => {
                let amount = amount.bounds(values);
                directions(amount.high > 0, amount.low < 0)
            }
            Change::Set(value) => {
                let (old, new) = (values(&self.place), value.bounds(values));
                directions(new.high > old.low, new.low < old.high)
            }
        }
    }

    /// Whether it may bring `condition` nearer to holding.
    ///
    /// `values` bounds what the effect reads, and `condition_values` what the condition does: their targets may differ.
    pub fn may_help(
        &self,
        words: &Vocabulary,
        values: &impl Fn(&Expr) -> Interval,
        condition: &Expr,
        condition_values: &impl Fn(&Expr) -> Interval,
    ) -> bool {
        if matches!(
            condition.op,
            Op::And | Op::Or | Op::Over(Aggregate::All | Aggregate::Any, _) | Op::Entrywise { .. }
        ) {
            return condition.args.iter().any(|part| self.may_help(words, values, part, condition_values));
        }
        let (mut reads, mut is_needed) = (Vec::new(), false);
        condition.walk(&mut |read| reads.extend(Some(read).filter(|read| read.fact() == Some(self.fact))));
        if !reads.is_empty() {
            let given = self.directions(values);
            condition.directions_needed(condition_values, &mut |fact, direction| {
                is_needed |= fact == self.fact && given.contains(&direction);
            });
        }
        match &self.change {
            // Of several owners, it is not known which one it writes.
            Change::Set(value) if is_needed && reads.iter().all(|read| *read == reads[0]) => {
                let shape = &words.fact(self.fact).shape;
                let new = value.bounds(values).clamped(shape.min, shape.max);
                let new = match value.op {
                    // It is of the right kind, and no id is under 1.
                    Op::Target if shape.ty != Type::Place => new.clamped(1, i64::MAX),
                    _ if shape.may_refuse(value.as_constant()) => new.join(Interval::point(shape.default)),
                    _ => new,
                };
                condition.bounds(&|read| if read == reads[0] { new } else { condition_values(read) }).may_hold()
            }
            _ => is_needed,
        }
    }
}
