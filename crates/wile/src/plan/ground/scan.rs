//! Goes through the objects of a kind, by distance or by index.
//!
//! A scan that meets many closed objects goes on in their pool. One that outlasts its slice pauses, and the next
//! decision takes it up.

use serde::{Deserialize, Serialize};

use super::finder::{Extent, Finder, WORK_OF_A_FILTER};
use crate::geometry::{Point, distance};
use crate::ids::{Binding, KindId};
use crate::plan::work::Work;
use crate::world::{Among, Candidates, Denial, FEW_OBJECTS, Outward, Present, Rank};

/// Up to so many closed objects are looked at, and waited for, one by one.
const MAX_CLOSED: u32 = 12;

/// A shorter scan is made again in each tick of a decision.
const LEAST_TO_KEEP: u32 = 16;

const WORK_OF_A_SCAN: Work = Work::parts(8);

#[derive(Clone, Debug, Default)]
pub(super) struct ScanBuffers {
    passed: Vec<i64>,
    by_distance: Candidates,
    in_radius: Vec<u32>,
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
type Keeper<'a> = &'a mut dyn FnMut(&mut Finder, Binding, Point) -> bool;

impl Scan {
    pub fn is_ahead_of(&self, other: &Scan) -> bool {
        self.next > other.next
    }

    pub fn is_sound(&self) -> bool {
        self.from.iter().all(|axis| axis.is_finite())
    }
}

impl Finder {
    pub(super) fn scan(
        &mut self,
        present: &Present<'_>,
        (kind, pool): (KindId, Option<u32>),
        extent: Extent<'_>,
        judge: Keeper<'_>,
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
        self.buffers.passed.clear();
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
            if self.is_paused { self.buffers.passed.extend(earlier) } else { pass.replay(self, &earlier) }
        }
        let far = f64::from_bits(scan.next.0);
        self.cut_at = (pass.wanted == 0 && (pass.looked as usize) < objects.len()).then_some(far);
        self.was_limited = (pass.looked as usize) < objects.len();
        if let Some(pool) = pool.filter(|_| scan.closed > MAX_CLOSED) {
            self.refused.truncate(refused_before);
            let radius = if pass.wanted == 0 { far } else { extent.radius.max(0.0) };
            let can_be_full = present.model.words.kinds[kind.index()].capacity.is_some();
            self.refused.extend(can_be_full.then_some(Denial::Area { pool, radius: radius.to_bits() }));
        }
        if self.pause_at.is_some() && (self.is_paused || pass.looked > LEAST_TO_KEEP) {
            self.scans.push(Scan { passed: self.buffers.passed.clone(), ..scan });
        }
    }
}

/// One tick's part of a scan.
struct ScanPass<'a, 'j, 'w> {
    present: &'a Present<'w>,
    kind: KindId,
    pool: Option<u32>,
    extent: Extent<'a>,
    judge: Keeper<'j>,
    looked: u32,
    wanted: u32,
}

impl<'w> ScanPass<'_, '_, 'w> {
    fn consider(&mut self, finder: &mut Finder, target: Binding, at: Point) {
        self.looked += 1;
        if target.object != self.present.me() && (self.judge)(finder, target, at) {
            self.wanted -= 1;
            finder.buffers.passed.extend(finder.pause_at.map(|_| target.object));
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
        let (mut found, mut goes_on) = (std::mem::take(&mut finder.buffers.by_distance), true);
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
        finder.buffers.by_distance = found;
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
        let (mut indices, mut is_whole) = (std::mem::take(&mut finder.buffers.in_radius), false);
        while !is_whole {
            let among = self.among(scan);
            indices.clear();
            let mut take_in = |(centre, size)| {
                world.within(among, centre, size, |index, at| {
                    let is_wanted =
                        index >= first && detour.is_none_or(|it| it.allows(at) && distance(from, at) <= radius);
                    indices.extend(is_wanted.then_some(index));
                    !(is_wanted && self.is_one_too_many(among, scan, index))
                })
            };
            is_whole = match detour.as_ref().and_then(|detour| detour.discs(radius)) {
                Some(mut discs) => discs.all(take_in),
                None => take_in((from, radius)),
            };
        }
        indices.sort_unstable();
        indices.dedup();
        scan.next.1 = indices.iter().copied().find(|index| !self.look_at(finder, *index)).unwrap_or(count);
        finder.buffers.in_radius = indices;
    }
}
