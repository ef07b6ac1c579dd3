//! How a long search divides its work between the exact search and the satisficing one.

use serde::{Deserialize, Serialize};

use super::answer::Limits;
use crate::plan::ground::Grounding;
use crate::plan::task::Task;

pub(in crate::plan) const DEFAULT_WORK_LIMIT: u32 = 250_000;
/// Lowering takes about this, and a unit for each operator and candidate. So does storing an eighth as many states.
const LEAST_BEFORE_LOWERING: u64 = 120;
/// For improving a plan. A higher limit raises it in step.
const IMPROVING: u32 = 6_600;
/// A plan with walks is priced anew as the agent moves, so a long proof would soon be out of date.
const MOST_WITH_WALKS: u64 = 28_000;
/// The exact search's bound is noted after so much work, and then at each doubling.
const FIRST_LOOK: u64 = 400;

/// The work, and the states, at which the search of the task as it is gives way.
pub(super) fn before_lowering(task: &Task, grounding: &Grounding, limits: Limits) -> (u64, usize) {
    let work = LEAST_BEFORE_LOWERING + (task.operators.len() + grounding.candidates.len()) as u64;
    // With less than it takes, that search is the only hope.
    if u64::from(limits.work) < 2 * work {
        (u64::MAX, usize::MAX)
    } else if task.supply.is_some() {
        // Its bounds know nothing of entries.
        (0, 0)
    } else {
        // Its bounds take longer for each state where there are many numbers.
        let (work, states) = (work / (1 + task.abstraction.counters.len() as u64 / 4), work as usize / 8);
        // The candidates within a horizon all come close to winning, so each makes a state or two.
        let close = if grounding.has_horizon { grounding.candidates.len() } else { 0 };
        (work + 6 * close as u64, states + 2 * close)
    }
}

/// It leaves room for checking the plan. With no walks, a search may go on for longer.
pub(super) fn allowance(task: &Task, limit: u32) -> u32 {
    let usual = if task.moves.is_empty() { 5 * IMPROVING } else { IMPROVING };
    (limit / 2).min(usual.max(limit / (DEFAULT_WORK_LIMIT / usual)))
}

/// Whoever raises the limit above the default wants proofs, and gets all of it.
pub(super) fn most_work(task: &Task, limit: u32, has_plan: bool) -> u64 {
    let is_cut_short = has_plan && !task.moves.is_empty() && limit <= DEFAULT_WORK_LIMIT;
    u64::from(limit).min(if is_cut_short { MOST_WITH_WALKS } else { u64::MAX })
}

/// What the satisficing search may have done, when the exact one has done so much. That one has a start, as its
/// bounds often lead straight to the best plan.
pub(super) fn satisficing_share(task: &Task, exact_work: u64, has_plan: bool) -> u64 {
    match has_plan {
        true => exact_work.saturating_sub(FIRST_LOOK) / if task.moves.is_empty() { 5 } else { 3 },
        false => 4 * exact_work.saturating_sub(LEAST_BEFORE_LOWERING),
    }
}

/// How the exact search's bound has risen.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct BoundTrend {
    /// At the last three looks, oldest first.
    bounds: [i64; 3],
    looks: u32,
}

impl BoundTrend {
    pub fn is_sound(&self) -> bool {
        self.looks <= 24
    }

    pub fn note(&mut self, work: u64, bound: i64) {
        if work >= FIRST_LOOK << self.looks && self.looks < 24 {
            *self = BoundTrend { bounds: [self.bounds[1], self.bounds[2], bound], looks: self.looks + 1 };
        }
    }

    /// Whether the bound looks set to reach `score` within `most` work. Each doubling of work raises it about as much
    /// as the last; twice that is allowed for. With no walks it rises in jumps, so it may also be one short.
    pub fn may_prove(&self, task: &Task, score: i64, limit: u32, most: u64) -> bool {
        let (looks_to_judge, jump) = if task.moves.is_empty() { (6, score.abs() / 8) } else { (3, 0) };
        if self.looks < looks_to_judge || limit > DEFAULT_WORK_LIMIT {
            return true;
        }
        let [older, _, bound] = self.bounds.map(i128::from);
        // Eight times the logarithm to base 2, rounded down.
        let ratio = u128::from(most) * 16 / u128::from(FIRST_LOOK << (self.looks - 1));
        let eighths = i128::from(ratio.clamp(16, 1 << 15).pow(8).ilog2()) - 32;
        bound + (bound - older) * eighths / 8 + i128::from(jump) >= score.into()
    }
}
