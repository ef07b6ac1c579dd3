//! The further targets of a binding.

use super::{Barrier, Present, World};
use crate::geometry::distance;
use crate::ids::{AgentId, Binding, MAX_FURTHER, NONE, ObjectId};
use crate::model::{Aim, Further};
use crate::{FurtherTargets, number};

/// In the order declared. Those that there are none of are `NONE`.
pub(crate) type FurtherObjects = [i64; MAX_FURTHER];

/// An explanation goes through no more combinations of further targets for one target.
const MAX_LISTED: usize = 4096;

impl World {
    pub fn bind(&self, object: i64, further: FurtherObjects) -> Binding {
        Binding { object, with: if further[1] == NONE { further[0] } else { self.places.intern_objects(further) } }
    }

    #[inline]
    pub fn further(&self, binding: Binding) -> FurtherObjects {
        if binding.with >= NONE { [binding.with, NONE, NONE] } else { self.places.objects(binding.with) }
    }

    /// All that it names.
    pub fn objects_in(&self, binding: Binding) -> impl Iterator<Item = i64> + use<> {
        [binding.object].into_iter().chain(self.further(binding)).filter(|object| *object != NONE)
    }

    /// Whether no object of the binding has been removed.
    #[inline]
    pub fn still_has(&self, binding: Binding) -> bool {
        self.living(binding.object) == binding.object && (binding.with == NONE || self.still_has_further(binding))
    }

    #[inline(never)]
    fn still_has_further(&self, binding: Binding) -> bool {
        self.further(binding).into_iter().all(|object| self.living(object) == object)
    }

    /// Whether it could claim them all.
    pub fn has_room_in(&self, agent: AgentId, binding: Binding) -> bool {
        self.objects_in(binding).filter_map(ObjectId::from_raw).all(|object| self.has_room_for(Some(agent), object))
    }

    #[inline]
    pub fn claim_all(&mut self, agent: AgentId, binding: Binding) {
        self.claim(agent, binding.object);
        if binding.with != NONE {
            self.further(binding).into_iter().for_each(|object| _ = self.claim(agent, object));
        }
    }

    #[inline]
    pub fn release_all(&mut self, agent: AgentId, binding: Binding) {
        self.release(agent, binding.object);
        if binding.with != NONE {
            self.further(binding).into_iter().for_each(|object| self.release(agent, object));
        }
    }

    /// As the game sees them.
    #[inline(always)]
    pub fn further_targets(&self, aim: &Aim, binding: Binding) -> FurtherTargets {
        if binding.with == NONE { FurtherTargets::default() } else { self.named_further(aim, binding) }
    }

    #[inline(never)]
    fn named_further(&self, aim: &Aim, binding: Binding) -> FurtherTargets {
        let all = aim.further.iter().zip(self.further(binding));
        all.filter_map(|(it, raw)| Some((it.name, ObjectId::from_raw(raw)?))).collect()
    }
}

impl Present<'_> {
    /// Whether they are all here, and of the kinds that `aim` asks for.
    #[inline(never)]
    pub(super) fn has_further_of(&self, aim: &Aim, binding: Binding) -> bool {
        let fits = |(index, object): (usize, i64)| match aim.further.get(index) {
            Some(further) => object != self.me() && self.body(object).is_some_and(|it| it.kind == Some(further.kind)),
            None => object == NONE,
        };
        self.world.further(binding).into_iter().enumerate().all(fits)
    }

    /// The part of [`hindrance`](Self::hindrance) that differs for an aim with further targets.
    #[inline(never)]
    pub(super) fn hindrance_with_further<'m>(&self, aim: &'m Aim, target: Binding) -> Option<Barrier<'m>> {
        let mut known = aim.abort_when.iter().filter(|it| !aim.is_partial(target) || it.expr.further_needed() == 0);
        let abort = known.find(|clause| clause.expr.holds(&self.on(target))).map(Barrier::AbortWhen);
        abort.or_else(|| self.world.objects_in(target).any(|it| !self.is_available(it)).then_some(Barrier::Claimed))
    }

    pub fn radius_of(&self, further: &Further) -> f64 {
        further.search_radius.as_ref().map_or(f64::INFINITY, |it| number::to_f64(self.eval(it, Binding::NONE)))
    }

    /// Each choice of further targets for `target` that is within their radii, before any filter.
    pub fn completions(&self, aim: &Aim, target: Binding) -> Vec<Binding> {
        let mut all = vec![[NONE; MAX_FURTHER]];
        for (index, further) in aim.further.iter().enumerate() {
            let (radius, objects) = (self.radius_of(further), self.objects_of(further.kind));
            let near = objects.iter().filter(|(it, at)| it.to_raw() != self.me() && distance(self.at, *at) <= radius);
            let longer = |earlier: FurtherObjects| {
                near.clone()
                    .map(move |(it, _)| std::array::from_fn(|at| if at == index { it.to_raw() } else { earlier[at] }))
            };
            all = all.into_iter().flat_map(longer).take(MAX_LISTED).collect();
        }
        all.into_iter().map(|further| self.world.bind(target.object, further)).collect()
    }

    /// Like [`for_each_target`](Self::for_each_target), with each choice of further targets.
    pub fn for_each_binding(&self, aim: &Aim, mut visit: impl FnMut(Binding, crate::geometry::Point)) {
        self.for_each_target(aim, |target, at| match aim.further.is_empty() {
            true => visit(target, at),
            false => self.completions(aim, target).into_iter().for_each(|binding| visit(binding, at)),
        });
    }
}
