//! Chooses the further targets of a candidate, in order, by the rules for candidates.

use super::finder::{Finder, WORK_OF_A_FILTER};
use crate::geometry::distance;
use crate::ids::{Binding, MAX_FURTHER, NONE};
use crate::model::Aim;
use crate::plan::work::Work;
use crate::world::{Among, Barrier, Candidates, Denial, FurtherObjects, Outward, Present};

/// Further targets multiply, and cannot pause. A search that would try more for one action or goal gives up.
const MAX_TRIES: u32 = 1 << 16;
/// After so many tries, a choice is taken to leave some way to make the later ones.
const MAX_LOOK_AHEAD: u32 = 1 << 10;

/// What is known of the further targets beforehand.
#[derive(Clone, Copy)]
pub(super) struct Completion<'a> {
    pub aim: &'a Aim,
    /// Those that the goal has chosen.
    pub fixed: FurtherObjects,
    /// For the one with this index, only these objects are of use. They are sorted.
    pub useful: Option<(usize, &'a [i64])>,
    /// The running goal's binding, which `when` no longer gates.
    pub held: Option<Binding>,
    /// See [`counts_as_choice`].
    counts: &'a dyn Fn(Binding) -> bool,
}

/// A target, its further targets so far, and how many those are.
type Chosen = (i64, FurtherObjects, usize);

/// Whether a whole binding makes its objects count toward their `nearest`. Who waits for a claim must get that far.
pub(super) fn counts_as_choice(barrier: Option<Barrier<'_>>) -> bool {
    matches!(barrier, None | Some(Barrier::Claimed))
}

/// Whether the range can be told before the further targets are chosen.
pub(super) fn has_range_of_its_own(aim: &Aim) -> bool {
    let mut parts = aim.within.iter().chain(&aim.beyond).chain(aim.arrived_when.iter().map(|clause| &clause.expr));
    aim.further.is_empty() || parts.all(|part| part.further_needed() == 0)
}

/// What [`Finder::complete`] has come across.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tries {
    count: u32,
    /// A `nearest` has left some out.
    pub was_cut: bool,
}

type Collector<'a> = &'a mut dyn FnMut(&mut Finder, Binding);

impl<'a> Completion<'a> {
    pub fn of(aim: &'a Aim, counts: &'a dyn Fn(Binding) -> bool) -> Self {
        Completion { aim, fixed: [NONE; MAX_FURTHER], useful: None, held: None, counts }
    }

    /// Whether the one with this index passes its `when`.
    fn is_open(&self, present: &Present<'_>, target: i64, chosen: FurtherObjects, index: usize) -> bool {
        let is_held =
            |held: Binding| held.object == target && present.world.further(held)[..=index] == chosen[..=index];
        chosen[index] != present.me()
            && (self.held.is_some_and(is_held)
                || present.all_hold(self.aim.when_of_further(index), present.world.bind(target, chosen)))
    }

    fn has_sequel(&self, present: &Present<'_>, (target, mut chosen, index): Chosen, tries: &mut u32) -> bool {
        let Some(further) = self.aim.further.get(index) else {
            return (self.counts)(present.world.bind(target, chosen));
        };
        let radius = present.radius_of(further);
        present.objects_of(further.kind).iter().any(|(object, at)| {
            (chosen[index], *tries) = (object.to_raw(), *tries + 1);
            *tries > MAX_LOOK_AHEAD
                || distance(present.at, *at) <= radius
                    && self.is_open(present, target, chosen, index)
                    && self.has_sequel(present, (target, chosen, index + 1), tries)
        })
    }
}

impl Finder {
    /// Calls `keep` with each way to complete `target`. The caller must still judge the whole.
    pub(super) fn complete(
        &mut self,
        present: &Present<'_>,
        how: Completion<'_>,
        target: Binding,
        tries: &mut Tries,
        keep: Collector<'_>,
    ) {
        self.choose(present, how, (target.object, [NONE; MAX_FURTHER], 0), tries, keep);
    }

    /// Whether there is a way to complete `target`. Without one it does not count toward a `nearest`.
    #[inline(never)]
    pub(super) fn can_complete(&mut self, present: &Present<'_>, how: Completion<'_>, target: Binding) -> bool {
        self.look_ahead(present, how, (target.object, [NONE; MAX_FURTHER], 0), &mut Tries::default())
    }

    /// Of the targets that were refused from `first` on, keeps those that go with a useful first further target.
    pub(super) fn wait_only_for_useful(&mut self, present: &Present<'_>, aim: &Aim, useful: &[i64], first: usize) {
        let (how, mut tries) = (Completion::of(aim, &|_| true), 0);
        let mut goes_with = |target: i64, object: &i64| {
            tries += 1;
            how.is_open(present, target, [*object, NONE, NONE], 0)
        };
        let is_useless =
            |it: &mut Denial| matches!(*it, Denial::Object(target) if !useful.iter().any(|it| goes_with(target, it)));
        self.refused.extract_if(first.., is_useless).for_each(drop);
        self.work += WORK_OF_A_FILTER * tries;
    }

    fn look_ahead(&mut self, present: &Present<'_>, how: Completion<'_>, chosen: Chosen, tries: &mut Tries) -> bool {
        let mut count = 0;
        let has_sequel = how.has_sequel(present, chosen, &mut count);
        (self.work, tries.count) = (self.work + WORK_OF_A_FILTER * count as usize, tries.count + count);
        has_sequel
    }

    fn choose(
        &mut self,
        present: &Present<'_>,
        how: Completion<'_>,
        (target, chosen, index): Chosen,
        tries: &mut Tries,
        keep: Collector<'_>,
    ) {
        let Some(further) = how.aim.further.get(index) else { return keep(self, present.world.bind(target, chosen)) };
        let (objects, radius) = (present.objects_of(further.kind), present.radius_of(further));
        let useful = how.useful.filter(|(at, _)| *at == index).map(|(_, objects)| objects);
        let is_wanted = |object: i64| {
            [NONE, object].contains(&how.fixed[index]) && useful.is_none_or(|all| all.binary_search(&object).is_ok())
        };
        // Says whether the object counts toward a `nearest`, or `None` to stop.
        let mut consider = |finder: &mut Finder, object: i64| {
            tries.count += 1;
            finder.has_overflowed |= tries.count > MAX_TRIES;
            (tries.count <= MAX_TRIES).then_some(())?;
            finder.work += WORK_OF_A_FILTER;
            let mut chosen = chosen;
            chosen[index] = object;
            let is_open = how.is_open(present, target, chosen, index)
                && (further.nearest.is_none() || finder.look_ahead(present, how, (target, chosen, index + 1), tries));
            let is_available = is_open && present.is_available(object);
            finder.refused.extend((is_open && !is_available && is_wanted(object)).then_some(Denial::Object(object)));
            if is_available && is_wanted(object) {
                finder.choose(present, how, (target, chosen, index + 1), tries, keep);
            }
            Some(is_available)
        };
        if let Some(nearest) = further.nearest {
            let (mut left, mut looked) = (nearest.saturating_mul(1 << self.doublings), 0);
            let (among, outward) =
                (Among { kind: further.kind, pool: None }, Outward { from: present.at, radius, first: (0, 0) });
            present.world.nearest(among, outward, &mut Candidates::default(), &mut |(_, at)| {
                (self.work, looked) = (self.work + Work::parts(2), looked + 1);
                left = consider(self, objects[at as usize].0.to_raw()).map_or(0, |counts| left - u32::from(counts));
                left > 0
            });
            tries.was_cut |= left == 0 && looked < objects.len();
            return;
        }
        let is_near = |object: i64| {
            let body = present.world.object(object);
            body.is_some_and(|it| it.kind == Some(further.kind) && distance(present.at, it.at) <= radius)
        };
        let mut each = |object: i64| !is_near(object) || consider(self, object).is_some();
        _ = match (how.fixed[index], useful) {
            (NONE, None) => objects.iter().all(|(object, _)| each(object.to_raw())),
            (NONE, Some(useful)) => useful.iter().copied().all(each),
            (only, _) => each(only),
        };
    }
}
