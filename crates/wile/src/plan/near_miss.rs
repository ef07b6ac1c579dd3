//! Uniform-cost search for the plan that breaks the fewest conditions.
//!
//! It names a shortage that bounds cannot: each need can be met, but not all in one plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::candidates::Reach;
use super::ground::Candidate;
use super::leeway::Leeway;
use super::simulate::Simulator;
use super::state::{Focus, State, Travel};
use super::task::{Operator, Role};
use crate::expr::Clause;
use crate::model::Way;

/// A step's need says more than the goal's own, so a few of those are blamed first.
const PENALTY_FOR_A_WANT: usize = 4;

/// A condition that is false when its turn comes.
#[derive(Clone)]
pub(crate) struct Miss<'w> {
    /// `None` is the goal.
    pub way: Option<&'w Way>,
    pub clause: &'w Clause,
    pub target: i64,
    /// What each of the clause's terms is by then.
    pub values: Vec<i64>,
}

#[derive(Clone)]
struct Node<'w> {
    state: State,
    misses: Vec<Miss<'w>>,
    is_finished: bool,
}

pub(super) struct NearMiss<'a, 'w> {
    pub sim: Simulator<'a, 'w>,
    /// By operator.
    pub candidates: &'a [Vec<Candidate>],
    pub leeway: &'a Leeway,
    pub goal_target: i64,
}

impl Node<'_> {
    fn penalty(&self) -> usize {
        self.misses.iter().map(|miss| if miss.way.is_some() { 1 } else { PENALTY_FOR_A_WANT }).sum()
    }
}

impl<'w> NearMiss<'_, 'w> {
    /// It uses up `work`. `None` if that ran out while a plan that breaks nothing was still possible.
    pub fn search(&self, work: &mut u32) -> Option<Vec<Miss<'w>>> {
        let (layout, mut start) = (&self.sim.task.layout, State::default());
        layout.start(self.sim.present, &mut start);
        let mut nodes = vec![Node { state: start, misses: Vec::new(), is_finished: false }];
        let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
        let mut best: Option<Node<'w>> = None;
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
            best = best.into_iter().chain(self.endings(&node)).min_by_key(Node::penalty);
            for next in self.successors(&node) {
                *work = work.saturating_sub(1);
                open.push(Reverse((next.penalty(), nodes.len())));
                nodes.push(next);
            }
        }
        best.map(|best| best.misses)
    }

    fn endings(&self, node: &Node<'w>) -> Vec<Node<'w>> {
        let (goal, target) = (self.sim.goal(), self.goal_target);
        if self.sim.task.needs_finish && !node.is_finished {
            return Vec::new();
        }
        let reach = self.sim.present.reach(&goal.aim, target).unwrap_or(Reach::ANYWHERE);
        let mut endings = self.approach(node, target, &reach, true);
        endings.iter_mut().for_each(|node| self.meet(node, None, &goal.wants, Focus::on(target)));
        endings
    }

    fn successors(&self, node: &Node<'w>) -> Vec<Node<'w>> {
        let (task, mut all) = (self.sim.task, Vec::new());
        for (index, operator) in
            task.operators.iter().enumerate().filter(|(_, it)| it.role != Role::Move && !node.is_finished)
        {
            let are_alike = operator.ignores_target && operator.is_alike_for_all && task.facts_ignore_places;
            for candidate in self.candidates[index].iter().take(if are_alike { 1 } else { usize::MAX }) {
                let is_opened = self.leeway.opens(index as u32, candidate.target);
                for mut next in self.approach(node, candidate.target, &candidate.reach, is_opened) {
                    self.take(&mut next, operator, Focus::on(candidate.target));
                    next.is_finished = operator.role == Role::Finish;
                    all.push(next);
                }
            }
        }
        all
    }

    /// The ways to get in range. With `may_lack_path`, that there is none has been said already.
    fn approach(&self, node: &Node<'w>, target: i64, reach: &Reach, may_lack_path: bool) -> Vec<Node<'w>> {
        let sim = self.sim;
        if self.leeway.needs_no_move || sim.in_range(&node.state, reach) {
            return vec![node.clone()];
        }
        let moves = sim.task.moves.clone().filter(|index| !self.candidates[*index].is_empty());
        let go = |operator: &Operator| {
            let straight = || may_lack_path.then(|| sim.straight_route(&node.state, target, reach));
            let (mut next, focus) = (node.clone(), sim.route(operator, &node.state, target, reach).or_else(straight)?);
            self.take(&mut next, operator, focus);
            sim.arrive(&mut next.state, target, reach);
            sim.settle(&mut next.state);
            Some(next)
        };
        moves.filter_map(|index| go(&sim.task.operators[index])).collect()
    }

    fn take(&self, node: &mut Node<'w>, operator: &Operator, focus: Focus) {
        let way = self.sim.way(operator);
        self.meet(node, Some(way), &way.requires, focus);
        self.sim.apply(operator, &mut node.state, focus);
    }

    fn meet(&self, node: &mut Node<'w>, way: Option<&'w Way>, clauses: &'w [Clause], focus: Focus) {
        let target = if way.is_some_and(|way| way.moves) { crate::ids::NONE } else { focus.target };
        for clause in clauses.iter().filter(|clause| !self.leeway.waives(clause, target)) {
            let is_named = node.misses.iter().any(|miss| miss.clause.key_on(miss.target) == clause.key_on(target));
            if self.sim.is_possible(&clause.expr, &node.state, focus)
                && self.sim.narrow(&clause.expr, &mut node.state, focus)
            {
                continue;
            }
            if !is_named {
                let view = self.sim.view(&node.state, focus);
                let values = clause.terms.iter().map(|term| term.expr.eval(&view)).collect();
                node.misses.push(Miss { way, clause, target, values });
            }
        }
    }
}
