//! Local search on a tour: 2-opt, Or-opt and action elimination.
//!
//! Straight lines suggest the changes, and the real rules decide.

use super::tour::{Simulation, Stop, Subproblem, Tour};
use crate::geometry::{Point, distance};
use crate::number::LIMIT;
use crate::plan::technique::Technique;

/// So many neighbouring places may move as one.
const MAX_BLOCK: usize = 3;
/// Of the changes that look good for one place, only so many are walked.
const MAX_TRIES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct LocalSearch {
    /// The stops to try, and what came of them.
    changed: Vec<Stop>,
    trial: Tour,
    put_off: Vec<Stop>,
    /// The start, then each stop that has a place, with its index.
    places: Vec<(Point, usize)>,
    /// Each with its change in cost, the place to go after, and the candidate.
    neighbors: Vec<(i64, usize, u32)>,
}

/// A tour that reaches its goal, being worked on.
pub(super) struct Incumbent<'a, 'w> {
    pub subproblem: Subproblem<'a, 'w>,
    pub tour: &'a mut Tour,
    pub simulation: &'a mut Simulation,
    pub cost: i64,
    /// Work stops when the simulation has spent this.
    pub allowance: u64,
}

impl Incumbent<'_, '_> {
    fn has_time(&self) -> bool {
        self.simulation.spent < self.allowance
    }
}

impl LocalSearch {
    /// Leaves out the runs that the goal can do without. Unless `at_any_cost`, only where that is no dearer.
    pub fn eliminate_actions(&mut self, incumbent: &mut Incumbent<'_, '_>, at_any_cost: bool) -> bool {
        let (before, mut index) = (incumbent.cost, incumbent.tour.stops.len());
        while index > 0 && incumbent.has_time() {
            index -= 1;
            let mut cut = 1;
            while let Some(&stop) = incumbent.tour.stops.get(index).filter(|_| cut > 0 && incumbent.has_time()) {
                self.changed.clone_from(&incumbent.tour.stops);
                if cut < stop.times {
                    self.changed[index].times -= cut;
                } else {
                    self.changed.remove(index);
                }
                let to_beat = if at_any_cost { i64::MAX } else { incumbent.cost + 1 };
                match self.walk(incumbent, index, to_beat) {
                    Ok(()) if cut >= stop.times => break,
                    Ok(()) => cut *= 2,
                    Err(_) => cut /= 2,
                }
            }
            index = index.min(incumbent.tour.stops.len());
        }
        incumbent.cost != before
    }

    /// Reorders the stops and swaps their candidates until no change helps.
    pub fn shorten(&mut self, incumbent: &mut Incumbent<'_, '_>) {
        if incumbent.subproblem.grounding.moves.is_empty()
            || !incumbent.subproblem.techniques.has(Technique::LocalSearch)
        {
            return;
        }
        self.find_places(incumbent);
        let (mut place, mut without_gain) = (0, 0);
        while without_gain < self.places.len() - 1 && incumbent.has_time() {
            place = place % (self.places.len() - 1) + 1;
            if self.two_opt(incumbent, place) || (1..=MAX_BLOCK).any(|block| self.or_opt(incumbent, place, block)) {
                self.find_places(incumbent);
                without_gain = 0;
            } else {
                without_gain += 1;
            }
        }
    }

    fn find_places(&mut self, Incumbent { subproblem, tour, .. }: &Incumbent<'_, '_>) {
        let placed = tour.stops.iter().enumerate().filter(|(_, stop)| subproblem.operator(**stop).has_within);
        self.places.clear();
        self.places.push((subproblem.sim.present.at, 0));
        self.places.extend(placed.map(|(index, stop)| (subproblem.candidate(*stop).reach.at, index)));
    }

    /// The cost of going from a point to a place. Past the last is the goal's, if it has one.
    fn leg(&self, subproblem: Subproblem<'_, '_>, from: Point, to: usize) -> i64 {
        let to = self.places.get(to).map(|(at, _)| *at).or(subproblem.root.reach.map(|reach| reach.at));
        to.map_or(0, |to| subproblem.grounding.move_cost.cost(distance(from, to)))
    }

    /// Where the stops of a place begin. Those with no place of their own go with the one before.
    fn first_stop(&self, incumbent: &Incumbent<'_, '_>, place: usize) -> usize {
        self.places.get(place).map_or(incumbent.tour.stops.len(), |(_, index)| *index)
    }

    /// Tries going through the places from `first` to some later one backward.
    fn two_opt(&mut self, incumbent: &mut Incumbent<'_, '_>, first: usize) -> bool {
        let (subproblem, before, at) = (incumbent.subproblem, self.places[first - 1].0, self.places[first].0);
        self.neighbors.clear();
        for last in first + 1..self.places.len() {
            let old = self.leg(subproblem, before, first) + self.leg(subproblem, self.places[last].0, last + 1);
            let change = self.leg(subproblem, before, last) + self.leg(subproblem, at, last + 1) - old;
            self.neighbors.extend((change < 0).then_some((change, last, 0)));
        }
        incumbent.simulation.spent += (self.places.len() - first) as u64;
        self.neighbors.sort_unstable();
        (0..self.neighbors.len().min(MAX_TRIES / 2)).any(|neighbor| {
            let (start, end) = (self.places[first].1, self.places[self.neighbors[neighbor].1].1);
            self.changed.clone_from(&incumbent.tour.stops);
            self.changed[start..=end].reverse();
            self.walk(incumbent, start, incumbent.cost).is_ok()
        })
    }

    /// Tries `block` places from `first` on elsewhere in the tour; if they are all at one object, also at another.
    fn or_opt(&mut self, incumbent: &mut Incumbent<'_, '_>, first: usize, block: usize) -> bool {
        let last = first + block - 1;
        if last >= self.places.len() {
            return false;
        }
        self.find_or_opt_moves(incumbent, first, last);
        let (start, end) = (self.places[first].1, self.places[last].1 + 1);
        let (mut earliest, mut latest, mut tries) = (0, usize::MAX, 0);
        for neighbor in 0..self.neighbors.len() {
            let (_, after, candidate) = self.neighbors[neighbor];
            let to = if after + 1 == first { start } else { self.first_stop(incumbent, after + 1) };
            if !(earliest..=latest).contains(&to) {
                continue;
            }
            self.changed.clone_from(&incumbent.tour.stops);
            if candidate != self.changed[start].candidate {
                retarget(incumbent.subproblem, &mut self.changed[start..end], candidate);
            }
            if to <= start {
                self.changed[to..end].rotate_right(end - start);
            } else {
                self.changed[start..to].rotate_left(end - start);
            }
            // A stop that came too early or too late will do so further off too.
            match self.walk(incumbent, to.min(start), incumbent.cost) {
                Ok(()) => return true,
                Err(Some(failed)) if to < start && failed < end => earliest = to + 1,
                Err(Some(failed)) if to > start && failed + (end - start) < to => latest = failed + (end - start),
                Err(_) => {}
            }
            tries += 1;
            if tries == MAX_TRIES {
                break;
            }
        }
        false
    }

    fn find_or_opt_moves(&mut self, incumbent: &mut Incumbent<'_, '_>, first: usize, last: usize) {
        let (subproblem, stops) = (incumbent.subproblem, &incumbent.tour.stops);
        let (stop, before) = (stops[self.places[first].1], self.places[first - 1].0);
        let saved = self.leg(subproblem, before, first) + self.leg(subproblem, self.places[last].0, last + 1)
            - self.leg(subproblem, before, last + 1);
        let runs_at = |candidate: u32| -> u32 {
            stops.iter().filter(|other| other.candidate == candidate).map(|other| other.times).sum()
        };
        // Sources run out: none is asked for more than the most that the tour takes from one.
        let is_one_object = self.places[first..=last].iter().all(|(at, _)| *at == self.places[first].0);
        let may_run_out = is_one_object && !subproblem.operator(stop).ignores_target;
        let alike = stops.iter().filter(|other| may_run_out && other.operator == stop.operator);
        let most = alike.map(|other| runs_at(other.candidate)).max().unwrap_or(u32::MAX);
        self.neighbors.clear();
        for other in subproblem.stops(stop.operator) {
            let is_same = other.candidate == stop.candidate;
            if !is_same && (!is_one_object || may_run_out && runs_at(other.candidate) + stop.times > most) {
                continue;
            }
            let dearer = subproblem.candidate(other).least_cost - subproblem.candidate(stop).least_cost;
            let dearer = dearer.saturating_mul(stop.times.into()).clamp(-LIMIT, LIMIT);
            let entry = subproblem.candidate(other).reach.at;
            let exit = if is_one_object { entry } else { self.places[last].0 };
            incumbent.simulation.spent += 1 + self.places.len() as u64;
            for after in (0..first - usize::from(is_same)).chain(last + 1..self.places.len()) {
                let (from, next) = (self.places[after].0, if after + 1 == first { last + 1 } else { after + 1 });
                let added = subproblem.grounding.move_cost.cost(distance(from, entry))
                    + self.leg(subproblem, exit, next)
                    - self.leg(subproblem, from, next);
                let change = added + dearer - saved;
                self.neighbors.extend((change < 0).then_some((change, after, other.candidate)));
            }
        }
        self.neighbors.sort_unstable();
    }

    /// Walks `self.changed`, which is the tour's own up to `from`, and keeps it if it costs less than `to_beat`.
    ///
    /// A stop with no place that cannot be made yet is put off. The error is any other that cannot.
    fn walk(&mut self, incumbent: &mut Incumbent<'_, '_>, from: usize, to_beat: i64) -> Result<(), Option<usize>> {
        let (subproblem, simulation) = (incumbent.subproblem, &mut *incumbent.simulation);
        self.trial.copy_from(incumbent.tour, from);
        self.trial.rewind_to_end(simulation);
        self.put_off.clear();
        simulation.spent += 2 + from as u64 / 2;
        for (index, &stop) in self.changed.iter().enumerate().skip(from) {
            let mut make = |stop: Stop| {
                let is_made = simulation.visit(subproblem, stop).is_some();
                if is_made {
                    self.trial.push(stop, simulation);
                    self.trial.join_last();
                } else {
                    self.trial.rewind_to_end(simulation);
                }
                is_made
            };
            if make(stop) {
                self.put_off.retain(|stop| !make(*stop));
            } else if subproblem.operator(stop).has_within
                || subproblem.grounding.moves.is_empty()
                || self.put_off.len() == MAX_BLOCK
            {
                return Err(Some(index));
            } else {
                self.put_off.push(stop);
            }
            if simulation.cost >= to_beat {
                return Err(None);
            }
        }
        incumbent.cost = simulation.finish(subproblem).filter(|cost| *cost < to_beat).ok_or(None)?;
        incumbent.tour.copy_from(&self.trial, self.trial.stops.len());
        Ok(())
    }
}

/// Moves the stops that share the first one's target to the target of `candidate`.
fn retarget(subproblem: Subproblem<'_, '_>, stops: &mut [Stop], candidate: u32) {
    let (old, new) =
        (subproblem.candidate(stops[0]).target, subproblem.grounding.candidates[candidate as usize].target);
    for stop in stops.iter_mut().filter(|stop| subproblem.candidate(**stop).target == old) {
        let moved = subproblem.stops(stop.operator).find(|other| subproblem.candidate(*other).target == new);
        stop.candidate = moved.map_or(stop.candidate, |moved| moved.candidate);
    }
}
