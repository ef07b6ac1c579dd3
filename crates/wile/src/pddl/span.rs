//! The value of a variable: one point or, after an effect without a size, a range.

use crate::expr::Comparison;
use crate::vocabulary::Shape;

/// The values from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub low: i64,
    pub high: i64,
    /// `low` stands for "just above" the value before it, so raising it again changes nothing.
    pub low_is_open: bool,
    pub high_is_open: bool,
}

impl Span {
    pub const fn point(value: i64) -> Span {
        Span { low: value, high: value, low_is_open: false, high_is_open: false }
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    /// After `increases` (a direction of 1) or `decreases` (-1).
    pub fn pushed(self, direction: i64, shape: &Shape) -> Span {
        let Span { low, high, low_is_open, high_is_open } = self;
        match direction {
            1 if low < shape.max => {
                Span { low: low + i64::from(!low_is_open), low_is_open: true, ..Span::point(shape.max) }
            }
            -1 if high > shape.min => {
                Span { high: high - i64::from(!high_is_open), high_is_open: true, ..Span::point(shape.min) }
            }
            _ => self,
        }
    }

    pub fn shifted(self, amount: i64, shape: &Shape) -> Span {
        let shift = |end: i64, is_open: bool| {
            let clamped = (end + amount).clamp(shape.min, shape.max);
            (clamped, is_open && clamped == end + amount)
        };
        let (low, low_is_open) = shift(self.low, self.low_is_open);
        let (high, high_is_open) = shift(self.high, self.high_is_open);
        Span { low, high, low_is_open, high_is_open }
    }

    /// The part that compares so with some value of `other`, if there is one.
    pub fn narrowed(self, comparison: Comparison, other: Span) -> Option<Span> {
        match comparison {
            Comparison::Greater => self.no_lower_than(other.low + 1, true),
            Comparison::AtLeast => self.no_lower_than(other.low, false),
            Comparison::Less => self.no_higher_than(other.high - 1, true),
            Comparison::AtMost => self.no_higher_than(other.high, false),
            Comparison::Equal => self.no_lower_than(other.low, false)?.no_higher_than(other.high, false),
            Comparison::Unequal if !other.is_point() => Some(self),
            Comparison::Unequal if other.low == self.low => self.narrowed(Comparison::Greater, other),
            Comparison::Unequal if other.low == self.high => self.narrowed(Comparison::Less, other),
            // A range has no holes.
            Comparison::Unequal => Some(self),
        }
    }

    fn no_lower_than(self, low: i64, low_is_open: bool) -> Option<Span> {
        (low <= self.high).then_some(if low > self.low { Span { low, low_is_open, ..self } } else { self })
    }

    fn no_higher_than(self, high: i64, high_is_open: bool) -> Option<Span> {
        (high >= self.low).then_some(if high < self.high { Span { high, high_is_open, ..self } } else { self })
    }
}
