//! The landmark-cut heuristic, computed incrementally. Admissible.
//!
//! It relaxes deletes, and takes one run to be enough for any number. Each round finds h-max, cuts off the part of its
//! graph from which the goal is free, and charges the cheapest action of the cut to all of them. A state keeps those of
//! its parent's cuts that its own step is not in, so it mostly needs one round.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::plan::lower::{GroundTask, Jagged};
use crate::plan::step::IMPOSSIBLE;

/// Dearer actions count as this, so that no sum wraps.
const MAX_COST: i64 = 1 << 42;
const NO_SUPPORTER: u32 = u32::MAX;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::plan) struct LmCut {
    /// Sorted actions, one of which every plan from some state uses, and what each cut is charged.
    cuts: Jagged<u32>,
    charges: Vec<i64>,
    /// The cuts of each state that has been evaluated.
    states: Jagged<u32>,
    #[serde(skip)]
    scratch: CutScratch,
}

#[derive(Clone, Debug, Default)]
struct CutScratch {
    /// By action: its cost and its needs, and what the cuts and an exploration leave of them.
    costs: Vec<i64>,
    needs: Vec<u32>,
    remaining: Vec<i64>,
    unmet: Vec<u32>,
    /// By action: its dearest need.
    supporters: Vec<u32>,
    /// By condition.
    h_max: Vec<i64>,
    is_in_zone: Vec<bool>,
    open: BinaryHeap<Reverse<(i64, u32)>>,
    /// Those that cost just what is being looked at, and so need no queue.
    level: Vec<u32>,
    zone: Vec<u32>,
    cut: Vec<u32>,
    kept: Vec<u32>,
    spent: u64,
}

impl LmCut {
    pub fn clear(&mut self) {
        self.cuts.clear();
        self.charges.clear();
        self.states.clear();
    }

    pub fn prepare(&mut self, ground: &GroundTask) {
        let CutScratch { costs, needs, is_in_zone, .. } = &mut self.scratch;
        costs.clear();
        costs.extend(ground.actions.iter().map(|action| action.least_cost.min(MAX_COST)));
        needs.clear();
        needs.extend(ground.action_ids().map(|action| ground.needs[action].len() as u32));
        is_in_zone.clear();
        is_in_zone.resize(ground.conditions.len(), false);
    }

    pub fn is_sound(&self, ground: &GroundTask) -> bool {
        self.cuts.is_sound()
            && self.states.is_sound()
            && self.charges.len() == self.cuts.len() as usize
            && self.charges.iter().all(|charge| (0..=MAX_COST).contains(charge))
            && self.cuts.items().iter().all(|action| ground.action_ids().contains(action))
            && self.states.items().iter().all(|cut| *cut < self.cuts.len())
    }

    pub fn states(&self) -> u32 {
        self.states.len()
    }

    /// By action: what the latest bound has not been charged of its cost.
    pub fn remaining(&self) -> &[i64] {
        &self.scratch.remaining
    }

    pub fn take_spent(&mut self) -> u64 {
        std::mem::take(&mut self.scratch.spent)
    }

    /// The bound from the cuts of an earlier state, without those that the actions `taken` since are in.
    pub fn inherit(&mut self, state: Option<u32>, taken: &[Range<u32>]) -> i64 {
        let CutScratch { costs, remaining, kept, spent, .. } = &mut self.scratch;
        remaining.clone_from(costs);
        kept.clear();
        let mut total = 0;
        for &id in state.map_or(&[][..], |state| &self.states[state]) {
            let (cut, charge) = (&self.cuts[id], self.charges[id as usize]);
            let is_in =
                |run: &Range<u32>| cut.get(cut.partition_point(|it| *it < run.start)).is_some_and(|it| *it < run.end);
            *spent += 4 + cut.len() as u64 / 2;
            if !taken.iter().any(is_in) {
                cut.iter()
                    .for_each(|action| remaining[*action as usize] = (remaining[*action as usize] - charge).max(0));
                total = (total + charge).min(IMPOSSIBLE);
                kept.push(id);
            }
        }
        total
    }

    /// What further cuts add to `inherit`, or `IMPOSSIBLE`. With `enough` it stops. The state gets the next index.
    pub fn complete(&mut self, ground: &GroundTask, shortfalls: &[i64], goal: u32, enough: i64) -> i64 {
        let (scratch, mut total) = (&mut self.scratch, 0);
        scratch.explore(ground, shortfalls);
        while let left @ 1..IMPOSSIBLE = scratch.h_max[goal as usize] {
            if total + left >= enough {
                break;
            }
            scratch.find_cut(ground, goal);
            let charge = scratch.cut.iter().map(|action| scratch.remaining[*action as usize]).fold(left, i64::min);
            scratch.kept.push(self.cuts.push(scratch.cut.iter().copied()));
            self.charges.push(charge);
            total += charge;
            scratch.lower_costs(ground, charge);
        }
        self.states.push(scratch.kept.iter().copied());
        (total + scratch.h_max[goal as usize]).min(IMPOSSIBLE)
    }
}

impl CutScratch {
    fn next(&mut self, now: i64) -> Option<(i64, u32)> {
        self.level.pop().map(|condition| (now, condition)).or_else(|| self.open.pop().map(|Reverse(entry)| entry))
    }

    #[inline(always)]
    fn offer(&mut self, ground: &GroundTask, action: u32, needs_cost: i64, now: i64) {
        let cost = needs_cost + self.remaining[action as usize];
        for &(added, _) in &ground.adds[action] {
            if cost < self.h_max[added as usize] {
                self.h_max[added as usize] = cost;
                self.spent += 3;
                if cost == now { self.level.push(added) } else { self.open.push(Reverse((cost, added))) }
            }
        }
    }

    fn explore(&mut self, ground: &GroundTask, shortfalls: &[i64]) {
        self.unmet.clone_from(&self.needs);
        self.supporters.clear();
        self.supporters.resize(self.needs.len(), NO_SUPPORTER);
        self.h_max.clear();
        self.h_max.extend(shortfalls.iter().map(|shortfall| if *shortfall == 0 { 0 } else { IMPOSSIBLE }));
        self.level.extend((0..shortfalls.len() as u32).filter(|condition| shortfalls[*condition as usize] == 0));
        let mut now = 0;
        while let Some((cost, condition)) = self.next(now) {
            now = cost;
            if cost > self.h_max[condition as usize] {
                continue;
            }
            for &action in &ground.users[condition] {
                self.unmet[action as usize] -= 1;
                if self.unmet[action as usize] == 0 {
                    self.supporters[action as usize] = condition;
                    self.offer(ground, action, cost, now);
                }
            }
        }
        self.spent += 2 * ground.size();
    }

    fn find_cut(&mut self, ground: &GroundTask, goal: u32) {
        self.cut.clear();
        self.zone.push(goal);
        self.is_in_zone[goal as usize] = true;
        let mut next = 0;
        while let Some(&condition) = self.zone.get(next) {
            next += 1;
            self.spent += 2 + 2 * ground.achievers[condition].len() as u64;
            for &action in &ground.achievers[condition] {
                match self.supporters[action as usize] {
                    NO_SUPPORTER => {}
                    _ if self.remaining[action as usize] > 0 => self.cut.push(action),
                    need => self
                        .zone
                        .extend((!std::mem::replace(&mut self.is_in_zone[need as usize], true)).then_some(need)),
                }
            }
        }
        self.cut.retain(|action| !self.is_in_zone[self.supporters[*action as usize] as usize]);
        self.cut.sort_unstable();
        self.cut.dedup();
        self.zone.drain(..).for_each(|condition| self.is_in_zone[condition as usize] = false);
    }

    /// Charges the cut, and brings h-max up to date.
    fn lower_costs(&mut self, ground: &GroundTask, charge: i64) {
        self.spent += 8 * self.cut.len() as u64;
        for at in 0..self.cut.len() {
            let action = self.cut[at];
            self.remaining[action as usize] -= charge;
            let cost = self.choose_supporter(ground, action);
            self.offer(ground, action, cost, -1);
        }
        let mut now = -1;
        while let Some((cost, condition)) = self.next(now) {
            now = cost;
            if cost > self.h_max[condition as usize] {
                continue;
            }
            self.spent += 4 + ground.users[condition].len() as u64;
            for &action in &ground.users[condition] {
                if self.supporters[action as usize] == condition {
                    let cost = self.choose_supporter(ground, action);
                    self.offer(ground, action, cost, now);
                    self.spent += 6;
                }
            }
        }
    }

    /// Gives its cost.
    fn choose_supporter(&mut self, ground: &GroundTask, action: u32) -> i64 {
        let supporter = &mut self.supporters[action as usize];
        for &need in &ground.needs[action] {
            if self.h_max[need as usize] > self.h_max[*supporter as usize] {
                *supporter = need;
            }
        }
        self.h_max[*supporter as usize]
    }
}
