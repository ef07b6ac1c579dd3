//! Foresees when a value that is worked out from motives will reach a limit, so that its reader can sleep until then.

use super::present::Frame;
use crate::expr::{Aggregate, Expr, Iterated, Op, Values};
use crate::ids::NONE;
use crate::number::{self, ONE};

/// A value that changes at a steady rate, until the time that has been noted.
#[derive(Clone, Copy)]
struct Trend {
    value: i64,
    /// In millionths: the change in a second, and how far rounding may take the value off its line.
    rate: f64,
    error: f64,
}

impl Trend {
    fn steady(value: i64) -> Trend {
        Trend { value, rate: 0.0, error: 0.0 }
    }

    fn is_steady(self) -> bool {
        self.error == 0.0
    }

    fn plus(self, other: Trend) -> Trend {
        Trend {
            value: number::add(self.value, other.value),
            rate: self.rate + other.rate,
            error: self.error + other.error,
        }
    }

    fn scaled(self, value: i64, factor: f64) -> Trend {
        let error = if self.is_steady() { 0.0 } else { self.error * factor.abs() + 1.0 };
        Trend { value, rate: self.rate * factor, error }
    }

    fn negated(self) -> Trend {
        Trend { value: -self.value, rate: -self.rate, ..self }
    }
}

impl Frame<'_, '_> {
    #[inline(never)]
    pub(super) fn foresee(&self, expr: &Expr, limit: i64) -> i64 {
        let trend = self.trend(expr);
        self.lapse_on_reaching(trend, limit);
        trend.value
    }

    fn lapse_on_reaching(&self, Trend { value, rate, error }: Trend, limit: i64) {
        let gap = (i128::from(limit) - i128::from(value)) as f64;
        if error > 0.0 && (gap.abs() <= 2.0 * error || gap * rate > 0.0) {
            let seconds = ((gap.abs() - 2.0 * error) / rate.abs()).max(0.0) * 0.999_999;
            self.present.reads.lapse_at(self.present.world.now.saturating_add((seconds * ONE as f64) as i64));
        }
    }

    /// It is steady between two multiples of `step`.
    fn lapse_on_leaving(&self, trend: Trend, step: i64) {
        let start = trend.value - number::modulo(trend.value, step);
        [start, start + step].into_iter().for_each(|end| self.lapse_on_reaching(trend, end));
    }

    fn trend(&self, expr: &Expr) -> Trend {
        let (present, arg) = (self.present, |index: usize| self.trend(&expr.args[index]));
        match expr.op {
            Op::Fact(fact) | Op::Field(fact) | Op::Whole(fact)
                if let def = present.model.words.fact(fact)
                    && def.per_second != 0
                    && !def.reserves =>
            {
                let end = if def.per_second > 0 { def.shape.max } else { def.shape.min };
                let owner = expr.args.first().map_or(NONE, |owner| owner.eval(self));
                let value = present.value_against(fact, owner, || Some(std::slice::from_ref(&end)));
                let has_stopped = value == end && !def.shape.wraps;
                if has_stopped {
                    Trend::steady(value)
                } else {
                    Trend { value, rate: def.per_second as f64, error: 2.0 }
                }
            }
            Op::Add => arg(0).plus(arg(1)),
            Op::Subtract => arg(0).plus(arg(1).negated()),
            Op::Negate => arg(0).negated(),
            Op::Over(Aggregate::Sum, kind) => {
                let each = |(object, _): &(crate::ObjectId, _)| expr.args[0].substituted(Iterated::It, object.to_raw());
                self.objects(kind).iter().map(|object| self.trend(&each(object))).fold(Trend::steady(0), Trend::plus)
            }
            Op::Floor => {
                let inner = arg(0);
                self.lapse_on_leaving(inner, ONE);
                Trend::steady(number::floor(inner.value))
            }
            Op::Multiply | Op::Divide | Op::Modulo => self.trend_of_two(expr.op, arg(0), arg(1)),
            _ => Trend::steady(expr.eval(self)),
        }
    }

    fn trend_of_two(&self, op: Op, left: Trend, right: Trend) -> Trend {
        let (a, b) = (left.value, right.value);
        let value = match op {
            Op::Multiply => number::mul(a, b),
            Op::Divide => number::div(a, b),
            _ => number::modulo(a, b),
        };
        match op {
            Op::Multiply if left.is_steady() => right.scaled(value, number::to_f64(a)),
            _ if !right.is_steady() => {
                self.present.reads.lapse_at(self.present.world.now);
                Trend::steady(value)
            }
            _ if b == 0 => Trend::steady(value),
            Op::Multiply => left.scaled(value, number::to_f64(b)),
            Op::Divide => left.scaled(value, 1.0 / number::to_f64(b)),
            _ => {
                self.lapse_on_leaving(left, b);
                Trend { value, ..left }
            }
        }
    }
}
