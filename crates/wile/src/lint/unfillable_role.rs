//! A role that no agent can ever take.

use super::{Context, Finding};
use crate::expr::Op;
use crate::model::{GoalWay, JobRole, JobWay};

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let roles = context.model.job_ways.iter().flat_map(|job| (0..job.roles.len()).map(move |role| (job, role)));
    roles.filter_map(|(job, role)| finding(context, job, role)).collect()
}

fn finding(context: &Context<'_>, job: &JobWay, index: usize) -> Option<Finding> {
    let (model, role) = (context.model, &job.roles[index]);
    let (name, goal) = (model.words.role_names.name_of(role.name), context.name_of(role.goal.into()));
    let unknown_partner = |way: &GoalWay| {
        let Op::Partner(partner) = model.target_expr(way.aim.targets)?.expr.op else { return None };
        let is_it = |other: &JobRole| other.name == partner && other.count == 1;
        (!job.roles[..=index].iter().any(is_it)).then(|| model.words.role_names.name_of(partner))
    };
    let ways: Vec<_> = model.goal_ways.iter().filter(|way| way.goal == role.goal).collect();
    let help = if context.roles.iter().all(|ty| !ty.pursued.contains(&role.goal)) {
        format!("no type pursues `{goal}`: give a type the goal and, if it has a graph, a place in that")
    } else {
        let partner = ways.iter().map(|way| unknown_partner(way)).collect::<Option<Vec<_>>>()?.pop()?;
        format!("the target of `{goal}` is `{partner}`, and a bidder knows only the earlier roles of one agent")
    };
    Some(Finding { place: role.place, message: format!("no agent can take the role `{name}`"), help })
}
