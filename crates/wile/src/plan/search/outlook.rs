//! What a search among the nearest candidates says of a search among them all.

use smallvec::SmallVec;

use super::{Search, WORK_OF_A_RELAXED_STEP, WORK_OF_A_START};
use crate::ids::Binding;
use crate::plan::ground::{Horizon, Root};
use crate::plan::transition::Simulator;
use crate::world::Reach;

impl Search {
    /// The least that the steps of a plan can cost, whatever its root.
    pub fn steps_for_any_root(&mut self, sim: Simulator<'_, '_>) -> i64 {
        let task = sim.task;
        self.work_done += WORK_OF_A_START;
        task.layout.start(sim.present, &mut self.start);
        sim.abstract_state(&self.start, Binding::NONE, &mut self.abstract_state);
        self.abstract_state.forget_target(&task.abstraction);
        let least = |operator: &u32| {
            task.abstraction.cases.iter().filter(|it| it.operator == *operator).map(|it| it.least_cost).min()
        };
        task.table.bound(&self.abstract_state).max(task.visitors.iter().filter_map(least).min().unwrap_or(0))
    }

    /// The operators of the latest search that the horizon's `nearest` cut short, each with how far it looked.
    pub fn omissions(&self, sim: Simulator<'_, '_>) -> impl Iterator<Item = (usize, f64)> {
        let is_horizons =
            move |(operator, _): &(usize, f64)| sim.way(&sim.task.operators[*operator]).aim.nearest.is_none();
        self.grounding.cut.iter().copied().filter(is_horizons)
    }

    /// The least score of a plan for the latest search's only root, with any candidates. `None` if that is not known.
    pub fn bound_with_all(&mut self, sim: Simulator<'_, '_>, root: &Root) -> Option<i64> {
        self.grounding.add_where(sim, std::slice::from_ref(root), &self.start, &mut self.finder, |_| true);
        // The landmark heuristic looks only at each operator's nearest and cheapest candidates.
        self.omissions(sim).all(|(operator, _)| sim.task.operators[operator].is_alike_for_all).then_some(())?;
        self.work_done += WORK_OF_A_START;
        sim.abstract_state(&self.start, root.target, &mut self.abstract_state);
        let (steps, walk) = self.landmarks.bound(sim, &self.grounding, 0, root, &self.start, &self.abstract_state);
        Some(root.score(steps.max(sim.task.table.bound(&self.abstract_state)) + walk))
    }

    /// After [`bound_with_all`](Self::bound_with_all): of the places that every plan goes to one of, the farthest few.
    pub fn farthest_landmarks(&self, sim: Simulator<'_, '_>, root: &Root, horizon: &Horizon) -> SmallVec<[Reach; 4]> {
        let is_whole = |operator: &&u32| {
            self.omissions(sim).all(|(cut, far)| cut != **operator as usize || far > horizon.radius(sim, cut))
        };
        let reaches = |operator: &u32| {
            let candidates = self.grounding.candidates_of(&self.grounding.instances(0)[*operator as usize]);
            candidates.iter().take(5).map(|candidate| candidate.reach).collect::<SmallVec<[Reach; 4]>>()
        };
        let shortfall = |reaches: &[Reach]| {
            reaches.iter().map(|it| it.shortfall(sim.present.at, false)).fold(f64::INFINITY, f64::min)
        };
        let sets =
            self.landmarks.needed().iter().filter(is_whole).map(reaches).chain([root.reach.into_iter().collect()]);
        let sets = sets.filter(|set| (1..=4).contains(&set.len()) && shortfall(set) > 0.0);
        sets.max_by(|a, b| shortfall(a).total_cmp(&shortfall(b))).unwrap_or_default()
    }

    /// Whether candidates that the latest search left out might give a plan, where it has shown that it had none.
    pub fn may_gain_from_farther(&mut self, sim: Simulator<'_, '_>, roots: &[Root], were_roots_cut: bool) -> bool {
        let task = sim.task;
        self.grounding.add_where(sim, roots, &self.start, &mut self.finder, |_| true);
        self.work_done += WORK_OF_A_RELAXED_STEP * (task.operators.len() + self.grounding.candidates.len());
        let may_be_alike = task.facts_ignore_places && !sim.may_refuse_moves();
        let has_more = |index: usize| {
            let operator = &task.operators[index];
            were_roots_cut && operator.is_per_root() && sim.present.barrier(&sim.way(operator).aim).is_none()
                || self.grounding.is_cut(index)
                    && !(may_be_alike && operator.ignores_target && operator.is_alike_for_all)
        };
        (were_roots_cut || (0..task.operators.len()).any(has_more))
            && self.with_more.may_reach_with_more(sim, &self.grounding, roots, were_roots_cut, has_more)
    }
}
