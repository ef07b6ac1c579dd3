//! What the present allows: which actions are open, on which targets, and from how near.

use super::Present;
use crate::expr::Clause;
use crate::geometry::Point;
use crate::ids::{ActionId, Binding, NONE, Subject};
use crate::model::{Aim, Targets, Way};
use crate::number;

/// Why an action or goal, or one candidate of it, cannot be planned.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Barrier<'m> {
    Disabled,
    /// With the microseconds left.
    Cooldown(i64),
    FailedLately(i64),
    When(&'m Clause),
    AbortWhen(&'m Clause),
    Claimed,
    Satisfied,
    NoPath,
    /// To a spot that is `beyond` the target.
    NoPathAway,
}

impl Present<'_> {
    /// What closes `aim` whatever its target and its `when`.
    #[inline(always)]
    pub fn restraint<'m>(&self, aim: &Aim) -> Option<Barrier<'m>> {
        if self.is_unrestrained && aim.enabled { None } else { self.switch_or_cooldown(aim) }
    }

    #[inline(never)]
    fn switch_or_cooldown<'m>(&self, aim: &Aim) -> Option<Barrier<'m>> {
        if !self.world.is_enabled(self.blackboard, aim) {
            return Some(Barrier::Disabled);
        }
        self.cooldown_left(aim.subject).map(Barrier::Cooldown)
    }

    /// What closes `aim` whatever its target.
    #[inline]
    pub fn barrier<'m>(&self, aim: &'m Aim) -> Option<Barrier<'m>> {
        self.restraint(aim).or_else(|| self.first_false(&aim.when, Binding::NONE).map(Barrier::When))
    }

    /// What rules out one candidate, apart from the candidate's own `when`.
    pub fn hindrance<'m>(&self, aim: &'m Aim, target: Binding) -> Option<Barrier<'m>> {
        if let (Subject::Action(action), false) = (aim.subject, self.is_unrestrained)
            && let Some(left) = self.back_off_left(action, target.object)
        {
            return Some(Barrier::FailedLately(left));
        }
        if !aim.further.is_empty() {
            return self.hindrance_with_further(aim, target);
        }
        if let Some(clause) = self.first_true(&aim.abort_when, target) {
            return Some(Barrier::AbortWhen(clause));
        }
        (!self.is_available(target.object)).then_some(Barrier::Claimed)
    }

    /// A quick test that spares asking about each candidate.
    pub fn bars_no_target(&self, aim: &Aim) -> bool {
        !self.filters_targets(aim) && !self.blackboard.has_back_offs()
    }

    /// Whether anything but a failure can rule out a candidate.
    pub fn filters_targets(&self, aim: &Aim) -> bool {
        let can_be_full = match aim.targets {
            Targets::None => false,
            Targets::Kind(kind) => self.model.words.kinds[kind.index()].capacity.is_some(),
            Targets::Given(_) => true,
        };
        can_be_full || !aim.when_target.is_empty() || !aim.abort_when.is_empty()
    }

    /// What rules out one candidate of an action.
    pub fn target_barrier<'m>(&self, aim: &'m Aim, target: Binding) -> Option<Barrier<'m>> {
        self.first_false(aim.when_for(target), target).map(Barrier::When).or_else(|| self.hindrance(aim, target))
    }

    /// Whether the target is of the sort that `aim` acts on.
    pub fn is_aimed_at(&self, aim: &Aim, target @ Binding { object, with }: Binding) -> bool {
        (with == NONE || self.has_further_of(aim, target))
            && match aim.targets {
                Targets::None => object == NONE,
                Targets::Kind(kind) => {
                    object != self.me() && self.body(object).is_some_and(|object| object.kind == Some(kind))
                }
                Targets::Given(index) => object != NONE && self.given(index) == object,
            }
    }

    /// Like `is_aimed_at`, for a target that a plan has already: it keeps what a sensor gave it.
    #[inline]
    pub fn is_still_aimed_at(&self, aim: &Aim, target: Binding) -> bool {
        match self.model.target_expr(aim.targets) {
            Some(given) if given.is_held => {
                self.living(target.object) != NONE && (target.with == NONE || self.has_further_of(aim, target))
            }
            _ => self.is_aimed_at(aim, target),
        }
    }

    /// Calls `visit` with each object that `aim` could act on, before any filter.
    #[inline(always)]
    pub fn for_each_target(&self, aim: &Aim, mut visit: impl FnMut(Binding, Point)) {
        let (only, of_kind) = match aim.targets {
            Targets::None => (Some((NONE, self.at)), &[][..]),
            Targets::Given(index) => {
                let target = self.given(index);
                (self.locate(target).map(|at| (target, at)), &[][..])
            }
            Targets::Kind(kind) => (None, self.objects_of(kind)),
        };
        let me = self.me();
        let others = of_kind.iter().map(|(object, at)| (object.to_raw(), *at)).filter(|(object, _)| *object != me);
        // With one call of `visit`, it is inlined.
        for (object, at) in others.chain(only) {
            visit(Binding::to(object), at);
        }
    }

    pub fn search_radius(&self, aim: &Aim) -> f64 {
        aim.search_radius.as_ref().map_or(f64::INFINITY, |radius| number::to_f64(self.eval(radius, Binding::NONE)))
    }

    /// If the target is out of range and each open move has lately failed to get there: the shortest wait, and its move.
    pub fn failed_approach(&self, aim: &Aim, target: Binding) -> Option<(i64, ActionId)> {
        self.blackboard
            .has_back_offs()
            .then(|| self.reach(aim, target))?
            .filter(|reach| !self.is_in_range(self.at, false, target, reach))?;
        let (model, ty) = (self.model, self.blackboard.ty);
        let is_open =
            |action: &&ActionId| model.ways_of(ty, **action).any(|way| self.barrier(&model.ways[way].aim).is_none());
        let wait = |action: &ActionId| Some((self.back_off_left(*action, target.object)?, *action));
        model.types[ty.index()].moves.iter().filter(is_open).map(wait).min()?
    }

    /// What rules out a move toward `target`.
    pub fn move_barrier<'m>(&self, way: &'m Way, target: Binding) -> Option<Barrier<'m>> {
        let failed = self.back_off_left(way.action, target.object).map(Barrier::FailedLately);
        failed.or_else(|| self.first_true(&way.aim.abort_when, Binding::NONE).map(Barrier::AbortWhen))
    }
}
