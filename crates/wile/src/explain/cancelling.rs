//! Why a running plan gave way: to which goal or plan, or at which `while`.

use super::branches::closed_branches;
use super::standing::rank_in_words;
use super::wording::brief;
use crate::ReasonKind;
use crate::plan::{Holding, PlanStep, Summary, Tasks};
use crate::world::Present;

/// A cheaper plan is named by so many of its steps.
const STEPS_NAMED: usize = 4;

/// `held` comes with its remaining score. `None` if the reason's own words say all.
pub(crate) fn why_cancelled(
    present: &Present<'_>,
    tasks: &Tasks,
    kind: ReasonKind,
    (held, remaining_score): (Holding, i64),
    rival: Option<(Summary, Vec<PlanStep>)>,
) -> Option<String> {
    if kind == ReasonKind::Graph {
        return Some(format!("the graph no longer leads to the goal: {}", closed_branches(present, held.goal)));
    }
    let (model, (summary, steps)) = (present.model, rival?);
    let task = tasks.get(summary.task);
    let on = |name: &str, target| present.world.label(target).map_or(name.into(), |target| format!("{name} {target}"));
    let goal = model.goal_ways[task.goal_way].goal;
    let title = on(model.names.goals.name(goal.index()), summary.target.object);
    match kind {
        ReasonKind::Outranked if model.types[present.blackboard.ty.index()].graph.is_some() => {
            Some(format!("{title} has a plan, and comes first in the graph"))
        }
        ReasonKind::Outranked => {
            let [theirs, its] = [goal, held.goal].map(|goal| rank_in_words(present, Some(held), goal));
            Some(format!("{title} has a plan, and a priority of {theirs} against {its}"))
        }
        ReasonKind::Dearer => {
            let step = |step: &PlanStep| {
                on(model.names.actions.name(task.way(model, step.operator).action.index()), step.target.object)
            };
            let named =
                steps.iter().take(STEPS_NAMED).map(step).chain((steps.len() > STEPS_NAMED).then(|| "...".into()));
            let (named, score, left) =
                (named.collect::<Vec<_>>().join(", "), brief(summary.score), brief(remaining_score));
            Some(format!("another plan is cheaper, at {score} against {left} remaining: {title}, by {named}"))
        }
        _ => None,
    }
}
