//! Lower bounds on what a plan must still cost. All are admissible, as is the table in `task`.
//!
//! Moves and other steps are bounded apart, and the two bounds are added.

mod action_landmarks;
mod fact_landmarks;
mod reachable;
mod route;

pub(super) use action_landmarks::ActionLandmarks;
pub(super) use fact_landmarks::{FactLandmarks, Relative, RelativeOperator};
pub(crate) use reachable::Reachable;
pub(super) use route::RouteBound;
