//! Words for a need that cannot be followed any further.

use super::unmet::possible_values;
use super::wording::{self, way_name};
use crate::expr::{Clause, Direction, Expr, FactEffect, Interval, declared_bounds};
use crate::ids::Binding;
use crate::model::Way;
use crate::number::LIMIT;
use crate::plan::{Task, UNKNOWN_TARGET};
use crate::vocabulary::Type;
use crate::world::Present;

/// The steps that work toward a need, but offer nothing to change.
#[derive(Default)]
pub(super) struct Givers<'w> {
    /// One that can be taken, and is not enough.
    pub open: Option<&'w Way>,
    /// Those that wait for the need itself.
    pub circular: Vec<&'w Way>,
}

pub(super) struct DeadEnd<'a, 'w> {
    pub present: &'a Present<'w>,
    pub task: &'a Task,
    pub clause: &'w Clause,
    pub target: Binding,
    pub goal_target: Binding,
    pub asker: Option<&'w Way>,
}

impl<'w> DeadEnd<'_, 'w> {
    /// If it is a fact's `min` or `max` that rules the need out.
    pub fn limit(&self) -> Option<String> {
        let (present, words, condition) = (self.present, &self.present.model.words, &self.clause.expr);
        let is_number = |read: &Expr| read.fact().is_some_and(|fact| matches!(words.fact(fact).shape.ty, Type::Number));
        let is_limited = |read: &Expr| is_number(read) && self.task.can_change(read);
        let unlimited = |read: &Expr| if is_limited(read) { Interval::ANY_NUMBER } else { self.values(read) };
        if condition.bounds(&|read| self.values(read)).may_hold() || !condition.bounds(&unlimited).may_hold() {
            return None;
        }
        let mut limits = Vec::new();
        condition.directions_needed(&unlimited, &mut |fact, direction| {
            let shape = &words.fact(fact).shape;
            let (field, limit) = if direction == Direction::Up { ("max", shape.max) } else { ("min", shape.min) };
            if condition.any(&|read| read.fact() == Some(fact) && is_limited(read)) && limit.abs() < LIMIT {
                let text = format!("{} has `{field} = {}`", words.short_name(fact), present.show(limit, &shape.ty));
                limits.extend((!limits.contains(&text)).then_some(text));
            }
        });
        (!limits.is_empty()).then(|| format!("{}, can never hold: {}", self.need(), limits.join(", ")))
    }

    /// The other step in a circle of needs.
    pub fn partner(&self, givers: &Givers<'w>) -> Option<&'w Way> {
        let asker = self.asker.map(|way| way_name(self.present, way));
        givers.circular.iter().copied().find(|way| Some(way_name(self.present, way)) != asker)
    }

    pub fn text(&self, givers: &Givers<'w>) -> String {
        let (present, model) = (self.present, self.present.model);
        let (need, values, ty) = (self.need(), self.values_now(), present.blackboard.ty);
        let is_lacked = |way: &&Way| model.ways_of(ty, way.action).is_empty();
        let helps = |way: &&Way| way.planned_effects().any(|effect| self.may_be_helped_by(effect));
        if let Some(way) = givers.open {
            format!("{need}, is out of reach even with `{}`{values}", way_name(present, way))
        } else if let Some(way) = self.partner(givers) {
            format!("{need}, comes from `{}`, and the two need each other{values}", way_name(present, way))
        } else if !givers.circular.is_empty() {
            format!("no earlier step can give {need}{values}")
        } else if let Some(way) = model.ways.iter().filter(is_lacked).find(helps) {
            let (action, ty) = (model.names.actions.name(way.action.index()), model.names.types.name(ty.index()));
            format!("the type `{ty}` lacks `{action}`, which could give {need}{values}")
        } else if let Some(source) = self.unplanned_source() {
            format!("no step gives {need}{values} (plans do not count on {source})")
        } else {
            format!("nothing gives {need}{values}")
        }
    }

    fn unplanned_source(&self) -> Option<&'static str> {
        let model = self.present.model;
        if self.clause.expr.any(&|read| read.fact().is_some_and(|fact| model.changes_with_time[fact.index()])) {
            return Some("drift or `while_running`");
        }
        let of_ways = model.ways.iter().flat_map(|way| way.all_effects().skip(way.planned_effects().count()));
        let of_goals = model.goal_ways.iter().flat_map(|way| way.hooks.effects());
        let mut effects = of_ways.chain(of_goals).chain(model.event_effects.iter().flatten());
        effects.any(|effect| self.may_be_helped_by(effect)).then_some("events, hooks or tasks")
    }

    /// For an effect from outside the task, of which only the declarations tell.
    fn may_be_helped_by(&self, effect: &FactEffect) -> bool {
        let (words, condition) = (&self.present.model.words, &self.clause.expr);
        let declared = |read: &Expr| declared_bounds(words, read);
        let of_need = |read: &Expr| if read.fact() == Some(effect.fact) { declared(read) } else { self.values(read) };
        effect.is_read_by(condition) && effect.may_help(words, &declared, condition, &of_need)
    }

    fn values(&self, read: &Expr) -> Interval {
        possible_values(self.present, self.task, read, self.target)
    }

    fn need(&self) -> String {
        wording::need(self.present, self.clause, self.asker)
    }

    fn values_now(&self) -> String {
        let DeadEnd { present, clause, target, goal_target, .. } = *self;
        if target == UNKNOWN_TARGET && clause.expr.reads_target() {
            return String::new();
        }
        let values: Vec<_> = clause.terms.iter().map(|term| present.eval(&term.expr, target)).collect();
        wording::behind_need(present, clause, &values, target, ![Binding::NONE, goal_target].contains(&target))
    }
}
