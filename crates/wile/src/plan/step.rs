//! A plan's steps, and their limits.

use crate::ids::Binding;
use serde::{Deserialize, Serialize};

/// The least that a step costs: 0.001.
pub(crate) const MIN_COST: i64 = 1000;
/// The most steps that a plan may have.
pub(crate) const MAX_STEPS: u32 = 4096;
/// The highest work limit. With it, a search's indices fit in 32 bits.
pub const MAX_WORK_LIMIT: u32 = 20_000_000;
/// The cost of what cannot be done. Adding a few of them does not wrap.
pub(super) const IMPOSSIBLE: i64 = i64::MAX / 4;

/// A step of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlanStep {
    /// Its index among the task's operators.
    pub operator: u32,
    pub target: Binding,
    pub cost: i64,
}

/// A plan without its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub task: usize,
    pub target: Binding,
    pub cost: i64,
    pub score: i64,
    pub optimal: bool,
}
