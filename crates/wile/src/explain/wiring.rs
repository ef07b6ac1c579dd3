//! Which actions can serve which needs, for drawing a type's goals and actions.

use crate::expr::{Expr, Interval, declared_bounds};
use crate::model::Way;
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
                let values = world.objects_of(kind).iter().map(|(id, _)| world.value(fact, present.mind, id.to_raw()));
                values.map(Interval::point).reduce(Interval::join)
            }
            _ => None,
        };
        let mut labels: Vec<_> = words.fact_ids().map(of_objects).collect();
        present.model.all_effects().for_each(|effect| labels[effect.fact.index()] = None);
        Wiring { present, labels }
    }

    pub fn may_help(&self, way: &Way, condition: &Expr) -> bool {
        let words = &self.present.model.words;
        let values = |read: &Expr| {
            read.fact().and_then(|fact| self.labels[fact.index()]).unwrap_or_else(|| declared_bounds(words, read))
        };
        way.planned_effects().any(|effect| effect.may_help(words, &values, condition, &values))
    }
}
