//! What the game says of a move.

use std::rc::Rc;

use super::terrain::Terrain;
use super::walls::{Walls, length_of};
use crate::model::{Point, between, distance};

/// How many spots on the rim a flight tries, besides the nearest.
const WAYS_OUT: usize = 6;

#[derive(Clone, Default)]
pub enum Ground {
    #[default]
    Open,
    Terrain(Terrain),
    Walls {
        walls: Rc<Walls>,
        /// The game says where each move ends, and not only how long the whole way is.
        gives_ends: bool,
    },
}

/// A move, as the game is asked about it.
pub struct Errand {
    pub action: usize,
    pub from: Point,
    pub target: usize,
    pub to: Point,
    pub within: f64,
    pub by_path: bool,
    pub away_from: Option<Point>,
}

#[derive(Clone, Copy, Debug)]
pub enum Reply {
    Length(f64),
    EndsAt { end: Point, length: f64 },
}

impl Ground {
    pub fn reply(&self, errand: &Errand) -> Option<Reply> {
        let &Errand { action, from, target, to, .. } = errand;
        match self {
            Ground::Open => Some(Reply::Length(distance(from, to))),
            Ground::Terrain(terrain) => terrain.length(action, from, target, distance(from, to)).map(Reply::Length),
            Ground::Walls { walls, gives_ends: false } => Some(Reply::Length(length_of(&walls.route(from, to)?))),
            Ground::Walls { walls, gives_ends: true } => {
                let route = match errand.away_from {
                    Some(centre) if !walls.is_clear(from, to) => walls.way_out(from, centre, to, WAYS_OUT),
                    _ => walls.route(from, to),
                };
                Some(stop_on(&route?, errand))
            }
        }
    }
}

/// The first point of the route that is in range.
fn stop_on(route: &[Point], errand: &Errand) -> Reply {
    let (last, whole, mut gone) = (route[route.len() - 1], length_of(route), 0.0);
    for &[from, to] in route.array_windows().filter(|_| errand.within > 0.0) {
        let length = distance(from, to);
        let along = match errand.by_path {
            true => (whole - errand.within - gone).max(0.0),
            false => entry(from, to, last, errand.within).map_or(f64::INFINITY, |share| share * length),
        };
        if along <= length {
            return Reply::EndsAt {
                end: if along == 0.0 { from } else { between(from, to, along / length) },
                length: gone + along,
            };
        }
        gone += length;
    }
    Reply::EndsAt { end: last, length: whole }
}

/// The share of the way at which a line enters a ball: the lesser root of a quadratic.
fn entry(from: Point, to: Point, centre: Point, radius: f64) -> Option<f64> {
    let a = distance(from, to).powi(2);
    let half_b: f64 = (0..3).map(|axis| (to[axis] - from[axis]) * (from[axis] - centre[axis])).sum();
    let c = distance(from, centre).powi(2) - radius * radius;
    if c <= 0.0 {
        Some(0.0)
    } else {
        Some((-half_b - (half_b * half_b - a * c).sqrt()) / a).filter(|share| *share >= 0.0)
    }
}
