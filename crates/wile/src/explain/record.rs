//! Plans as they went. Everything goes by name, so a record outlives its objects and its domain.

use std::sync::Arc;

use crate::{DecisionRecord, FurtherLabels, Outcome, ReasonKind, StepStatus};

/// What an agent is doing, why nothing else, and what it did before.
///
/// `Display` gives an overlay for a game to draw. With `{:#}` it leaves nothing out.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Explanation {
    /// The agent's name.
    pub agent: String,
    /// The moment, in seconds.
    pub time: f64,
    /// The running plan.
    pub now: Option<PlanRecord>,
    /// The latest look for a plan, or for a better one.
    pub rethink: Option<Arc<DecisionRecord>>,
    /// When it will look again, at the latest.
    pub next_rethink: Option<f64>,
    /// Earlier plans in their final state, latest first.
    pub before: Vec<PlanRecord>,
}

/// A plan and how far it has got.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct PlanRecord {
    /// The goal. A step that the game forced has none.
    pub goal: Option<String>,
    /// The goal's option.
    pub option: Option<String>,
    /// The goal's target.
    pub target: Option<String>,
    /// The goal's further targets.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "FurtherLabels::is_empty"))]
    #[cfg_attr(feature = "unstable-typescript", ts(type = "Record<string, string>"))]
    pub with: FurtherLabels,
    /// The team in which it is the plan for a role.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub team: Option<TeamRecord>,
    /// The priority that the goal started with.
    pub priority: f64,
    /// The sum of the steps' costs, as planned.
    pub cost: f64,
    /// Its score, as planned.
    pub score: f64,
    /// The sum of the steps' remaining costs.
    pub remaining_cost: f64,
    /// A recording of format 1 lacks an unwatched agent's remaining costs, so they were worked out from its world.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub remaining_cost_reconstructed: bool,
    /// False if a search reached its work limit, so that a better plan may have existed.
    pub optimal: bool,
    /// In seconds.
    pub started_at: f64,
    /// In seconds.
    pub ended_at: Option<f64>,
    /// How it ended.
    pub outcome: Option<Outcome>,
    /// Why it ended, unless it completed.
    pub reason: Option<ReasonKind>,
    /// That reason in words.
    pub text: Option<String>,
    /// In the order in which they run.
    pub steps: Vec<StepRecord>,
    /// The decision that made it, if the agent was watched then.
    pub decision: Option<Arc<DecisionRecord>>,
}

/// An agent's part in a team.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct TeamRecord {
    /// The [bits](crate::TeamId::to_bits) of the team's id.
    #[cfg_attr(feature = "unstable-typescript", ts(type = "number"))]
    pub id: u64,
    /// The job.
    pub job: String,
    /// The job's target.
    pub target: Option<String>,
    /// The agent's role.
    pub role: String,
    /// Each other member's role and name.
    pub partners: Vec<(String, String)>,
}

/// `bearer in carry west, with bo as bearer`.
impl std::fmt::Display for TeamRecord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} in {}", self.role, self.job)?;
        self.target.iter().try_for_each(|target| write!(f, " {target}"))?;
        for (index, (role, name)) in self.partners.iter().enumerate() {
            write!(f, ", {}{name} as {role}", if index == 0 { "with " } else { "" })?;
        }
        Ok(())
    }
}

impl PlanRecord {
    /// The goal with its option and targets, as the overlay has it.
    pub fn title(&self) -> String {
        self.with.title(self.goal.as_deref().unwrap_or("(forced)"), self.option.as_deref(), self.target.as_deref())
    }
}

impl StepRecord {
    /// The action with its option and targets, as the overlay has it.
    pub fn title(&self) -> String {
        self.with.title(&self.action, self.option.as_deref(), self.target.as_deref())
    }
}

/// A step and how far it has got.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct StepRecord {
    /// The action.
    pub action: String,
    /// The action's option.
    pub option: Option<String>,
    /// What it acts on or, for a move, goes toward.
    pub target: Option<String>,
    /// Its further targets.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "FurtherLabels::is_empty"))]
    #[cfg_attr(feature = "unstable-typescript", ts(type = "Record<string, string>"))]
    pub with: FurtherLabels,
    /// Whether it is a move.
    pub moves: bool,
    /// Its cost, as planned.
    pub cost: f64,
    /// What is left of it, as of the latest check of the plan.
    pub remaining_cost: f64,
    /// The index of the step that it helps. `None` is the goal.
    pub parent: Option<usize>,
    /// How far it has got.
    pub status: StepStatus,
    /// It was already running in the plan before.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub continued: bool,
    /// In seconds. A step that is `continued` starts with its plan.
    pub started_at: Option<f64>,
    /// In seconds.
    pub ended_at: Option<f64>,
    /// Why it ended, unless it completed.
    pub reason: Option<ReasonKind>,
    /// That reason in words.
    pub text: Option<String>,
    /// How many runs of it have started.
    pub runs: u32,
    /// The task that started last.
    pub task: Option<String>,
    /// For a step that is held back for partners, such as `waiting for bo, 6 m away`.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub waiting: Option<String>,
    /// The game's latest [`set_note`](crate::Runtime::set_note).
    pub note: Option<String>,
}
