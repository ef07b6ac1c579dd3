//! Finds the places that a runtime still holds, for a save and so that the rest can be dropped.

use rustc_hash::FxHashSet;

use super::Runtime;
use super::state::{Agent, bound_to};
use crate::ids::{Binding, is_place};

impl Runtime {
    /// Paused decisions may hold more. A number that looks like a place does no harm.
    pub(super) fn places_in_use(&self) -> FxHashSet<i64> {
        let mut in_use = FxHashSet::default();
        if self.world.places.is_empty() {
            return in_use;
        }
        let mut visit = |value: i64| in_use.extend(is_place(value).then_some(value));
        self.world.for_each_place(&mut visit);
        self.world.teams.targets().for_each(&mut visit);
        for Agent { course, answers, .. } in self.agents.values().map(|agent| &**agent) {
            answers.for_each_place(self.world.now, &mut visit);
            let (rare, tracking) = (&*course.rare, course.active.iter().flat_map(|active| &active.tracking));
            let targets = (course.targets().chain(course.active.iter().map(|active| bound_to(active.told.target))))
                .chain(rare.order.map(|order| order.target))
                .chain(rare.tried.iter().map(|(_, target)| *target))
                .chain(rare.stalls.iter().map(|stall| stall.target))
                .chain(tracking.clone().flat_map(|it| &it.earlier_targets).map(|(target, _)| *target));
            targets.flat_map(|Binding { object, with }| [object, with]).for_each(&mut visit);
            tracking
                .flat_map(|it| &it.own.0)
                .flat_map(|it| it.after.into_iter().chain([it.before]))
                .for_each(&mut visit);
        }
        in_use
    }

    /// A place goes once two sweeps have found it unused, and no decision is older than the first.
    #[cold]
    pub(super) fn sweep_places(&mut self) {
        let (in_use, mut may_free) = (self.places_in_use(), true);
        for progress in self.agents.values_mut().filter_map(|agent| agent.course.rare.if_any()?.progress.as_mut()) {
            may_free &= !std::mem::replace(&mut progress.has_outlived_sweep, true);
        }
        if let Some(auction) = self.auction.as_mut().filter(|auction| auction.is_under_way()) {
            may_free &= !std::mem::replace(&mut auction.has_outlived_sweep, true);
        }
        self.world.places.sweep(&in_use, may_free, 64 + self.world.objects.len());
    }
}
