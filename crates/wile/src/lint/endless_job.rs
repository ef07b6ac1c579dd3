//! A job whose effects mark its target as done, while nothing keeps it from being offered again.

use super::{Context, Finding};
use crate::expr::{Change, FactEffect};
use crate::model::{GoalWay, JobWay};

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let model = context.model;
    let finding = |job: &JobWay| {
        let is_mark = |it: &&FactEffect| {
            it.place.reads_target() && matches!(&it.change, Change::Set(value) if value.as_constant().is_some())
        };
        let mark = job.effects.iter().find(is_mark).filter(|_| job.hooks.cooldown.is_none())?;
        let is_of_job = |way: &&GoalWay| job.roles.iter().any(|role| role.goal == way.goal);
        let of_goals =
            model.goal_ways.iter().filter(is_of_job).flat_map(|way| way.aim.gates().chain(&way.aim.abort_when));
        let of_roles = job.roles.iter().flat_map(|role| &role.when_in_team);
        let is_open = job.when.is_empty() && job.abort_when.is_empty();
        (is_open && !of_goals.chain(of_roles).any(|gate| mark.is_read_by(&gate.expr))).then(|| Finding {
            place: context.document.section("jobs")[job.job.index()].span,
            message: format!("`{}` is offered again as soon as it is done", model.names.jobs.name_of(job.job)),
            help: format!("give it a `when` that `{}` makes false", mark.text),
        })
    };
    model.job_ways.iter().filter_map(finding).collect()
}
