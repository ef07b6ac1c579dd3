//! Finds the exported actions that a plan of Wile's stands for.
//!
//! A step has an action for each of its cases, so this follows the exported problem to see which apply.

use std::collections::BTreeMap;

use super::linear::Linear;
use super::span::Span;
use super::task::{Action, Deed, PddlTask};
use super::variables::Variable;
use crate::ids::raw_object;
use crate::{FurtherTargets, Plan, Target};

/// Where a step may pick which change must be read, the states followed at once. Those that owe least are kept.
const MAX_STATES: usize = 256;

type Valuation = BTreeMap<Variable, Span>;

/// The indices of the actions, or else how many of the plan's steps could be followed.
pub(super) fn transcribe(task: &PddlTask, plan: &Plan) -> Result<Vec<usize>, usize> {
    let mut by_deed: BTreeMap<Deed, Vec<usize>> = BTreeMap::new();
    task.actions.iter().enumerate().for_each(|(index, action)| by_deed.entry(action.deed).or_default().push(index));

    let raw = |option, target: Option<Target>, with: FurtherTargets| {
        let mut further = with.iter().map(|(_, object)| object);
        (option, raw_object(target.map(|target| target.id)), std::array::from_fn(|_| raw_object(further.next())))
    };
    let steps = plan.steps.iter().map(|step| Some((step.action, raw(step.option, step.target, step.with))));
    let mut deeds: Vec<_> = steps.map(|step| Deed { step, goal: None }).collect();
    let goal = Some(raw(plan.option, plan.target, plan.with));
    match deeds.last_mut() {
        Some(last) if by_deed.contains_key(&Deed { goal, ..*last }) => last.goal = goal,
        _ => deeds.push(Deed { step: None, goal }),
    }
    let weighing = by_deed.contains_key(&Deed::default()).then(Deed::default);

    let mut routes = vec![(task.start.clone(), Vec::new())];
    for (done, deed) in weighing.map(|deed| (0, deed)).into_iter().chain(deeds.into_iter().enumerate()) {
        let mut next = BTreeMap::new();
        for (state, route) in &routes {
            for &index in by_deed.get(&deed).into_iter().flatten() {
                if let Some(after) = apply(&task.actions[index], state) {
                    next.entry(after).or_insert_with(|| [route, &[index][..]].concat());
                }
            }
        }
        routes = next.into_iter().collect();
        if routes.is_empty() {
            return Err(done);
        }
        if task.start.keys().any(|variable| matches!(variable, Variable::Unread(_))) && deed.step.is_some() {
            routes.sort_by_cached_key(|(state, _)| unread(state));
            routes.truncate(MAX_STATES * by_deed.get(&Deed::default()).map_or(1, Vec::len));
        }
    }
    Ok(routes.swap_remove(0).1)
}

fn unread(state: &Valuation) -> usize {
    state.iter().filter(|(variable, value)| matches!(variable, Variable::Unread(_)) && value.low != 0).count()
}

fn apply(action: &Action, state: &Valuation) -> Option<Valuation> {
    let value = |sum: &Linear| {
        let terms = sum.factors.iter().map(|(fluent, factor)| factor * i128::from(state[fluent].low));
        (sum.constant + terms.sum::<i128>()).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    };
    let applies = action.needs.iter().all(|(variable, values)| values.contains(&state[variable]))
        && action.tests.iter().all(|(sum, comparison)| comparison.holds(value(sum), 0));
    applies.then(|| {
        let mut after = state.clone();
        after.extend(&action.sets);
        after.extend(action.assigns.iter().map(|(fluent, sum)| (*fluent, Span::point(value(sum)))));
        after
    })
}
