//! Reads a formula as a sum of variables, where that is exact.

use smallvec::SmallVec;

use super::ground_task::GroundVariable;
use crate::expr::{Expr, Op};
use crate::number::{LIMIT, ONE};

const MAX_FACTOR: i64 = 1_000_000;

/// Variables, each with a whole factor. A fraction would be rounded.
pub(in crate::plan) type Terms = SmallVec<[(u32, i64); 2]>;

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Sum {
    pub terms: Terms,
    pub constant: i64,
}

impl Sum {
    /// Adds so many times `expr`. On `None` this is spoilt.
    pub fn add(&mut self, variables: &[GroundVariable], expr: &Expr, factor: i64) -> Option<()> {
        let whole = |it: &Expr| it.as_constant().filter(|value| value % ONE == 0).map(|value| value / ONE);
        match (expr.op, &*expr.args) {
            _ if factor.unsigned_abs() > MAX_FACTOR as u64 => return None,
            (Op::Const(value), _) => {
                self.constant = value.checked_mul(factor)?.checked_add(self.constant)?;
                (self.constant.unsigned_abs() < LIMIT as u64).then_some(())?;
            }
            (Op::Fact(variable), _) if variables[variable.index()].is_number => {
                let variable = variable.index() as u32;
                match self.terms.binary_search_by_key(&variable, |(other, _)| *other) {
                    Ok(at) => self.terms[at].1 += factor,
                    Err(at) => self.terms.insert(at, (variable, factor)),
                }
                self.terms.retain(|(_, factor)| *factor != 0);
            }
            (Op::Negate, [inner]) => self.add(variables, inner, -factor)?,
            (Op::Add | Op::Subtract, [left, right]) => {
                self.add(variables, left, factor)?;
                self.add(variables, right, if expr.op == Op::Add { factor } else { -factor })?;
            }
            (Op::Multiply, [left, right]) => {
                let (by, other) = whole(left).map(|by| (by, right)).or_else(|| Some((whole(right)?, left)))?;
                self.add(variables, other, factor.checked_mul(by)?)?;
            }
            _ => return None,
        }
        Some(())
    }
}
