//! How near to its target, and how far from it, a step or goal must be.

use serde::{Deserialize, Serialize};

use super::{MovePath, Present};
use crate::geometry::{Point, TOLERANCE, distance, step_back, stop_short};
use crate::ids::Binding;
use crate::model::Aim;
use crate::number;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reach {
    pub at: Point,
    /// Infinite if there is no `within`.
    pub within: f64,
    /// Zero if there is no `beyond`.
    pub beyond: f64,
    pub by_path: bool,
    /// `arrived_when` holds.
    pub arrived: bool,
}

impl Reach {
    pub const ANYWHERE: Reach = Reach::within([0.0; 3], f64::INFINITY);

    pub const fn within(at: Point, within: f64) -> Reach {
        Reach { at, within, beyond: 0.0, by_path: false, arrived: false }
    }

    /// The least that the agent must still travel. Zero or less means that it is in range, by the straight line.
    #[inline]
    pub fn shortfall(&self, from: Point, has_moved: bool) -> f64 {
        if self.arrived && !has_moved {
            return 0.0;
        }
        let far = distance(from, self.at);
        (if self.beyond > 0.0 { (far - self.within).max(self.beyond - far) } else { far - self.within }) - TOLERANCE
    }

    /// By the straight line, whatever `by_path` says.
    pub fn is_met(&self, from: Point, has_moved: bool) -> bool {
        self.shortfall(from, has_moved) <= 0.0
    }

    /// Whether a move to it can end at more than one spot.
    pub fn is_wide(&self) -> bool {
        self.within > 0.0
    }

    /// Whether a move from here leads away from the target.
    #[inline]
    pub fn is_too_near(&self, from: Point) -> bool {
        self.beyond > 0.0 && distance(from, self.at) < self.beyond - TOLERANCE
    }

    /// The straight move to the nearest spot that fits.
    #[inline]
    pub fn straight_path(&self, from: Point) -> MovePath {
        let far = distance(from, self.at);
        match self.is_too_near(from) {
            true => MovePath::to(step_back(from, self.at, self.beyond), self.beyond - far),
            false => MovePath::to(stop_short(from, self.at, self.within), (far - self.within).max(0.0)),
        }
    }

    /// Tells apart the ranges of one target. It is never negative.
    #[inline]
    pub fn range_key(&self) -> f64 {
        if self.beyond == 0.0 && !self.by_path {
            return self.within;
        }
        let mix = |hash: u64, bits: u64| (hash.rotate_left(29) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        f64::from_bits([self.within.to_bits(), self.beyond.to_bits()].into_iter().fold(self.by_path.into(), mix) >> 2)
    }

    /// Whether all that is in this range is in the other.
    pub fn is_inside(&self, other: &Reach) -> bool {
        self.at == other.at && self.within <= other.within && self.beyond >= other.beyond && !other.by_path
    }
}

impl Present<'_> {
    #[inline(always)]
    pub fn reach_at(&self, aim: &Aim, target: Binding, at: Point) -> Reach {
        if !aim.has_range() {
            return Reach::ANYWHERE;
        }
        let arrived = !aim.arrived_when.is_empty() && self.all_hold(&aim.arrived_when, target);
        let length = |expr| number::to_f64(self.eval(expr, target).max(0));
        let (within, beyond) =
            (aim.within.as_ref().map_or(f64::INFINITY, length), aim.beyond.as_ref().map_or(0.0, length));
        Reach { at, within, beyond, by_path: aim.by_path, arrived }
    }

    /// `None` if `aim` has no range, or its target is gone.
    #[inline]
    pub fn reach(&self, aim: &Aim, target: Binding) -> Option<Reach> {
        if aim.has_range() { self.reach_of_target(aim, target) } else { None }
    }

    #[inline(never)]
    fn reach_of_target(&self, aim: &Aim, target: Binding) -> Option<Reach> {
        Some(self.reach_at(aim, target, self.locate(target.object)?))
    }

    /// Whether the agent would be in range at `from`.
    #[inline]
    pub fn is_in_range(&self, from: Point, has_moved: bool, target: Binding, reach: &Reach) -> bool {
        reach.is_met(from, has_moved)
            && (!reach.by_path || reach.arrived && !has_moved || self.is_near_by_path(from, target, reach))
    }

    /// Whether the agent is in range where it stands.
    #[inline(always)]
    pub fn is_within(&self, target: Binding, reach: &Reach) -> bool {
        if !reach.arrived {
            self.reads.note_margin(reach.shortfall(self.at, false));
        }
        self.is_in_range(self.at, false, target, reach)
    }
}
