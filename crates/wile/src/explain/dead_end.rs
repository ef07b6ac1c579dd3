//! Words for a need that cannot be followed any further.

use super::brevity::a_few;
use super::catalog::{Catalog, changes_needed, possible_values};
use super::parts::reads_entries;
use super::readings::Readings;
use super::wording::{self, way_name};
use crate::expr::{Clause, Direction, Expr, FactEffect, Interval, Op, declared_bounds};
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
    pub catalog: &'a Catalog,
    /// The need, or one part of it.
    pub clause: &'a Clause,
    /// For an `all` or a `count`: the objects for which it cannot hold.
    pub objects: Option<&'a str>,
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
    fn partner(&self, givers: &Givers<'w>) -> Option<&'w Way> {
        let asker = self.asker.map(|way| way_name(self.present, way));
        givers.circular.iter().copied().find(|way| Some(way_name(self.present, way)) != asker)
    }

    /// Recipes that need each other are all of one action.
    pub fn is_in_circle(&self, givers: &Givers<'w>) -> bool {
        self.partner(givers).is_some() || !givers.circular.is_empty() && reads_entries(&self.clause.expr)
    }

    /// For a need on the way to the cause.
    pub fn link(&self) -> String {
        let asking = wording::asking(self.present, self.clause, self.asker, self.target);
        format!("{asking} `{}`{}", self.clause.text, self.values_now())
    }

    pub fn text(&self, givers: &Givers<'w>) -> String {
        let (present, model) = (self.present, self.present.model);
        let (need, values, ty) = (self.need(), self.values_now(), present.blackboard.ty);
        let is_lacked = |way: &&Way| model.ways_of(ty, way.action).is_empty();
        let has_the_item = |way: &Way| {
            let need = (&self.clause.expr, self.target);
            let helpers = || self.catalog.of(present, self.task, way).helpers(present, self.task, way, need);
            !reads_entries(need.0) || helpers().is_none_or(|helpers| !helpers.is_empty())
        };
        let helps = |way: &&Way| way.planned_effects().any(|effect| self.may_be_helped_by(effect)) && has_the_item(way);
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
            format!("nothing gives {need}{values}{}", self.lacking_sources().unwrap_or_default())
        }
    }

    /// For one item that no step gives: where the steps that give others get theirs from.
    fn lacking_sources(&self) -> Option<String> {
        let DeadEnd { present, task, clause, target, .. } = *self;
        let [(fact, key, direction)] = changes_needed(present, task, &clause.expr, target)?[..] else { return None };
        let (words, item) = (&present.model.words, present.world.label(present.world.parts_of(key)[1])?);
        let of_effect = |effect: &FactEffect| {
            let is_taken = effect.operand()?.op == Op::Negate;
            (effect.fact == fact && is_taken == (direction == Direction::Down)).then_some(())?;
            let (source, word) = match effect.sources().next() {
                Some(source) => (source, "in"),
                None => (effect.place.entry()?[1], "as"),
            };
            let kind = words.fact(source.fact()?).declared_home().kind()?;
            let (kind, name) = (words.kind_names.name(kind.index()), words.short_name(source.fact()?));
            source.reads_target().then(|| format!("no {kind} has {item} {word} `{name}`"))
        };
        let ways =
            task.operator_ids().filter(|it| task.role(*it) != crate::plan::Role::Finish && !task.follows_goal(*it));
        let mut phrases: Vec<_> =
            ways.flat_map(|it| task.way(present.model, it).planned_effects()).filter_map(of_effect).collect();
        phrases.sort();
        phrases.dedup();
        (!phrases.is_empty()).then(|| format!(" ({})", a_few(phrases.into_iter())))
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
        wording::need(self.present, self.clause, self.asker, self.target)
    }

    fn values_now(&self) -> String {
        let DeadEnd { present, clause, target, goal_target, .. } = *self;
        if target == UNKNOWN_TARGET && clause.expr.reads_target() {
            return String::new();
        }
        let names_target = ![Binding::NONE.object, goal_target.object].contains(&target.object);
        match self.objects {
            Some(objects) => format!(": it fails for {objects}"),
            None => wording::behind_need(Readings::now(present, target), clause, names_target),
        }
    }
}
