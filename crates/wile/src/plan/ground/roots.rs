//! A goal's candidates. Each is the root of its own branch of one search.

use serde::{Deserialize, Serialize};

use super::finder::{Extent, Finder};
use super::further::{Completion, Tries, counts_as_choice};
use super::least_cost::planned_bounds;
use super::relaxation::UNKNOWN_TARGET;
use crate::ids::Binding;
use crate::model::{GoalWay, Targets};
use crate::number::{self, LIMIT};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;
use crate::world::{FEW_OBJECTS, Present, Reach, Waiver};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::plan) struct Root {
    pub target: Binding,
    pub reach: Option<Reach>,
    cost: i64,
    multiplier: i64,
}

impl Root {
    pub fn new(present: &Present<'_>, way: &GoalWay, target: Binding) -> Root {
        Root {
            target,
            reach: present.reach(&way.aim, target),
            cost: present.eval(&way.cost, target),
            multiplier: present.eval(&way.score_multiplier, target).max(1),
        }
    }

    /// One that scores under `cutoff` at any cost at which some candidate of the goal does.
    pub(super) fn best_possible(sim: Simulator<'_, '_>, cutoff: i64) -> Root {
        let [cost, multiplier] =
            [&sim.goal().cost, &sim.goal().score_multiplier].map(|it| planned_bounds(sim, it, UNKNOWN_TARGET));
        let multiplier = if cutoff > 0 { multiplier.low } else { multiplier.high };
        Root { target: UNKNOWN_TARGET, reach: None, cost: cost.low, multiplier: multiplier.max(1) }
    }

    /// A plan that costs more than this cannot score under `cutoff`. It errs on the high side.
    pub fn most_cost(&self, cutoff: i64) -> f64 {
        let (total, own) = ((cutoff + 1) as f64 / self.multiplier as f64, number::to_f64(self.cost));
        total - own + (total.abs() + own.abs()) * 1e-9 + 1e-3
    }

    /// A cost from which on no plan scores under `cutoff`.
    pub fn least_cost_for(&self, cutoff: i64) -> i64 {
        let cost =
            if self.multiplier == number::ONE { cutoff - self.cost } else { number::from_f64(self.most_cost(cutoff)) };
        if self.score(cost.max(0)) >= cutoff && cutoff < IMPOSSIBLE { cost } else { IMPOSSIBLE }
    }

    pub fn is_sound(&self) -> bool {
        self.cost.unsigned_abs() <= LIMIT as u64 && (1..=LIMIT).contains(&self.multiplier)
    }

    #[inline]
    pub fn score(&self, plan_cost: i64) -> i64 {
        if plan_cost >= IMPOSSIBLE {
            return IMPOSSIBLE;
        }
        number::mul(number::add(self.cost, plan_cost.min(LIMIT)), self.multiplier)
    }
}

/// Fills `roots` with the candidates of one way of a goal.
pub(in crate::plan) fn find_roots(sim: Simulator<'_, '_>, waiver: Waiver, finder: &mut Finder, roots: &mut Vec<Root>) {
    match sim.present.goal_barrier(&sim.goal().aim, waiver) {
        Some(_) => roots.clear(),
        None => find_open_roots(sim, waiver, finder, roots),
    }
}

/// The same, for a way that is known to be open.
#[inline]
pub(in crate::plan) fn find_open_roots(
    sim: Simulator<'_, '_>,
    waiver: Waiver,
    finder: &mut Finder,
    roots: &mut Vec<Root>,
) {
    roots.clear();
    finder.cut_at = None;
    let (present, way) = (sim.present, sim.goal());
    match (waiver, way.aim.targets) {
        _ if !way.aim.further.is_empty() => find_with_further(sim, waiver, finder, roots),
        _ if let Some(target) = waiver.only_target() => roots.extend(admit_root(sim, waiver, target, finder)),
        (_, Targets::None) => {
            let is_open = present.root_barrier(way, Binding::NONE, waiver.spares(&way.aim, Binding::NONE)).is_none();
            roots.extend(is_open.then(|| Root::new(present, way, Binding::NONE)));
        }
        _ => find_among_objects(sim, waiver, finder, roots),
    }
}

#[inline(never)]
fn find_with_further(sim: Simulator<'_, '_>, waiver: Waiver, finder: &mut Finder, roots: &mut Vec<Root>) {
    let (present, way, mut targets) = (sim.present, sim.goal(), Vec::new());
    let barrier = |target| present.root_barrier(way, target, waiver.spares(&way.aim, target));
    let held = waiver.held().filter(|_| way.aim.option.is_none());
    match waiver.only_target() {
        Some(target) => targets.extend(admit_root(sim, waiver, target, finder).map(|_| target)),
        None => finder.find(
            present,
            &way.aim,
            Extent { key: u32::MAX - (finder.doublings << 8), held, ..Extent::ALL },
            barrier,
            |it| sim.task.may_reach(present, it),
            |target, _| {
                targets.push(target);
                true
            },
        ),
    }
    let counts = |whole| counts_as_choice(barrier(whole));
    let (mut how, mut tries) = (Completion::of(&way.aim, &counts), Tries::default());
    how.held = held;
    for target in targets {
        finder.complete(present, how, target, &mut tries, &mut |finder, target| {
            finder.work += Work::parts(4);
            roots.extend(barrier(target).is_none().then(|| Root::new(present, way, target)));
        });
    }
    finder.cut_at = if tries.was_cut { Some(0.0) } else { finder.cut_at };
}

fn find_among_objects(sim: Simulator<'_, '_>, waiver: Waiver, finder: &mut Finder, roots: &mut Vec<Root>) {
    let (present, way, horizon) = (sim.present, sim.goal(), finder.horizon);
    let is_large = matches!(way.aim.targets, Targets::Kind(kind) if present.objects_of(kind).len() > FEW_OBJECTS);
    let outward = horizon.as_ref().filter(|_| is_large && way.aim.nearest.is_none());
    let extent = Extent {
        radius: outward.map_or(f64::INFINITY, |horizon| horizon.radius_of_roots(sim)),
        nearest: outward.and_then(|horizon| horizon.nearest),
        detour: None,
        operator: None,
        is_filtered: true,
        held: None,
        key: u32::MAX - horizon.as_ref().and_then(|horizon| horizon.nearest).unwrap_or(0) - (finder.doublings << 8),
    };
    // The nearest few are all searched, as a scan for ones that could win might be long.
    let judge = outward.filter(|horizon| horizon.cutoff() < IMPOSSIBLE && horizon.nearest.is_none());
    let (mut start, mut abstract_state) = std::mem::take(&mut finder.root_state);
    finder.extra_work = Work::parts(if judge.is_some() { 8 } else { 1 });
    judge.into_iter().for_each(|_| sim.task.layout.start(present, &mut start));
    finder.find(
        present,
        &way.aim,
        extent,
        |target| present.root_barrier(way, target, waiver.spares(&way.aim, target)),
        |target| sim.task.may_reach(present, target),
        |target, _| {
            let root = Root::new(present, way, target);
            let may_win = judge.is_none_or(|horizon| {
                sim.abstract_state(&start, target, &mut abstract_state);
                horizon.root_may_win(sim, &root, sim.task.table.bound(&abstract_state))
            });
            roots.extend(may_win.then_some(root));
            may_win
        },
    );
    (finder.root_state, finder.extra_work) = ((start, abstract_state), Work::default());
}

/// The root for one target, if the goal is open on it. `nearest` is not applied.
pub(in crate::plan) fn admit_root(
    sim: Simulator<'_, '_>,
    waiver: Waiver,
    target: Binding,
    finder: &mut Finder,
) -> Option<Root> {
    let (present, way) = (sim.present, sim.goal());
    let is_open = waiver.only_target().is_none_or(|only| only == target.bare())
        && present.goal_barrier(&way.aim, waiver).is_none()
        && present.is_still_aimed_at(&way.aim, target)
        && finder.passes(present.root_barrier(way, target, waiver.spares(&way.aim, target)), target);
    is_open.then(|| Root::new(present, way, target))
}
