//! What a plan must still cost, or may. Each file says whether it is admissible; the table in `task` is.
//!
//! Moves and other steps are bounded apart, and the two bounds are added.

// On the abstraction that is made at load, for the short searches that most decisions take.
mod action_landmarks;
mod fact_landmarks;
mod reachable;
mod route;

// On a ground task.
mod counted_landmarks;
mod counting_rows;
mod lm_cut;
mod presolve;
mod relaxed_plan;
mod simplex;
mod state_equation;
mod tour;

pub(super) use action_landmarks::ActionLandmarks;
pub(super) use counted_landmarks::CountedLandmarks;
pub(super) use fact_landmarks::{FactLandmarks, Relative, RelativeOperator, bits};
pub(super) use lm_cut::LmCut;
pub(crate) use reachable::Reachable;
pub(super) use relaxed_plan::RelaxedPlan;
pub(super) use route::RouteBound;
pub(crate) use state_equation::Shortage;
pub(super) use state_equation::StateEquation;
pub(super) use tour::TourBound;
