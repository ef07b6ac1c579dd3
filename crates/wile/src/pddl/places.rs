//! Every point at which a route can end, and the moves between them.
//!
//! Where a move stops depends on where it began, unless its `within` is 0. With two such targets
//! there can be no end of new points, and routes are then followed for only so many moves.

use std::collections::{BTreeMap, BTreeSet};

use super::ground::{Destination, Ground, Trip};
use crate::ActionId;
use crate::geometry::Point;

/// Unless a number of moves is asked for, routes are followed as far as this many places allow.
const USUAL_PLACES: usize = 400;
const MAX_PLACES: usize = 4000;
/// Each may be a search of the game's map.
const MAX_TRIPS: usize = 4_000_000;
/// Points that differ only by rounding are one place.
const GRAINS_PER_UNIT: f64 = 1e9;

type Grain = [i128; 3];
/// A place, a destination and a way to move.
type TripKey = (usize, usize, ActionId);

pub(super) struct Places {
    /// The agent starts at the first.
    pub points: Vec<Point>,
    /// Longer routes may be missing. `None` if none is.
    pub max_moves: Option<usize>,
    index: BTreeMap<Grain, usize>,
    /// The pairs of a place and a destination that is in range there.
    reached: BTreeSet<(usize, usize)>,
    trips: BTreeMap<TripKey, Trip>,
}

impl Places {
    pub fn find(
        ground: Ground<'_>,
        movers: &BTreeSet<ActionId>,
        destinations: &[Destination],
        max_moves: Option<usize>,
    ) -> Result<Places, String> {
        let (start, (reached, trips)) = (ground.present.at, Default::default());
        let mut places =
            Places { points: vec![start], max_moves: None, index: [(grain(start), 0)].into(), reached, trips };
        let mut latest = 0;
        for moves in 0.. {
            if places.points.len().saturating_mul(destinations.len()).saturating_mul(movers.len()) > MAX_TRIPS {
                return Err("too many combinations of actions, targets and places to list".into());
            }
            let room = if max_moves.is_some() || moves == 0 { MAX_PLACES } else { USUAL_PLACES };
            let mut next = BTreeMap::new();
            for place in latest..places.points.len() {
                for (key, trip) in places.survey(ground, place, movers, destinations)? {
                    if !places.index.contains_key(&grain(trip.end)) {
                        if next.len() > room {
                            continue;
                        }
                        next.entry(grain(trip.end)).or_insert(trip.end);
                    }
                    places.trips.insert(key, trip);
                }
            }
            latest = places.points.len();
            let has_room = latest + next.len() <= room;
            if next.is_empty() {
                break;
            } else if max_moves == Some(moves) || !has_room && room < MAX_PLACES {
                return Ok(Places { max_moves: Some(moves), ..places });
            } else if !has_room {
                return Err(format!("`within`: move {} can end in more than {MAX_PLACES} places", moves + 1));
            }
            places.index.extend(next.keys().copied().zip(latest..));
            places.points.extend(next.into_values());
        }
        Ok(places)
    }

    /// Notes what is in range at a place, and gives the moves to all that is not.
    fn survey(
        &mut self,
        ground: Ground<'_>,
        place: usize,
        movers: &BTreeSet<ActionId>,
        destinations: &[Destination],
    ) -> Result<Vec<(TripKey, Trip)>, String> {
        let (from, mut trips) = (self.points[place], Vec::new());
        for (index, to) in destinations.iter().enumerate() {
            if ground.is_reached(to, from)? {
                self.reached.insert((place, index));
            } else if to.beyond <= to.within {
                for &action in movers {
                    trips.extend(ground.trip(action, from, to)?.map(|trip| ((place, index, action), trip)));
                }
            }
        }
        Ok(trips)
    }

    pub fn is_reached(&self, place: usize, destination: usize) -> bool {
        self.reached.contains(&(place, destination))
    }

    /// A move's length and where it ends, unless it is needless, has no way or ends beyond `max_moves`.
    pub fn after_move(&self, place: usize, destination: usize, action: ActionId) -> Option<(f64, usize)> {
        let trip = self.trips.get(&(place, destination, action))?;
        Some((trip.length, *self.index.get(&grain(trip.end))?))
    }
}

fn grain(point: Point) -> Grain {
    point.map(|axis| (axis * GRAINS_PER_UNIT).round() as i128)
}
