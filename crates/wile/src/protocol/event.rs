//! What the runtime tells the game.

use crate::{ActionId, AgentId, FurtherTargets, GoalId, Membership, OptionId, Outcome, Reason, RunId, Target, TaskId};

/// Something that an agent has begun, ended or said.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The runtime's time, in seconds.
    pub time: f64,
    /// The agent.
    pub agent: AgentId,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// The goal that it concerns. A forced step has none.
    pub goal: Option<GoalId>,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// The agent has a new plan. [`Runtime::current_plan`](crate::Runtime::current_plan) gives its steps.
    #[non_exhaustive]
    PlanStarted {
        /// The goal's target.
        target: Option<Target>,
        /// The goal's further targets.
        with: FurtherTargets,
        /// The plan's score.
        score: f64,
    },
    /// The plan is over.
    #[non_exhaustive]
    PlanEnded {
        /// The goal's target.
        target: Option<Target>,
        /// The goal's further targets.
        with: FurtherTargets,
        /// How it ended.
        outcome: Outcome,
        /// Why, unless it completed.
        reason: Option<Reason>,
    },
    /// Perform this, then report on it. Exactly one `StepEnded` follows.
    StepStarted(Run),
    /// Perform the same step again, as a new run.
    StepRepeated(Run),
    /// Perform this task of the step, then report on it. A run's first task shares the run's id.
    TaskStarted(Run),
    /// The run goes on, but its target is now another, or a move's target or end has moved.
    StepRetargeted(Run),
    /// Stop performing this, if it has not stopped already.
    #[non_exhaustive]
    StepEnded {
        /// The step's latest run.
        run: Run,
        /// How it ended.
        outcome: Outcome,
        /// Why, unless it completed.
        reason: Option<Reason>,
    },
    /// A step was not needed, and never started.
    #[non_exhaustive]
    StepSkipped {
        /// The action.
        action: ActionId,
        /// Its target.
        target: Option<Target>,
        /// Its further targets.
        with: FurtherTargets,
    },
    /// The `text` of an `announce`.
    #[non_exhaustive]
    Message {
        /// The text, with its `{}` filled in.
        text: String,
        /// The action that announced it, unless the goal did.
        action: Option<ActionId>,
        /// The action's or goal's target.
        target: Option<Target>,
    },
    /// The search for the goal reached its work limit. It is not said again until the goal fares otherwise.
    #[non_exhaustive]
    GaveUp {},
    /// A forced goal or step is over, and the agent chooses for itself again.
    #[non_exhaustive]
    HandedBack {
        /// How it ended.
        outcome: Outcome,
        /// Why, unless it completed or no plan was found for it.
        reason: Option<Reason>,
    },
    /// A team has formed. Each member gets this before its plan starts, and later exactly one `TeamEnded`.
    TeamFormed(Membership),
    /// The agent's team is over. The members of one that the game started get this even if it could not form.
    #[non_exhaustive]
    TeamEnded {
        /// The agent's part in it.
        membership: Membership,
        /// How it ended.
        outcome: Outcome,
        /// Why, unless it completed.
        reason: Option<Reason>,
    },
}

impl EventKind {
    /// Its name in files and JSON, such as `step_started`.
    pub fn name(&self) -> &'static str {
        match self {
            EventKind::PlanStarted { .. } => "plan_started",
            EventKind::PlanEnded { .. } => "plan_ended",
            EventKind::StepStarted(_) => "step_started",
            EventKind::StepRepeated(_) => "step_repeated",
            EventKind::TaskStarted(_) => "task_started",
            EventKind::StepRetargeted(_) => "step_retargeted",
            EventKind::StepEnded { .. } => "step_ended",
            EventKind::StepSkipped { .. } => "step_skipped",
            EventKind::Message { .. } => "message",
            EventKind::GaveUp { .. } => "gave_up",
            EventKind::HandedBack { .. } => "handed_back",
            EventKind::TeamFormed(_) => "team_formed",
            EventKind::TeamEnded { .. } => "team_ended",
        }
    }
}

/// What the game is to perform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// What to report on.
    pub id: RunId,
    /// The action.
    pub action: ActionId,
    /// The action's option.
    pub option: Option<OptionId>,
    /// The task that is under way, if the action has tasks.
    pub task: Option<TaskId>,
    /// What it acts on or goes toward.
    pub target: Option<Target>,
    /// What else it acts on. A move has none.
    pub with: FurtherTargets,
    /// Where to go, if the action is a move.
    pub approach: Option<Approach>,
}

/// Where a move ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// The move is done once the agent is this near its target. It is infinite for a step with only a `beyond`.
    pub within: f64,
    /// The agent must also be this far from its target. If it is above 0, go to `destination`, and not to the target.
    pub beyond: f64,
    /// `within` is measured along the path.
    pub by_path: bool,
    /// The end that the game gave the path, or else the nearest point that is in range.
    pub destination: [f64; 3],
}
