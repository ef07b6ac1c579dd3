//! The relaxed plan heuristic (FF), counting repetitions. It is not admissible.
//!
//! h-add picks an achiever for each condition, with the walk to it from where the agent stands. Numbers are then
//! balanced: what the relaxed plan spends, it must also produce, from sources that have enough left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::Point;
use crate::number::LIMIT;
use crate::plan::lower::{ActionKind, GroundAction, GroundCondition, GroundTask, GroundValues};
use crate::plan::step::{IMPOSSIBLE, MAX_STEPS};

/// Demands can feed each other without end.
const MAX_ROUNDS: u32 = 24;
const NO_ACTION: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct RelaxedPlan {
    /// What using up the whole of a scarce stock is taken to cost.
    pub thrift: f64,
    /// By condition, in the latest state.
    pub shortfalls: Vec<i64>,
    pub estimates: Vec<i64>,
    supporters: Vec<u32>,
    /// By action: its unmet needs, and the estimate for all of them with the walk.
    unmet: Vec<u32>,
    before: Vec<i64>,
    open: BinaryHeap<Reverse<(i64, u32)>>,
    /// The relaxed plan's actions, and by action its runs.
    pub actions: Vec<u32>,
    pub runs: Vec<i64>,
    /// By resource.
    balances: Vec<Balance>,
    unbalanced: Vec<u32>,
    pub spent: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Balance {
    gained: i64,
    spent: i64,
    floor: Option<i64>,
    left: Option<i64>,
    rounds: u32,
    is_waiting: bool,
}

impl RelaxedPlan {
    /// Finds h-add for every condition.
    pub fn explore(&mut self, now: GroundValues<'_>, from: Point) {
        let ground = now.ground;
        now.relaxed_shortfalls(&mut self.shortfalls);
        self.unmet.clear();
        self.unmet.extend(ground.action_ids().map(|action| ground.needs[action].len() as u32));
        self.before.clear();
        self.before.resize(ground.actions.len(), 0);
        self.supporters.clear();
        self.supporters.resize(ground.conditions.len(), NO_ACTION);
        self.estimates.clear();
        self.estimates.extend(self.shortfalls.iter().map(|shortfall| if *shortfall == 0 { 0 } else { IMPOSSIBLE }));
        for condition in 0..ground.conditions.len() as u32 {
            if self.shortfalls[condition as usize] == 0 {
                self.settle(ground, condition, from);
            }
        }
        while let Some(Reverse((estimate, condition))) = self.open.pop() {
            self.spent += 6;
            if estimate == self.estimates[condition as usize] {
                self.settle(ground, condition, from);
            }
        }
        self.spent += 2 * ground.size() + 3 * ground.actions.len() as u64;
    }

    fn settle(&mut self, ground: &GroundTask, condition: u32, from: Point) {
        let estimate = self.estimates[condition as usize];
        for &id in &ground.users[condition] {
            let (unmet, before) = (&mut self.unmet[id as usize], &mut self.before[id as usize]);
            (*unmet, *before) = (*unmet - 1, (*before + estimate).min(LIMIT));
            if *unmet > 0 {
                continue;
            }
            let action = ground.action(id);
            *before += action.reach.map_or(0, |reach| ground.move_cost.cost(reach.shortfall(from, false)).min(LIMIT));
            *before += ((action.scarcity * self.thrift) as i64).min(LIMIT);
            for &(added, gain) in &ground.adds[id] {
                let shortfall = self.shortfalls[added as usize];
                let runs = if shortfall > gain { (shortfall - 1) / gain + 1 } else { 1 };
                let cost = (*before + 1).saturating_add(action.least_cost.saturating_mul(runs)).min(IMPOSSIBLE - 1);
                if cost < self.estimates[added as usize] {
                    (self.estimates[added as usize], self.supporters[added as usize]) = (cost, id);
                    self.open.push(Reverse((cost, added)));
                }
            }
        }
    }

    /// What meeting the action's needs and walking to it is estimated to cost, if it can be done.
    pub fn before(&self, action: u32) -> Option<i64> {
        (self.unmet[action as usize] == 0).then(|| self.before[action as usize])
    }

    /// The number of steps in a relaxed plan from the state that was explored, if there is one.
    pub fn extract(&mut self, now: GroundValues<'_>, goal: u32) -> Option<i64> {
        let ground = now.ground;
        self.actions.clear();
        self.runs.clear();
        self.runs.resize(ground.actions.len(), 0);
        self.balances.clear();
        self.balances.resize(ground.resources.len(), Balance::default());
        self.unbalanced.clear();
        self.add(ground, Some(self.supporters[goal as usize]).filter(|action| *action != NO_ACTION)?, 1);
        let (mut next, mut next_resource, mut unsupplied) = (0, 0, 0);
        loop {
            if let Some(&action) = self.actions.get(next) {
                next += 1;
                for need in ground.needs[action].iter().map(|need| *need as usize) {
                    // A number may be drawn from several sources, but its first unit comes by way of h-add.
                    let is_supplied = |it: &RelaxedPlan| match ground.conditions[need] {
                        GroundCondition::AtLeast { resource, .. } => it.balances[resource as usize].gained > 0,
                        _ => false,
                    };
                    if self.shortfalls[need] > 0 && self.runs[self.supporters[need] as usize] == 0 && !is_supplied(self)
                    {
                        self.add(ground, self.supporters[need], 1);
                    }
                }
            } else if let Some(&resource) = self.unbalanced.get(next_resource) {
                next_resource += 1;
                unsupplied += i64::from(self.balance(now, resource).is_none());
            } else {
                let counts = |action: &&u32| ground.action(**action).kind != ActionKind::Goal;
                return Some(
                    self.actions.iter().filter(counts).map(|it| self.runs[*it as usize]).sum::<i64>() + 2 * unsupplied,
                );
            }
        }
    }

    /// The sum over the runs of the latest relaxed plan.
    pub fn total(&self, ground: &GroundTask, of_run: impl Fn(&GroundAction) -> f64) -> f64 {
        self.actions.iter().map(|action| self.runs[*action as usize] as f64 * of_run(ground.action(*action))).sum()
    }

    fn add(&mut self, ground: &GroundTask, action: u32, runs: i64) {
        self.actions.extend((self.runs[action as usize] == 0).then_some(action));
        self.runs[action as usize] += runs;
        self.spent += 10 + 5 * ground.flows[action].len() as u64;
        for flow in &ground.flows[action] {
            let balance = &mut self.balances[flow.resource as usize];
            let total = if flow.gain > 0 { &mut balance.gained } else { &mut balance.spent };
            if flow.gain > 0 || flow.floor.is_some() {
                *total = total.saturating_add(flow.gain.abs().saturating_mul(runs)).min(2 * LIMIT);
            }
            balance.floor = balance.floor.max(flow.floor);
            // The goal is the first to be added, and its floor must be left at the end.
            balance.left = match ground.action(action).kind {
                ActionKind::Goal => flow.floor,
                _ => balance.left.or(flow.left()),
            };
            if flow.floor.is_some() && !std::mem::replace(&mut balance.is_waiting, true) {
                self.unbalanced.push(flow.resource);
            }
        }
    }

    /// How many more runs of `action` the stocks allow that nothing can refill.
    fn runs_in_stock(&self, now: GroundValues<'_>, action: u32) -> i64 {
        let limits = now.ground.flows[action].iter().filter(|flow| now.ground.producers[flow.resource].is_empty());
        let of_stock = limits.filter_map(|flow| {
            Some((now.level(flow.resource) - self.balances[flow.resource as usize].spent - flow.left()?) / -flow.gain)
        });
        of_stock.fold(
            i64::from(now.ground.action(action).most_runs.unwrap_or(MAX_STEPS)) - self.runs[action as usize],
            i64::min,
        )
    }

    /// Adds runs of the cheapest producers until there is enough. `None` if they run out.
    fn balance(&mut self, now: GroundValues<'_>, resource: u32) -> Option<()> {
        let (ground, balance) = (now.ground, &mut self.balances[resource as usize]);
        (balance.is_waiting, balance.rounds) = (balance.rounds == MAX_ROUNDS, balance.rounds + 1);
        loop {
            let Balance { gained, spent, floor, left, .. } = self.balances[resource as usize];
            let deficit = floor.max(left.map(|left| left + spent))? - now.level(resource) - gained;
            if deficit <= 0 {
                return Some(());
            }
            self.spent += 8 * ground.producers[resource].len() as u64;
            let offer = |&(action, gain): &(u32, i64)| {
                let before = self.before(action)?;
                let runs =
                    Some(((deficit - 1) / gain + 1).min(self.runs_in_stock(now, action))).filter(|runs| *runs > 0)?;
                let cost = (if self.runs[action as usize] > 0 { 0 } else { before }) as f64
                    + (ground.action(action).least_cost + 1) as f64 * runs as f64;
                Some((cost / gain.saturating_mul(runs).min(deficit) as f64, action, runs))
            };
            let offers = ground.producers[resource].iter().filter_map(offer);
            let (_, action, runs) = offers.min_by(|one, other| one.0.total_cmp(&other.0))?;
            self.add(ground, action, runs);
        }
    }
}
