//! Finds the candidates of a goal or an action, within `search_radius` and `nearest`.

use crate::geometry::{Point, distance};
use crate::ids::{Binding, ObjectId};
use crate::model::{Aim, Targets};
use crate::world::{Barrier, Candidates, Present};

/// Buffers for finding candidates.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Finder {
    /// The objects that were passed over because they are claimed.
    pub refused: Vec<ObjectId>,
    /// How often each `nearest` is doubled.
    pub doublings: u32,
    /// The latest `find` left candidates out for `nearest`.
    pub was_cut: bool,
    by_distance: Candidates,
    in_radius: Vec<usize>,
}

impl Finder {
    /// Notes a claimed object, and says whether the candidate passes.
    #[inline]
    pub fn passes(&mut self, barrier: Option<Barrier<'_>>, target: Binding) -> bool {
        if let Some(Barrier::Claimed) = barrier {
            self.refused.extend(ObjectId::from_raw(target.object));
        }
        barrier.is_none()
    }

    /// Calls `keep` with each candidate that `barrier` lets through and `search_radius`, `horizon` and `nearest` keep.
    ///
    /// With `nearest`, objects are tried in order of distance, so sensors are not asked about far ones. Those that
    /// the agent cannot get to, or that fail `may_use`, are passed over and do not count.
    #[inline]
    pub fn find<'m>(
        &mut self,
        present: &Present<'_>,
        aim: &Aim,
        horizon: f64,
        barrier: impl Fn(Binding) -> Option<Barrier<'m>>,
        may_use: impl Fn(Binding) -> bool,
        mut keep: impl FnMut(Binding, Point),
    ) {
        self.was_cut = false;
        let radius = present.search_radius(aim).min(horizon);
        let (Targets::Kind(kind), true) = (aim.targets, aim.nearest.is_some() || radius < f64::INFINITY) else {
            return present.for_each_target(aim, |target, at| {
                let is_near = radius == f64::INFINITY || distance(present.at, at) <= radius;
                if is_near && self.passes(barrier(target), target) {
                    keep(target, at);
                }
            });
        };
        let (objects, mut by_distance) = (present.objects_of(kind), std::mem::take(&mut self.by_distance));
        let mut in_radius = std::mem::take(&mut self.in_radius);
        let mut wanted = aim.nearest.map_or(u32::MAX, |count| count.saturating_mul(1 << self.doublings));
        let mut unseen = objects.len();
        let mut consider = |index: usize| {
            let (target, at) = (Binding::to(objects[index].0.to_raw()), objects[index].1);
            let counts =
                || may_use(target) && present.failed_approach(aim, target).is_none() && present.has_path(aim, target);
            if target.object != present.me()
                && self.passes(barrier(target), target)
                && (aim.nearest.is_none() || counts())
            {
                keep(target, at);
                wanted -= 1;
            }
            unseen -= 1;
            wanted > 0
        };
        if aim.nearest.is_some() {
            present.world.nearest(kind, present.at, radius, &mut by_distance, consider);
        } else {
            present.world.nearest(kind, present.at, radius, &mut by_distance, |index| {
                in_radius.push(index);
                true
            });
            // Ties go the same way with a radius as without.
            in_radius.sort_unstable();
            in_radius.drain(..).all(&mut consider);
        }
        (self.by_distance, self.in_radius, self.was_cut) = (by_distance, in_radius, wanted == 0 && unseen > 0);
    }
}
