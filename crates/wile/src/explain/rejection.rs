//! Why a decision did not choose something else.

use crate::{FurtherLabels, WhyNot};

/// One decision, and all that it passed over.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct DecisionRecord {
    /// When it was made, in seconds.
    pub time: f64,
    /// The behavior graph's nodes from the root to the chosen goal, and then that goal. Empty with no graph.
    pub graph_path: Vec<String>,
    /// Goal by goal. A goal that was ruled out as a whole stands for its actions.
    pub rejected: Vec<Rejection>,
    /// How many candidates are left out: each action and goal lists only its 16 nearest.
    pub unlisted: u32,
    /// The agent was not watched then, and this was worked out from a recording of the world.
    pub reconstructed: bool,
}

/// A goal, action, option or candidate that was not chosen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Rejection {
    /// The goal that it is, or was considered for.
    pub goal: String,
    /// The action, unless it is the goal itself.
    pub action: Option<String>,
    /// The candidate, unless the reason holds for all. An object with no name is called `KIND#N`.
    pub target: Option<String>,
    /// The candidate's further targets, unless the reason holds whichever they are.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "FurtherLabels::is_empty"))]
    #[cfg_attr(feature = "unstable-typescript", ts(type = "Record<string, string>"))]
    pub with: FurtherLabels,
    /// The option of the action or goal.
    pub option: Option<String>,
    /// The kind of reason.
    pub reason: WhyNot,
    /// The reason in words, with the values at that moment.
    pub text: String,
}
