//! The targets and further targets that the present leaves open to an action or goal.

use super::selection::Selection;
use crate::geometry::distance;
use crate::ids::{Binding, MAX_FURTHER, NONE};
use crate::model::Aim;
use crate::world::{Barrier, FurtherObjects, Present};

const MAX_TRIES: usize = 1_000_000;

struct Chooser<'c, 'm> {
    present: &'c Present<'m>,
    aim: &'c Aim,
    barrier: &'c dyn Fn(Binding) -> Option<Barrier<'m>>,
    /// For each further target: the objects within its radius, nearest first, and how many of them may count.
    objects: Vec<(Vec<i64>, u32)>,
    found: Vec<Binding>,
    tries: usize,
}

/// Those that pass, nearest first. With no `target` and no `with`, the one choice is `NONE`.
pub(super) fn choices<'m>(
    present: &Present<'m>,
    selection: &Selection,
    aim: &Aim,
    barrier: &dyn Fn(Binding) -> Option<Barrier<'m>>,
) -> Result<Vec<Binding>, String> {
    if present.barrier(aim).is_some() {
        return Ok(Vec::new());
    }
    let nearest_first = |mut all: Vec<(f64, i64)>, radius: f64| {
        all.retain(|(away, _)| *away <= radius);
        all.sort_by(|one, other| one.0.total_cmp(&other.0));
        Vec::from_iter(all.into_iter().map(|(_, object)| object))
    };
    let objects = aim.further.iter().map(|further| {
        let all = present.objects_of(further.kind).iter().map(|(it, at)| (distance(present.at, *at), it.to_raw()));
        let count = further.nearest.map_or(u32::MAX, |count| selection.widened(aim, count));
        (nearest_first(all.filter(|(_, it)| *it != present.me()).collect(), present.radius_of(further)), count)
    });
    let mut chooser = Chooser { present, aim, barrier, objects: objects.collect(), found: Vec::new(), tries: 0 };
    let mut targets = Vec::new();
    present.for_each_target(aim, |target, at| targets.push((distance(present.at, at), target.object)));
    for target in nearest_first(targets, present.search_radius(aim)) {
        if selection.keeps(aim, target) {
            chooser.choose(target, [NONE; MAX_FURTHER], 0)?;
        }
    }
    Ok(chooser.found)
}

impl Chooser<'_, '_> {
    /// Says whether the choices from `index` on can be made, or could be but for a claim.
    fn choose(&mut self, target: i64, mut chosen: FurtherObjects, index: usize) -> Result<bool, String> {
        let present = self.present;
        let Some(&(_, mut left)) = self.objects.get(index) else {
            let whole = present.world.bind(target, chosen);
            let barrier = (self.barrier)(whole);
            self.found.extend(barrier.is_none().then_some(whole));
            return Ok(matches!(barrier, None | Some(Barrier::Claimed)));
        };
        let mut has_any = false;
        for at in 0..self.objects[index].0.len() {
            (chosen[index], self.tries) = (self.objects[index].0[at], self.tries + 1);
            if self.tries > MAX_TRIES {
                return Err(format!("`with`: more than {MAX_TRIES} choices of further targets"));
            }
            if present.all_hold(self.aim.when_of_further(index), present.world.bind(target, chosen))
                && self.choose(target, chosen, index + 1)?
            {
                (has_any, left) = (true, left - u32::from(present.is_available(chosen[index])));
                if left == 0 {
                    break;
                }
            }
        }
        Ok(has_any)
    }
}
