//! Goes through a given plan: whether it works, at what cost, and what each step is for.

mod audit;
mod parents;
mod replay;
mod usefulness;

pub(super) use audit::Audit;
pub(super) use parents::Parents;
pub(crate) use replay::{Obstacle, PlanToReplay, Replay, UnderWay};
pub(super) use usefulness::{MUST_USE, UnusedChanges, UseTracker};
