//! Shows plans.

use wile::{Decision, GoalId, OptionId};

use crate::events::Outcome;
use crate::further::FurtherTargets;
use crate::pointers::{Structs, growing, require_room};
use crate::runtime::{Runtime, with};
use crate::status::{Checked, Status};
use crate::values::{Id, Object, Target, as_agent, optional};

/// Whether there is a plan and, if not, why.
#[repr(u32)]
pub enum PlanStatus {
    /// The agent is running no plan; or the goal is off, its `when` is false, or it has no candidate.
    Unavailable,
    /// There is a plan.
    Found,
    /// The goal already has what it wants.
    Satisfied,
    /// It is proved that there is no plan.
    Unreachable,
    /// The work limit was reached. There may or may not be a plan.
    GaveUp,
}

/// A plan, less its steps. Unless its status is `WILE_PLAN_FOUND`, the rest is 0. It may grow.
#[repr(C)]
pub struct Plan {
    /// Whether there is one.
    pub status: PlanStatus,
    /// False if a search reached its work limit, so that a better plan may exist.
    pub optimal: bool,
    /// The goal.
    pub goal: Id,
    /// The goal's option.
    pub option: Id,
    /// The goal's target.
    pub target: Target,
    /// The sum of the steps' costs.
    pub cost: f64,
    /// What plans are compared by. Lower is better.
    pub score: f64,
    /// What is left of `cost`, as of the latest check of a running plan.
    pub remaining_cost: f64,
    /// How many steps it has.
    pub step_count: usize,
    /// The goal's further targets.
    pub with: FurtherTargets,
}

growing!(Plan, first ended with step_count: usize);

/// How far a step has got.
#[repr(u32)]
pub enum StepStatus {
    /// It has not started.
    Pending,
    /// It has started and not ended.
    Running,
    /// It was not needed, and never started.
    Skipped,
    /// It has ended, with an `outcome`.
    Ended,
}

/// One use of an action in a plan. It may grow.
#[repr(C)]
pub struct Step {
    /// How far it has got.
    pub status: StepStatus,
    /// How it ended.
    pub outcome: Outcome,
    /// The action.
    pub action: Id,
    /// The action's option.
    pub option: Id,
    /// What it acts on or goes toward.
    pub target: Target,
    /// Its cost when it was planned.
    pub cost: f64,
    /// The index of the first later step that it helps, or -1 for the goal.
    pub parent: i64,
    /// What else it acts on.
    pub with: FurtherTargets,
}

growing!(Step, first ended with parent: i64);

/// The plan that the agent is running. If its steps do not fit, `out` is still written, with their count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_current_plan(
    ai: *mut Runtime,
    agent: Object,
    out: *mut Plan,
    plan_size: usize,
    steps: *mut Step,
    step_size: usize,
    capacity: usize,
) -> Status {
    with(ai, |state| {
        let room = (Structs::new(out, plan_size, 1, "out")?, Structs::new(steps, step_size, capacity, "steps")?);
        write(state.ai.current_plan(as_agent(agent))?.as_ref().ok_or(wile::PlanStatus::Unavailable), &state.ai, room)
    })
}

/// What the agent would choose now if it had no plan, for one `goal` or with 0 for any. Nothing is started or claimed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_plan(
    ai: *mut Runtime,
    agent: Object,
    goal: Id,
    out: *mut Plan,
    plan_size: usize,
    steps: *mut Step,
    step_size: usize,
    capacity: usize,
) -> Status {
    with(ai, |state| {
        let room = (Structs::new(out, plan_size, 1, "out")?, Structs::new(steps, step_size, capacity, "steps")?);
        let mut decision = Decision::default();
        state.ai.plan_into(as_agent(agent), optional(goal, GoalId::from_bits), &state.game, &mut decision)?;
        write(decision.plan().ok_or(decision.status()), &state.ai, room)
    })
}

fn write(
    plan: Result<&wile::Plan, wile::PlanStatus>,
    ai: &wile::Runtime,
    (out, steps): (Structs<Plan>, Structs<Step>),
) -> Checked {
    out.fill([plan.map_or_else(Plan::none, |plan| Plan::flat(plan, ai))]);
    let planned = plan.map_or(&[][..], |plan| &plan.steps);
    require_room(planned.len(), steps.fill(planned.iter().map(|step| Step::flat(step, ai))), "steps")
}

impl Plan {
    fn none(why: wile::PlanStatus) -> Plan {
        let status = match why {
            wile::PlanStatus::Satisfied => PlanStatus::Satisfied,
            wile::PlanStatus::Unreachable => PlanStatus::Unreachable,
            wile::PlanStatus::GaveUp => PlanStatus::GaveUp,
            _ => PlanStatus::Unavailable,
        };
        // Zero is a value of every field.
        Plan { status, ..unsafe { std::mem::zeroed() } }
    }

    fn flat(plan: &wile::Plan, ai: &wile::Runtime) -> Plan {
        Plan {
            status: PlanStatus::Found,
            optimal: plan.optimal,
            goal: plan.goal.to_bits(),
            option: plan.option.map_or(0, OptionId::to_bits),
            target: plan.target.into(),
            cost: plan.cost,
            score: plan.score,
            remaining_cost: plan.remaining_cost,
            step_count: plan.steps.len(),
            with: FurtherTargets::flat(&plan.with, ai),
        }
    }
}

impl Step {
    fn flat(step: &wile::Step, ai: &wile::Runtime) -> Step {
        let (status, outcome) = match step.status {
            wile::StepStatus::Running => (StepStatus::Running, Outcome::None),
            wile::StepStatus::Skipped => (StepStatus::Skipped, Outcome::None),
            wile::StepStatus::Ended(outcome) => (StepStatus::Ended, outcome.into()),
            _ => (StepStatus::Pending, Outcome::None),
        };
        Step {
            status,
            outcome,
            action: step.action.to_bits(),
            option: step.option.map_or(0, OptionId::to_bits),
            target: step.target.into(),
            cost: step.cost,
            parent: step.parent.map_or(-1, |parent| parent as i64),
            with: FurtherTargets::flat(&step.with, ai),
        }
    }
}
