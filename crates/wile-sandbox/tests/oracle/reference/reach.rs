//! Where the agent must stand for a step or a goal, and how a move gets it there.

use super::ground::{Errand, Reply};
use crate::model::{Point, Scene, Value, between, distance, to_float};

const RANGE_TOLERANCE: f64 = 0.001;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Destination {
    pub target: usize,
    pub within: Option<Value>,
    pub beyond: Value,
    pub by_path: bool,
}

impl Destination {
    fn outer_radius(self) -> f64 {
        self.within.map_or(f64::INFINITY, to_float)
    }

    fn is_too_near(self, far: f64) -> bool {
        far < to_float(self.beyond) - RANGE_TOLERANCE
    }

    /// By the straight line.
    pub fn surrounds(self, scene: &Scene, from: Point) -> bool {
        let far = distance(from, scene.at(self.target));
        far <= self.outer_radius() + RANGE_TOLERANCE && !self.is_too_near(far)
    }

    /// For a spot that it surrounds. The agent's first way to move decides.
    pub fn is_near_by_path(self, scene: &Scene, from: Point) -> bool {
        let is_near = |action| self.trip(scene, action, from).is_some_and(|(length, _)| length <= RANGE_TOLERANCE);
        !self.by_path
            || distance(from, scene.at(self.target)) <= RANGE_TOLERANCE
            || scene.moves().next().is_none_or(is_near)
    }

    /// The length of the move by `action` and where it ends, if it has a way.
    pub fn trip(self, scene: &Scene, action: usize, from: Point) -> Option<(f64, Point)> {
        let (centre, target, within) = (scene.at(self.target), self.target, self.outer_radius());
        let (far, beyond) = (distance(from, centre), to_float(self.beyond));
        let errand = if self.is_too_near(far) {
            let outward =
                if far == 0.0 { [1.0, 0.0, 0.0] } else { [0, 1, 2].map(|axis| (from[axis] - centre[axis]) / far) };
            let to = [0, 1, 2].map(|axis| centre[axis] + outward[axis] * beyond);
            Errand { action, from, target, to, within: 0.0, by_path: false, away_from: Some(centre) }
        } else {
            Errand { action, from, target, to: centre, within, by_path: self.by_path, away_from: None }
        };
        Some(match scene.ground.reply(&errand)? {
            Reply::EndsAt { end, length } => (length, end),
            Reply::Length(whole) if errand.away_from.is_some() => (whole, errand.to),
            // Of a path that bends, only its last point is known to be in range.
            Reply::Length(whole) if self.by_path && whole > far.max(within) + RANGE_TOLERANCE => {
                (whole - within, centre)
            }
            Reply::Length(whole) => {
                ((whole - within).max(0.0), if far <= within { from } else { between(centre, from, within / far) })
            }
        })
    }
}
