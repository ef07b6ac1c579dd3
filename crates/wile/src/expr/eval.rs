//! Evaluation. It cannot fail: types were checked at load, and arithmetic saturates.

use super::{Expr, Items, Op};
use crate::geometry::Point;
use crate::ids::{FactId, KindId, ObjectId};
use crate::number;
use crate::vocabulary::MAX_SENSOR_ARGS;

/// Where an expression's facts come from: the present, or a planned state.
pub(crate) trait Values: Sized {
    /// The value of an operation that is not pure.
    fn read(&self, op: Op, args: &[i64]) -> i64;

    /// A fact of the agent, or a shared one. This and `field` are the commonest reads, so they may have shortcuts.
    #[inline]
    fn fact(&self, fact: FactId) -> i64 {
        self.read(Op::Fact(fact), &[])
    }

    #[inline]
    fn field(&self, fact: FactId, owner: &Expr) -> i64 {
        self.read(Op::Field(fact), &[owner.eval(self)])
    }

    /// The value of an expression that is only to be compared with a constant.
    #[inline]
    fn against(&self, expr: &Expr, _limit: i64) -> i64 {
        expr.eval(self)
    }

    /// The same, for an operation whose operands are known.
    fn read_against(&self, op: Op, args: &[i64], _limit: i64) -> i64 {
        self.read(op, args)
    }

    /// What an aggregate goes through.
    fn objects(&self, _: KindId) -> &[(ObjectId, Point)] {
        &[]
    }

    /// Adds each item whose entry in the owner's fact may be other than 0.
    fn add_items(&self, _: FactId, _owner: i64, _: &mut Items) {}
}

pub(super) struct NoValues;

impl Values for NoValues {
    fn read(&self, _: Op, _: &[i64]) -> i64 {
        unreachable!("only constants are folded")
    }
}

impl Expr {
    #[inline(always)]
    pub fn eval(&self, values: &impl Values) -> i64 {
        match self.op {
            Op::Const(value) => value,
            Op::Fact(fact) => values.fact(fact),
            _ => self.compute(values),
        }
    }

    pub fn holds(&self, values: &impl Values) -> bool {
        self.eval(values) != 0
    }

    fn compute(&self, values: &impl Values) -> i64 {
        let arg = |index: usize| self.args[index].eval(values);
        match self.op {
            Op::Const(value) => value,
            Op::Field(fact) => values.field(fact, &self.args[0]),
            Op::Not => (arg(0) == 0).into(),
            Op::And => (arg(0) != 0 && arg(1) != 0).into(),
            Op::Or => (arg(0) != 0 || arg(1) != 0).into(),
            Op::If => arg(if arg(0) != 0 { 1 } else { 2 }),
            Op::Compare(comparison) if let Some(limit) = self.args[1].as_constant() => {
                comparison.holds(values.against(&self.args[0], limit), limit).into()
            }
            Op::Compare(comparison) => comparison.holds(arg(0), arg(1)).into(),
            Op::Negate => -arg(0),
            Op::Abs => arg(0).abs(),
            Op::Add => number::add(arg(0), arg(1)),
            Op::Subtract => number::add(arg(0), -arg(1)),
            Op::Multiply => number::mul(arg(0), arg(1)),
            Op::Divide => number::div(arg(0), arg(1)),
            Op::Modulo => number::modulo(arg(0), arg(1)),
            Op::Floor => number::floor(arg(0)),
            Op::Over(aggregate, kind) => self.aggregate(aggregate, kind, values),
            Op::Entrywise { .. } => self.holds_entrywise(values).into(),
            Op::Min => (1..self.args.len()).map(arg).fold(arg(0), i64::min),
            Op::Max => (1..self.args.len()).map(arg).fold(arg(0), i64::max),
            op => {
                let mut operands = [0; MAX_SENSOR_ARGS];
                for (operand, arg) in operands.iter_mut().zip(&self.args) {
                    *operand = arg.eval(values);
                }
                values.read(op, &operands[..self.args.len()])
            }
        }
    }
}
