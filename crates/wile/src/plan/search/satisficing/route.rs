//! Where a plan goes, in straight lines from middle to middle. It suggests changes, and running them decides.

use super::execution::Stop;
use crate::geometry::{Point, distance};
use crate::number::LIMIT;
use crate::plan::lower::GroundTask;

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// The start, and then where the agent is after each stop.
    places: Vec<Point>,
    /// By stop: the first place that it or a later one has, and the walk there.
    next: Vec<Option<(Point, f64)>>,
}

pub(super) fn place_of(ground: &GroundTask, stop: &Stop) -> Option<Point> {
    ground.action(stop.action).reach.map(|reach| reach.at)
}

/// About what the stops cost, whether or not they work.
pub(super) fn estimate(ground: &GroundTask, from: Point, stops: &[Stop]) -> i64 {
    let add = |(cost, at): (i64, Point), stop: &Stop| {
        let to = place_of(ground, stop).unwrap_or(at);
        let (steps, walk) = (
            ground.action(stop.action).least_cost.saturating_mul(stop.runs.into()),
            ground.move_cost.cost(distance(at, to)),
        );
        (cost.saturating_add(steps).saturating_add(walk).min(LIMIT), to)
    };
    stops.iter().fold((0, from), add).0
}

impl Route {
    pub fn fill(&mut self, ground: &GroundTask, from: Point, stops: &[Stop]) {
        self.places.clear();
        self.places.push(from);
        self.next.clear();
        for place in stops.iter().map(|stop| place_of(ground, stop)) {
            let last = self.places[self.places.len() - 1];
            self.places.push(place.unwrap_or(last));
            self.next.push(place.map(|place| (place, distance(last, place))));
        }
        (1..stops.len()).rev().for_each(|at| self.next[at - 1] = self.next[at - 1].or(self.next[at]));
    }

    pub fn before(&self, stop: usize) -> Point {
        self.places[stop]
    }

    pub fn after(&self, stop: usize) -> Point {
        self.places[stop + 1]
    }

    /// How much longer the walk to a stop, or the next with a place, is from `from` than it is now.
    #[inline]
    pub fn onward(&self, from: Point, stop: usize) -> f64 {
        self.next[stop].map_or(0.0, |(place, walk)| distance(from, place) - walk)
    }

    /// What going from `first` to `last` just before a stop adds, apart from the way between the two.
    #[inline]
    pub fn detour(&self, first: Point, last: Point, stop: usize) -> f64 {
        distance(self.places[stop], first) + self.onward(last, stop)
    }

    /// What going to `place` in place of the stops from `first` up to `end` adds, if they are at one place.
    #[inline]
    pub fn instead(&self, place: Point, first: usize, end: usize) -> f64 {
        distance(self.before(first), place) - distance(self.before(first), self.after(first)) + self.onward(place, end)
    }
}
