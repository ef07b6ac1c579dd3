//! How far from their targets the steps of a running plan are to be, so that a map can draw them.

use crate::world::Reach;
use crate::{AgentId, Approach, Runtime};

/// The range that a step needs, or at which a move ends. Recordings store it, so its fields are a file format.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub struct StepRange {
    pub within: Option<f64>,
    pub beyond: f64,
    pub by_path: bool,
}

impl StepRange {
    /// That of a move which goes all the way.
    pub const AT_TARGET: StepRange = StepRange { within: Some(0.0), beyond: 0.0, by_path: false };

    /// The move on open ground.
    pub fn approach(self, from: [f64; 3], target: [f64; 3]) -> Approach {
        let (StepRange { beyond, by_path, .. }, within) = (self, self.within.unwrap_or(f64::INFINITY));
        let reach = Reach { beyond, by_path, ..Reach::within(target, within) };
        Approach { within, beyond, by_path, destination: reach.straight_path(from).end }
    }
}

/// For each step of the agent's plan that has a range and is not over: its index, and the range as things now stand.
pub fn step_ranges(runtime: &Runtime, agent: AgentId) -> Vec<(usize, StepRange)> {
    let range = |(step, Reach { within, beyond, by_path, .. })| {
        (step, StepRange { within: within.is_finite().then_some(within), beyond, by_path })
    };
    runtime.reaches_ahead(agent).into_iter().map(range).collect()
}
