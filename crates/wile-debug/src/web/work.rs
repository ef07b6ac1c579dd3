//! The work of the ticks against the budget, and whom it went to.

use serde::Serialize;

use crate::format::MemberId;
use crate::past::Past;

/// So few that each is wider than a pixel.
const COLUMNS: f64 = 500.0;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkPlot {
    /// In each of some hundred columns, the tick with the most work, if any did some.
    peaks: Vec<TickWork>,
    /// Each holds from its time on. Of several in one column, there is the last.
    budgets: Vec<(f64, Option<u32>)>,
    /// The seconds from one column to the next, or from one tick to the next if that is more.
    pitch: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TickWork {
    time: f64,
    units: u64,
    budget: Option<u32>,
    /// The few decisions that took the most, largest first.
    shares: Vec<WorkShare>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorkShare {
    /// Null if it came and went between two frames.
    agent: Option<MemberId>,
    /// The one that took the most, if any was searched.
    goal: Option<String>,
    units: u64,
}

impl TickWork {
    pub fn of(past: &Past, tick: f64) -> TickWork {
        let shares = past.work.shares_of(tick).into_iter().map(|(agent, goal, units)| WorkShare { agent, goal, units });
        let budget = past.work.budgets.at(tick).copied().flatten();
        TickWork { time: tick, units: past.work.units_of(tick), budget, shares: shares.collect() }
    }
}

impl WorkPlot {
    pub fn between(past: &Past, from: f64, to: f64) -> WorkPlot {
        let (from, to) = (from.max(past.start()), if to.is_finite() { to } else { past.end() });
        // Columns are counted from time 0, so that a plot that slides keeps its shape.
        let width = ((to - from) / COLUMNS * 1e6).round().max(1.0) / 1e6;
        let column = |time: f64| (time / width).floor();
        let mut peaks: Vec<(f64, u64)> = Vec::new();
        for (time, units) in past.work.between(from, to) {
            match peaks.last_mut().filter(|(other, _)| column(*other) == column(time)) {
                Some(peak) if peak.1 < units => *peak = (time, units),
                Some(_) => {}
                None => peaks.push((time, units)),
            }
        }
        let mut budgets: Vec<_> = past.work.budgets.during(from, to).rev().copied().collect();
        budgets.dedup_by_key(|(time, _)| column(*time));
        budgets.reverse();
        let gaps = past.frames.during(from, to).len().saturating_sub(1);
        WorkPlot {
            peaks: peaks.into_iter().map(|(time, _)| TickWork::of(past, time)).collect(),
            budgets,
            pitch: width.max((to.min(past.end()) - from) / gaps.max(1) as f64),
        }
    }
}
