//! Holds the engine's decision against the reference.

use wile::PlanStatus;

use crate::engine::{Choice, Decision, Plan, Step as NamedStep};
use crate::model::{Behavior, Scene, option_name, to_float};
use crate::reference::candidates::{Candidate, Problem, Pursuit, Standing};
use crate::reference::search::{Answer, Bound, solve};
use crate::reference::steps::{Step, has_idle_steps, replay};

pub const TOLERANCE: f64 = 1e-4;

/// How a scene came out when no check failed.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Optimal {
        steps: usize,
    },
    Unreachable,
    NothingToPlan,
    /// The reference hit its node limit without contradicting the engine.
    Undecided,
    /// The engine's plan is legal, and not marked optimal.
    Unproved,
    /// The engine hit its work limit with no plan.
    GaveUp,
}

pub fn judge(problem: &Problem, decision: &Decision) -> Result<Verdict, String> {
    match (decision.status, &decision.plan) {
        (PlanStatus::Found, Some(plan)) => judge_plan(problem, plan),
        (PlanStatus::Found, None) | (_, Some(_)) => Err("the status and the plan disagree".into()),
        (status, None) => judge_no_plan(problem, status),
    }
}

/// With no plan, a decision has the latest status that any goal got.
fn status_without_plan(problem: &Problem) -> PlanStatus {
    if problem.pursuits().next().is_some() {
        PlanStatus::Unreachable
    } else if problem.goals.iter().any(|goal| matches!(goal, Standing::Unavailable)) {
        PlanStatus::Unavailable
    } else {
        PlanStatus::Satisfied
    }
}

fn judge_no_plan(problem: &Problem, status: PlanStatus) -> Result<Verdict, String> {
    let expected = status_without_plan(problem);
    if status == PlanStatus::GaveUp && expected == PlanStatus::Unreachable {
        return Ok(Verdict::GaveUp);
    }
    let answer = solve(problem, None);
    if let Some(best) = answer.best {
        has_idle_steps(problem, best.pursuit, &best.steps, None)
            .then_some(Verdict::Undecided)
            .ok_or("the engine misses a plan".into())
    } else if status != expected {
        Err(format!("the status should be {expected:?}"))
    } else if answer.cut_short {
        Ok(Verdict::Undecided)
    } else if status == PlanStatus::Unreachable {
        Ok(Verdict::Unreachable)
    } else {
        Ok(Verdict::NothingToPlan)
    }
}

/// Checks that the plan keeps the rules and costs what it says. Gives what it pursues, its steps and its cost.
pub fn check_legal<'a>(problem: &'a Problem, plan: &Plan) -> Result<(&'a Pursuit, Vec<Step<'a>>, i64), String> {
    let pursuit = problem
        .pursuits()
        .find(|pursuit| goal_choice(problem.scene, pursuit) == plan.goal)
        .ok_or_else(|| format!("{} is not open to planning", plan.goal))?;
    let steps = resolve_steps(problem, pursuit, plan)?;
    let costs = replay(problem, pursuit, &steps)?;
    for (index, (step, &cost)) in plan.steps.iter().zip(&costs).enumerate() {
        expect_close(&format!("the cost of step {index}"), step.cost, to_float(cost))?;
    }
    let cost = costs.iter().sum();
    expect_close("the plan's cost", plan.cost, to_float(cost))?;
    expect_close("the plan's score", plan.score, pursuit.score(cost))?;
    Ok((pursuit, steps, cost))
}

fn judge_plan(problem: &Problem, plan: &Plan) -> Result<Verdict, String> {
    let (pursuit, steps, cost) = check_legal(problem, plan)?;
    if has_needless_stretch(problem, pursuit, &steps) {
        return Err("a stretch of the plan can be cut out".into());
    }
    if !plan.optimal {
        return Ok(Verdict::Unproved);
    }

    let priority = problem.priority(pursuit);
    let score = pursuit.score(cost) + TOLERANCE;
    let Answer { best, cut_short } = solve(problem, Some(Bound { priority, score }));
    match best {
        Some(best) if has_idle_steps(problem, best.pursuit, &best.steps, None) => return Ok(Verdict::Undecided),
        Some(best) if problem.priority(best.pursuit) > priority => {
            return Err("a goal of higher priority has a plan".into());
        }
        Some(best) => expect_close("the lowest score", plan.score, best.score)?,
        None if cut_short => {}
        None => return Err("the reference search misses a plan that it can replay".into()),
    }
    Ok(if cut_short { Verdict::Undecided } else { Verdict::Optimal { steps: plan.steps.len() } })
}

/// Whether the plan is legal, and cheaper, without some steps in a row.
fn has_needless_stretch(problem: &Problem, pursuit: &Pursuit, steps: &[Step]) -> bool {
    let cost = |steps: &[Step]| replay(problem, pursuit, steps).ok().map(|costs| costs.iter().sum::<i64>());
    let (whole, mut stretches) =
        (cost(steps), (0..steps.len()).flat_map(|first| (first + 1..=steps.len()).map(move |end| (first, end))));
    stretches
        .any(|(first, end)| cost(&[&steps[..first], &steps[end..]].concat()).is_some_and(|less| Some(less) < whole))
}

fn expect_close(what: &str, actual: f64, expected: f64) -> Result<(), String> {
    if (actual - expected).abs() <= TOLERANCE {
        return Ok(());
    }
    Err(format!("{what} should be {expected}, not {actual}"))
}

/// Goes from the end, because a move takes its range from the step that it serves.
pub fn resolve_steps<'a>(problem: &'a Problem, pursuit: &Pursuit, plan: &Plan) -> Result<Vec<Step<'a>>, String> {
    let (mut served, mut next_place) = (None, pursuit.goal.destination);
    let mut steps = Vec::new();
    for (index, named) in plan.steps.iter().enumerate().rev() {
        let as_step = |action| Step { action, destination: next_place.filter(|_| problem.moves(action)) };
        let step = problem
            .actions
            .iter()
            .filter(|action| next_place.is_some() || !problem.moves(action))
            .map(as_step)
            .find(|&step| step_choice(problem.scene, step) == named.action)
            .ok_or_else(|| format!("step {index} is no candidate, or a move that serves nothing"))?;
        if step.destination.is_some() && named.parent != served {
            return Err(format!("the parent of step {index} should be {served:?}, not {:?}", named.parent));
        }
        if let Some(place) = step.action.destination {
            (served, next_place) = (Some(index), Some(place));
        }
        steps.push(step);
    }
    steps.reverse();
    Ok(steps)
}

fn choice(scene: &Scene, behavior: &Behavior, candidate: &Candidate, walks_to: Option<usize>) -> Choice {
    Choice {
        name: behavior.name.clone(),
        option: candidate.option.map(option_name),
        target: candidate.target.or(walks_to).map(|target| scene.label(target)),
        with: candidate.with.iter().map(|(_, object)| scene.label(*object)).collect(),
    }
}

pub fn goal_choice(scene: &Scene, pursuit: &Pursuit) -> Choice {
    choice(scene, &scene.goals[pursuit.goal.index].behavior, &pursuit.goal, None)
}

fn step_choice(scene: &Scene, step: Step) -> Choice {
    let walks_to = step.destination.map(|place| place.target);
    choice(scene, &scene.actions[step.action.index].behavior, step.action, walks_to)
}

/// What the reference decides by itself, for a failure's report. It works out no parents.
pub fn reference_decision(problem: &Problem) -> Decision {
    let Answer { best, cut_short } = solve(problem, None);
    let Some(best) = best else {
        let status = if cut_short { PlanStatus::GaveUp } else { status_without_plan(problem) };
        return Decision { status, plan: None };
    };
    let costs = replay(problem, best.pursuit, &best.steps).expect("the reference's plan is legal");
    let named =
        |(&step, &cost)| NamedStep { action: step_choice(problem.scene, step), cost: to_float(cost), parent: None };
    let plan = Plan {
        goal: goal_choice(problem.scene, best.pursuit),
        cost: to_float(costs.iter().sum()),
        score: best.score,
        optimal: !cut_short,
        steps: best.steps.iter().zip(&costs).map(named).collect(),
    };
    Decision { status: PlanStatus::Found, plan: Some(plan) }
}
