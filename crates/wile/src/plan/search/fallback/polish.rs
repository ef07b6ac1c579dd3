//! Makes a tour cheaper by small changes. Straight lines suggest them, and the real rules decide.

use super::tour::{Job, Stop, Tour, Walker};
use crate::geometry::{Point, distance};
use crate::number::LIMIT;

/// So many neighbouring places may move as one.
const MAX_BLOCK: usize = 3;
/// Of the changes that look good for one place, only so many are walked.
const MAX_TRIES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Polisher {
    /// The stops to try, and what came of them.
    changed: Vec<Stop>,
    trial: Tour,
    put_off: Vec<Stop>,
    /// The start, then each stop that has a place, with its index.
    places: Vec<(Point, usize)>,
    /// Each with its change in cost, the place to go after, and the candidate.
    ideas: Vec<(i64, usize, u32)>,
}

/// A tour that reaches its goal, being worked on.
pub(super) struct Bench<'a, 'w> {
    pub job: Job<'a, 'w>,
    pub tour: &'a mut Tour,
    pub walker: &'a mut Walker,
    pub cost: i64,
    /// Work stops when the walker has spent this.
    pub allowance: u64,
}

impl Bench<'_, '_> {
    fn has_time(&self) -> bool {
        self.walker.spent < self.allowance
    }
}

impl Polisher {
    /// Leaves out the runs that the goal can do without. Unless `at_any_cost`, only where that is no dearer.
    pub fn trim(&mut self, bench: &mut Bench<'_, '_>, at_any_cost: bool) -> bool {
        let (before, mut index) = (bench.cost, bench.tour.stops.len());
        while index > 0 && bench.has_time() {
            index -= 1;
            let mut cut = 1;
            while let Some(&stop) = bench.tour.stops.get(index).filter(|_| cut > 0 && bench.has_time()) {
                self.changed.clone_from(&bench.tour.stops);
                if cut < stop.times {
                    self.changed[index].times -= cut;
                } else {
                    self.changed.remove(index);
                }
                let to_beat = if at_any_cost { i64::MAX } else { bench.cost + 1 };
                match self.walk(bench, index, to_beat) {
                    Ok(()) if cut >= stop.times => break,
                    Ok(()) => cut *= 2,
                    Err(_) => cut /= 2,
                }
            }
            index = index.min(bench.tour.stops.len());
        }
        bench.cost != before
    }

    /// Reorders the stops and swaps their candidates until no change helps.
    pub fn shorten(&mut self, bench: &mut Bench<'_, '_>) {
        if bench.job.grounding.moves.is_empty() {
            return;
        }
        self.find_places(bench);
        let (mut place, mut in_vain) = (0, 0);
        while in_vain < self.places.len() - 1 && bench.has_time() {
            place = place % (self.places.len() - 1) + 1;
            if self.turn_round(bench, place) || (1..=MAX_BLOCK).any(|block| self.shift(bench, place, block)) {
                self.find_places(bench);
                in_vain = 0;
            } else {
                in_vain += 1;
            }
        }
    }

    fn find_places(&mut self, Bench { job, tour, .. }: &Bench<'_, '_>) {
        let placed = tour.stops.iter().enumerate().filter(|(_, stop)| job.operator(**stop).has_within);
        self.places.clear();
        self.places.push((job.sim.present.at, 0));
        self.places.extend(placed.map(|(index, stop)| (job.candidate(*stop).reach.at, index)));
    }

    /// The cost of going from a point to a place. Past the last is the goal's, if it has one.
    fn leg(&self, job: Job<'_, '_>, from: Point, to: usize) -> i64 {
        let to = self.places.get(to).map(|(at, _)| *at).or(job.root.reach.map(|reach| reach.at));
        to.map_or(0, |to| job.grounding.pace.cost(distance(from, to)))
    }

    /// Where the stops of a place begin. Those with no place of their own go with the one before.
    fn first_stop(&self, bench: &Bench<'_, '_>, place: usize) -> usize {
        self.places.get(place).map_or(bench.tour.stops.len(), |(_, index)| *index)
    }

    /// Tries going through the places from `first` to some later one backward.
    fn turn_round(&mut self, bench: &mut Bench<'_, '_>, first: usize) -> bool {
        let (job, before, at) = (bench.job, self.places[first - 1].0, self.places[first].0);
        self.ideas.clear();
        for last in first + 1..self.places.len() {
            let old = self.leg(job, before, first) + self.leg(job, self.places[last].0, last + 1);
            let change = self.leg(job, before, last) + self.leg(job, at, last + 1) - old;
            self.ideas.extend((change < 0).then_some((change, last, 0)));
        }
        bench.walker.spent += (self.places.len() - first) as u64;
        self.ideas.sort_unstable();
        (0..self.ideas.len().min(MAX_TRIES / 2)).any(|idea| {
            let (start, end) = (self.places[first].1, self.places[self.ideas[idea].1].1);
            self.changed.clone_from(&bench.tour.stops);
            self.changed[start..=end].reverse();
            self.walk(bench, start, bench.cost).is_ok()
        })
    }

    /// Tries `block` places from `first` on elsewhere in the tour; if they are all at one object, also at another.
    fn shift(&mut self, bench: &mut Bench<'_, '_>, first: usize, block: usize) -> bool {
        let last = first + block - 1;
        if last >= self.places.len() {
            return false;
        }
        self.find_shifts(bench, first, last);
        let (start, end) = (self.places[first].1, self.places[last].1 + 1);
        let (mut earliest, mut latest, mut tries) = (0, usize::MAX, 0);
        for idea in 0..self.ideas.len() {
            let (_, after, candidate) = self.ideas[idea];
            let to = if after + 1 == first { start } else { self.first_stop(bench, after + 1) };
            if !(earliest..=latest).contains(&to) {
                continue;
            }
            self.changed.clone_from(&bench.tour.stops);
            if candidate != self.changed[start].candidate {
                retarget(bench.job, &mut self.changed[start..end], candidate);
            }
            if to <= start {
                self.changed[to..end].rotate_right(end - start);
            } else {
                self.changed[start..to].rotate_left(end - start);
            }
            // A stop that came too early or too late will do so further off too.
            match self.walk(bench, to.min(start), bench.cost) {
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

    fn find_shifts(&mut self, bench: &mut Bench<'_, '_>, first: usize, last: usize) {
        let (job, stops) = (bench.job, &bench.tour.stops);
        let (stop, before) = (stops[self.places[first].1], self.places[first - 1].0);
        let saved = self.leg(job, before, first) + self.leg(job, self.places[last].0, last + 1)
            - self.leg(job, before, last + 1);
        let runs_at = |candidate: u32| -> u32 {
            stops.iter().filter(|other| other.candidate == candidate).map(|other| other.times).sum()
        };
        // Sources run out: none is asked for more than the most that the tour takes from one.
        let is_one_object = self.places[first..=last].iter().all(|(at, _)| *at == self.places[first].0);
        let may_run_out = is_one_object && !job.operator(stop).ignores_target;
        let alike = stops.iter().filter(|other| may_run_out && other.operator == stop.operator);
        let most = alike.map(|other| runs_at(other.candidate)).max().unwrap_or(u32::MAX);
        self.ideas.clear();
        for other in job.stops(stop.operator) {
            let is_same = other.candidate == stop.candidate;
            if !is_same && (!is_one_object || may_run_out && runs_at(other.candidate) + stop.times > most) {
                continue;
            }
            let dearer = job.candidate(other).least_cost - job.candidate(stop).least_cost;
            let dearer = dearer.saturating_mul(stop.times.into()).clamp(-LIMIT, LIMIT);
            let entry = job.candidate(other).reach.at;
            let exit = if is_one_object { entry } else { self.places[last].0 };
            bench.walker.spent += 1 + self.places.len() as u64;
            for after in (0..first - usize::from(is_same)).chain(last + 1..self.places.len()) {
                let (from, next) = (self.places[after].0, if after + 1 == first { last + 1 } else { after + 1 });
                let added = job.grounding.pace.cost(distance(from, entry)) + self.leg(job, exit, next)
                    - self.leg(job, from, next);
                let change = added + dearer - saved;
                self.ideas.extend((change < 0).then_some((change, after, other.candidate)));
            }
        }
        self.ideas.sort_unstable();
    }

    /// Walks `self.changed`, which is the tour's own up to `from`, and keeps it if it costs less than `to_beat`.
    ///
    /// A stop with no place that cannot be made yet is put off. The error is any other that cannot.
    fn walk(&mut self, bench: &mut Bench<'_, '_>, from: usize, to_beat: i64) -> Result<(), Option<usize>> {
        let (job, walker) = (bench.job, &mut *bench.walker);
        self.trial.copy_from(bench.tour, from);
        self.trial.recall_end(walker);
        self.put_off.clear();
        walker.spent += 2 + from as u64 / 2;
        for (index, &stop) in self.changed.iter().enumerate().skip(from) {
            let mut make = |stop: Stop| {
                let is_made = walker.visit(job, stop).is_some();
                if is_made {
                    self.trial.push(stop, walker);
                    self.trial.join_last();
                } else {
                    self.trial.recall_end(walker);
                }
                is_made
            };
            if make(stop) {
                self.put_off.retain(|stop| !make(*stop));
            } else if job.operator(stop).has_within || job.grounding.moves.is_empty() || self.put_off.len() == MAX_BLOCK
            {
                return Err(Some(index));
            } else {
                self.put_off.push(stop);
            }
            if walker.cost >= to_beat {
                return Err(None);
            }
        }
        bench.cost = walker.finish(job).filter(|cost| *cost < to_beat).ok_or(None)?;
        bench.tour.copy_from(&self.trial, self.trial.stops.len());
        Ok(())
    }
}

/// Moves the stops that share the first one's target to the target of `candidate`.
fn retarget(job: Job<'_, '_>, stops: &mut [Stop], candidate: u32) {
    let (old, new) = (job.candidate(stops[0]).target, job.grounding.candidates[candidate as usize].target);
    for stop in stops.iter_mut().filter(|stop| job.candidate(**stop).target == old) {
        let moved = job.stops(stop.operator).find(|other| job.candidate(*other).target == new);
        stop.candidate = moved.map_or(stop.candidate, |moved| moved.candidate);
    }
}
