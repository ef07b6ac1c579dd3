//! A value that may depend on numeric fluents.

use std::collections::BTreeMap;

use super::variables::Variable;
use crate::number::LIMIT;

const MAX_FACTOR: i128 = 1_000_000_000;

/// A constant plus whole multiples of fluents, as they are before the step. Wile rounds no such sum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Linear {
    pub constant: i128,
    /// No factor is zero.
    pub factors: BTreeMap<Variable, i128>,
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Linear {
        Linear { constant: constant.into(), factors: BTreeMap::new() }
    }
}

impl Linear {
    pub fn fluent(variable: Variable) -> Linear {
        Linear { constant: 0, factors: [(variable, 1)].into() }
    }

    /// Its value if it reads no fluent. Like all of Wile's numbers, that saturates.
    pub fn as_constant(&self) -> Option<i64> {
        self.factors.is_empty().then(|| self.constant.clamp((-LIMIT).into(), LIMIT.into()) as i64)
    }

    pub fn plus(mut self, other: &Linear) -> Linear {
        self.constant += other.constant;
        for (variable, factor) in &other.factors {
            *self.factors.entry(*variable).or_default() += factor;
        }
        self.factors.retain(|_, factor| *factor != 0);
        self
    }

    pub fn minus(self, other: &Linear) -> Linear {
        self.plus(&other.clone().times(-1))
    }

    pub fn times(mut self, whole: i64) -> Linear {
        self.constant *= i128::from(whole);
        self.factors.values_mut().for_each(|factor| *factor *= i128::from(whole));
        self.factors.retain(|_, factor| *factor != 0);
        self
    }

    /// Whether it is small enough for one more operation not to overflow.
    pub fn is_in_range(&self) -> bool {
        self.constant.abs() <= LIMIT.into() && self.factors.values().all(|factor| factor.abs() <= MAX_FACTOR)
    }
}
