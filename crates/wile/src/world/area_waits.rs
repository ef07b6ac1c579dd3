//! Waits for "any open object near here", which stand in for waits on each of many.
//!
//! When an object is freed, the longest waiter whose area holds it joins its queue. If that agent leaves it, the next does.
//! Each waiter is offered one object at a time, but may take any that is kept for a later waiter.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{FEW_OBJECTS, World};
use crate::geometry::{Point, distance};
use crate::ids::{AgentId, KindId, ObjectId};

/// An area of level `n` has a radius of less than 2 to the power of `n`. The last level is for all the rest.
const LEVELS: usize = 24;

/// A cell is so many times its level's radius, so that an object is in reach of few.
const RADII_A_CELL: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct AreaWait {
    pub pool: u32,
    pub at: Point,
    pub radius: f64,
    /// Among all waits.
    pub place: u64,
    /// If it has been offered an object: how many were before it. It is out of the grid until its agent's rethink.
    pub offer: Option<u8>,
}

/// A hierarchical grid of all agents' areas, by their centres.
#[derive(Clone, Debug, Default)]
pub(super) struct AreaWaits {
    /// By pool, level and cell. Each has its longest waiter first.
    by_cell: FxHashMap<AreaCell, VecDeque<(AgentId, AreaWait)>>,
    /// By pool and level.
    counts: Vec<[u32; LEVELS]>,
    /// Of cells that have emptied, so that agents who walk from cell to cell allocate nothing.
    spare: Vec<VecDeque<(AgentId, AreaWait)>>,
}

type AreaCell = (u32, u32, [i32; 3]);

/// `offset` is in the level's radii. The cell at 0 is twice as wide, so level ground lies well inside it.
fn cell_at(level: u32, at: Point, offset: f64) -> [i32; 3] {
    match level as usize + 1 {
        LEVELS => [0; 3],
        _ => at.map(|axis| ((axis / f64::from(1 << level) + offset) / RADII_A_CELL) as i32),
    }
}

impl AreaWait {
    fn cell(&self) -> AreaCell {
        let level = (self.radius as u64).min((1 << (LEVELS - 1)) - 1).checked_ilog2().map_or(0, |power| power + 1);
        (self.pool, level, cell_at(level, self.at, 0.0))
    }
}

impl AreaWaits {
    /// It replaces the wait that has its place in that cell.
    fn add(&mut self, agent: AgentId, wait: AreaWait) {
        let cell @ (pool, level, _) = wait.cell();
        let waits = self.by_cell.entry(cell).or_insert_with(|| self.spare.pop().unwrap_or_default());
        match waits.binary_search_by_key(&wait.place, |(_, other)| other.place) {
            Ok(index) => waits[index] = (agent, wait),
            Err(index) => {
                waits.insert(index, (agent, wait));
                self.counts.resize(self.counts.len().max(pool as usize + 1), [0; LEVELS]);
                self.counts[pool as usize][level as usize] += 1;
            }
        }
    }

    fn remove(&mut self, wait: &AreaWait) {
        let cell @ (pool, level, _) = wait.cell();
        if let Some(waits) = self.by_cell.get_mut(&cell)
            && let Ok(index) = waits.binary_search_by_key(&wait.place, |(_, other)| other.place)
        {
            waits.remove(index);
            self.counts[pool as usize][level as usize] -= 1;
            if waits.is_empty() {
                self.spare.extend(self.by_cell.remove(&cell));
            }
        }
    }
}

impl World {
    fn kind_of_wait(&self, wait: &AreaWait) -> KindId {
        self.model.pools.all[wait.pool as usize].kind
    }

    /// Replaces the agent's areas with these pools and radii, around where it stands. It keeps its place for each kind.
    pub(super) fn wait_in_areas(&mut self, agent: AgentId, areas: impl Iterator<Item = (u32, f64)>) {
        let at = self.objects[agent.0].at;
        let mut waits = std::mem::take(&mut self.blackboards[agent.0].areas);
        let had = waits.len();
        for (pool, radius) in areas {
            let mut wait = AreaWait { pool, at, radius, place: self.queues.waits_begun + 1, offer: None };
            match waits.iter().find(|old| self.kind_of_wait(old) == self.kind_of_wait(&wait)) {
                Some(old) => wait.place = old.place,
                None => self.queues.waits_begun += 1,
            }
            waits.push(wait);
        }
        let (old, new) = waits.split_at(had);
        for wait in old.iter().filter(|wait| wait.offer.is_none() && new.iter().all(|it| it.cell() != wait.cell())) {
            self.queues.areas.remove(wait);
        }
        // One that has not changed need not be looked up.
        let is_same =
            |a: &AreaWait, b: &AreaWait| (a.pool, a.at, a.radius, a.offer) == (b.pool, b.at, b.radius, b.offer);
        new.iter()
            .filter(|wait| !old.iter().any(|it| is_same(it, wait)))
            .for_each(|it| self.queues.areas.add(agent, *it));
        waits.drain(..had);
        self.blackboards[agent.0].areas = waits;
    }

    /// The agent's place among all waits, if it waits in an area for the object's kind.
    pub(super) fn place_in_area(&self, agent: AgentId, object: ObjectId) -> Option<u64> {
        let mut waits = self.blackboards.get(agent.0)?.areas.iter();
        waits.find(|wait| Some(self.kind_of_wait(wait)) == self.objects[object.0].kind).map(|wait| wait.place)
    }

    /// How many waiters an object that the agent leaves may have been offered to.
    pub(super) fn offers_made(&self, agent: AgentId) -> u8 {
        let turns = self.blackboards[agent.0].areas.iter().filter_map(|wait| wait.offer);
        turns.max().map_or(0, |turn| turn.saturating_add(1))
    }

    pub(super) fn note_offer(&mut self, agent: AgentId, place: u64, turn: u8) {
        for wait in self.blackboards[agent.0].areas.iter_mut().filter(|wait| wait.place == place) {
            if wait.offer.replace(turn).is_none() {
                self.queues.areas.remove(wait);
            }
        }
    }

    /// For an object that has filled or is about to go: those who were offered it wait in their areas again.
    pub(super) fn withdraw_offers(&mut self, object: ObjectId) {
        let (waiters, kind) = (self.objects[object.0].queue.waiters, self.objects[object.0].kind);
        if waiters.len() == 0 || kind.is_none_or(|kind| self.objects_of(kind).len() <= FEW_OBJECTS) {
            return;
        }
        for &(agent, place) in self.queues.waiters.get(waiters) {
            for wait in self.blackboards[agent.0].areas.iter_mut().filter(|wait| wait.place == place) {
                if wait.offer.take().is_some() {
                    self.queues.areas.add(agent, *wait);
                }
            }
        }
    }

    /// For a wait from a save or from another version of the domain. It is dropped if the kind has no pool.
    pub(super) fn put_area_wait(&mut self, agent: AgentId, kind: KindId, wait: AreaWait) {
        let (pools, areas) = (self.model.pools.of_kind(kind), &mut self.blackboards[agent.0].areas);
        if let Some(&pool) = pools.iter().find(|pool| **pool == wait.pool).or(pools.first())
            && areas.iter().all(|other| other.pool != pool)
        {
            areas.push(AreaWait { pool, ..wait });
            if wait.offer.is_none() {
                self.queues.areas.add(agent, AreaWait { pool, ..wait });
            }
        }
    }

    /// Ends them all, and gives each with its agent and kind.
    pub(super) fn take_area_waits(&mut self) -> Vec<(AgentId, KindId, AreaWait)> {
        let all = self.area_waits().collect();
        self.blackboards.values_mut().for_each(|blackboard| blackboard.areas.clear());
        self.queues.areas = AreaWaits::default();
        all
    }

    /// In the order of the turns.
    pub(super) fn area_waits(&self) -> impl Iterator<Item = (AgentId, KindId, AreaWait)> {
        self.in_turn().flat_map(move |agent| {
            self.blackboards[agent.0].areas.iter().map(move |wait| (agent, self.kind_of_wait(wait), *wait))
        })
    }

    /// Of those that began after the place `after`, whose area holds the object, and that `may_join`: the longest.
    pub(super) fn longest_area_wait(
        &self,
        object: ObjectId,
        after: u64,
        may_join: impl Fn(AgentId) -> bool,
    ) -> Option<(AgentId, u64)> {
        let (AreaWaits { by_cell, counts, .. }, body) = (&self.queues.areas, &self.objects[object.0]);
        let (first, mut longest) = (after.checked_add(1).filter(|_| !by_cell.is_empty())?, None);
        for &pool in self.model.pools.of_kind(body.kind?) {
            let Some(counts) = counts.get(pool as usize).filter(|_| self.is_open(pool, body.index_in_kind as usize))
            else {
                continue;
            };
            for level in (0..LEVELS as u32).rev().filter(|level| counts[*level as usize] > 0) {
                let [low, high] = [-1.001, 1.001].map(|offset| cell_at(level, body.at, offset));
                let columns = (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| (x, y)));
                for cell in columns.flat_map(|(x, y)| (low[2]..=high[2]).map(move |z| [x, y, z])) {
                    let Some(waits) = by_cell.get(&(pool, level, cell)) else { continue };
                    let last = longest.map_or(u64::MAX, |(_, place)| place);
                    let later = waits.range(waits.partition_point(|(_, wait)| wait.place < first)..);
                    let mut earlier = later.take_while(|(_, wait)| wait.place < last);
                    let found =
                        earlier.find(|(agent, wait)| distance(wait.at, body.at) <= wait.radius && may_join(*agent));
                    longest = found.map(|(agent, wait)| (*agent, wait.place)).or(longest);
                }
            }
        }
        longest
    }
}
