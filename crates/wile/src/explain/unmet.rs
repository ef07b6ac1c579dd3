//! Follows a need that cannot be met down to its root cause.

use super::wording;
use crate::expr::{Change, Clause, Expr, Op};
use crate::model::Way;
use crate::plan::{Reachable, Role, Task};
use crate::world::Present;

const MAX_DEPTH: usize = 64;

struct Trail<'a, 'w> {
    present: &'a Present<'w>,
    task: &'a Task,
    reachable: &'a Reachable,
    goal_target: i64,
    /// The operators already asked about, so that a circle of needs ends.
    visited: Vec<u32>,
}

pub(super) fn why_unreachable(present: &Present<'_>, task: &Task, reachable: &Reachable, target: i64) -> String {
    let goal = &present.model.goal_ways[task.goal_way];
    let mut trail = Trail { present, task, reachable, goal_target: target, visited: Vec::new() };
    let finishers: Vec<u32> = task.operator_ids().filter(|operator| task.role(*operator) == Role::Finish).collect();
    if let Some(clause) = reachable.first_unmet(present, &goal.wants, target) {
        trail.need(clause, target, "the goal wants")
    } else if let Some(reach) =
        present.reach(&goal.aim, target).filter(|reach| !reachable.may_get_within(present, reach))
    {
        wording::too_far(present, &reach)
    } else if let Some(mut hitches) = finishers
        .iter()
        .map(|operator| trail.hitch(*operator))
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
    {
        hitches.dedup();
        hitches.join("; ")
    } else {
        "no order of steps gives all that it needs".into()
    }
}

/// Why no plan can take this step, if one of its own needs is the cause.
pub(super) fn why_unusable(
    present: &Present<'_>,
    task: &Task,
    reachable: &Reachable,
    goal_target: i64,
    operator: u32,
    target: i64,
) -> Option<String> {
    let way = task.way(present.model, operator);
    if let Some(clause) = reachable.first_unmet(present, &way.requires, target) {
        let asker = format!("`{}` needs", present.model.names.actions.name(way.action.index()));
        return Some(
            Trail { present, task, reachable, goal_target, visited: vec![operator] }.need(clause, target, &asker),
        );
    }
    let reach = present.reach(&way.aim, target).filter(|reach| !reachable.may_get_within(present, reach))?;
    Some(wording::too_far(present, &reach))
}

/// Whether an effect of `way` could make `condition` true, going by its direction alone.
pub(crate) fn may_help(way: &Way, condition: &Expr) -> bool {
    way.planned_effects().any(|effect| {
        let is_subject = |side: &Expr| side.fact() == Some(effect.fact);
        let constant = effect.operand().and_then(Expr::as_constant);
        match (condition.op, &effect.change, constant) {
            (_, Change::Set(_), Some(value)) if is_subject(condition) => value != 0,
            (Op::Not, Change::Set(_), Some(value)) if is_subject(&condition.args[0]) => value == 0,
            (Op::Compare(comparison), change, _) if is_subject(&condition.args[0]) => {
                match (change, constant.map(i64::signum).or(effect.sizeless())) {
                    (Change::Set(_), _) => constant
                        .zip(condition.args[1].as_constant())
                        .is_none_or(|(value, limit)| comparison.holds(value, limit)),
                    (_, direction) => direction
                        .is_none_or(|direction| comparison.holds(direction, 0) || !comparison.holds(-direction, 0)),
                }
            }
            _ => condition.any(&is_subject),
        }
    })
}

impl Trail<'_, '_> {
    /// Why `clause` cannot be met. `asker` completes "which ...".
    fn need(&mut self, clause: &Clause, target: i64, asker: &str) -> String {
        let (task, model) = (self.task, self.present.model);
        let givers: Vec<u32> =
            task.operator_ids().filter(|operator| may_help(task.way(model, *operator), &clause.expr)).collect();
        if let Some(cause) = givers.iter().find_map(|giver| self.hitch(*giver)) {
            return cause;
        }
        let is_bare = matches!(&clause.terms[..], [only] if only.expr == clause.expr);
        let values = if is_bare || clause.terms.is_empty() {
            String::new()
        } else {
            format!(": {}", wording::values_in(self.present, clause, target))
        };
        let changes_anyway =
            clause.expr.any(&|read| read.fact().is_some_and(|fact| model.changes_with_time[fact.index()]));
        let aside =
            if changes_anyway && givers.is_empty() { " (plans do not count on drift or `while_running`)" } else { "" };
        format!("nothing gives `{}`, which {asker}{values}{aside}", clause.text)
    }

    /// Why the operator can never be used, if that is so.
    fn hitch(&mut self, operator: u32) -> Option<String> {
        if self.visited.contains(&operator) || self.visited.len() > MAX_DEPTH {
            return None;
        }
        self.visited.push(operator);
        let (present, way) = (self.present, self.task.way(self.present.model, operator));
        let name = present.model.names.actions.name(way.action.index());
        let barred =
            |barrier, target| format!("`{name}` is needed, but {}", wording::barrier(present, barrier, target).1);
        if let Some(barrier) = present.barrier(&way.aim) {
            return Some(barred(barrier, crate::ids::NONE));
        }
        let (mut targets, radius) = (Vec::new(), present.search_radius(&way.aim));
        present.for_each_target(&way.aim, |target, at| {
            if (!self.task.follows_goal(operator) || target == self.goal_target)
                && crate::geometry::distance(present.at, at) <= radius
            {
                targets.push(target);
            }
        });
        let mut first = None;
        for target in targets {
            let no_path = || (!present.has_path(&way.aim, target)).then_some(crate::plan::Barrier::NoPath);
            let barrier = present.target_barrier(&way.aim, target).or_else(no_path);
            let unmet = self.reachable.first_unmet(present, &way.requires, target);
            let too_far =
                present.reach(&way.aim, target).filter(|reach| !self.reachable.may_get_within(present, reach));
            if barrier.is_none() && unmet.is_none() && too_far.is_none() {
                return None;
            }
            first.get_or_insert((target, barrier, unmet, too_far));
        }
        Some(match first {
            Some((target, Some(barrier), ..)) => barred(barrier, target),
            Some((target, _, Some(clause), _)) => self.need(clause, target, &format!("`{name}` needs")),
            Some((.., Some(reach))) => format!("`{name}` is needed, but is {}", wording::too_far(present, &reach)),
            _ if self.task.follows_goal(operator) => {
                let goal_target = present.world.label(self.goal_target).unwrap_or_default();
                match present.is_aimed_at(&way.aim, self.goal_target) {
                    true => format!("`{name}` is needed, but {goal_target} is beyond its search_radius"),
                    false => format!("`{name}` is needed, but cannot be used on {goal_target}"),
                }
            }
            _ => format!("`{name}` is needed, but {}", wording::no_target(present, &way.aim)),
        })
    }
}
