//! Why a running plan gave way: to which goal or plan, or at which `while`.

use super::branches::closed_branches;
use super::brevity::brief;
use super::standing::rank_in_words;
use crate::ids::Binding;
use crate::model::Aim;
use crate::plan::{Holding, PlanStep, Summary, Tasks};
use crate::world::Present;
use crate::{FurtherLabels, ReasonKind};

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
    let on = |name: &str, aim: &Aim, target: Binding| {
        FurtherLabels::of(present.world, aim, target).title(name, None, present.world.label(target.object).as_deref())
    };
    let goal = model.goal_ways[task.goal_way].goal;
    let title = on(model.names.goals.name(goal.index()), &model.goal_ways[task.goal_way].aim, summary.target);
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
                let way = task.way(model, step.operator);
                on(model.names.actions.name(way.action.index()), &way.aim, step.target)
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
