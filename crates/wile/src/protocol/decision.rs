//! What planning answers.

use crate::{ActionId, GoalId, OptionId, Outcome, Target};

/// The answer to "what should this agent do now?".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub(crate) status: PlanStatus,
    /// Kept when there is no plan, so that its memory is reused.
    pub(crate) plan: Plan,
}

impl Decision {
    /// Whether there is a plan and, if not, why.
    pub fn status(&self) -> PlanStatus {
        self.status
    }

    /// The plan, if the status is [`PlanStatus::Found`].
    pub fn plan(&self) -> Option<&Plan> {
        (self.status == PlanStatus::Found).then_some(&self.plan)
    }
}

/// How planning went. With several goals and no plan, it is the last of these that any goal got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PlanStatus {
    /// There is a plan.
    Found,
    /// The goal already has what it wants.
    Satisfied,
    /// The goal is off, its `when` is false, or it has no candidate.
    #[default]
    Unavailable,
    /// It is proved that there is no plan.
    Unreachable,
    /// The work limit was reached. There may or may not be a plan.
    GaveUp,
}

impl PlanStatus {
    /// Its name in files and JSON, such as `gave_up`.
    pub fn name(self) -> &'static str {
        match self {
            PlanStatus::Found => "found",
            PlanStatus::Satisfied => "satisfied",
            PlanStatus::Unavailable => "unavailable",
            PlanStatus::Unreachable => "unreachable",
            PlanStatus::GaveUp => "gave_up",
        }
    }
}

/// Steps that reach a goal.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The goal.
    pub goal: GoalId,
    /// The goal's option.
    pub option: Option<OptionId>,
    /// The goal's target.
    pub target: Option<Target>,
    /// The goal's further targets.
    pub with: crate::FurtherTargets,
    /// The sum of the steps' costs.
    pub cost: f64,
    /// (The goal's cost + `cost`) × the goal's `score_multiplier`. Lower is better.
    pub score: f64,
    /// What is left of `cost`, as of the latest check of a running plan.
    pub remaining_cost: f64,
    /// False if a search reached its work limit, so that a better plan may exist.
    pub optimal: bool,
    /// In the order in which they run.
    pub steps: Vec<Step>,
}

/// One use of an action in a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The action.
    pub action: ActionId,
    /// The action's option.
    pub option: Option<OptionId>,
    /// What it acts on or, for a move, goes toward.
    pub target: Option<Target>,
    /// What else it acts on.
    pub with: crate::FurtherTargets,
    /// Its cost when it was planned.
    pub cost: f64,
    /// The index of the first later step whose requirement or cost it helps. `None` is the goal.
    pub parent: Option<usize>,
    /// How far it has got.
    pub status: StepStatus,
}

/// How far a step has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub enum StepStatus {
    /// It has not started.
    #[default]
    Pending,
    /// It has started and not ended.
    Running,
    /// It was not needed, and never started.
    Skipped,
    /// Its plan has ended, and it went on as a step of the next. Only a [`StepRecord`](crate::StepRecord) has this.
    CarriedOver,
    /// It has ended.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Ended(Outcome),
}

impl StepStatus {
    /// Its name in JSON: `pending`, `running`, `skipped`, `carried_over`, or its outcome's.
    pub fn name(self) -> &'static str {
        match self {
            StepStatus::Pending => "pending",
            StepStatus::Running => "running",
            StepStatus::Skipped => "skipped",
            StepStatus::CarriedOver => "carried_over",
            StepStatus::Ended(outcome) => outcome.name(),
        }
    }
}
