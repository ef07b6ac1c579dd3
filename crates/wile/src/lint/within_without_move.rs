//! A `within` or a `beyond` that a type has no way to travel for.

use super::{Context, Finding};

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let any_move = context.model.ways.iter().find(|way| way.moves).map(|way| context.name_of(way.aim.subject));
    let mut findings = Vec::new();
    for role in context.roles.iter().filter(|role| role.def.moves.is_empty() && !role.is_base) {
        let goals = role.pursued.iter().flat_map(|goal| role.ways_of_goal(*goal)).map(|goal| &goal.aim);
        for aim in role.ways().map(|way| &way.aim).chain(goals) {
            let Some(place) = aim.range_place else { continue };
            let (field, sign) = if aim.within.is_some() { ("within", "<=") } else { ("beyond", ">=") };
            let who = role.name.map_or("the agent".into(), |name| format!("the type `{name}`"));
            let add = match any_move {
                Some(name) => format!("add `{name}` to its `actions`"),
                None => "add an action with `moves = true`".into(),
            };
            findings.push(Finding {
                place,
                message: format!("`{}` has a `{field}`, but {who} cannot move", context.name_of(aim.subject)),
                help: format!("{add} or, if it is meant to stay put, write `when = \"distance {sign} ...\"` instead"),
            });
        }
    }
    findings
}
