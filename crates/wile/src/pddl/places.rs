//! Every point at which a route can end.
//!
//! A move stops `within` short of its target, on the line from where it began. With two such
//! targets there can be no end of new points, and routes are then followed for only so many moves.

use std::collections::BTreeMap;

use crate::geometry::{Point, TOLERANCE, distance};

/// Unless a number of moves is asked for, routes are followed as far as this many places allow.
const USUAL_PLACES: usize = 400;
const MAX_PLACES: usize = 4000;
/// Points that differ only by rounding are one place.
const GRAINS_PER_UNIT: f64 = 1e9;

/// What a move can be for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Destination {
    pub target: i64,
    pub at: Point,
    pub within: f64,
}

impl Destination {
    pub fn is_reached_at(&self, point: Point) -> bool {
        distance(point, self.at) - self.within <= TOLERANCE
    }

    /// Where a move ends that starts out of range.
    fn stop(&self, from: Point) -> Point {
        let share_left = self.within / distance(from, self.at);
        std::array::from_fn(|axis| self.at[axis] + (from[axis] - self.at[axis]) * share_left)
    }
}

pub(super) struct Places {
    /// The agent starts at the first.
    pub points: Vec<Point>,
    /// Longer routes may be missing. `None` if none is.
    pub max_moves: Option<usize>,
    index: BTreeMap<[i128; 3], usize>,
}

impl Places {
    pub fn find(start: Point, destinations: &[Destination], max_moves: Option<usize>) -> Result<Places, String> {
        let mut places = Places { points: vec![start], max_moves: None, index: [(grain(start), 0)].into() };
        let mut latest = 0;
        for moves in 0.. {
            let room = if max_moves.is_some() || moves == 0 { MAX_PLACES } else { USUAL_PLACES };
            let next = places.one_move_from(latest, destinations, room);
            latest = places.points.len();
            match next {
                Some(next) if next.is_empty() => break,
                Some(next) if max_moves != Some(moves) => {
                    for point in next {
                        places.index.insert(grain(point), places.points.len());
                        places.points.push(point);
                    }
                }
                None if room == MAX_PLACES && max_moves != Some(moves) => {
                    return Err(format!("`within`: move {} can end in more than {MAX_PLACES} places", moves + 1));
                }
                _ => return Ok(Places { max_moves: Some(moves), ..places }),
            }
        }
        Ok(places)
    }

    /// The new points that are one move from the places from `first` on, unless there is no room for them.
    fn one_move_from(&self, first: usize, destinations: &[Destination], room: usize) -> Option<Vec<Point>> {
        let mut new = BTreeMap::new();
        for &from in &self.points[first..] {
            for destination in destinations.iter().filter(|destination| !destination.is_reached_at(from)) {
                let stop = destination.stop(from);
                if !self.index.contains_key(&grain(stop)) {
                    new.entry(grain(stop)).or_insert(stop);
                    if self.points.len() + new.len() > room {
                        return None;
                    }
                }
            }
        }
        Some(new.into_values().collect())
    }

    /// Where a move ends, unless that lies beyond `max_moves`.
    pub fn after_move(&self, from: Point, destination: &Destination) -> Option<usize> {
        self.index.get(&grain(destination.stop(from))).copied()
    }
}

fn grain(point: Point) -> [i128; 3] {
    point.map(|axis| (axis * GRAINS_PER_UNIT).round() as i128)
}
