//! Pairs each operator of a task with the candidates that the present allows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::finder::{Extent, Finder};
use super::further::{Completion, Tries, counts_as_choice};
use super::least_cost::least_cost;
use super::move_cost::MoveCost;
use super::roots::Root;
use super::wanted::{Admission, Wanted};
use crate::geometry::{Point, TOLERANCE};
use crate::ids::Binding;
use crate::model::Targets;
use crate::plan::soundness::{Soundness, is_cost};
use crate::plan::step::{IMPOSSIBLE, MIN_COST};
use crate::plan::task::{Operator, Parameter, Role, StepArgs};
use crate::plan::transition::Simulator;
use crate::plan::work::Work;
use crate::world::{FEW_OBJECTS, Reach};

const WORK_OF_AN_OPERATOR: Work = Work::parts(3);
const WORK_OF_A_PRICE: Work = Work::parts(3);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::plan) struct Candidate {
    pub target: Binding,
    pub reach: Reach,
    /// Its cost, or a lower bound if that depends on the planned state.
    pub least_cost: i64,
}

/// An operator's candidates under one root.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::plan) struct Instances {
    start: u32,
    end: u32,
    /// `IMPOSSIBLE` if there are none.
    pub least_cost: i64,
}

impl Instances {
    pub fn indices(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::plan) struct Grounding {
    pub candidates: Vec<Candidate>,
    /// One for each operator, root after root.
    instances: Vec<Instances>,
    operators: usize,
    #[serde(skip)]
    is_grounded: Vec<bool>,
    /// The operators whose `nearest`, or the horizon's, left candidates out; none is nearer than the distance.
    #[serde(skip)]
    pub cut: Vec<(usize, f64)>,
    /// Candidates were left out that could only be of use above the cutoff.
    pub is_limited: bool,
    /// It has just those of some large kind that could beat a known plan.
    pub has_horizon: bool,
    /// The moves that are open.
    pub moves: Vec<u32>,
    pub move_cost: MoveCost,
    /// No plan of interest walks farther.
    #[serde(skip)]
    horizon: f64,
    #[serde(skip)]
    wanted: Wanted,
}

impl Grounding {
    pub fn fill(&mut self, sim: Simulator<'_, '_>, roots: &[Root], start: &[i64], finder: &mut Finder) {
        self.begin(sim, roots);
        self.add_where(sim, roots, start, finder, |_| true);
    }

    /// Like `fill`, with the candidates that would be of use if some closed ones were open.
    pub fn fill_for_explanation(&mut self, sim: Simulator<'_, '_>, roots: &[Root], start: &[i64], finder: &mut Finder) {
        self.wanted.ignores_gates = true;
        self.fill(sim, roots, start, finder);
        (self.wanted.ignores_gates, finder.has_overflowed) = (false, false);
    }

    /// No operator has candidates until it is added.
    pub fn begin(&mut self, sim: Simulator<'_, '_>, roots: &[Root]) {
        self.operators = sim.task.operators.len();
        self.candidates.clear();
        self.instances.clear();
        self.instances
            .resize(self.operators * roots.len().max(1), Instances { start: 0, end: 0, least_cost: IMPOSSIBLE });
        self.is_grounded.clear();
        self.is_grounded.resize(self.operators, false);
        self.moves.clear();
        self.cut.clear();
        (self.move_cost, self.horizon) = (MoveCost::STUCK, f64::INFINITY);
        (self.is_limited, self.has_horizon, self.wanted.is_filled) = (false, false, false);
    }

    /// Leaves out, from now on, the candidates that cannot be reached at this cost. The moves must have been added.
    pub fn spend_at_most(&mut self, on_moves: f64) {
        self.horizon = self.move_cost.range(on_moves);
    }

    /// Finds the candidates of the wanted operators, unless that has been done.
    #[inline]
    pub fn add_where(
        &mut self,
        sim: Simulator<'_, '_>,
        roots: &[Root],
        start: &[i64],
        finder: &mut Finder,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        let is_unrestrained = roots.len() <= 1 && sim.present.is_unrestrained;
        for (index, operator) in sim.task.operators.iter().enumerate().filter(|(index, _)| is_wanted(*index)) {
            if std::mem::replace(&mut self.is_grounded[index], true) {
                continue;
            }
            finder.work += if operator.is_plain { Work::parts(1) } else { WORK_OF_AN_OPERATOR };
            if operator.is_plain && is_unrestrained {
                let (least_cost, first) = (cost_of(sim, operator, start, Binding::NONE), self.candidates.len() as u32);
                self.candidates.push(Candidate { target: Binding::NONE, reach: Reach::ANYWHERE, least_cost });
                self.instances[index] = Instances { start: first, end: first + 1, least_cost };
            } else {
                self.add(sim, index, roots, start, finder);
            }
        }
    }

    fn add(&mut self, sim: Simulator<'_, '_>, index: usize, roots: &[Root], start: &[i64], finder: &mut Finder) {
        let operator = &sim.task.operators[index];
        let (aim, first, first_refused) = (&sim.way(operator).aim, self.candidates.len(), finder.refused.len());
        if sim.task.supply.is_some() && !finder.keeps_all_recipes && !self.is_of_use(sim, index, roots, finder) {
            return;
        }
        if (!operator.follows_goal || aim.nearest.is_some()) && sim.present.barrier(aim).is_none() {
            match aim.targets {
                Targets::None => self.add_untargeted(sim, operator, start),
                _ => self.add_all(sim, index, start, finder),
            }
        }
        let mut span = self.instances_since(first);
        if operator.role == Role::Move && span.least_cost < IMPOSSIBLE {
            self.moves.push(index as u32);
            self.move_cost = self.move_cost.or(MoveCost::of(sim, operator));
            // The walk is bounded on its own, so a move must not be counted twice.
            span.least_cost = 0;
        }
        self.instances[index] = span;
        if operator.follows_goal {
            self.follow_roots(sim, index, operator, roots, start, finder);
        } else {
            (1..roots.len()).for_each(|root| self.instances[root * self.operators + index] = span);
        }
        if operator.has_further {
            if let Admission::Only(Parameter::Further(0), useful) = self.wanted.admission(sim, index) {
                finder.wait_only_for_useful(sim.present, aim, useful, first_refused);
            }
            self.add_further(sim, index, (roots, first), start, finder);
        }
    }

    #[inline(never)]
    fn is_of_use(&mut self, sim: Simulator<'_, '_>, index: usize, roots: &[Root], finder: &mut Finder) -> bool {
        let Some(supply) = sim.task.supply.as_ref().filter(|it| it.operators[index].is_filtered) else { return true };
        if !self.wanted.is_filled {
            finder.work += self.wanted.fill(sim, supply, roots);
        }
        !matches!(self.wanted.admission(sim, index), Admission::None)
    }

    /// Replaces the candidates from `first` on, which so far are only targets, with each way to complete them.
    #[inline(never)]
    fn add_further(
        &mut self,
        sim: Simulator<'_, '_>,
        index: usize,
        (roots, first): (&[Root], usize),
        start: &[i64],
        finder: &mut Finder,
    ) {
        let (operator, present, mut tries) = (&sim.task.operators[index], sim.present, Tries::default());
        let (aim, targets) = (&sim.way(operator).aim, self.candidates.split_off(first));
        let counts = |whole| counts_as_choice(present.hindrance(aim, whole));
        let mut how = Completion::of(aim, &counts);
        if let Admission::Only(Parameter::Further(at), objects) = self.wanted.admission(sim, index) {
            how.useful = Some((at.into(), objects));
        }
        for root in 0..roots.len().max(1) {
            let (at, first_of_root) = (root * self.operators + index, self.candidates.len());
            if root > 0 && !operator.is_per_root() {
                self.instances[at] = self.instances[index];
                continue;
            }
            let of_goal = roots.get(root).map(|root| present.world.further(root.target)).unwrap_or_default();
            operator.ties.iter().for_each(|(own, theirs)| how.fixed[*own] = of_goal[*theirs]);
            for bare in self.instances[at].indices().map(|bare| targets[bare - first]) {
                finder.complete(present, how, bare.target, &mut tries, &mut |finder, target| {
                    finder.work += WORK_OF_A_PRICE;
                    if present.hindrance(how.aim, target).is_none() {
                        self.candidates.extend(whole_candidate(sim, operator, start, target, bare.reach.at));
                    }
                });
            }
            self.instances[at] = self.instances_since(first_of_root);
        }
        self.cut.extend(tries.was_cut.then_some((index, 0.0)));
    }

    /// Gives an operator just the root's own target under each root.
    fn follow_roots(
        &mut self,
        sim: Simulator<'_, '_>,
        index: usize,
        operator: &Operator,
        roots: &[Root],
        start: &[i64],
        finder: &mut Finder,
    ) {
        let nearest = self.instances[index].indices();
        finder.work += Work::parts(5 * roots.len());
        let aim = &sim.way(operator).aim;
        for (root, Root { target, .. }) in roots.iter().enumerate() {
            let (first, target) = (self.candidates.len(), &target.bare());
            if aim.nearest.is_some() {
                let found =
                    self.candidates[nearest.clone()].iter().find(|candidate| candidate.target == *target).copied();
                self.candidates.extend(found);
            } else if let Some(at) = admit(sim, operator, *target, finder) {
                self.candidates.extend(candidate(sim, operator, start, *target, at));
            }
            self.instances[root * self.operators + index] = self.instances_since(first);
        }
    }

    #[inline]
    fn add_untargeted(&mut self, sim: Simulator<'_, '_>, operator: &Operator, start: &[i64]) {
        let (present, aim) = (sim.present, &sim.way(operator).aim);
        if present.bars_no_target(aim) || present.target_barrier(aim, Binding::NONE).is_none() {
            self.candidates.extend(candidate(sim, operator, start, Binding::NONE, present.at));
        }
    }

    fn add_all(&mut self, sim: Simulator<'_, '_>, index: usize, start: &[i64], finder: &mut Finder) {
        let (operator, horizon, first) = (&sim.task.operators[index], finder.horizon, self.candidates.len());
        let (present, aim) = (sim.present, &sim.way(operator).aim);
        let is_unfiltered = present.bars_no_target(aim);
        let barrier = |target| if is_unfiltered { None } else { present.target_barrier(aim, target) };
        let may_use = |target| operator.may_use(present, target);
        let is_large =
            |_: &_| matches!(aim.targets, Targets::Kind(kind) if present.objects_of(kind).len() > FEW_OBJECTS);
        let (outward, any_will_do) = (horizon.as_ref().filter(is_large), operator.is_served_by_any());
        let breadth = finder.doublings << 6 | horizon.as_ref().and_then(|horizon| horizon.nearest).unwrap_or(0);
        let mut extent = Extent {
            operator: Some(index),
            key: index as u32 ^ breadth << 20,
            is_filtered: present.filters_targets(aim),
            ..Extent::ALL
        };
        let landmarks = if outward.is_some() { std::mem::take(&mut finder.landmarks) } else { Vec::new() };
        if let Some(horizon) = outward {
            self.has_horizon |= horizon.is_bounded() && horizon.nearest.is_none();
            (extent.radius, extent.detour) = (horizon.radius(sim, index), horizon.detour(sim, aim, &landmarks));
            let stands_for = self.wanted.actions_in_one(sim, index);
            extent.nearest = if any_will_do { Some(1) } else { horizon.nearest.map(|count| count * stands_for) };
        }
        (finder.cut_at, finder.was_limited) = (None, false);
        let admission = self.wanted.admission(sim, index);
        if !operator.is_alike_for_all {
            let judge = outward.filter(|horizon| horizon.nearest.is_none());
            finder.extra_work = WORK_OF_A_PRICE;
            finder.find(present, aim, extent, barrier, may_use, |target, at| {
                let found = admission.allows(target).then(|| candidate(sim, operator, start, target, at)).flatten();
                let kept = found.filter(|it| judge.is_none_or(|horizon| horizon.may_win(sim, index, it)));
                self.is_limited |= kept.is_some() != found.is_some();
                self.candidates.extend(kept);
                kept.is_some()
            });
            finder.extra_work = Work::default();
        } else if let Some(alike) = candidate(sim, operator, start, Binding::NONE, present.at) {
            if !alike.reach.arrived {
                extent.radius = extent.radius.min(self.horizon + alike.reach.within + 2.0 * TOLERANCE);
            }
            finder.find(present, aim, extent, barrier, may_use, |target, at| {
                let is_of_use = admission.allows(target);
                if is_of_use {
                    self.candidates.push(Candidate { target, reach: Reach { at, ..alike.reach }, ..alike });
                }
                is_of_use
            });
        }
        finder.work += Work::parts(self.candidates.len() - first);
        self.is_limited |= finder.was_limited;
        self.cut.extend(finder.cut_at.filter(|_| aim.nearest.is_some() || !any_will_do).map(|far| (index, far)));
        if outward.is_some() {
            finder.landmarks = landmarks;
        }
    }

    pub fn is_cut(&self, operator: usize) -> bool {
        self.cut.iter().any(|(cut, _)| *cut == operator)
    }

    fn instances_since(&self, first: usize) -> Instances {
        let least_cost =
            self.candidates[first..].iter().map(|candidate| candidate.least_cost).fold(IMPOSSIBLE, i64::min);
        Instances { start: first as u32, end: self.candidates.len() as u32, least_cost }
    }

    pub fn is_sound(&self, check: Soundness<'_>) -> bool {
        let is_span = |span: &Instances| {
            self.candidates.get(span.indices()).is_some() && (is_cost(span.least_cost) || span.least_cost == IMPOSSIBLE)
        };
        self.operators == check.task.operators.len()
            && self.instances.len() == self.operators * check.roots
            && self.instances.iter().all(is_span)
            && self.candidates.iter().all(|candidate| is_cost(candidate.least_cost))
            && self.moves.iter().all(|operator| check.is_operator(*operator))
            && self.move_cost.is_sound()
    }

    /// By operator.
    pub fn instances(&self, root: usize) -> &[Instances] {
        &self.instances[root * self.operators..][..self.operators]
    }

    pub fn candidates_of(&self, span: &Instances) -> &[Candidate] {
        &self.candidates[span.indices()]
    }
}

/// Its cost, or a lower bound if that depends on the planned state.
#[inline]
fn cost_of(sim: Simulator<'_, '_>, operator: &Operator, start: &[i64], target: Binding) -> i64 {
    match operator.role {
        Role::Move => MIN_COST,
        _ if operator.cost_is_fixed => sim.price(operator, start, StepArgs::on(target)),
        _ => least_cost(sim, &operator.cost, target),
    }
}

/// Of an operator with further targets, it only says where the target stands.
#[inline]
fn candidate(
    sim: Simulator<'_, '_>,
    operator: &Operator,
    start: &[i64],
    target: Binding,
    at: Point,
) -> Option<Candidate> {
    match operator.has_further {
        true => Some(Candidate { target, reach: Reach::within(at, f64::INFINITY), least_cost: 0 }),
        false => whole_candidate(sim, operator, start, target, at),
    }
}

/// `None` if a requirement that no step can change is not met.
#[inline(always)]
fn whole_candidate(
    sim: Simulator<'_, '_>,
    operator: &Operator,
    start: &[i64],
    target: Binding,
    at: Point,
) -> Option<Candidate> {
    sim.fixed_conditions_hold(operator, target).then_some(())?;
    let least_cost = cost_of(sim, operator, start, target);
    Some(Candidate { target, reach: sim.present.reach_at(&sim.way(operator).aim, target, at), least_cost })
}

/// Where `target` stands, if the present lets `operator` be used on it. `nearest` is not applied.
#[inline]
pub(in crate::plan) fn admit(
    sim: Simulator<'_, '_>,
    operator: &Operator,
    target: Binding,
    finder: &mut Finder,
) -> Option<Point> {
    let (present, aim) = (sim.present, &sim.way(operator).aim);
    if operator.is_plain && target == Binding::NONE && present.is_unrestrained {
        return Some(present.at);
    }
    let at = present.locate(target.object).unwrap_or(present.at);
    let is_near =
        || aim.search_radius.is_none() || crate::geometry::distance(present.at, at) <= present.search_radius(aim);
    let is_open = present.is_aimed_at(aim, target) && present.barrier(aim).is_none() && is_near();
    (is_open && finder.passes(present.target_barrier(aim, target), target)).then_some(at)
}
