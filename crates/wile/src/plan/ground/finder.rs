//! Finds the candidates of a goal or an action, within `search_radius` and `nearest`.

use super::further::{Completion, counts_as_choice, has_range_of_its_own};
use super::horizon::{Detour, Horizon};
use super::scan::{Scan, ScanBuffers};
use crate::geometry::{Point, distance};
use crate::ids::{Binding, KindId};
use crate::model::{Aim, Targets};
use crate::plan::task::{AbstractState, State};
use crate::plan::work::Work;
use crate::world::{Barrier, Denial, FEW_OBJECTS, Present, Reach};

pub(super) const WORK_OF_A_FILTER: Work = Work::parts(4);

/// Buffers for finding candidates.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Finder {
    /// What was passed over because it is claimed.
    pub refused: Vec<Denial>,
    /// What has counted toward a `nearest`, and would not if the game had no path to it.
    pub unasked: Vec<UnaskedCandidate>,
    /// How often each `nearest` is doubled.
    pub doublings: u32,
    /// Only while large kinds are searched from the agent outward.
    pub horizon: Option<Horizon>,
    /// With a horizon: every plan goes to one of these, if there are any.
    pub landmarks: Vec<Reach>,
    /// The latest `find` left out candidates, none nearer than this, as it had enough.
    pub cut_at: Option<f64>,
    /// It left some out for its radius.
    pub was_limited: bool,
    pub work: Work,
    /// With this much work a scan pauses. After that none finds anything.
    pub pause_at: Option<Work>,
    /// It also pauses before a piece of work that would take it past this, and then says what that `wanted`.
    pub stop_at: Work,
    pub wanted: Work,
    pub is_paused: bool,
    /// Further targets have multiplied past their limit, so candidates are missing.
    pub has_overflowed: bool,
    /// Relevance by entry is turned off.
    pub keeps_all_recipes: bool,
    /// Tells apart the searches that scan for one action.
    pub search_key: u64,
    /// The decision's long scans of earlier ticks, and of this one.
    pub earlier: Vec<Scan>,
    pub scans: Vec<Scan>,
    /// What the caller does with a candidate that has passed its filter.
    pub(super) extra_work: Work,
    pub(super) root_state: (State, AbstractState),
    pub(super) buffers: ScanBuffers,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct UnaskedCandidate {
    pub target: Binding,
    pub reach: Reach,
    /// `None` is the goal.
    pub operator: Option<usize>,
    /// None of the candidates that `nearest` left out is nearer than this.
    pub cut_at: f64,
}

/// Which of an action's or goal's candidates are wanted.
#[derive(Clone, Copy)]
pub(in crate::plan) struct Extent<'a> {
    pub radius: f64,
    /// In place of a `nearest` that it lacks.
    pub nearest: Option<u32>,
    pub detour: Option<Detour<'a>>,
    /// Whose candidates they are. `None` is the goal.
    pub operator: Option<usize>,
    /// Each takes a test, whatever the agent remembers.
    pub is_filtered: bool,
    /// Tells it from the search's other scans.
    pub key: u32,
    /// The running goal's binding, which the `when` of its further targets no longer gates.
    pub held: Option<Binding>,
}

impl Extent<'_> {
    pub const ALL: Self = Extent {
        radius: f64::INFINITY,
        nearest: None,
        detour: None,
        operator: None,
        is_filtered: true,
        key: 0,
        held: None,
    };
}

impl Finder {
    /// Tells apart the sets of candidates that one task can be given.
    pub fn breadth(&self) -> u32 {
        self.doublings + (self.horizon.as_ref().and_then(|horizon| horizon.nearest).unwrap_or(0) << 8)
    }

    /// Notes a claimed object, and says whether the candidate passes.
    #[inline]
    pub fn passes(&mut self, barrier: Option<Barrier<'_>>, target: Binding) -> bool {
        if let Some(Barrier::Claimed) = barrier {
            self.refused.push(Denial::Object(target.object));
        }
        barrier.is_none()
    }

    #[inline(always)]
    fn passes_at_a_charge(&mut self, barrier: Option<Barrier<'_>>, target: Binding, is_filtered: bool) -> bool {
        let passes = self.passes(barrier, target);
        self.work += WORK_OF_A_FILTER * usize::from(is_filtered) + self.extra_work * usize::from(passes);
        passes
    }

    fn may_have_path(&mut self, present: &Present<'_>, aim: &Aim, operator: Option<usize>, target: Binding) -> bool {
        let Some(reach) = present.reach(aim, target) else { return true };
        present.can_get_to(target, &reach).unwrap_or_else(|| {
            self.unasked.push(UnaskedCandidate { target, reach, operator, cut_at: 0.0 });
            true
        })
    }

    /// Calls `keep` with each candidate that `barrier` lets through and `search_radius`, `extent` and `nearest` keep.
    /// One that it turns down does not count toward the extent's `nearest`.
    ///
    /// With `nearest`, objects are tried in order of distance, so sensors are not asked about far ones. Those that
    /// the agent cannot get to, that fail `may_use`, or that leave no further targets, are passed over and do not count.
    #[inline]
    pub fn find<'m>(
        &mut self,
        present: &Present<'_>,
        aim: &Aim,
        extent: Extent<'_>,
        barrier: impl Fn(Binding) -> Option<Barrier<'m>>,
        may_use: impl Fn(Binding) -> bool,
        mut keep: impl FnMut(Binding, Point) -> bool,
    ) {
        (self.cut_at, self.was_limited) = (None, false);
        let own_radius = present.search_radius(aim);
        let (radius, is_limited) = (own_radius.min(extent.radius), extent.radius < own_radius);
        let is_filtered = extent.is_filtered;
        let is_plain = |kind: KindId| {
            let most = if extent.is_filtered { FEW_OBJECTS } else { 8 * FEW_OBJECTS };
            aim.nearest.or(extent.nearest).is_none()
                && radius == f64::INFINITY
                && present.objects_of(kind).len() <= most
        };
        match aim.targets {
            Targets::Kind(kind) if !is_plain(kind) => {
                let nearest = aim.nearest.map(|count| count.saturating_mul(1 << self.doublings));
                let extent = Extent { radius, nearest: nearest.or(extent.nearest), ..extent };
                let first_unasked = self.unasked.len();
                self.scan(present, (kind, aim.pool), extent, &mut |finder, target, at| {
                    let can_complete = |finder: &mut Finder| {
                        let counts = |whole| counts_as_choice(barrier(whole));
                        let mut how = Completion::of(aim, &counts);
                        how.held = extent.held;
                        finder.can_complete(present, how, target)
                    };
                    let can_get_there = |finder: &mut Finder| {
                        present.failed_approach(aim, target).is_none()
                            && (!present.has_paths() || finder.may_have_path(present, aim, extent.operator, target))
                    };
                    let counts = |finder: &mut Finder| {
                        may_use(target)
                            && (aim.further.is_empty() || can_complete(finder))
                            && (!has_range_of_its_own(aim) || can_get_there(finder))
                    };
                    finder.passes_at_a_charge(barrier(target), target, is_filtered)
                        && (nearest.is_none() || counts(finder))
                        && (keep(target, at) || nearest.is_some())
                });
                match self.cut_at {
                    Some(far) => self.unasked[first_unasked..].iter_mut().for_each(|unasked| unasked.cut_at = far),
                    None => self.unasked.truncate(first_unasked),
                }
                self.was_limited &= is_limited;
            }
            _ => present.for_each_target(aim, |target, at| {
                if radius < f64::INFINITY && distance(present.at, at) > radius {
                    self.was_limited = is_limited;
                } else if self.passes_at_a_charge(barrier(target), target, is_filtered) {
                    keep(target, at);
                }
            }),
        }
    }
}
