//! Finds the candidates of a goal or an action, within `search_radius` and `nearest`.
//!
//! A scan that meets many closed objects goes on in their pool. One that outlasts its slice pauses, and the next
//! decision takes it up.

use serde::{Deserialize, Serialize};

use super::horizon::{Detour, Horizon};
use crate::geometry::{Point, distance};
use crate::ids::{Binding, KindId};
use crate::model::{Aim, Targets};
use crate::plan::task::{AbstractState, State};
use crate::plan::work::Work;
use crate::world::{Among, Barrier, Candidates, FEW_OBJECTS, Outward, Present, Rank, Reach, Refusal};

/// Up to so many closed objects are looked at, and waited for, one by one.
const MAX_CLOSED: u32 = 12;

/// A shorter scan is made again in each tick of a decision.
const LEAST_TO_KEEP: u32 = 16;

const WORK_OF_A_SCAN: Work = Work::parts(8);
const WORK_OF_A_FILTER: Work = Work::parts(4);

/// Buffers for finding candidates.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Finder {
    /// What was passed over because it is claimed.
    pub refused: Vec<Refusal>,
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
    /// Tells apart the searches that scan for one action.
    pub search_key: u64,
    /// The decision's long scans of earlier ticks, and of this one.
    pub earlier: Vec<Scan>,
    pub scans: Vec<Scan>,
    /// What the caller does with a candidate that has passed its filter.
    pub(super) extra_work: Work,
    pub(super) root_state: (State, AbstractState),
    passed: Vec<i64>,
    by_distance: Candidates,
    in_radius: Vec<u32>,
}

/// Which of an action's or goal's candidates are wanted.
#[derive(Clone, Copy)]
pub(in crate::plan) struct Extent<'a> {
    pub radius: f64,
    /// In place of a `nearest` that it lacks.
    pub nearest: Option<u32>,
    pub detour: Option<Detour<'a>>,
    /// Each takes a test, whatever the agent remembers.
    pub is_filtered: bool,
    /// Tells it from the search's other scans.
    pub key: u32,
}

/// How far a scan has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::plan) struct Scan {
    pub key: (u64, u32),
    from: Point,
    /// In a scan by index, the distance is 0.
    next: Rank,
    closed: u32,
    passed: Vec<i64>,
}

/// Says whether a candidate is kept, and so counts.
type Judge<'a> = &'a mut dyn FnMut(&mut Finder, Binding, Point) -> bool;

impl Extent<'_> {
    pub const ALL: Self = Extent { radius: f64::INFINITY, nearest: None, detour: None, is_filtered: true, key: 0 };
}

impl Scan {
    pub fn is_ahead_of(&self, other: &Scan) -> bool {
        self.next > other.next
    }

    pub fn is_sound(&self) -> bool {
        self.from.iter().all(|axis| axis.is_finite())
    }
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
            self.refused.push(Refusal::Object(target.object));
        }
        barrier.is_none()
    }

    /// Calls `keep` with each candidate that `barrier` lets through and `search_radius`, `extent` and `nearest` keep.
    /// One that it turns down does not count toward the extent's `nearest`.
    ///
    /// With `nearest`, objects are tried in order of distance, so sensors are not asked about far ones. Those that
    /// the agent cannot get to, or that fail `may_use`, are passed over and do not count.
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
        let passes = |finder: &mut Finder, target: Binding| {
            let passes = finder.passes(barrier(target), target);
            finder.work += WORK_OF_A_FILTER * usize::from(extent.is_filtered) + finder.extra_work * usize::from(passes);
            passes
        };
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
                self.scan(present, (kind, aim.pool), extent, &mut |finder, target, at| {
                    let counts = || {
                        may_use(target)
                            && present.failed_approach(aim, target).is_none()
                            && present.has_path(aim, target)
                    };
                    passes(finder, target) && (nearest.is_none() || counts()) && (keep(target, at) || nearest.is_some())
                });
                self.was_limited &= is_limited;
            }
            _ => present.for_each_target(aim, |target, at| {
                if radius < f64::INFINITY && distance(present.at, at) > radius {
                    self.was_limited = is_limited;
                } else if passes(self, target) {
                    keep(target, at);
                }
            }),
        }
    }

    fn scan(
        &mut self,
        present: &Present<'_>,
        (kind, pool): (KindId, Option<u32>),
        extent: Extent<'_>,
        judge: Judge<'_>,
    ) {
        if self.is_paused {
            return;
        }
        let (objects, key, refused_before) =
            (present.objects_of(kind), (self.search_key, extent.key), self.refused.len());
        let pool = pool.filter(|_| objects.len() > FEW_OBJECTS).inspect(|pool| present.note_pool(*pool, false));
        let mut scan = self.earlier.iter().find(|scan| scan.key == key).cloned().unwrap_or_else(|| {
            let closed = if pool.is_some_and(|pool| present.waits_for_pool(pool)) { u32::MAX } else { 0 };
            Scan { key, from: present.at, closed, ..Scan::default() }
        });
        self.work += WORK_OF_A_SCAN;
        self.passed.clear();
        let mut pass =
            ScanPass { present, kind, pool, extent, judge, looked: 0, wanted: extent.nearest.unwrap_or(u32::MAX) };
        let earlier = std::mem::take(&mut scan.passed);
        if extent.nearest.is_some() {
            pass.replay(self, &earlier);
            if pass.wanted > 0 {
                pass.by_distance(self, &mut scan);
            }
        } else {
            pass.by_index(self, &mut scan);
            // They may be many, so they are gone through only once the scan is over, and if there is room.
            let piece = (WORK_OF_A_FILTER + self.extra_work + Work::parts(1)) * earlier.len();
            if !self.is_paused && !earlier.is_empty() && self.pause_at.is_some() && self.work + piece > self.stop_at {
                (self.is_paused, self.wanted) = (true, piece);
            }
            if self.is_paused { self.passed.extend(earlier) } else { pass.replay(self, &earlier) }
        }
        let far = f64::from_bits(scan.next.0);
        self.cut_at = (pass.wanted == 0 && (pass.looked as usize) < objects.len()).then_some(far);
        self.was_limited = (pass.looked as usize) < objects.len();
        if let Some(pool) = pool.filter(|_| scan.closed > MAX_CLOSED) {
            self.refused.truncate(refused_before);
            let radius = if pass.wanted == 0 { far } else { extent.radius.max(0.0) };
            let can_be_full = present.model.words.kinds[kind.index()].capacity.is_some();
            self.refused.extend(can_be_full.then_some(Refusal::Area { pool, radius: radius.to_bits() }));
        }
        if self.pause_at.is_some() && (self.is_paused || pass.looked > LEAST_TO_KEEP) {
            self.scans.push(Scan { passed: self.passed.clone(), ..scan });
        }
    }
}

/// One tick's part of a scan.
struct ScanPass<'a, 'j, 'w> {
    present: &'a Present<'w>,
    kind: KindId,
    pool: Option<u32>,
    extent: Extent<'a>,
    judge: Judge<'j>,
    looked: u32,
    wanted: u32,
}

impl<'w> ScanPass<'_, '_, 'w> {
    fn consider(&mut self, finder: &mut Finder, target: Binding, at: Point) {
        self.looked += 1;
        if target.object != self.present.me() && (self.judge)(finder, target, at) {
            self.wanted -= 1;
            finder.passed.extend(finder.pause_at.map(|_| target.object));
        }
    }

    /// For those that passed in an earlier tick.
    fn replay(&mut self, finder: &mut Finder, earlier: &[i64]) {
        let looked = self.looked;
        for &object in earlier {
            if let Some(body) = self.present.body(object).filter(|body| body.kind == Some(self.kind) && self.wanted > 0)
            {
                self.consider(finder, Binding::to(object), body.at);
            }
        }
        self.looked = looked;
    }

    /// False if the scan pauses instead.
    fn look_at(&mut self, finder: &mut Finder, index: u32) -> bool {
        finder.is_paused = self.looked > LEAST_TO_KEEP && finder.pause_at.is_some_and(|most| finder.work > most);
        if !finder.is_paused {
            let (object, at) = self.present.world.objects_of(self.kind)[index as usize];
            self.pool.into_iter().for_each(|_| self.present.note_claims(object));
            finder.work += Work::parts(1);
            self.consider(finder, Binding::to(object.to_raw()), at);
        }
        !finder.is_paused
    }

    /// The pool, once the scan has met too many objects that it lacks.
    fn among(&self, scan: &Scan) -> Among<'w> {
        let pool = self.pool.filter(|_| scan.closed > MAX_CLOSED).inspect(|pool| self.present.note_pool(*pool, true));
        Among { kind: self.kind, pool: pool.map(|pool| (pool, self.present.blackboard)) }
    }

    /// Counts the object if it is closed. True if that is one too many.
    fn is_one_too_many(&self, among: Among<'_>, scan: &mut Scan, index: u32) -> bool {
        let is_closed =
            among.pool.is_none() && self.pool.is_some_and(|pool| !self.present.world.is_open(pool, index as usize));
        scan.closed += u32::from(is_closed);
        is_closed && scan.closed > MAX_CLOSED
    }

    fn by_distance(&mut self, finder: &mut Finder, scan: &mut Scan) {
        let (mut found, mut goes_on) = (std::mem::take(&mut finder.by_distance), true);
        while std::mem::take(&mut goes_on) {
            let (among, outward) =
                (self.among(scan), Outward { from: scan.from, radius: self.extent.radius, first: scan.next });
            self.present.world.nearest(among, outward, &mut found, &mut |(far, index)| {
                goes_on = self.is_one_too_many(among, scan, index);
                finder.work += Work::parts(2);
                if goes_on || !self.look_at(finder, index) {
                    return false;
                }
                scan.next = (far, index + 1);
                self.wanted > 0
            });
        }
        finder.by_distance = found;
    }

    /// So ties go the same way with a radius as without.
    fn by_index(&mut self, finder: &mut Finder, scan: &mut Scan) {
        let world = self.present.world;
        let (Extent { radius, detour, .. }, (_, first), from) = (self.extent, scan.next, scan.from);
        let count = world.objects_of(self.kind).len() as u32;
        if first >= count || radius == f64::INFINITY && self.pool.is_none() && detour.is_none() {
            scan.next.1 = (first..count).find(|index| !self.look_at(finder, *index)).unwrap_or(count);
            return;
        }
        let (mut indices, mut is_whole) = (std::mem::take(&mut finder.in_radius), false);
        while !is_whole {
            let among = self.among(scan);
            indices.clear();
            is_whole = world.within(among, from, radius, |index, at| {
                let is_wanted = index >= first && detour.is_none_or(|detour| detour.allows(at));
                indices.extend(is_wanted.then_some(index));
                !(is_wanted && self.is_one_too_many(among, scan, index))
            });
        }
        indices.sort_unstable();
        scan.next.1 = indices.iter().copied().find(|index| !self.look_at(finder, *index)).unwrap_or(count);
        finder.in_radius = indices;
    }
}
