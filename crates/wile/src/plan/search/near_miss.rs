//! Uniform-cost search for the plan that breaks the fewest conditions.
//!
//! It names a shortage that bounds cannot: each need can be met, but not all in one plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::expr::Clause;
use crate::geometry::{Point, distance};
use crate::ids::Binding;
use crate::model::Way;
use crate::plan::ground::{Candidate, Relaxation};
use crate::plan::task::{Operator, Role, State, StepArgs, Travel};
use crate::plan::transition::{Simulator, Usual, Variant};
use crate::world::Reach;

/// A step's need says more than the goal's own, so a few of those are blamed first.
const PENALTY_FOR_A_WANT: usize = 4;

/// A condition that is false when its turn comes.
#[derive(Clone)]
pub(crate) struct Miss<'w> {
    /// `None` is the goal.
    pub way: Option<&'w Way>,
    pub clause: &'w Clause,
    pub target: Binding,
    /// What each of the clause's terms is by then.
    pub values: Vec<i64>,
}

#[derive(Clone)]
struct MissNode<'w> {
    state: State,
    misses: Vec<Miss<'w>>,
    is_finished: bool,
}

pub(in crate::plan) struct NearMiss<'a, 'w> {
    pub sim: Simulator<'a, 'w>,
    /// By operator.
    pub candidates: &'a [Vec<Candidate>],
    pub relaxation: &'a Relaxation,
    pub goal_target: Binding,
}

impl MissNode<'_> {
    fn penalty(&self) -> usize {
        self.misses.iter().map(|miss| if miss.way.is_some() { 1 } else { PENALTY_FOR_A_WANT }).sum()
    }
}

impl<'w> NearMiss<'_, 'w> {
    /// It uses up `work`. `None` if that ran out while a plan that breaks nothing was still possible.
    pub fn search(&self, work: &mut u32) -> Option<Vec<Miss<'w>>> {
        let (layout, mut start) = (&self.sim.task.layout, State::default());
        layout.start(self.sim.present, &mut start);
        let mut nodes = vec![MissNode { state: start, misses: Vec::new(), is_finished: false }];
        let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
        let mut best: Option<MissNode<'w>> = None;
        while let Some(Reverse((penalty, index))) = open.pop() {
            if best.as_ref().is_some_and(|best| best.penalty() <= penalty) {
                break;
            } else if *work == 0 {
                return best.filter(|_| penalty > 0).map(|best| best.misses);
            }
            let node = nodes[index].clone();
            let mut facts = node.state.clone();
            if self.sim.task.facts_ignore_places {
                layout.set_position(&mut facts, [0.0; 3]);
                layout.set_travel(&mut facts, Travel::NotYet);
            }
            if !closed.insert((facts, node.is_finished)) {
                continue;
            }
            best = best.into_iter().chain(self.endings(&node)).min_by_key(MissNode::penalty);
            for next in self.successors(&node) {
                *work = work.saturating_sub(1);
                open.push(Reverse((next.penalty(), nodes.len())));
                nodes.push(next);
            }
        }
        best.map(|best| best.misses)
    }

    fn endings(&self, node: &MissNode<'w>) -> Vec<MissNode<'w>> {
        let (goal, target) = (self.sim.goal(), self.goal_target);
        if self.sim.task.needs_finish && !node.is_finished {
            return Vec::new();
        }
        let reach = self.sim.present.reach(&goal.aim, target).unwrap_or(Reach::ANYWHERE);
        let mut endings = self.approach(node, target, &reach, true);
        for MissNode { state, misses, .. } in &mut endings {
            self.noting(misses, false).note(self.sim, None, &goal.wants, state, StepArgs::on(target));
        }
        endings
    }

    fn successors(&self, node: &MissNode<'w>) -> Vec<MissNode<'w>> {
        let (task, mut all) = (self.sim.task, Vec::new());
        for (index, operator) in
            task.operators.iter().enumerate().filter(|(_, it)| it.role != Role::Move && !node.is_finished)
        {
            let are_alike = operator.ignores_target && operator.is_alike_for_all && task.facts_ignore_places;
            for candidate in self.candidates[index].iter().take(if are_alike { 1 } else { usize::MAX }) {
                let is_opened = self.relaxation.opens(index as u32, candidate.target);
                for mut next in self.approach(node, candidate.target, &candidate.reach, is_opened) {
                    self.sim.step(
                        operator,
                        &mut next.state,
                        candidate.target,
                        &mut self.noting(&mut next.misses, false),
                    );
                    next.is_finished = operator.role == Role::Finish;
                    all.push(next);
                }
            }
        }
        all
    }

    /// The ways to get in range. With `may_lack_path`, that there is none has been said already.
    fn approach(&self, node: &MissNode<'w>, target: Binding, reach: &Reach, may_lack_path: bool) -> Vec<MissNode<'w>> {
        let sim = self.sim;
        if self.relaxation.needs_no_move || sim.in_range(&node.state, reach) {
            return vec![node.clone()];
        }
        let moves = sim.task.moves.clone().filter(|index| !self.candidates[*index].is_empty());
        let go = |operator: &Operator| {
            let mut next = node.clone();
            sim.go(operator, &mut next.state, (target, reach), &mut self.noting(&mut next.misses, may_lack_path))?;
            Some(next)
        };
        moves.filter_map(|index| go(&sim.task.operators[index])).collect()
    }

    fn noting<'m>(&'m self, misses: &'m mut Vec<Miss<'w>>, may_lack_path: bool) -> NotingMisses<'m, 'w> {
        NotingMisses { relaxation: self.relaxation, misses, may_lack_path }
    }
}

/// A transition that notes each false condition and goes on.
struct NotingMisses<'a, 'w> {
    relaxation: &'a Relaxation,
    misses: &'a mut Vec<Miss<'w>>,
    may_lack_path: bool,
}

impl<'w> Variant<'w> for NotingMisses<'_, 'w> {
    fn length(&mut self, sim: Simulator<'_, 'w>, mover: &Operator, from: Point, target: Binding) -> Option<f64> {
        let straight = || Some(distance(from, sim.present.body(target.object).filter(|_| self.may_lack_path)?.at));
        Usual.length(sim, mover, from, target).or_else(straight)
    }

    fn price(&mut self, _: Simulator<'_, 'w>, _: &Operator, _: &[i64], _: StepArgs) -> i64 {
        0
    }

    fn meet(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &mut State, step_args: StepArgs) -> bool {
        self.note(sim, Some(sim.way(operator)), &sim.way(operator).requires, state, step_args);
        true
    }
}

impl<'w> NotingMisses<'_, 'w> {
    fn note(
        &mut self,
        sim: Simulator<'_, 'w>,
        way: Option<&'w Way>,
        clauses: &'w [Clause],
        state: &mut State,
        step_args: StepArgs,
    ) {
        let target = if way.is_some_and(|way| way.moves) { Binding::NONE } else { step_args.target };
        for clause in clauses.iter().filter(|clause| !self.relaxation.waives(clause, target)) {
            let is_met = sim.is_possible(&clause.expr, state, step_args) && sim.narrow(&clause.expr, state, step_args);
            if !is_met && !self.misses.iter().any(|miss| miss.clause.key_on(miss.target) == clause.key_on(target)) {
                let view = sim.view(state, step_args);
                let values = clause.terms.iter().map(|term| term.expr.eval(&view)).collect();
                self.misses.push(Miss { way, clause, target, values });
            }
        }
    }
}
