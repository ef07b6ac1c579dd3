//! Which actions can serve which needs.

use crate::expr::{Expr, FactEffect, Interval, declared_bounds};
use crate::model::Way;
use crate::plan::{Role, Task};
use crate::vocabulary::{Home, Type};
use crate::world::Present;

pub(crate) struct Wiring<'a, 'w> {
    present: &'a Present<'w>,
    /// By fact: all its values, if it only says what sort of thing each object is.
    labels: Vec<Option<Interval>>,
}

impl<'a, 'w> Wiring<'a, 'w> {
    pub fn new(present: &'a Present<'w>) -> Self {
        let (words, world) = (&present.model.words, present.world);
        let of_objects = |fact| match (words.fact(fact).home, &words.fact(fact).shape.ty) {
            (Home::Object(kind), Type::Enum(_)) => {
                let values =
                    world.objects_of(kind).iter().map(|(id, _)| world.value(fact, present.blackboard, id.to_raw()));
                values.map(Interval::point).reduce(Interval::join)
            }
            _ => None,
        };
        let mut labels: Vec<_> = words.fact_ids().map(of_objects).collect();
        present.model.all_effects().for_each(|effect| labels[effect.fact.index()] = None);
        Wiring { present, labels }
    }

    /// By operator: whether some chain of needs and effects leads from it to the goal.
    pub fn serving(&self, task: &Task) -> Vec<bool> {
        let (model, mut serves) = (self.present.model, vec![false; task.operator_ids().len()]);
        let mut rest = vec![(&model.goal_ways[task.goal_way].wants[..], None)];
        while let Some((needs, asker)) = rest.pop() {
            // Any change to what an amount or a cost reads may help.
            let is_read = |effect: &FactEffect| {
                asker.is_some_and(|way: &Way| {
                    let parts = way.planned_effects().flat_map(|it| it.operand().into_iter().chain(&it.place.args));
                    parts.chain([&way.cost]).any(|part| effect.is_read_by(part))
                })
            };
            for operator in task.operator_ids() {
                let way = task.way(model, operator);
                let helps =
                    || way.planned_effects().any(is_read) || needs.iter().any(|need| self.may_help(way, &need.expr));
                if !serves[operator as usize] && (task.role(operator) != Role::Step || helps()) {
                    serves[operator as usize] = true;
                    rest.push((&way.requires, Some(way)));
                }
            }
        }
        serves
    }

    pub fn may_help(&self, way: &Way, condition: &Expr) -> bool {
        let words = &self.present.model.words;
        let values = |read: &Expr| {
            read.fact().and_then(|fact| self.labels[fact.index()]).unwrap_or_else(|| declared_bounds(words, read))
        };
        way.planned_effects().any(|effect| effect.may_help(words, &values, condition, &values))
    }
}
