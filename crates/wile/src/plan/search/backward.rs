//! Regression search: A* from the goal back to the present, over the abstraction's literals.
//!
//! It uses only the actions that are open, at what they cost now, which the table cannot know at load.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::answer::Limits;
use crate::ids::Binding;
use crate::number::LIMIT;
use crate::plan::ground::{Grounding, Root, least_cost};
use crate::plan::heuristic::{FactLandmarks, Relative, RelativeOperator, bits};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::AbstractState;
use crate::plan::technique::Technique;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;

/// Beyond this many, the forward search is the better bet.
const MAX_NODES: u64 = 4096;
const LEAST_NODES: u64 = 128;
const WORK_OF_A_NODE: Work = Work::parts(4);

#[derive(Clone, Copy, Debug)]
struct RegressionNode {
    needs: Relative,
    cost: i64,
    operator: u32,
    /// Toward the goal, which is node 0.
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Backward {
    operators: Vec<RelativeOperator>,
    /// For each 64 of them, and each atom: a bit for those that change it, and for those that put it back.
    adders: Vec<[[u64; 64]; 2]>,
    landmarks: FactLandmarks,
    nodes: Vec<RegressionNode>,
    cheapest: FxHashMap<Relative, i64>,
    queue: BinaryHeap<Reverse<(i64, Reverse<u32>)>>,
    first: u32,
    is_blind: bool,
}

impl Backward {
    /// The least cost in the abstraction; `IMPOSSIBLE` if nothing beats the cutoff; `None` if there is too much to search.
    pub fn search(
        &mut self,
        sim: Simulator<'_, '_>,
        grounding: &Grounding,
        now: &AbstractState,
        root: &Root,
        limits: Limits,
    ) -> Option<i64> {
        self.gather_operators(sim, grounding, now, root);
        let mut goal = now.relative(sim.task.abstraction.goal.literals);
        let changeable = self.landmarks.fill(&mut self.operators, goal);
        // What nothing can undo need not be watched, and more nodes are then the same.
        goal.kept &= changeable;
        self.operators.iter_mut().for_each(|relative| relative.needs.kept &= changeable);
        self.index_operators(changeable);
        self.is_blind = !limits.techniques.has(Technique::FactLandmarks);
        self.nodes.clear();
        self.cheapest.clear();
        self.queue.clear();
        if goal.changed & !changeable == 0 {
            self.add(RegressionNode { needs: goal, cost: 0, operator: 0, next: 0 });
        }
        // It cannot pause, so it leaves a long search to the one that can.
        let most_nodes =
            limits.slice.count_of(WORK_OF_A_NODE).clamp(LEAST_NODES, MAX_NODES).min(limits.work.into()) as usize;
        while let Some(Reverse((bound, Reverse(index)))) = self.queue.pop() {
            let node = self.nodes[index as usize];
            if root.score(bound) >= limits.cutoff {
                break;
            }
            if node.needs.changed == 0 {
                self.first = index;
                return Some(node.cost);
            }
            if self.nodes.len() > most_nodes {
                return None;
            }
            for block in 0..self.adders.len() {
                let [changed, kept] = &self.adders[block];
                let of = |atoms: u64, adders: &[u64; 64]| bits(atoms).fold(0, |all, atom| all | adders[atom]);
                for bit in bits(of(node.needs.changed, changed) | of(node.needs.kept, kept)) {
                    let relative = &self.operators[64 * block + bit];
                    if !node.needs.overlaps(relative.deletes) {
                        let needs = node.needs.without(relative.adds).with(relative.needs);
                        let cost = (node.cost + relative.cost).min(LIMIT);
                        self.add(RegressionNode { needs, cost, operator: relative.operator, next: index });
                    }
                }
            }
        }
        Some(IMPOSSIBLE)
    }

    /// The heuristic's value for the last search's goal.
    pub fn first_bound(&self) -> i64 {
        self.nodes.first().map_or(IMPOSSIBLE, |goal| self.landmarks.bound(goal.needs.changed))
    }

    /// Of the last search.
    pub fn work(&self) -> Work {
        WORK_OF_A_NODE * (self.nodes.len() + self.operators.len())
    }

    /// How many the last search made.
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The operators of the plan that the last search found.
    pub fn plan(&self) -> impl Iterator<Item = u32> {
        let nodes = std::iter::successors(Some(self.first), |node| Some(self.nodes[*node as usize].next));
        nodes.take_while(|node| *node != 0).map(|node| self.nodes[node as usize].operator)
    }

    fn gather_operators(&mut self, sim: Simulator<'_, '_>, grounding: &Grounding, now: &AbstractState, root: &Root) {
        let (abstraction, instances) = (&sim.task.abstraction, grounding.instances(0));
        self.operators.clear();
        for case in abstraction.cases.iter().filter(|case| instances[case.operator as usize].least_cost < IMPOSSIBLE) {
            let (operator, abstracted) = (case.operator, &abstraction.operators[case.operator as usize]);
            let cost = match &case.branch {
                Some(branch) => {
                    least_cost(sim, branch, if sim.task.follows_goal(operator) { root.target } else { Binding::NONE })
                }
                None => instances[operator as usize].least_cost,
            };
            let [needs, adds, deletes] =
                [case.needs, abstracted.adds, abstracted.deletes].map(|literals| now.relative(literals));
            self.operators.push(RelativeOperator { needs, adds, deletes, cost, operator });
        }
    }

    fn index_operators(&mut self, changeable: u64) {
        self.adders.resize(self.operators.len().div_ceil(64), [[0; 64]; 2]);
        for (operators, adders) in self.operators.chunks(64).zip(&mut self.adders) {
            // No need is of another atom.
            bits(changeable).for_each(|atom| (adders[0][atom], adders[1][atom]) = (0, 0));
            for (bit, operator) in operators.iter().enumerate() {
                bits(operator.adds.changed).for_each(|atom| adders[0][atom] |= 1 << bit);
                bits(operator.adds.kept & changeable).for_each(|atom| adders[1][atom] |= 1 << bit);
            }
        }
    }

    #[inline]
    fn add(&mut self, node: RegressionNode) {
        if node.needs.changed & node.needs.kept != 0 {
            return;
        }
        let cheapest = self.cheapest.entry(node.needs).or_insert(IMPOSSIBLE);
        if node.cost < *cheapest {
            *cheapest = node.cost;
            let to_go = if self.is_blind { 0 } else { self.landmarks.bound(node.needs.changed) };
            self.queue.push(Reverse((node.cost + to_go, Reverse(self.nodes.len() as u32))));
            self.nodes.push(node);
        }
    }
}
