//! Chooses the further targets of a candidate, in order, by the rules for candidates.

use super::finder::{Finder, WORK_OF_A_FILTER};
use crate::geometry::distance;
use crate::ids::{Binding, MAX_FURTHER, NONE};
use crate::model::Aim;
use crate::plan::work::Work;
use crate::world::{Among, Candidates, Denial, FurtherObjects, Outward, Present};

/// Further targets multiply, and cannot pause. A search that would try more for one action or goal gives up.
const MAX_TRIES: u32 = 1 << 16;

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
}

/// What [`Finder::complete`] has come across.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tries {
    count: u32,
    /// A `nearest` has left some out.
    pub was_cut: bool,
}

type Keeper<'a> = &'a mut dyn FnMut(&mut Finder, Binding);

impl<'a> Completion<'a> {
    pub fn of(aim: &'a Aim) -> Self {
        Completion { aim, fixed: [NONE; MAX_FURTHER], useful: None, held: None }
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
        keep: Keeper<'_>,
    ) {
        self.choose(present, how, (target.object, [NONE; MAX_FURTHER], 0), tries, keep);
    }

    fn choose(
        &mut self,
        present: &Present<'_>,
        how: Completion<'_>,
        (target, chosen, index): (i64, FurtherObjects, usize),
        tries: &mut Tries,
        keep: Keeper<'_>,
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
            let is_held = how
                .held
                .is_some_and(|held| held.object == target && present.world.further(held)[..=index] == chosen[..=index]);
            let is_open = object != present.me()
                && (is_held || present.all_hold(how.aim.when_of_further(index), present.world.bind(target, chosen)));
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
