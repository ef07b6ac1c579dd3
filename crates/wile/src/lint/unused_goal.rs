//! A goal that no type has.

use super::{Context, Finding};
use crate::ids::GoalId;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let is_unused = |goal: &GoalId| context.roles.iter().all(|role| role.ways_of_goal(*goal).is_empty());
    let finding = |goal: GoalId| Finding {
        place: context.place_of(goal.into()),
        message: format!("no type has the goal `{}`", context.name_of(goal.into())),
        help: "name it in a type's `goals` or `add_goals`".into(),
    };
    context.model.names.goals.ids().filter(is_unused).map(finding).collect()
}
