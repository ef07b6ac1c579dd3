//! A goal for which no plan can have a step.

use super::analysis::{AgentRole, GoalProgress};
use super::{Context, Finding, Unanimous};
use crate::expr::Writers;
use crate::model::{GoalWay, Way};

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (model, words) = (context.model, &context.model.words);
    let helps = Helps {
        planned: Writers::new(words, model.ways.iter().flat_map(Way::planned_effects)),
        unplanned: Writers::new(words, model.ways.iter().flat_map(Way::all_effects)),
    };
    let (mut for_all, mut for_listers) = (Unanimous::new(), Vec::new());
    for role in &context.roles {
        // A requirement that nothing provides has a lint of its own.
        let (unhindered, progress) = (GoalProgress::unhindered(context, role), GoalProgress::new(context, role, true));
        for &goal in &role.pursued {
            let (ways, name) = (role.ways_of_goal(goal), context.name_of(goal.into()));
            if ways.iter().any(|way| progress.serves(way)) {
                for_all.vote(goal, None);
                continue;
            }
            let help = match ways.iter().any(|way| unhindered.serves(way)) {
                true => "its actions wait on each other's effects in a circle; add one that can go first".into(),
                false => helps.advice(context, role, &ways[0]),
            };
            if let Some((place, ty)) = role.listed.get(&goal.into()).zip(role.name).filter(|_| !role.is_base) {
                let message = format!("no action of the type `{ty}` can serve the goal `{name}`");
                for_listers.push((goal, Finding { place: *place, message, help: help.clone() }));
            }
            let (place, message) = (context.place_of(goal.into()), format!("no action can serve the goal `{name}`"));
            for_all.vote(goal, Some(Finding { place, message, help }));
        }
    }
    for_listers.retain(|(goal, _)| for_all.0[goal].is_none());
    for_all.findings().into_iter().chain(for_listers.into_iter().map(|(_, finding)| finding)).collect()
}

/// What the actions of all types do.
struct Helps<'a> {
    planned: Writers<'a>,
    unplanned: Writers<'a>,
}

impl Helps<'_> {
    fn advice(&self, context: &Context<'_>, role: &AgentRole<'_>, goal: &GoalWay) -> String {
        let ty = role.name.map_or("the type".into(), |name| format!("`{name}`"));
        let helped_by = |writes: &Writers<'_>| goal.wants.iter().find(|want| writes.may_help(&want.expr));
        let wanted = goal.wants.first().map_or("", |want| &want.text);
        if let Some(action) = goal.does.first() {
            format!("add `{}` to the `actions` of {ty}", context.name_of((*action).into()))
        } else if let Some(want) = helped_by(&self.planned) {
            format!("add an action that brings about `{}` to the `actions` of {ty}", want.text)
        } else if let Some(want) = helped_by(&self.unplanned) {
            format!(
                "only a change that the planner does not see leads to `{}`; put it in `effects` or `advertises`",
                want.text
            )
        } else {
            format!("give an action `effects` or `advertises` that lead to `{wanted}`, or name one in `does`")
        }
    }
}
