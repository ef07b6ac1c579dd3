//! All that an action or goal could be bound to, and which of those are worth a row.

use rustc_hash::FxHashSet;

use crate::geometry::distance;
use crate::ids::{Binding, MAX_FURTHER, NONE};
use crate::model::Aim;
use crate::plan::{Role, Task};
use crate::world::Present;

/// Of each action or goal, only so many of the nearest candidates are explained.
pub(super) const MAX_CANDIDATES: usize = 16;
/// Further targets multiply. A search tries no more choices than this either.
pub(super) const MAX_COMBINED: usize = 1 << 16;

/// Before any filter. Each target goes with each choice of further targets.
pub(super) struct Choices {
    /// With further targets, nearest first.
    pub targets: Vec<i64>,
    /// As a binding has them. Just `NONE` if it has no further targets.
    pub further: Vec<i64>,
}

impl Choices {
    pub fn of(present: &Present<'_>, aim: &Aim) -> Choices {
        let (mut targets, mut all) = (Vec::new(), vec![[NONE; MAX_FURTHER]]);
        present.for_each_target(aim, |target, _| targets.push(target.object));
        for (index, further) in aim.further.iter().enumerate() {
            let objects = present.objects_of(further.kind).iter().map(|(it, _)| it.to_raw());
            let mut objects: Vec<_> = objects.filter(|it| *it != present.me()).collect();
            objects.sort_by_cached_key(|object| farness(present, *object));
            let longer = |earlier: [i64; MAX_FURTHER]| {
                objects.iter().map(move |it| std::array::from_fn(|at| if at == index { *it } else { earlier[at] }))
            };
            all = all.into_iter().flat_map(longer).take(MAX_COMBINED).collect();
        }
        if !aim.further.is_empty() {
            targets.sort_by_cached_key(|object| farness(present, *object));
        }
        Choices { targets, further: all.into_iter().map(|further| present.world.bind(NONE, further).with).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() || self.further.is_empty()
    }

    /// Those whose target `fits`.
    pub fn bindings(&self, fits: impl Fn(i64) -> bool) -> Vec<Binding> {
        let targets = self.targets.iter().filter(|object| fits(**object));
        let all = targets.flat_map(|&object| self.further.iter().map(move |&with| Binding { object, with }));
        all.take(MAX_COMBINED.max(self.targets.len())).collect()
    }
}

/// It sorts as the distance from the agent does.
pub(super) fn farness(present: &Present<'_>, object: i64) -> u64 {
    present.world.locate(object).map_or(0, |at| distance(present.at, at).to_bits())
}

/// Whether the operator has the goal's target and further targets, where it must.
pub(super) fn suits_goal(present: &Present<'_>, task: &Task, operator: u32, own: Binding, of_goal: Binding) -> bool {
    let (model, world) = (present.model, present.world);
    let mut ties = task.way(model, operator).aim.ties_to(&model.goal_ways[task.goal_way].aim);
    (!task.follows_goal(operator) || own.object == of_goal.object)
        && (task.role(operator) != Role::Finish
            || ties.all(|(here, there)| world.further(own)[here] == world.further(of_goal)[there]))
}

/// How to pick the rows for an aim whose candidates are too many or too alike to list by distance.
pub(super) struct Shortlist<'a> {
    pub aim: &'a Aim,
    /// These come first.
    pub is_open: &'a dyn Fn(Binding) -> bool,
    /// For a target alone: it is closed whatever goes with it, so one row will do.
    pub is_closed: &'a dyn Fn(Binding) -> bool,
    /// They need no row.
    pub chosen: &'a [Binding],
}

impl Shortlist<'_> {
    /// The rows, and how many are left over.
    pub fn of(&self, present: &Present<'_>, mut pool: Vec<Binding>) -> (Vec<Binding>, usize) {
        let passes = |it: Binding| self.aim.further.is_empty() || present.all_hold(&self.aim.when_target, it);
        pool.retain(|it| !self.chosen.contains(it));
        pool.sort_by_cached_key(|&it| {
            let further = present.world.further(it).map(|object| (farness(present, object), object));
            (!(self.is_open)(it), !passes(it), farness(present, it.object), it.object, further)
        });
        pool.dedup();
        let (mut targets, mut further): (FxHashSet<_>, FxHashSet<_>) =
            self.chosen.iter().map(|it| (it.object, it.with)).unzip();
        let (mut rows, mut others) = (Vec::new(), 0);
        for binding in pool {
            // That two do not go together is no news if each has a row already.
            let is_new = targets.insert(binding.object) | further.insert(binding.with);
            if !is_new && !passes(binding) || rows.contains(&binding.bare()) {
                continue;
            } else if rows.len() == MAX_CANDIDATES {
                others += 1;
            } else {
                rows.push(if binding.with != NONE && (self.is_closed)(binding.bare()) {
                    binding.bare()
                } else {
                    binding
                });
            }
        }
        (rows, others)
    }
}
