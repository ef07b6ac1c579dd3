//! Work, counted finely enough for things that take less than a unit.
//!
//! Each weight is set so that a part takes about 130 instructions. The `frames` benchmark measures that.

use std::ops::{Add, AddAssign, Mul, Sub};

const PARTS_A_UNIT: u64 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(u64);

impl Work {
    /// More than can be done. Adding a few does not wrap.
    pub const MAX: Work = Work(u64::MAX / 8);

    pub const fn parts(parts: usize) -> Work {
        Work(parts as u64)
    }

    pub const fn units(units: u64) -> Work {
        Work(units * PARTS_A_UNIT)
    }

    /// For the objects that they have gone through since this was last asked.
    #[inline]
    pub fn of_aggregates(present: &crate::world::Present<'_>) -> Work {
        Work::parts(present.reads.objects_visited.take())
    }

    pub fn whole_units(self) -> u64 {
        self.0 / PARTS_A_UNIT
    }

    pub fn units_rounded_up(self) -> u64 {
        self.0.div_ceil(PARTS_A_UNIT)
    }

    /// How many times `each` fits in it.
    pub fn count_of(self, each: Work) -> u64 {
        self.0 / each.0
    }
}

impl Add for Work {
    type Output = Work;

    fn add(self, more: Work) -> Work {
        Work(self.0 + more.0)
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Work) {
        self.0 += more.0;
    }
}

/// It stops at zero.
impl Sub for Work {
    type Output = Work;

    fn sub(self, less: Work) -> Work {
        Work(self.0.saturating_sub(less.0))
    }
}

impl Mul<usize> for Work {
    type Output = Work;

    fn mul(self, times: usize) -> Work {
        Work(self.0 * times as u64)
    }
}
