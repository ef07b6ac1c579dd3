//! Enumerates the states of a small task, so that a test can hold each heuristic to the true costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::evaluator::{Estimate, Lineage};
use super::{Limits, Search};
use crate::plan::ground::{Grounding, Root};
use crate::plan::heuristic::{ActionLandmarks, Reachable, StateEquation};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::{Role, State, Travel};
use crate::plan::technique::{Technique, Techniques};
use crate::plan::transition::{Simulator, Usual};
use crate::plan::work::Work;

/// What the heuristics say of one state. Costs are in millionths.
#[derive(Clone, Debug)]
pub struct StateBounds {
    /// Of the cheapest way to the goal through the states that were enumerated.
    pub cost: Option<i64>,
    /// Each as the search adds it up.
    pub bounds: Vec<(Technique, i64)>,
}

/// Where a step or a move leads, at what cost, and whether the plan must end there.
type Successor = (State, i64, bool);

impl Search {
    /// For the first `most` states, breadth first from the present.
    pub fn bounds_at_every_state(&mut self, sim: Simulator<'_, '_>, root: &Root, most: usize) -> Vec<StateBounds> {
        self.ground_all(sim, std::slice::from_ref(root));
        let (mut states, mut index_of) = (vec![self.start.clone()], FxHashMap::from_iter([(self.start.clone(), 0)]));
        let (mut predecessors, mut open) = (vec![Vec::new()], BinaryHeap::new());
        let is_goal = |state: &State| sim.goal_holds(&mut state.clone(), root.target, root.reach.as_ref());
        let mut from = 0;
        while let Some(state) = states.get(from) {
            if !sim.task.needs_finish && is_goal(state) {
                open.push(Reverse((0, from)));
            }
            for (next, cost, is_last) in successors(sim, &self.grounding, root, state) {
                if is_last {
                    open.extend(is_goal(&next).then_some(Reverse((cost, from))));
                } else if let Some(known) = index_of.get(&next) {
                    predecessors[*known].push((from, cost));
                } else if states.len() < most {
                    index_of.insert(next.clone(), states.len());
                    states.push(next);
                    predecessors.push(vec![(from, cost)]);
                }
            }
            from += 1;
        }
        let mut costs = vec![None; states.len()];
        while let Some(Reverse((cost, index))) = open.pop() {
            if costs[index].is_none() {
                costs[index] = Some(cost);
                open.extend(
                    predecessors[index].iter().map(|(from, step)| Reverse((crate::number::add(cost, *step), *from))),
                );
            }
        }
        let of_state = |(state, cost): (&State, _)| StateBounds { cost, bounds: self.bounds(sim, root, state) };
        states.iter().zip(costs).map(of_state).collect()
    }

    fn bounds(&mut self, sim: Simulator<'_, '_>, root: &Root, state: &State) -> Vec<(Technique, i64)> {
        let mut bounds = self.ground_bounds(sim, root, state);
        let Search { grounding, abstract_state: now, route, backward, start, .. } = self;
        sim.abstract_state(state, root.target, now);
        let table = sim.task.table.bound(now);
        let (steps, walk) = ActionLandmarks::default().bound(sim, grounding, 0, root, state, now);
        bounds.extend([(Technique::RegressionTable, table), (Technique::ActionLandmarks, steps + walk)]);
        let limits = Limits::without_pauses(IMPOSSIBLE, u32::MAX, Techniques::ALL);
        if sim.task.suits_regression_search()
            && let Some(bound) = backward.search(sim, grounding, now, root, limits)
        {
            bounds.extend([(Technique::RegressionSearch, bound), (Technique::FactLandmarks, backward.first_bound())]);
        }
        if state == start {
            let mut reachable = Reachable::default();
            reachable.fill(sim, grounding, 1);
            let is_dead_end = !reachable.may_reach_goal(sim, grounding, 0, root);
            bounds.push((Technique::IntervalRelaxation, if is_dead_end { IMPOSSIBLE } else { 0 }));
            bounds.push((Technique::RouteBound, table + route.bound(sim, grounding, root, now)));
        }
        bounds
    }

    fn ground_bounds(&mut self, sim: Simulator<'_, '_>, root: &Root, state: &State) -> Vec<(Technique, i64)> {
        self.from = sim.present.at;
        if self.lower(sim, std::slice::from_ref(root), Work::MAX) != Some(true) {
            return Vec::new();
        }
        let (ground, evaluator) = (&self.ground, &mut self.forward.evaluator);
        let mut estimate = |without: Technique| {
            evaluator.begin(
                sim,
                ground,
                &self.start,
                Limits::without_pauses(
                    IMPOSSIBLE,
                    u32::MAX,
                    Techniques::ALL.without(without).without(Technique::TourBound),
                ),
            );
            evaluator.evaluate(sim, ground, Lineage { node: 0, root: 0, parent: None }, state, IMPOSSIBLE).steps
        };
        let mut bounds = vec![
            (Technique::LmCut, estimate(Technique::CountedLandmarks)),
            (Technique::CountedLandmarks, estimate(Technique::LmCut)),
        ];
        evaluator.begin(sim, ground, &self.start, Limits::without_pauses(IMPOSSIBLE, u32::MAX, Techniques::ALL));
        let Estimate { steps, walk } =
            evaluator.evaluate(sim, ground, Lineage { node: 0, root: 0, parent: None }, state, IMPOSSIBLE);
        bounds.push((Technique::TourBound, steps + walk));
        if *state == self.start {
            let mut equation = StateEquation::default();
            let is_ruled_out = std::iter::repeat_with(|| equation.advance(ground)).flatten().next();
            bounds.push((Technique::StateEquation, if is_ruled_out == Some(true) { IMPOSSIBLE } else { 0 }));
        }
        bounds
    }
}

/// With no pruning, and with each move apart from its step.
fn successors(sim: Simulator<'_, '_>, grounding: &Grounding, root: &Root, state: &State) -> Vec<Successor> {
    let (mut all, mut places) = (Vec::new(), Vec::from_iter(root.reach.map(|reach| (root.target, reach))));
    for (operator, instances) in sim.task.operators[..sim.task.moves.start].iter().zip(grounding.instances(0)) {
        for candidate in grounding.candidates_of(instances) {
            if !operator.has_range || sim.can_come_next(state, candidate.target, &candidate.reach) {
                let mut next = state.clone();
                let cost = sim.step(operator, &mut next, candidate.target, &mut Usual);
                all.extend(cost.map(|cost| (next, cost, operator.role == Role::Finish)));
            } else {
                places.push((candidate.target, candidate.reach));
            }
        }
    }
    places.retain(|(_, reach)| {
        !matches!(sim.travel(state), Travel::Toward { .. }) && !sim.in_range(state, root.target, reach)
    });
    for mover in grounding.moves.iter().map(|mover| &sim.task.operators[*mover as usize]) {
        for (target, reach) in places.iter().filter(|(target, _)| sim.may_go(mover, state, *target)) {
            let mut next = state.clone();
            let cost = sim.go(mover, &mut next, (*target, reach), &mut Usual);
            all.extend(cost.map(|cost| (next, cost, false)));
        }
    }
    all
}
