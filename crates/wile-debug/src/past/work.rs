//! The budget over time, and the work of each tick.

use super::shelf::Shelf;
use super::{Series, Track};
use crate::format::Share;

#[derive(Default)]
pub struct WorkLog {
    /// Empty for a recording that tells of no work.
    pub budgets: Track<Option<u32>>,
    /// Of the ticks that did any.
    units: Track<u64>,
    shares: Series<Vec<Share>>,
}

impl WorkLog {
    /// Of ticks with the same time, the one with the most work counts.
    pub fn push(&mut self, shelf: &mut Shelf, tick: f64, units: u64, shares: Vec<Share>) {
        if units > self.units_of(tick) {
            self.units.push(tick, units);
            self.shares.push(shelf, tick, &shares);
        }
    }

    pub fn is_known(&self) -> bool {
        self.budgets.last().is_some()
    }

    pub fn units_of(&self, tick: f64) -> u64 {
        self.units.until(tick).next_back().filter(|(time, _)| *time == tick).map_or(0, |(_, units)| *units)
    }

    pub fn shares_of(&self, tick: f64) -> Vec<Share> {
        self.shares.sample_at(tick).filter(|(time, _)| *time == tick).map(|(_, shares)| shares).unwrap_or_default()
    }

    /// The time and the units of each tick from `from` to `to` that did any work.
    pub fn between(&self, from: f64, to: f64) -> impl Iterator<Item = (f64, u64)> {
        self.units.during(from.next_down(), to).copied().filter(move |(time, _)| *time >= from)
    }

    pub fn forget_before(&mut self, time: f64) {
        self.budgets.forget_before(time);
        self.units.forget_before(time);
        self.shares.forget_before(time);
    }
}
