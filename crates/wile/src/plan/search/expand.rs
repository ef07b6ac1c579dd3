//! The successors of a state.
//!
//! An operator with many candidates, or one that needs a walk, becomes a *fan*: its candidates wait
//! in order of their bounds, and most are never turned into states or asked about.

use serde::{Deserialize, Serialize};

use super::forward::{Forward, Problem, ticket};
use super::frontier::{Edge, Item};
use crate::plan::candidates::Reach;
use crate::plan::revival::Inspector;
use crate::plan::state::{Focus, Travel};
use crate::plan::task::{Operator, Role};
use crate::plan::usefulness::MANDATE;
use crate::plan::{IMPOSSIBLE, PlanStep};

/// A fan picks this many candidates by scanning before it pays for a sort.
const PICKS_BEFORE_SORT: u32 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fan {
    pub node: u32,
    operator: u32,
    /// Among the spokes.
    start: u32,
    next: u32,
    end: u32,
}

impl Fan {
    pub fn has_more(&self) -> bool {
        self.next < self.end
    }

    pub fn is_sound(&self, inspector: Inspector<'_>, nodes: usize, spokes: usize) -> bool {
        let is_in_order = self.start <= self.next && self.next <= self.end && self.end as usize <= spokes;
        is_in_order && (self.node as usize) < nodes && inspector.is_operator(self.operator)
    }
}

impl Forward {
    pub fn expand(&mut self, problem: Problem<'_, '_>, index: u32) {
        let (sim, task) = (problem.sim, problem.sim.task);
        let node = self.frontier.nodes[index as usize];
        let offers = problem.grounding.offers(node.root as usize);
        let state = self.frontier.contents(index).0;
        let (flags, travel) = (state[0], sim.travel(state));
        let has_just_moved = node.edge.travel.is_some() && node.edge.step.is_none();
        self.work += 1 + offers.len() as u64 / 32;

        for ((operator, offer), id) in task.operators[..task.moves.start].iter().zip(offers).zip(0..) {
            // Whether the facts before any move tell if it can be used, and what it leads to.
            let is_foreseeable = !operator.has_within
                || matches!(travel, Travel::Toward { .. })
                || task.fuses_moves && (operator.commutes_with_moves || task.moves_change_no_fact);
            if offer.least_cost == IMPOSSIBLE
                || is_foreseeable && !operator.requires.flags_hold(flags)
                // The same plan with this step before the move is found too, and is the one people expect.
                || has_just_moved && operator.can_precede_moves()
            {
                continue;
            }
            if !operator.has_within && offer.indices().len() == 1 {
                self.try_candidate(problem, index, id, offer.indices().start);
            } else if !(is_foreseeable && operator.ignores_target) {
                self.open_fan(problem, index, id, 0);
            } else if let Some(after) = self.foresee(problem, index, operator) {
                self.open_fan(problem, index, id, after);
            }
        }
        let root = &problem.roots[node.root as usize];
        if let Some(reach) = &root.reach
            && !matches!(travel, Travel::Toward { .. })
            && !sim.in_range(self.frontier.contents(index).0, reach)
        {
            self.try_moves(problem, index, root.target, reach, None);
        }
    }

    /// For an operator that does the same to every candidate: the bound after it, if it is worth taking.
    fn foresee(&mut self, problem: Problem<'_, '_>, index: u32, operator: &Operator) -> Option<i64> {
        let (sim, focus) = (problem.sim, Focus::on(crate::ids::NONE));
        self.load(index);
        if !sim.meet(&operator.requires, &mut self.state, focus) {
            return None;
        }
        if operator.role == Role::Finish {
            return Some(0);
        }
        self.spare.clone_from(&self.state);
        sim.apply(operator, &mut self.state, focus);
        (self.state != self.spare).then(|| self.steps_bound(problem, self.frontier.nodes[index as usize].root))
    }

    /// `after` is the least that the steps after the operator's can cost.
    fn open_fan(&mut self, problem: Problem<'_, '_>, index: u32, operator: u32, after: i64) {
        let (sim, grounding) = (problem.sim, problem.grounding);
        let (node, state) = (&self.frontier.nodes[index as usize], self.frontier.contents(index).0);
        let offer = &grounding.offers(node.root as usize)[operator as usize];
        let (from, travel) = (sim.position(state), sim.travel(state));
        let has_within = sim.task.operators[operator as usize].has_within;
        let start = self.spokes.len() as u32;
        let candidates = grounding.candidates_of(offer).iter().zip(offer.indices().start as u32..);
        let bound = |least_cost: i64, walk: i64| node.cost + node.steps_bound.max(least_cost + after) + walk;
        match travel {
            _ if !has_within => {
                self.spokes.extend(candidates.map(|(candidate, id)| (bound(candidate.least_cost, 0), id)))
            }
            Travel::Toward { .. } => {
                let served =
                    candidates.filter(|(candidate, _)| sim.can_come_next(state, candidate.target, &candidate.reach));
                self.spokes.extend(served.map(|(candidate, id)| (bound(candidate.least_cost, 0), id)));
            }
            _ => self.spokes.extend(candidates.map(|(candidate, id)| {
                let walk = grounding.pace.cost(candidate.reach.shortfall(from, travel == Travel::Done));
                (bound(candidate.least_cost, walk), id)
            })),
        }
        self.work += offer.indices().len() as u64 / 8;
        self.fans.push(Fan { node: index, operator, start, next: start, end: self.spokes.len() as u32 });
        self.queue_next_spoke(problem, self.fans.len() as u32 - 1);
    }

    /// Brings the fan's most promising candidate to its front, and queues the fan for it.
    fn queue_next_spoke(&mut self, problem: Problem<'_, '_>, id: u32) {
        let fan = self.fans[id as usize];
        let spokes = &mut self.spokes[fan.next as usize..fan.end as usize];
        let Some(&(first, _)) = spokes.first() else { return };
        match fan.next - fan.start {
            ..PICKS_BEFORE_SORT => {
                let least = spokes.iter().map(|(bound, _)| *bound).fold(first, i64::min);
                spokes.swap(0, spokes.iter().position(|(bound, _)| *bound == least).unwrap_or(0));
            }
            PICKS_BEFORE_SORT => spokes.sort_unstable(),
            _ => {}
        }
        let node = &self.frontier.nodes[fan.node as usize];
        let mut ticket = ticket(problem, node, node.total_bound.max(spokes[0].0), Item::Fan(id));
        ticket.to_go -= problem.grounding.candidates[spokes[0].1 as usize].least_cost;
        if ticket.score < self.cutoff {
            self.frontier.push(ticket);
        }
    }

    /// Tries the candidate at the fan's front.
    pub fn advance(&mut self, problem: Problem<'_, '_>, id: u32) {
        let fan = &mut self.fans[id as usize];
        let (node, operator, candidate) = (fan.node, fan.operator, self.spokes[fan.next as usize].1);
        fan.next += 1;
        self.work += 1;
        self.try_candidate(problem, node, operator, candidate as usize);
        self.queue_next_spoke(problem, id);
    }

    fn load(&mut self, node: u32) {
        let (state, debts) = self.frontier.contents(node);
        state.clone_into(&mut self.state);
        debts.clone_into(&mut self.debts);
    }

    fn try_candidate(&mut self, problem: Problem<'_, '_>, node: u32, operator: u32, candidate: usize) {
        let (sim, candidate) = (problem.sim, &problem.grounding.candidates[candidate]);
        self.load(node);
        if !sim.task.operators[operator as usize].has_within
            || sim.can_come_next(&self.state, candidate.target, &candidate.reach)
        {
            self.try_step(problem, node, None, operator, candidate.target);
        } else {
            self.try_moves(problem, node, candidate.target, &candidate.reach, sim.task.fuses_moves.then_some(operator));
        }
    }

    /// Tries each way of getting within reach of `target`, followed by the step `then` if it is given.
    fn try_moves(&mut self, problem: Problem<'_, '_>, node: u32, target: i64, reach: &Reach, then: Option<u32>) {
        let sim = problem.sim;
        for &id in &problem.grounding.moves {
            let mover = &sim.task.operators[id as usize];
            self.load(node);
            if mover.requires.flags_hold(self.state[0])
                && sim.present.move_barrier(sim.way(mover), target).is_none()
                && let Some(focus) = sim.route(mover, &self.state, target, reach)
                && let Some(cost) = self.begin(problem, mover, focus)
            {
                sim.apply(mover, &mut self.state, focus);
                sim.arrive(&mut self.state, target, reach);
                let travel = Some(PlanStep { operator: id, target, cost });
                match then {
                    Some(operator) => self.try_step(problem, node, travel, operator, target),
                    None => self.reach(problem, node, Edge { travel, step: None }, false),
                }
            }
        }
    }

    fn begin(&mut self, problem: Problem<'_, '_>, operator: &Operator, focus: Focus) -> Option<i64> {
        if problem.tracks_use {
            self.ledger.read(problem.sim, &operator.reads, &self.state, focus, &mut self.debts);
            if problem.must_use.is_some_and(|(way, target)| {
                way == operator.way && (operator.role == Role::Move || target == focus.target)
            }) {
                self.debts.retain(|debt| *debt != MANDATE);
            }
        }
        problem.sim.begin(operator, &mut self.state, focus)
    }

    /// Takes a step that is in range, from `self.state`.
    fn try_step(&mut self, problem: Problem<'_, '_>, node: u32, travel: Option<PlanStep>, id: u32, target: i64) {
        let (sim, operator, focus) = (problem.sim, &problem.sim.task.operators[id as usize], Focus::on(target));
        let Some(cost) = self.begin(problem, operator, focus) else { return };
        self.spare.clone_from(&self.state);
        sim.apply(operator, &mut self.state, focus);
        if operator.role == Role::Step {
            if self.state == self.spare {
                return;
            }
            if problem.tracks_use {
                self.ledger.owe(sim, &self.spare, &self.state, &mut self.debts);
            }
        }
        if operator.has_within {
            sim.settle(&mut self.state);
        }
        let step = Some(PlanStep { operator: id, target, cost });
        self.reach(problem, node, Edge { travel, step }, operator.role == Role::Finish);
    }
}
