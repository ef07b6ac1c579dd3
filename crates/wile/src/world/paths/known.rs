//! Answers about paths, and what they say of moves that were not asked about.

use serde::{Deserialize, Serialize};

use super::{MovePath, PlannedMove};
use crate::geometry::{Point, TOLERANCE, distance};
use crate::ids::Binding;

/// A running move keeps its answer until its target has moved by this share of the way that is left.
pub(super) const CLOSE_ENOUGH: f64 = 0.05;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct KnownPath {
    pub of: PlannedMove,
    /// `None` means no way. While the question is open, it is what is assumed.
    pub path: Option<MovePath>,
    /// How far the start may be from others that the same earlier move leads to.
    pub spread: f64,
    /// If the agent has stood at the start: the ground that it had covered by then.
    pub covered: Option<f64>,
    pub is_open: bool,
    pub is_taken: bool,
    /// The map has changed since it was asked.
    pub is_stale: bool,
    pub serial: u64,
    pub asked_at: i64,
}

/// Sorted by target.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct KnownPaths(Vec<KnownPath>);

/// What the answers so far say about a move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Inference {
    Known {
        path: Option<MovePath>,
        is_open: bool,
    },
    /// It is no shorter than this, which is infinite if it has no way.
    AtLeast(f64),
}

/// Where the agent is, and how it has come there.
#[derive(Clone, Copy)]
pub(super) struct WalkSoFar {
    pub at: Point,
    pub covered: f64,
    /// It has gone on foot, by this action, ever since it had covered this much.
    pub unbroken_since: f64,
    pub action: Option<u32>,
    /// The target of the running move.
    pub toward: Option<Binding>,
    /// A search that has paused may start so far back.
    pub lag: f64,
}

impl KnownPath {
    pub(super) fn new(of: PlannedMove, path: Option<MovePath>, spread: f64) -> KnownPath {
        let (is_open, is_taken, is_stale) = Default::default();
        KnownPath { of, path, spread, covered: None, is_open, is_taken, is_stale, serial: 0, asked_at: 0 }
    }

    pub fn is_sound(&self) -> bool {
        let PlannedMove { from, reach, .. } = self.of;
        let points = [from, reach.at].into_iter().chain(self.path.map(|path| path.end));
        let lengths = [reach.beyond, self.spread].into_iter().chain(self.covered).chain(self.path.map(|it| it.length));
        points.flatten().all(|axis| axis.abs() <= 4e12)
            && lengths.into_iter().all(|length| (0.0..f64::INFINITY).contains(&length))
            && reach.within >= 0.0
    }

    /// How far the agent has walked since it stood at the start, if that is known.
    pub(super) fn walked(&self, trail: &WalkSoFar) -> Option<f64> {
        self.covered.filter(|covered| *covered >= trail.unbroken_since).map(|covered| trail.covered - covered)
    }

    /// What is left of it for an agent that has followed it so far, and whose target may have moved a little.
    pub(super) fn rest(&self, asked: &PlannedMove, walked: f64) -> Option<MovePath> {
        let (path, was, is) = (self.path?, self.of.reach.at, asked.reach.at);
        let end = std::array::from_fn(|axis| path.end[axis] + (is[axis] - was[axis]));
        let gain = distance(asked.from, is) - distance(asked.from, was);
        let length = path.length - walked + if asked.reach.is_too_near(asked.from) { -gain } else { gain };
        Some(MovePath { length: length.max(asked.reach.straight_path(asked.from).length), end, ..path })
    }

    /// Whether the running move can go on with it.
    fn still_serves(&self, asked: &PlannedMove, walked: f64) -> bool {
        let (left, moved) =
            (self.path.map_or(0.0, |it| it.length) - walked, distance(self.of.reach.at, asked.reach.at));
        match asked.reach.by_path {
            // It must not count as there on a guess.
            true => moved == 0.0 && left > TOLERANCE,
            false => moved <= CLOSE_ENOUGH * left.max(0.0),
        }
    }
}

impl KnownPaths {
    pub fn iter(&self) -> std::slice::Iter<'_, KnownPath> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, KnownPath> {
        self.0.iter_mut()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn retain(&mut self, keep: impl FnMut(&KnownPath) -> bool) {
        self.0.retain(keep);
    }

    pub fn insert(&mut self, known: KnownPath) {
        self.0.insert(self.0.partition_point(|other| other.of.target <= known.of.target), known);
    }

    pub(super) fn toward(&self, target: Binding) -> impl Iterator<Item = &KnownPath> {
        let target = target.bare();
        let first = self.0.partition_point(|known| known.of.target < target);
        self.0[first..].iter().take_while(move |known| known.of.target == target)
    }

    /// With `estimates`, a start that the same earlier move leads to is taken to have no wall between.
    ///
    /// The second answer is whether that made a difference.
    pub(super) fn infer(&self, asked: &PlannedMove, trail: &WalkSoFar, estimates: bool) -> (Inference, bool) {
        let (mut least, mut estimate, mut followed) = (0.0_f64, 0.0_f64, None);
        for known in self.toward(asked.target).filter(|known| !known.is_stale || known.is_open) {
            let (stands_still, is_open) = (known.of.reach.at == asked.reach.at, known.is_open);
            let has_led_here = |path: MovePath| distance(path.end, asked.from) <= TOLERANCE;
            if asked.reach.by_path
                && stands_still
                && known.of.reach.range_key() == asked.reach.range_key()
                && known.path.is_some_and(has_led_here)
                && !(is_open && asked.from == trail.at)
            {
                return (Inference::Known { path: Some(MovePath::to(asked.from, 0.0)), is_open: false }, false);
            }
            if !known.of.is_like(asked) {
                continue;
            }
            if stands_still && known.of.from == asked.from {
                return (Inference::Known { path: known.path, is_open }, false);
            }
            let length = known.path.map_or(f64::INFINITY, |path| path.length);
            match known.walked(trail).filter(|_| asked.from == trail.at) {
                Some(walked) if is_open => {
                    followed = Some(Inference::Known { path: known.rest(asked, walked), is_open })
                }
                Some(walked) if trail.action == Some(asked.action) => {
                    if trail.toward == Some(asked.target) && known.path.is_some() && known.still_serves(asked, walked) {
                        followed = Some(Inference::Known { path: known.rest(asked, walked), is_open });
                    }
                    // Any way from here would have been one from there. A move away leads elsewhere from each spot.
                    if stands_still && asked.reach.beyond == 0.0 {
                        least = least.max(length - walked);
                    }
                }
                _ => {
                    let apart = distance(known.of.from, asked.from);
                    let is_on_trail = || {
                        let was_here = known.walked(trail).is_some() || trail.unbroken_since.is_infinite();
                        was_here
                            && known.covered.is_some()
                            && distance(asked.from, trail.at) < trail.lag * (1.0 + TOLERANCE)
                    };
                    if estimates
                        && stands_still
                        && asked.reach.beyond == 0.0
                        && (apart <= known.spread || is_on_trail())
                    {
                        estimate = estimate.max(length - apart);
                    }
                }
            }
        }
        let straight = || asked.reach.straight_path(asked.from).length;
        match followed {
            Some(followed) => (followed, false),
            None if least == f64::INFINITY => (Inference::Known { path: None, is_open: false }, false),
            None => (Inference::AtLeast(least.max(estimate)), estimate > least && estimate > straight() + TOLERANCE),
        }
    }
}
