//! A* from the present, with every candidate of the goal in one queue, ordered by score.

use serde::{Deserialize, Serialize};

use super::answer::{Answer, Found};
use super::evaluator::{Estimate, Evaluator, Lineage};
use super::expand::PartialExpansion;
use super::space::{Edge, Item, Node, OpenEntry, SearchSpace};
use crate::ids::Binding;
use crate::plan::ground::{Grounding, Root};
use crate::plan::heuristic::{ActionLandmarks, Reachable};
use crate::plan::lower::GroundTask;
use crate::plan::soundness::{Soundness, is_score, is_work};
use crate::plan::step::{IMPOSSIBLE, MAX_STEPS, PlanStep};
use crate::plan::task::{AbstractState, State, StepArgs};
use crate::plan::technique::{Technique, Techniques};
use crate::plan::transition::Simulator;
use crate::plan::validate::{MUST_USE, UnusedChanges, UseTracker};

/// Most searches end sooner than this. The rest are worth asking whether they can end at all.
const WORK_BEFORE_DEAD_END_CHECK: u64 = 400;
/// What storing a state counts for on a ground task. It is more than its time, so that the limit bounds memory too.
const OPERATIONS_A_NODE: u64 = 96;

#[derive(Clone, Copy)]
pub(super) struct Problem<'a, 'w> {
    pub sim: Simulator<'a, 'w>,
    pub roots: &'a [Root],
    pub grounding: &'a Grounding,
    /// Once the search has proved long.
    pub ground: Option<&'a GroundTask>,
    /// States carry their unused changes, so that every step is of use.
    pub tracks_use: bool,
    /// A way and a target that the plan must use. It starts as an unused change.
    pub must_use: Option<(usize, Binding)>,
    pub techniques: Techniques,
}

impl Problem<'_, '_> {
    pub fn fuses_moves(&self) -> bool {
        self.sim.task.fuses_moves && self.techniques.has(Technique::MoveMacros)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Forward {
    pub space: SearchSpace,
    pub expansions: Vec<PartialExpansion>,
    /// The candidates of all partial expansions, each with a bound on the whole plan's cost.
    pub successors: Vec<(i64, u32)>,
    /// The state being made, and its unused changes.
    #[serde(skip)]
    pub state: State,
    #[serde(skip)]
    pub unused: UnusedChanges,
    #[serde(skip)]
    pub spare: State,
    pub uses: UseTracker,
    pub evaluator: Evaluator,
    /// The table says less than the ground task's heuristics.
    pub ignores_table: bool,
    /// One unit is about one state, in time and in memory.
    pub work: u64,
    /// The score to beat.
    pub cutoff: i64,
    best: Option<Node>,
    pub has_checked_dead_ends: bool,
    pub was_move_refused: bool,
    #[serde(skip)]
    spare_unused: UnusedChanges,
    #[serde(skip)]
    abstract_state: AbstractState,
    #[serde(skip)]
    action_landmarks: ActionLandmarks,
    #[serde(skip)]
    reachable: Reachable,
    /// By root: it is proved to have no plan.
    is_dead_end: Vec<bool>,
}

impl Forward {
    /// Searches on from where `reset` or a pause left off.
    ///
    /// It stops short once its work has come to `most`, and pauses after a further `slice`.
    pub fn run(&mut self, problem: Problem<'_, '_>, most: u64, slice: u64, steps: &mut Vec<PlanStep>) -> Answer {
        let (pause_at, mut unexplored) = (self.work + slice, None);
        while let Some(open_entry) = self.space.pop().filter(|open_entry| open_entry.score < self.cutoff) {
            if self.work > pause_at {
                self.space.push(open_entry);
                return Answer::PAUSED;
            }
            let is_spent = self.work >= most;
            if !self.has_checked_dead_ends
                && problem.ground.is_none()
                && (is_spent || self.work > WORK_BEFORE_DEAD_END_CHECK)
                && problem.techniques.has(Technique::IntervalRelaxation)
            {
                self.has_checked_dead_ends = true;
                self.rule_out_roots(problem);
            }
            let index = match open_entry.item {
                Item::Node(node) => node,
                Item::PartialExpansion(expansion) => self.expansions[expansion as usize].node,
            };
            let node = &self.space.nodes[index as usize];
            if node.is_beaten || self.is_dead_end[node.root as usize] {
                continue;
            }
            if is_spent || node.depth >= MAX_STEPS {
                unexplored = Some(open_entry.score);
                break;
            }
            match open_entry.item {
                Item::Node(_) if self.refine(problem, index) => self.expand(problem, index),
                Item::Node(_) => {}
                Item::PartialExpansion(expansion) => self.advance(problem, expansion),
            }
            if problem.ground.is_some() {
                self.work += self.evaluator.take_work();
            }
        }
        Answer { found: self.found(problem.roots, steps), unexplored, ..Answer::NOTHING }
    }

    /// Its best plan, unless a better one has lowered the cutoff.
    pub fn found(&self, roots: &[Root], steps: &mut Vec<PlanStep>) -> Option<Found> {
        let last = self.best?;
        let found =
            Found { root: last.root as usize, cost: last.cost, score: roots[last.root as usize].score(last.cost) };
        self.space.path(&last, steps);
        (found.score <= self.cutoff).then_some(found)
    }

    pub fn reset(&mut self, problem: Problem<'_, '_>, start: &State, cutoff: i64) {
        self.space.clear();
        self.expansions.clear();
        self.successors.clear();
        self.uses.clear();
        self.unused.clear();
        self.unused.extend(problem.must_use.map(|_| MUST_USE));
        self.is_dead_end.clear();
        self.is_dead_end.resize(problem.roots.len(), false);
        (self.best, self.cutoff, self.has_checked_dead_ends, self.was_move_refused) = (None, cutoff, false, false);
        self.ignores_table &= problem.ground.is_some();
        self.state.clone_from(start);
        for root in 0..problem.roots.len() as u32 {
            let node = Node {
                parent: 0,
                root,
                edge: Edge::default(),
                depth: 0,
                cost: 0,
                total_bound: 0,
                steps_bound: 0,
                is_refined: false,
                is_beaten: false,
            };
            self.enqueue(problem, node);
        }
        self.work = 0;
    }

    pub fn restore(&mut self, check: Soundness<'_>, ground: Option<&GroundTask>) -> bool {
        let nodes = self.space.nodes.len();
        let is_waiting =
            |expansion: u32| self.expansions.get(expansion as usize).is_some_and(PartialExpansion::has_more);
        is_work(self.work)
            && is_score(self.cutoff)
            && self.is_dead_end.len() == check.roots
            && self.expansions.iter().all(|expansion| expansion.is_sound(check, ground, nodes, &self.successors))
            && ground.is_none_or(|ground| self.evaluator.restore(ground, check.task))
            && self.best.is_none_or(|best| best.is_sound(check, nodes))
            && self.space.restore(check, is_waiting)
    }

    fn rule_out_roots(&mut self, Problem { sim, roots, grounding, .. }: Problem<'_, '_>) {
        self.reachable.fill(sim, grounding, roots.len());
        self.work += grounding.candidates.len() as u64;
        for (index, root) in roots.iter().enumerate() {
            self.is_dead_end[index] = !self.reachable.may_reach_goal(sim, grounding, index, root);
        }
    }

    /// Applies the dearer bounds to a node that has come up. True if it is to be expanded now.
    fn refine(&mut self, problem: Problem<'_, '_>, index: u32) -> bool {
        let mut node = self.space.nodes[index as usize];
        let Estimate { steps, walk } = match problem.ground {
            // An expansion needs the evaluator to have just seen its state.
            Some(ground) => self.evaluate(problem, ground, index),
            None if node.is_refined || !problem.techniques.has(Technique::ActionLandmarks) => return true,
            None => {
                let (root, state) = (&problem.roots[node.root as usize], self.space.contents(index).0);
                problem.sim.abstract_state(state, root.target, &mut self.abstract_state);
                let (sim, grounding, at) = (problem.sim, problem.grounding, node.root as usize);
                let (steps, walk) = self.action_landmarks.bound(sim, grounding, at, root, state, &self.abstract_state);
                Estimate { steps, walk }
            }
        };
        node.is_refined = true;
        node.steps_bound = node.steps_bound.max(steps);
        node.total_bound = node.total_bound.max(node.cost + node.steps_bound + walk);
        self.space.nodes[index as usize] = node;
        let open_entry = open_entry(problem, &node, node.total_bound, Item::Node(index));
        if open_entry.score >= self.cutoff {
            return false;
        }
        // Counts would have to be made again, and successors wait for their own bounds anyway.
        let expands_now = problem.ground.is_some() && !self.evaluator.uses_cuts && self.cutoff < IMPOSSIBLE;
        expands_now || self.space.is_ahead_of_all(&open_entry) || {
            self.space.push(open_entry);
            false
        }
    }

    fn evaluate(&mut self, problem: Problem<'_, '_>, ground: &GroundTask, index: u32) -> Estimate {
        let node = &self.space.nodes[index as usize];
        let lineage =
            Lineage { node: index, root: node.root, parent: (node.depth > 0).then_some((node.parent, node.edge)) };
        let enough = problem.roots[node.root as usize].least_cost_for(self.cutoff) - node.cost;
        self.evaluator.evaluate(problem.sim, ground, lineage, self.space.contents(index).0, enough)
    }

    /// The least that the steps from `self.state` on can cost, leaving out moves.
    pub fn steps_bound(&mut self, problem: Problem<'_, '_>, root: u32) -> i64 {
        if self.ignores_table || !problem.techniques.has(Technique::RegressionTable) {
            return 0;
        }
        problem.sim.abstract_state(&self.state, problem.roots[root as usize].target, &mut self.abstract_state);
        problem.sim.task.table.bound(&self.abstract_state)
    }

    /// Takes in `self.state`, which `edge` leads to from `parent`.
    pub fn reach(&mut self, problem: Problem<'_, '_>, parent: u32, edge: Edge, is_last: bool) {
        let from = &self.space.nodes[parent as usize];
        let steps = || edge.travel.iter().chain(&edge.step);
        let cost = steps().fold(from.cost, |sum, step| crate::number::add(sum, step.cost));
        let node = Node { parent, edge, depth: from.depth + steps().count() as u32, cost, is_refined: false, ..*from };
        let score = problem.roots[node.root as usize].score(cost);
        if score >= self.cutoff {
            return;
        }
        if is_last == problem.sim.task.needs_finish && self.is_goal(problem, node.root) {
            (self.best, self.cutoff) = (Some(node), score);
        } else if !is_last {
            self.enqueue(problem, node);
        }
    }

    fn is_goal(&mut self, Problem { sim, roots, tracks_use, .. }: Problem<'_, '_>, root: u32) -> bool {
        if !sim.task.wants.flags_hold(self.state[0]) {
            return false;
        }
        let root = &roots[root as usize];
        if tracks_use {
            self.spare_unused.clone_from(&self.unused);
            self.uses.read(sim, &sim.task.goal_reads, &self.state, StepArgs::on(root.target), &mut self.spare_unused);
            if !self.spare_unused.is_empty() {
                return false;
            }
        }
        self.spare.clone_from(&self.state);
        sim.goal_holds(&mut self.spare, root.target, root.reach.as_ref())
    }

    fn enqueue(&mut self, problem: Problem<'_, '_>, node: Node) {
        let Some(index) = self.space.insert(node, &self.state, &self.unused) else { return };
        self.work += u64::from(problem.ground.is_none()) + (self.state.len() + self.unused.len()) as u64 / 16;
        self.evaluator.charge(if problem.ground.is_some() { OPERATIONS_A_NODE } else { 0 });
        let steps_bound = self.steps_bound(problem, node.root);
        let node = &mut self.space.nodes[index as usize];
        node.steps_bound = steps_bound;
        node.total_bound = node.total_bound.max(node.cost + steps_bound).min(IMPOSSIBLE);
        let open_entry = open_entry(problem, node, node.total_bound, Item::Node(index));
        if open_entry.score < self.cutoff {
            self.space.push(open_entry);
        }
    }
}

pub(super) fn open_entry(problem: Problem<'_, '_>, node: &Node, total_bound: i64, item: Item) -> OpenEntry {
    OpenEntry { score: problem.roots[node.root as usize].score(total_bound), to_go: total_bound - node.cost, item }
}
