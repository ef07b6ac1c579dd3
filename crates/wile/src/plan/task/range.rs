//! The planned value of a fact that an effect without a size has touched.

use crate::expr::Comparison;

/// The values from `low` to `high`, both included.
///
/// An end is *open* when it stands for "just beyond" a value. Raising an open end again changes
/// nothing, so repeating `increases` does not lead to an endless line of new states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plan) struct PlannedRange {
    pub low: i64,
    pub high: i64,
    low_open: bool,
    high_open: bool,
}

impl PlannedRange {
    pub fn point(value: i64) -> PlannedRange {
        PlannedRange { low: value, high: value, low_open: false, high_open: false }
    }

    pub fn pack(self) -> [i64; 2] {
        [self.low << 1 | i64::from(self.low_open), self.high << 1 | i64::from(self.high_open)]
    }

    pub fn unpack(words: &[i64]) -> PlannedRange {
        PlannedRange {
            low: words[0] >> 1,
            high: words[1] >> 1,
            low_open: words[0] & 1 != 0,
            high_open: words[1] & 1 != 0,
        }
    }

    pub fn nearest(self, value: i64) -> i64 {
        value.clamp(self.low, self.high)
    }

    fn mirrored(self) -> PlannedRange {
        PlannedRange { low: -self.high, high: -self.low, low_open: self.high_open, high_open: self.low_open }
    }

    /// After `increases` (direction 1) or `decreases` (-1).
    pub fn pushed(self, direction: i64, min: i64, max: i64) -> PlannedRange {
        if direction < 0 {
            return self.mirrored().pushed(1, -max, -min).mirrored();
        }
        if self.low == max {
            return self;
        }
        PlannedRange { low: self.low + i64::from(!self.low_open), low_open: true, high: max, high_open: false }
    }

    pub fn shifted(self, amount: i64, min: i64, max: i64) -> PlannedRange {
        let (low, high) = ((self.low + amount).clamp(min, max), (self.high + amount).clamp(min, max));
        let low_open = self.low_open && low == self.low + amount;
        PlannedRange { low, high, low_open, high_open: self.high_open && high == self.high + amount }
    }

    /// The values that compare so with some value of `other`, if there are any.
    ///
    /// A range has no holes, so `!=` narrows only at an end.
    pub fn narrowed(self, comparison: Comparison, other: PlannedRange) -> Option<PlannedRange> {
        use Comparison::*;
        match comparison {
            Greater | AtLeast => {
                let low = other.low + i64::from(comparison == Greater);
                let narrowed =
                    if low > self.low { PlannedRange { low, low_open: comparison == Greater, ..self } } else { self };
                (low <= self.high).then_some(narrowed)
            }
            Less | AtMost => {
                self.mirrored().narrowed(comparison.mirrored(), other.mirrored()).map(PlannedRange::mirrored)
            }
            Equal => self.narrowed(AtLeast, other)?.narrowed(AtMost, other),
            Unequal if other.low != other.high => Some(self),
            Unequal if other.low == self.low => self.narrowed(Greater, other),
            Unequal if other.low == self.high => self.narrowed(Less, other),
            Unequal => Some(self),
        }
    }
}
