//! The successors of a state, by partial expansion.
//!
//! The candidates of an operator that has many, or that needs a walk, wait in order of their bounds. Most are never
//! turned into states or asked about.

use serde::{Deserialize, Serialize};

use super::forward::{Forward, Problem, open_entry};
use super::space::{Edge, Item};
use crate::ids::Binding;
use crate::plan::lower::{ActionKind, GroundAction, GroundTask};
use crate::plan::soundness::{Soundness, is_bound};
use crate::plan::step::{IMPOSSIBLE, PlanStep};
use crate::plan::task::{Operator, Role, StepArgs, Travel};
use crate::plan::technique::Technique;
use crate::plan::transition::{Compared, Usual};
use crate::plan::validate::MUST_USE;
use crate::world::Reach;

/// A partial expansion picks this many candidates by scanning before it pays for a sort.
const PICKS_BEFORE_SORT: u32 = 4;
const OPERATIONS_A_STEP: u64 = 60;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PartialExpansion {
    pub node: u32,
    /// With none, the successors are ground actions and not candidates.
    operator: Option<u32>,
    /// Among the successors.
    start: u32,
    next: u32,
    end: u32,
}

impl PartialExpansion {
    pub fn has_more(&self) -> bool {
        self.next < self.end
    }

    pub fn is_sound(
        &self,
        check: Soundness<'_>,
        ground: Option<&GroundTask>,
        nodes: usize,
        successors: &[(i64, u32)],
    ) -> bool {
        let is_successor = |(bound, id): &(i64, u32)| {
            let is_step = |action: &GroundAction| matches!(action.kind, ActionKind::Step | ActionKind::Finish);
            is_bound(*bound)
                && match self.operator {
                    Some(operator) => check.is_operator(operator) && (*id as usize) < check.candidates,
                    None => ground.and_then(|ground| ground.actions.get(*id as usize)).is_some_and(is_step),
                }
        };
        let own = successors.get(self.start as usize..self.end as usize);
        (self.start..=self.end).contains(&self.next)
            && (self.node as usize) < nodes
            && own.is_some_and(|own| own.iter().all(is_successor))
    }

    /// A successor's operator and candidate.
    #[inline]
    fn step(&self, problem: Problem<'_, '_>, id: u32) -> (u32, usize) {
        match (self.operator, problem.ground) {
            (None, Some(ground)) => (ground.action(id).operator, ground.action(id).candidate as usize),
            (operator, _) => (operator.unwrap_or(0), id as usize),
        }
    }
}

impl Forward {
    pub fn expand(&mut self, problem: Problem<'_, '_>, index: u32) {
        let (sim, task) = (problem.sim, problem.sim.task);
        // A ground action is judged before its move, so the move must make no difference to it.
        match problem.ground.filter(|_| problem.fuses_moves() && (task.moves_change_no_fact || task.moves_commute)) {
            Some(ground) => self.expand_actions(problem, ground, index),
            None => self.expand_operators(problem, index),
        }
        let root = &problem.roots[self.space.nodes[index as usize].root as usize];
        if let Some(reach) = &root.reach
            && let state = self.space.contents(index).0
            && !matches!(sim.travel(state), Travel::Toward { .. })
            && !sim.in_range(state, root.target, reach)
        {
            self.try_moves(problem, index, root.target, reach, None);
        }
    }

    fn expand_actions(&mut self, problem: Problem<'_, '_>, ground: &GroundTask, index: u32) {
        let (node, start) = (&self.space.nodes[index as usize], self.successors.len() as u32);
        let (state, enough) =
            (self.space.contents(index).0, problem.roots[node.root as usize].least_cost_for(self.cutoff));
        let is_owed = matches!(problem.sim.travel(state), Travel::Toward { .. });
        self.evaluator.successors(ground, |id, to_go| {
            let (action, bound) = (ground.action(id), node.cost + to_go);
            let is_in_turn = match action.reach {
                _ if !is_owed => true,
                Some(reach) => problem.sim.can_come_next(state, action.target, &reach),
                // Any other step is found before the move.
                None => action.kind == ActionKind::Finish,
            };
            self.successors.extend((is_in_turn && bound < enough).then_some((bound, id)));
        });
        self.expansions.push(PartialExpansion {
            node: index,
            operator: None,
            start,
            next: start,
            end: self.successors.len() as u32,
        });
        self.queue_next_successor(problem, self.expansions.len() as u32 - 1);
    }

    fn expand_operators(&mut self, problem: Problem<'_, '_>, index: u32) {
        let (sim, task) = (problem.sim, problem.sim.task);
        let node = self.space.nodes[index as usize];
        let instances = problem.grounding.instances(node.root as usize);
        let state = self.space.contents(index).0;
        let (flags, travel) = (state[0], sim.travel(state));
        let has_just_moved = node.edge.travel.is_some() && node.edge.step.is_none();
        self.work += 1 + instances.len() as u64 / 32;

        for ((operator, span), id) in task.operators[..task.moves.start].iter().zip(instances).zip(0..) {
            // Whether the facts before any move tell if it can be used, and what it leads to.
            let ignores_move = !operator.has_range
                || matches!(travel, Travel::Toward { .. })
                || problem.fuses_moves() && (operator.commutes_with_moves || task.moves_change_no_fact);
            if span.least_cost == IMPOSSIBLE
                || ignores_move && !operator.requires.flags_hold(flags)
                // The same plan with this step before the move is found too, and is the one people expect.
                || has_just_moved && operator.can_precede_moves()
            {
                continue;
            }
            if !operator.has_range && span.indices().len() == 1 {
                self.try_candidate(problem, index, id, span.indices().start);
            } else if !(ignores_move && operator.ignores_target && problem.techniques.has(Technique::LookAhead)) {
                self.begin_expansion(problem, index, id, 0);
            } else if let Some(after) = self.look_ahead(problem, index, operator) {
                self.begin_expansion(problem, index, id, after);
            }
        }
    }

    /// For an operator that does the same to every candidate: the bound after it, if it is worth taking.
    fn look_ahead(&mut self, problem: Problem<'_, '_>, index: u32, operator: &Operator) -> Option<i64> {
        self.load(index);
        let mut compared = Compared::unpriced(&mut self.spare);
        problem.sim.step(operator, &mut self.state, Binding::NONE, &mut compared)?;
        if operator.role == Role::Finish {
            return Some(0);
        }
        compared.has_changed.then(|| self.steps_bound(problem, self.space.nodes[index as usize].root))
    }

    /// `after` is the least that the steps after the operator's can cost.
    fn begin_expansion(&mut self, problem: Problem<'_, '_>, index: u32, operator: u32, after: i64) {
        let (sim, grounding) = (problem.sim, problem.grounding);
        let (node, state) = (&self.space.nodes[index as usize], self.space.contents(index).0);
        let span = &grounding.instances(node.root as usize)[operator as usize];
        let (from, travel) = (sim.position(state), sim.travel(state));
        let has_range = sim.task.operators[operator as usize].has_range;
        let start = self.successors.len() as u32;
        let candidates = grounding.candidates_of(span).iter().zip(span.indices().start as u32..);
        let bound = |least_cost: i64, walk: i64| node.cost + node.steps_bound.max(least_cost + after) + walk;
        match travel {
            _ if !has_range
                || !problem.techniques.has(Technique::WalkOrdering) && !matches!(travel, Travel::Toward { .. }) =>
            {
                self.successors.extend(candidates.map(|(candidate, id)| (bound(candidate.least_cost, 0), id)))
            }
            Travel::Toward { .. } => {
                let served =
                    candidates.filter(|(candidate, _)| sim.can_come_next(state, candidate.target, &candidate.reach));
                self.successors.extend(served.map(|(candidate, id)| (bound(candidate.least_cost, 0), id)));
            }
            _ => self.successors.extend(candidates.map(|(candidate, id)| {
                let walk = grounding.move_cost.cost(candidate.reach.shortfall(from, travel == Travel::Done));
                (bound(candidate.least_cost, walk), id)
            })),
        }
        self.work += span.indices().len() as u64 / 8;
        self.expansions.push(PartialExpansion {
            node: index,
            operator: Some(operator),
            start,
            next: start,
            end: self.successors.len() as u32,
        });
        self.queue_next_successor(problem, self.expansions.len() as u32 - 1);
    }

    /// Brings the expansion's most promising candidate to its front, and queues the expansion for it.
    fn queue_next_successor(&mut self, problem: Problem<'_, '_>, id: u32) {
        let expansion = self.expansions[id as usize];
        let successors = &mut self.successors[expansion.next as usize..expansion.end as usize];
        let Some(&(first, _)) = successors.first() else { return };
        match expansion.next - expansion.start {
            ..PICKS_BEFORE_SORT => {
                let least = successors.iter().map(|(bound, _)| *bound).fold(first, i64::min);
                successors.swap(0, successors.iter().position(|(bound, _)| *bound == least).unwrap_or(0));
            }
            PICKS_BEFORE_SORT => successors.sort_unstable(),
            _ => {}
        }
        let node = &self.space.nodes[expansion.node as usize];
        let mut open_entry =
            open_entry(problem, node, node.total_bound.max(successors[0].0), Item::PartialExpansion(id));
        open_entry.to_go -= problem.grounding.candidates[expansion.step(problem, successors[0].1).1].least_cost;
        if open_entry.score < self.cutoff {
            self.space.push(open_entry);
        }
    }

    /// Tries the candidate at the partial expansion's front.
    pub fn advance(&mut self, problem: Problem<'_, '_>, id: u32) {
        let expansion = &mut self.expansions[id as usize];
        let (node, (operator, candidate)) =
            (expansion.node, expansion.step(problem, self.successors[expansion.next as usize].1));
        expansion.next += 1;
        match expansion.operator {
            Some(_) => self.work += 1,
            None => self.evaluator.charge(OPERATIONS_A_STEP * if problem.grounding.moves.is_empty() { 1 } else { 2 }),
        }
        if !(problem.sim.present.has_paths() && self.skip_surplus(problem, id, operator)) {
            self.try_candidate(problem, node, operator, candidate);
        }
        self.queue_next_successor(problem, id);
    }

    /// Whether the operator only makes more of what there is enough of. If so, drops its other candidates too.
    #[inline(never)]
    fn skip_surplus(
        &mut self,
        Problem { sim, must_use, techniques, .. }: Problem<'_, '_>,
        id: u32,
        operator: u32,
    ) -> bool {
        let expansion = &mut self.expansions[id as usize];
        let is_surplus = must_use.is_none()
            && techniques.has(Technique::SurplusPruning)
            && sim.task.is_surplus(sim.present.model, operator, self.space.contents(expansion.node).0);
        if is_surplus && expansion.operator.is_some() {
            expansion.next = expansion.end;
        }
        is_surplus
    }

    fn load(&mut self, node: u32) {
        let (state, unused) = self.space.contents(node);
        state.clone_into(&mut self.state);
        unused.clone_into(&mut self.unused);
    }

    fn try_candidate(&mut self, problem: Problem<'_, '_>, node: u32, operator: u32, candidate: usize) {
        let (sim, candidate) = (problem.sim, &problem.grounding.candidates[candidate]);
        self.load(node);
        if !sim.task.operators[operator as usize].has_range
            || sim.can_come_next(&self.state, candidate.target, &candidate.reach)
        {
            self.try_step(problem, node, None, operator, candidate.target);
        } else {
            self.try_moves(
                problem,
                node,
                candidate.target,
                &candidate.reach,
                problem.fuses_moves().then_some(operator),
            );
        }
    }

    /// Tries each way of getting within reach of `target`, followed by the step `then` if it is given.
    fn try_moves(&mut self, problem: Problem<'_, '_>, node: u32, target: Binding, reach: &Reach, then: Option<u32>) {
        let (sim, mut is_refused) = (problem.sim, true);
        for &id in &problem.grounding.moves {
            let mover = &sim.task.operators[id as usize];
            self.load(node);
            if !sim.may_go(mover, &self.state, target) {
                continue;
            }
            self.note_use(problem, mover, target);
            if let Some(cost) = sim.go(mover, &mut self.state, (target, reach), &mut Usual) {
                let travel = Some(PlanStep { operator: id, target: target.bare(), cost });
                is_refused = false;
                match then {
                    Some(operator) => self.try_step(problem, node, travel, operator, target),
                    None => self.reach(problem, node, Edge { travel, step: None }, false),
                }
            }
        }
        self.was_move_refused |= is_refused;
    }

    /// The operator is about to read `self.state`.
    #[inline]
    fn note_use(&mut self, problem: Problem<'_, '_>, operator: &Operator, target: Binding) {
        if problem.tracks_use {
            self.uses.read(problem.sim, &operator.reads, &self.state, StepArgs::on(target), &mut self.unused);
            if problem
                .must_use
                .is_some_and(|(way, on)| way == operator.way && (operator.role == Role::Move || on == target))
            {
                self.unused.retain(|change| *change != MUST_USE);
            }
        }
    }

    /// Takes a step that is in range, from `self.state`.
    fn try_step(&mut self, problem: Problem<'_, '_>, node: u32, travel: Option<PlanStep>, id: u32, target: Binding) {
        let (sim, operator) = (problem.sim, &problem.sim.task.operators[id as usize]);
        self.note_use(problem, operator, target);
        let mut compared = Compared::with(&mut self.spare);
        let Some(cost) = sim.step(operator, &mut self.state, target, &mut compared) else { return };
        if operator.role == Role::Step {
            if !compared.has_changed {
                return;
            }
            if problem.tracks_use {
                self.uses.note_changes(sim, &self.spare, &self.state, &mut self.unused);
            }
        }
        let step = Some(PlanStep { operator: id, target, cost });
        self.reach(problem, node, Edge { travel, step }, operator.role == Role::Finish);
    }
}
