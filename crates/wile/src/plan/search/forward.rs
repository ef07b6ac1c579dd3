//! A* from the present, with every candidate of the goal in one queue, ordered by score.

use serde::{Deserialize, Serialize};

use super::expand::Fan;
use super::frontier::{Edge, Frontier, Item, Node, Ticket};
use super::{Answer, Found, Limits};
use crate::plan::bound::{Errands, Glimpse, Reachable};
use crate::plan::ground::Grounding;
use crate::plan::revival::{Inspector, is_bound, is_score, is_work};
use crate::plan::roots::Root;
use crate::plan::simulate::Simulator;
use crate::plan::state::{Focus, State};
use crate::plan::usefulness::{Debts, Ledger, MANDATE};
use crate::plan::{IMPOSSIBLE, MAX_STEPS, PlanStep};

/// Most searches end sooner than this. The rest are worth asking whether they can end at all.
const WORK_BEFORE_DOUBT: u64 = 400;

#[derive(Clone, Copy)]
pub(super) struct Problem<'a, 'w> {
    pub sim: Simulator<'a, 'w>,
    pub roots: &'a [Root],
    pub grounding: &'a Grounding,
    /// States carry their debts, so that every step is of use.
    pub tracks_use: bool,
    /// A way and a target that the plan must use. It starts as a debt.
    pub must_use: Option<(usize, i64)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Forward {
    pub frontier: Frontier,
    pub fans: Vec<Fan>,
    /// The candidates of all fans, each with a bound on the whole plan's cost.
    pub spokes: Vec<(i64, u32)>,
    /// The state being made, and its debts.
    #[serde(skip)]
    pub state: State,
    #[serde(skip)]
    pub debts: Debts,
    #[serde(skip)]
    pub spare: State,
    pub ledger: Ledger,
    /// One unit is about one state, in time and in memory.
    pub work: u64,
    /// The score to beat.
    pub cutoff: i64,
    best: Option<Node>,
    has_doubted: bool,
    #[serde(skip)]
    spare_debts: Debts,
    #[serde(skip)]
    glimpse: Glimpse,
    #[serde(skip)]
    errands: Errands,
    #[serde(skip)]
    reachable: Reachable,
    /// By root: it is proved to have no plan.
    hopeless: Vec<bool>,
}

impl Forward {
    /// Searches on from where `reset` or a pause left off.
    pub fn run(&mut self, problem: Problem<'_, '_>, limits: Limits, steps: &mut Vec<PlanStep>) -> Answer {
        let (pause_at, mut unexplored) = (self.work + u64::from(limits.slice), None);
        while let Some(ticket) = self.frontier.pop().filter(|ticket| ticket.score < self.cutoff) {
            if self.work > pause_at {
                self.frontier.push(ticket);
                return Answer::PAUSED;
            }
            let is_spent = self.work > limits.work.into();
            if !self.has_doubted && (is_spent || self.work > WORK_BEFORE_DOUBT) {
                self.has_doubted = true;
                self.rule_out_roots(problem);
            }
            let index = match ticket.item {
                Item::Node(node) => node,
                Item::Fan(fan) => self.fans[fan as usize].node,
            };
            let node = &self.frontier.nodes[index as usize];
            if node.is_beaten || self.hopeless[node.root as usize] {
                continue;
            }
            if is_spent || node.depth >= MAX_STEPS {
                unexplored = Some(ticket.score);
                break;
            }
            match ticket.item {
                Item::Node(_) if self.refine(problem, index) => self.expand(problem, index),
                Item::Node(_) => {}
                Item::Fan(fan) => self.advance(problem, fan),
            }
        }
        let found = self.best.map(|last| {
            self.frontier.path(&last, steps);
            Found { root: last.root as usize, cost: last.cost, score: self.cutoff }
        });
        Answer { found, unexplored, ..Answer::NOTHING }
    }

    pub fn reset(&mut self, problem: Problem<'_, '_>, start: &State, limits: Limits) {
        self.frontier.clear();
        self.fans.clear();
        self.spokes.clear();
        self.ledger.clear();
        self.debts.clear();
        self.debts.extend(problem.must_use.map(|_| MANDATE));
        self.hopeless.clear();
        self.hopeless.resize(problem.roots.len(), false);
        (self.best, self.cutoff, self.has_doubted) = (None, limits.cutoff, false);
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

    pub fn revive(&mut self, inspector: Inspector<'_>) -> bool {
        let nodes = self.frontier.nodes.len();
        let is_spoke =
            |(bound, candidate): &(i64, u32)| is_bound(*bound) && (*candidate as usize) < inspector.candidates;
        let is_waiting = |fan: u32| self.fans.get(fan as usize).is_some_and(Fan::has_more);
        is_work(self.work)
            && is_score(self.cutoff)
            && self.hopeless.len() == inspector.roots
            && self.spokes.iter().all(is_spoke)
            && self.fans.iter().all(|fan| fan.is_sound(inspector, nodes, self.spokes.len()))
            && self.best.is_none_or(|best| best.is_sound(inspector, nodes))
            && self.frontier.revive(inspector, is_waiting)
    }

    fn rule_out_roots(&mut self, Problem { sim, roots, grounding, .. }: Problem<'_, '_>) {
        self.reachable.fill(sim, grounding, roots.len());
        for (index, root) in roots.iter().enumerate() {
            self.hopeless[index] = !self.reachable.may_reach_goal(sim, grounding, index, root);
        }
    }

    /// Applies the dearer bounds to a node that has come up. True if it is still first.
    fn refine(&mut self, problem: Problem<'_, '_>, index: u32) -> bool {
        let mut node = self.frontier.nodes[index as usize];
        if node.is_refined {
            return true;
        }
        let (root, state) = (node.root as usize, self.frontier.contents(index).0);
        self.glimpse.take(problem.sim, state, problem.roots[root].target);
        let (steps, walk) =
            self.errands.bound(problem.sim, problem.grounding, root, &problem.roots[root], state, &self.glimpse);
        node.is_refined = true;
        node.steps_bound = node.steps_bound.max(steps);
        node.total_bound = node.total_bound.max(node.cost + node.steps_bound + walk);
        self.frontier.nodes[index as usize] = node;
        let ticket = ticket(problem, &node, node.total_bound, Item::Node(index));
        if ticket.score >= self.cutoff {
            return false;
        }
        self.frontier.is_ahead_of_all(&ticket) || {
            self.frontier.push(ticket);
            false
        }
    }

    /// The least that the steps from `self.state` on can cost, leaving out moves.
    pub fn steps_bound(&mut self, problem: Problem<'_, '_>, root: u32) -> i64 {
        self.glimpse.take(problem.sim, &self.state, problem.roots[root as usize].target);
        problem.sim.task.table.bound(&self.glimpse)
    }

    /// Takes in `self.state`, which `edge` leads to from `parent`.
    pub fn reach(&mut self, problem: Problem<'_, '_>, parent: u32, edge: Edge, is_last: bool) {
        let from = &self.frontier.nodes[parent as usize];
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
            self.spare_debts.clone_from(&self.debts);
            self.ledger.read(sim, &sim.task.goal_reads, &self.state, Focus::on(root.target), &mut self.spare_debts);
            if !self.spare_debts.is_empty() {
                return false;
            }
        }
        self.spare.clone_from(&self.state);
        sim.goal_holds(&mut self.spare, root.target, root.reach.as_ref())
    }

    fn enqueue(&mut self, problem: Problem<'_, '_>, node: Node) {
        let Some(index) = self.frontier.insert(node, &self.state, &self.debts) else { return };
        self.work += 1 + (self.state.len() + self.debts.len()) as u64 / 16;
        let steps_bound = self.steps_bound(problem, node.root);
        let node = &mut self.frontier.nodes[index as usize];
        node.steps_bound = steps_bound;
        node.total_bound = node.total_bound.max(node.cost + steps_bound).min(IMPOSSIBLE);
        let ticket = ticket(problem, node, node.total_bound, Item::Node(index));
        if ticket.score < self.cutoff {
            self.frontier.push(ticket);
        }
    }
}

pub(super) fn ticket(problem: Problem<'_, '_>, node: &Node, total_bound: i64, item: Item) -> Ticket {
    Ticket { score: problem.roots[node.root as usize].score(total_bound), to_go: total_bound - node.cost, item }
}
