//! Best-first search on the relaxed plan heuristic, with deferred evaluation and helpful actions: greedy, with
//! novelty, for a first plan, and weighted A* for a better one.
//!
//! States with the same facts count as one, wherever the agent stands, so it gets through logic that repair cannot.
//! Where places make no difference to facts, running out of states proves that there is no plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::execution::{Execution, Setting, Situation, Stop};
use crate::number::LIMIT;
use crate::plan::heuristic::RelaxedPlan;
use crate::plan::lower::{ActionKind, FINISHED, GroundTask, Jagged};
use crate::plan::step::MAX_STEPS;
use crate::plan::task::Travel;

/// After progress, the helpful actions get so many turns in a row.
const BOOST: u32 = 200;

/// What it takes a state's promise to be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Ordering {
    /// The steps of its relaxed plan.
    #[default]
    Greedy,
    /// The same, with scarce stocks spent only where they must be. One counts for so many steps, and so much cost.
    Thrifty { steps: f64, cost: f64 },
    /// Its score, with the cost of its relaxed plan so many times. It must score less than `to_beat`.
    Weighted { weight: f64, to_beat: i64 },
}

#[derive(Clone, Debug)]
struct RelaxedNode {
    /// With the stop from there.
    parent: Option<(u32, Stop)>,
    root: u32,
    situation: Situation,
    scarcity: f64,
    /// Among the successors, those yet to be tried: the helpful, and all. The last are listed when they come up.
    waiting: [Option<Range<usize>>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Searching,
    /// Its stops are [`BestFirst::plan`].
    Found,
    Exhausted,
}

/// Whether a node is stale, its estimate, and the newest first.
type Priority = (bool, i64, Reverse<u32>);

#[derive(Clone, Debug, Default)]
pub(super) struct BestFirst {
    pub ordering: Ordering,
    execution: Execution,
    relaxed: RelaxedPlan,
    nodes: Vec<RelaxedNode>,
    /// By node: how its variables differ from the start.
    changes: Jagged<(u32, i64)>,
    seen: HashTable<u32>,
    /// For the helpful successors, and for all.
    open: [BinaryHeap<Reverse<Priority>>; 2],
    successors: Vec<(i64, Stop)>,
    /// By condition: the least estimate of a state in which it held.
    least_estimates: Vec<i64>,
    least_steps: i64,
    boost: u32,
    turn: usize,
    roots_begun: usize,
    start: Option<Situation>,
    changed: Vec<(u32, i64)>,
    was_too_deep: bool,
    pub plan: Vec<Stop>,
}

impl BestFirst {
    pub fn begin(&mut self, setting: &mut Setting<'_, '_, '_, '_>) {
        self.execution.begin(setting);
        (self.start, self.relaxed.spent) = (Some(self.execution.now), 0);
        self.restart(setting.ground, Ordering::Greedy);
    }

    pub fn restart(&mut self, ground: &GroundTask, ordering: Ordering) {
        self.nodes.clear();
        self.changes.clear();
        self.seen.clear();
        self.open.iter_mut().for_each(BinaryHeap::clear);
        self.successors.clear();
        self.plan.clear();
        self.least_estimates.clear();
        self.least_estimates.resize(ground.conditions.len(), i64::MAX);
        (self.least_steps, self.ordering) = (i64::MAX, ordering);
        self.relaxed.thrift = if let Ordering::Thrifty { cost, .. } = ordering { cost } else { 0.0 };
        (self.boost, self.turn, self.roots_begun, self.was_too_deep) = Default::default();
    }

    pub fn spent(&self) -> u64 {
        self.execution.spent + self.relaxed.spent
    }

    pub fn was_move_refused(&self) -> bool {
        self.execution.was_move_refused
    }

    /// Once it is exhausted: whether that is a proof. It is none if the real rules have turned a plan down.
    pub fn has_tried_all(&self, setting: &Setting<'_, '_, '_, '_>) -> bool {
        setting.lifted.task.facts_ignore_places
            && setting.ground.is_exact
            && !self.execution.was_move_refused
            && !self.was_too_deep
            && self.plan.is_empty()
    }

    /// Tries one successor. `roots` are in order of promise; a further one joins as the search grows.
    pub fn advance(&mut self, setting: &mut Setting<'_, '_, '_, '_>, roots: &[(i64, u32)]) -> Prospect {
        let is_empty = self.open.iter().all(BinaryHeap::is_empty);
        if let Some((start, (_, root))) =
            self.start.zip(roots.get(self.roots_begun)).filter(|_| is_empty || self.nodes.len() > 64 * self.roots_begun)
        {
            self.roots_begun += 1;
            self.execution.jump(&[], start);
            self.evaluate(setting, None, *root);
            return Prospect::Searching;
        }
        self.turn = if self.boost > 0 { 0 } else { 1 - self.turn };
        self.turn = if self.open[self.turn].is_empty() { 1 - self.turn } else { self.turn };
        self.boost = self.boost.saturating_sub(1);
        let Some(&Reverse((_, _, Reverse(index)))) = self.open[self.turn].peek() else { return Prospect::Exhausted };
        let node = &self.nodes[index as usize];
        let (root, waiting, roots_of) = (node.root, node.waiting[self.turn].clone(), setting.lifted.roots);
        self.execution.jump(&self.changes[index], node.situation);
        let mut waiting = waiting.unwrap_or_else(|| {
            setting.ground.at(&self.execution.values).relaxed_shortfalls(&mut self.relaxed.shortfalls);
            self.list_successors(setting, root, false)
        });
        let next = waiting.next();
        if waiting.is_empty() {
            self.open[self.turn].pop();
        }
        self.nodes[index as usize].waiting[self.turn] = Some(waiting);
        let Some(mut stop) = next.map(|next| self.successors[next].1) else { return Prospect::Searching };
        self.was_too_deep |= self.execution.now.steps + stop.runs >= MAX_STEPS;
        let score = |cost: i64| roots_of[root as usize].score(cost);
        match self.execution.visit(setting, &mut stop) {
            _ if matches!(self.ordering, Ordering::Weighted { to_beat, .. } if score(self.execution.now.cost) >= to_beat) =>
                {}
            Ok(()) if setting.ground.action(stop.action).kind == ActionKind::Goal => {
                let stops = std::iter::successors(Some((index, stop)), |(node, _)| self.nodes[*node as usize].parent);
                self.plan.clear();
                self.plan.extend(stops.map(|(_, stop)| stop));
                self.plan.reverse();
                return Prospect::Found;
            }
            Ok(()) => self.evaluate(setting, Some((index, stop)), root),
            Err(blocked) if blocked.runs_made > 0 => {
                self.evaluate(setting, Some((index, Stop { runs: blocked.runs_made, ..stop })), root)
            }
            Err(_) => {}
        }
        Prospect::Searching
    }

    /// Takes in the execution's state, unless it has been seen.
    fn evaluate(&mut self, setting: &Setting<'_, '_, '_, '_>, parent: Option<(u32, Stop)>, root: u32) {
        let (ground, Execution { values, trail, now, spent, .. }) = (setting.ground, &mut self.execution);
        let written = trail.iter().map(|(variable, _)| (*variable, values[*variable as usize]));
        self.changed.clear();
        self.changed.extend(written.filter(|(variable, value)| ground.start[*variable as usize] != *value));
        self.changed.sort_unstable();
        self.changed.dedup();
        *spent += 30 + 6 * trail.len() as u64;
        let ignores_places = setting.lifted.task.facts_ignore_places;
        let key = |root: u32, it: &Situation| {
            (root, (!ignores_places).then_some((it.place, matches!(it.travel, Travel::Toward { .. }))))
        };
        let key_of = |node: &u32| {
            (key(self.nodes[*node as usize].root, &self.nodes[*node as usize].situation), &self.changes[*node])
        };
        let own = (key(root, now), &self.changed[..]);
        let (hash, index) = (FxBuildHasher.hash_one(own), self.nodes.len() as u32);
        let is_weighted = matches!(self.ordering, Ordering::Weighted { .. });
        match self.seen.entry(hash, |node| key_of(node) == own, |node| FxBuildHasher.hash_one(key_of(node))) {
            Entry::Occupied(seen) if !is_weighted || self.nodes[*seen.get() as usize].situation.cost <= now.cost => {
                return;
            }
            entry => drop(entry.insert(index)),
        }
        let scarcity = parent.map_or(0.0, |(node, stop)| {
            self.nodes[node as usize].scarcity + ground.action(stop.action).scarcity * f64::from(stop.runs)
        });
        self.changes.push(self.changed.iter().copied());
        self.nodes.push(RelaxedNode { parent, root, situation: *now, scarcity, waiting: [None, None] });
        *spent += 60;

        self.relaxed.explore(ground.at(values), now.at);
        let Some(steps) = self.relaxed.extract(ground.at(values), ground.goals[root as usize]) else { return };
        let estimate = match self.ordering {
            Ordering::Greedy => steps,
            Ordering::Thrifty { steps: each, .. } => {
                steps + (each * (scarcity + self.relaxed.total(ground, |it| it.scarcity))) as i64
            }
            Ordering::Weighted { weight, .. } => {
                let to_go = weight * self.relaxed.total(ground, |it| it.least_cost as f64);
                setting.lifted.roots[root as usize].score((now.cost + (to_go as i64).min(LIMIT)).min(LIMIT))
            }
        };
        let mut is_novel = is_weighted;
        for (least, _) in
            self.least_estimates.iter_mut().zip(&self.relaxed.shortfalls).filter(|(_, shortfall)| **shortfall == 0)
        {
            is_novel |= estimate < *least;
            *least = estimate.min(*least);
        }
        if steps < self.least_steps {
            (self.least_steps, self.boost) = (steps, BOOST);
        }
        let helpful = self.list_successors(setting, root, true);
        self.open[0].extend((!helpful.is_empty()).then_some(Reverse((false, estimate, Reverse(index)))));
        self.open[1].push(Reverse((!is_novel, estimate, Reverse(index))));
        self.nodes[index as usize].waiting[0] = Some(helpful);
    }

    /// Cheapest first. A helpful one is in the relaxed plan, and runs as often as it does there.
    fn list_successors(&mut self, setting: &Setting<'_, '_, '_, '_>, root: u32, only_helpful: bool) -> Range<usize> {
        let (ground, task, first) = (setting.ground, setting.lifted.task, self.successors.len());
        let (relaxed, Execution { values, now, spent, .. }) = (&self.relaxed, &mut self.execution);
        let mut add = |id: u32| {
            let action = ground.action(id);
            let is_in_turn =
                action.kind == ActionKind::Goal || action.kind != ActionKind::Move && values[FINISHED as usize] == 0;
            *spent += 3;
            if !is_in_turn || !action.is_reachable || !action.serves(root) {
                return;
            }
            let walk = now.walk(ground, action.reach.as_ref());
            let is_met = |need: &u32| {
                relaxed.shortfalls[*need as usize] == 0 || action.reach.is_some() && is_given_by_a_move(ground, *need)
            };
            let runs = ground.needs[id]
                .iter()
                .all(is_met)
                .then(|| if only_helpful { relaxed.runs[id as usize].min((MAX_STEPS / 4).into()) as u32 } else { 1 });
            let goes_ahead = !only_helpful && action.reach.is_some() && !task.fuses_moves && !task.facts_ignore_places;
            let movers =
                ground.actions[..ground.moves as usize].iter().zip(0..).filter(|(mover, id)| mover.cases.start == *id);
            let movers = movers
                .map(|(mover, _)| Some(mover.operator))
                .filter(|_| !only_helpful && action.reach.is_some() && !task.moves_change_no_fact);
            for runs in runs.into_iter().chain(goes_ahead.then_some(0)) {
                let stops = [None]
                    .into_iter()
                    .chain(movers.clone().filter(|_| ground.moves > 1))
                    .map(|mover| Stop { mover, ..Stop::new(id, runs) });
                self.successors.extend(stops.map(|stop| (walk + action.least_cost, stop)));
            }
        };
        match only_helpful {
            true => relaxed.actions.iter().copied().for_each(&mut add),
            false => ground.action_ids().for_each(&mut add),
        }
        self.successors[first..]
            .sort_unstable_by_key(|(cost, stop)| (*cost, stop.action, Reverse(stop.runs), stop.mover));
        self.execution.spent += 12 * (self.successors.len() - first) as u64;
        first..self.successors.len()
    }
}

fn is_given_by_a_move(ground: &GroundTask, condition: u32) -> bool {
    ground.achievers[condition].first().is_some_and(|action| *action < ground.moves)
}
