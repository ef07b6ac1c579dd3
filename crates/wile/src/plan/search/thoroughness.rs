//! How a long search divides its work between the exact search and the fallback.
//!
//! The fallback runs early, and its plan becomes the score to beat. The exact search then goes on
//! only while its bound rises fast enough to get there within the limit.

use serde::{Deserialize, Serialize};

use crate::plan::task::Task;

pub(in crate::plan) const DEFAULT_WORK_LIMIT: u32 = 250_000;
/// Exact work before the fallback. The bound is noted at a quarter and a half of it, and then at each doubling.
const WORK_BEFORE_FALLBACK: u64 = 6_000;
/// The bounds take longer for each state where there are many numbers, so the fallback then comes sooner.
const NUMBERS_A_HALVING: usize = 10;
const FULL_ALLOWANCE: u32 = 8_000;
const BRIEF_ALLOWANCE: u32 = 1_000;

/// What to do about a task that is too big for the exact search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plan) enum Thoroughness {
    /// Nothing: a longer search may follow, or only a proof is of interest.
    ExactOnly,
    /// A short fallback, as there is a plan already.
    Brief,
    Full,
}

impl Thoroughness {
    /// The fallback's work.
    pub(super) fn allowance(self) -> u32 {
        match self {
            Thoroughness::ExactOnly => 0,
            Thoroughness::Brief => BRIEF_ALLOWANCE,
            Thoroughness::Full => FULL_ALLOWANCE,
        }
    }
}

/// How the exact search's bound has risen.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct BoundTrend {
    /// At the last three looks, oldest first.
    bounds: [i64; 3],
    looks: u32,
    first_look: u64,
}

impl BoundTrend {
    pub fn new(task: &Task) -> BoundTrend {
        let halvings = (task.layout.words.len() / NUMBERS_A_HALVING).min(2);
        BoundTrend { first_look: (WORK_BEFORE_FALLBACK / 4) >> halvings, ..BoundTrend::default() }
    }

    pub fn is_sound(&self, task: &Task) -> bool {
        self.first_look == BoundTrend::new(task).first_look && self.looks <= 24
    }

    /// The work at which the bound is next noted.
    pub fn next_look(&self) -> u64 {
        self.first_look << self.looks
    }

    pub fn note(&mut self, bound: i64) {
        *self = BoundTrend { bounds: [self.bounds[1], self.bounds[2], bound], looks: self.looks + 1, ..*self };
    }

    pub fn is_time_for_fallback(&self) -> bool {
        self.looks as usize >= self.bounds.len()
    }

    /// Whether the bound looks set to reach `score` within `limit`. Each doubling of work raises it about as much as
    /// the last; twice that is allowed for.
    ///
    /// Whoever raises the limit above the default wants proofs, and gets all of it.
    pub fn may_prove(&self, score: i64, limit: u32) -> bool {
        let [older, _, bound] = self.bounds.map(i128::from);
        // Eight times the logarithm to base 2, rounded down.
        let ratio = u128::from(limit) * 16 / u128::from(self.next_look() / 2);
        let eighths = i128::from(ratio.clamp(16, 1 << 15).pow(8).ilog2()) - 32;
        limit > DEFAULT_WORK_LIMIT || bound + (bound - older) * eighths / 8 >= score.into()
    }
}
