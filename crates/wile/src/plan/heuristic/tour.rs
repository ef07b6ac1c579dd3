//! The shortest tour through a state's landmarks, in an order that they allow, by Held and Karp's method. Admissible.
//!
//! It relaxes walls, and takes each walk to start from the best spot within reach of the last. Tables are kept by what
//! is left to visit, so most states take one look-up.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::counted_landmarks::{AchieverSets, CountedLandmarks};
use super::route::gap;
use crate::geometry::Point;
use crate::plan::lower::GroundTask;
use crate::plan::step::IMPOSSIBLE;
use crate::world::Reach;

const MAX_VISITS: usize = 12;
/// Landmarks are left out, nearest first, while a table would take more walks than this.
const MAX_WALKS: u64 = 60_000;
/// Steps that are no landmarks are given the tours from their places only if that takes so few walks in all.
const MAX_ONWARD: usize = 512;

/// Sets of achievers, in order, each with a bit for each that must be visited before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Visits {
    all: [(u32, u16); MAX_VISITS],
    count: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::plan) struct TourBound {
    /// Those for which an evaluation has made a table. A save keeps no tables.
    asked: Vec<Visits>,
    /// The most that one evaluation spends on tables. Until its table is whole, a state has no bound.
    allowance: u64,
    /// By set: how far it is from the start, unless it has no place or has been left out.
    distances: Vec<Option<f64>>,
    #[serde(skip)]
    tables: FxHashMap<Visits, usize>,
    /// For each visit that can come first and each of its actions: the least that the tour costs from there.
    #[serde(skip)]
    onward: Vec<i64>,
    #[serde(skip)]
    latest: (Visits, usize),
    /// By landmark.
    #[serde(skip)]
    earlier: Vec<u16>,
    #[serde(skip)]
    chosen: Vec<(u32, u32)>,
    #[serde(skip)]
    pub spent: u64,
}

impl Hash for Visits {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.all
            .iter()
            .take(self.count)
            .for_each(|(set, earlier)| hasher.write_u64(u64::from(*set) << 16 | u64::from(*earlier)));
    }
}

impl Visits {
    fn first_ones(&self) -> impl Iterator<Item = (usize, u32)> {
        self.all[..self.count]
            .iter()
            .enumerate()
            .filter(|(_, (_, earlier))| *earlier == 0)
            .map(|(at, (set, _))| (at, *set))
    }

    fn without(&self, gone: usize) -> Visits {
        let (mut rest, low) = (Visits { count: self.count - 1, ..Visits::default() }, (1 << gone) - 1);
        for (to, at) in rest.all.iter_mut().zip((0..self.count).filter(|at| *at != gone)) {
            let (set, earlier) = self.all[at];
            *to = (set, earlier & low | earlier >> 1 & !low);
        }
        rest
    }

    /// At most, for its table and all below it.
    fn walks(&self, sets: &AchieverSets) -> u64 {
        let (mut subsets, mut places, mut pairs) = (1, 0, 0);
        for (at, (set, earlier)) in self.all[..self.count].iter().enumerate() {
            let is_free_of = |other: usize| earlier >> other & 1 == 0 && self.all[other].1 >> at & 1 == 0;
            subsets <<= u32::from((0..at).any(is_free_of));
            pairs += places * sets.actions[*set].len() as u64;
            places += sets.actions[*set].len() as u64;
        }
        subsets * pairs / 2
    }
}

fn reach_of(ground: &GroundTask, action: u32) -> &Reach {
    ground.action(action).reach.as_ref().unwrap_or(&Reach::ANYWHERE)
}

impl TourBound {
    pub fn begin(&mut self, ground: &GroundTask, sets: &AchieverSets, from: Point, allowance: u64) {
        self.allowance = allowance;
        let distance = |set: u32| {
            sets.actions[set].iter().try_fold(f64::INFINITY, |least, action| {
                Some(least.min(ground.action(*action).reach.filter(|reach| !reach.arrived)?.shortfall(from, true)))
            })
        };
        self.distances.clear();
        self.distances.extend((0..sets.actions.len()).map(distance));
        self.asked.clear();
        self.tables.clear();
        self.onward.clear();
        self.latest = Default::default();
        self.spent = 2 * sets.actions.items().len() as u64;
    }

    /// Makes the tables again after a load. False if no search could have asked for them.
    pub fn restore(&mut self, ground: &GroundTask, sets: &AchieverSets) -> bool {
        let is_sound = |visits: &Visits| {
            visits.all.get(..visits.count).is_some_and(|all| all.iter().all(|(set, _)| *set < sets.actions.len()))
                && visits.walks(sets) <= MAX_WALKS
        };
        let is_sound = self.distances.len() == sets.actions.len() as usize && self.asked.iter().all(is_sound);
        (0..self.asked.len()).filter(|_| is_sound).for_each(|at| _ = self.build(ground, sets, self.asked[at]));
        self.spent = 0;
        is_sound
    }

    /// The least that the moves from here cost, for the state that `landmarks` has just evaluated.
    pub fn bound(&mut self, ground: &GroundTask, landmarks: &CountedLandmarks, from: Point) -> i64 {
        let (visits, known) = self.choose(landmarks);
        self.asked.extend(known.is_none().then_some(visits));
        let table = known.or_else(|| self.build(ground, &landmarks.sets, visits));
        self.latest = table.map(|table| (visits, table)).unwrap_or_default();
        let ways = self
            .ways_on(&landmarks.sets)
            .map(|(action, onward)| ground.move_cost.cost(reach_of(ground, action).shortfall(from, true)) + onward);
        let (count, least) = ways.fold((0, IMPOSSIBLE), |(count, least), cost| (count + 1, least.min(cost)));
        self.spent += 3 * count;
        if self.latest.0.count == 0 { 0 } else { least }
    }

    /// The actions that can be the first visit in the latest state, each with the least that the tour costs after it.
    pub fn ways_on<'s>(&'s self, sets: &'s AchieverSets) -> impl Iterator<Item = (u32, i64)> {
        let (visits, table) = &self.latest;
        visits.first_ones().flat_map(|(_, set)| &sets.actions[set]).copied().zip(self.onward[*table..].iter().copied())
    }

    /// The least that the latest state's tour costs from one of so many other places.
    pub fn from(&mut self, ground: &GroundTask, sets: &AchieverSets, place: &Reach, places: usize) -> i64 {
        let count: usize = self.latest.0.first_ones().map(|(_, set)| sets.actions[set].len()).sum();
        if count == 0 || count * places > MAX_ONWARD {
            return 0;
        }
        self.spent += 3 * count as u64;
        let through = |(action, onward)| ground.move_cost.cost(gap(place, reach_of(ground, action))) + onward;
        self.ways_on(sets).map(through).fold(IMPOSSIBLE, i64::min)
    }

    /// As many of the landmarks with places as a table has room for, and that table if it has been made.
    fn choose(&mut self, landmarks: &CountedLandmarks) -> (Visits, Option<usize>) {
        let placed = landmarks.landmarks.iter().zip(0..).filter(|(it, _)| self.distances[it.set as usize].is_some());
        self.chosen.clear();
        self.chosen.extend(placed.map(|(landmark, index)| (landmark.set, index)));
        loop {
            if self.chosen.len() <= MAX_VISITS {
                let visits = self.in_order(landmarks);
                let known = self.tables.get(&visits).copied();
                if known.is_some() || visits.walks(&landmarks.sets) <= MAX_WALKS {
                    return (visits, known);
                }
            }
            let distance = |at: &usize| self.distances[self.chosen[*at].0 as usize].unwrap_or(0.0);
            let nearest = (0..self.chosen.len()).min_by(|one, other| distance(one).total_cmp(&distance(other)));
            self.spent += self.chosen.len() as u64;
            // For good, so that later states come to the same tables.
            self.distances[self.chosen.swap_remove(nearest.unwrap_or(0)).0 as usize] = None;
        }
    }

    fn in_order(&mut self, landmarks: &CountedLandmarks) -> Visits {
        self.chosen.sort_unstable();
        // Each starts with its own bit, which the end takes off.
        self.earlier.clear();
        self.earlier.resize(landmarks.landmarks.len(), 0);
        self.chosen.iter().enumerate().for_each(|(at, (_, landmark))| self.earlier[*landmark as usize] = 1 << at);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(first, then) in landmarks.orderings.iter().rev() {
                let more = self.earlier[first as usize] & !self.earlier[then as usize];
                self.earlier[then as usize] |= more;
                has_grown |= more != 0;
            }
            self.spent += landmarks.orderings.len() as u64;
        }
        self.earlier[0] = (1 << self.chosen.len()) - 1;
        let mut visits = Visits { count: self.chosen.len(), ..Visits::default() };
        for (at, (visit, (set, landmark))) in visits.all.iter_mut().zip(&self.chosen).enumerate() {
            *visit = (*set, self.earlier[*landmark as usize] & !(1 << at));
        }
        self.spent += 30;
        visits
    }

    fn build(&mut self, ground: &GroundTask, sets: &AchieverSets, visits: Visits) -> Option<usize> {
        self.table(ground, sets, visits, self.spent.saturating_add(self.allowance))
    }

    /// Where its part of `onward` starts. `None` if it has spent more than `until`; the smaller tables are kept.
    fn table(&mut self, ground: &GroundTask, sets: &AchieverSets, visits: Visits, until: u64) -> Option<usize> {
        self.spent += 10;
        if let Some(table) = self.tables.get(&visits) {
            return Some(*table);
        }
        let mut tables = [0; MAX_VISITS];
        for (at, _) in visits.first_ones() {
            tables[at] = self.table(ground, sets, visits.without(at), until).filter(|_| self.spent <= until)?;
        }
        let table = self.onward.len();
        for (at, set) in visits.first_ones() {
            let rest = visits.without(at);
            for from in sets.actions[set].iter().map(|action| reach_of(ground, *action)) {
                let (mut least, mut next) = (if rest.count == 0 { 0 } else { IMPOSSIBLE }, tables[at]);
                for (_, set) in rest.first_ones() {
                    for (action, onward) in sets.actions[set].iter().zip(&self.onward[next..]) {
                        if *onward < least {
                            least = least.min(ground.move_cost.cost(gap(from, reach_of(ground, *action))) + onward);
                        }
                    }
                    next += sets.actions[set].len();
                }
                self.spent += 3 * (next - tables[at]) as u64 + 4;
                self.onward.push(least);
            }
        }
        self.tables.insert(visits, table);
        Some(table)
    }
}
