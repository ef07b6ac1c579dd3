//! The planner: a pure function of the domain and the present.
//!
//! At load, each goal of each type becomes a [`Task`]: the actions that can matter, a compact
//! state, and a table of lower bounds. A decision then picks goals in order (`choose`), finds
//! their candidates (`candidates`, `ground`) and searches (`search`). What a step means is
//! defined once, in `simulate`; everything else only bounds or replays it.

mod bill;
mod bound;
mod candidates;
mod choose;
mod ground;
mod leeway;
mod near_miss;
mod parents;
mod planner;
mod probe;
mod range;
mod replay;
mod revival;
mod roots;
mod search;
mod simulate;
mod slicing;
mod state;
mod task;
mod usefulness;
mod widening;

pub use bill::Effort;
pub(crate) use bound::Reachable;
pub(crate) use candidates::{Barrier, Reach};
pub(crate) use leeway::{Leeway, UNKNOWN_TARGET};
pub(crate) use near_miss::Miss;
pub(crate) use planner::{Choice, Findings, Holding, Planner, Request, Verdict};
pub(crate) use probe::Probe;
pub(crate) use replay::{Obstacle, Replay, Script, UnderWay};
pub(crate) use roots::Waiver;
pub(crate) use slicing::{Premise, Progress};
pub(crate) use task::{Role, Task, Tasks};

use serde::{Deserialize, Serialize};

/// The least that a step costs: 0.001.
pub(crate) const MIN_COST: i64 = 1000;
/// The most steps that a plan may have.
pub(crate) const MAX_STEPS: u32 = 4096;
/// So that a search's indices fit in 32 bits.
pub(crate) const MAX_WORK_LIMIT: u32 = 20_000_000;
/// The cost of what cannot be done. Adding a few of them does not wrap.
const IMPOSSIBLE: i64 = i64::MAX / 4;

/// A step of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlanStep {
    /// Its index among the task's operators.
    pub operator: u32,
    pub target: i64,
    pub cost: i64,
}

/// A plan without its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub task: usize,
    pub target: i64,
    pub cost: i64,
    pub score: i64,
    pub optimal: bool,
}
