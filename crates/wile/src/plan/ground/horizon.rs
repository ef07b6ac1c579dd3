//! Which candidates could be part of a plan that scores under a cutoff. Admissible.
//!
//! The table bounds the steps. What the cutoff leaves over must pay for the walk to a candidate, and for whatever that
//! one costs more than the table allowed.

use super::further::has_range_of_its_own;
use super::grounding::Candidate;
use super::least_cost::planned_bounds;
use super::move_cost::{MoveCost, below};
use super::relaxation::UNKNOWN_TARGET;
use super::roots::Root;
use crate::geometry::{Point, TOLERANCE, distance};
use crate::model::Aim;
use crate::number;
use crate::plan::step::IMPOSSIBLE;
use crate::plan::transition::Simulator;
use crate::world::Reach;

/// For costs that are rounded.
const ALLOWANCE: f64 = 0.001;

const MAX_DISCS: f64 = 256.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct Horizon {
    /// Only so many candidates of each large kind are found, so not all that could win.
    pub nearest: Option<u32>,
    cutoff: i64,
    /// What the cutoff leaves over, for the best root that there could be.
    spare: i64,
    move_cost: MoveCost,
}

/// The ellipses within which a candidate must lie, if the walk is also to take in a landmark.
#[derive(Clone, Copy)]
pub(in crate::plan) struct Detour<'a> {
    from: Point,
    within: f64,
    walk: f64,
    landmarks: &'a [Reach],
}

impl Detour<'_> {
    /// Discs that cover all that it allows, if they cover less than one of this radius does.
    pub fn discs(&self, radius: f64) -> Option<impl Iterator<Item = (Point, f64)>> {
        let chain = move |landmark: &Reach| {
            let (length, reaches) =
                (distance(self.from, landmark.at), 2.0 * (self.within + landmark.within + TOLERANCE));
            let sum = (self.walk + reaches).max(length);
            // Half the ellipse's width, or the walk that is left at the landmark.
            let width = ((sum * sum - length * length).sqrt() / 2.0).max(sum - length).max(TOLERANCE);
            (landmark.at, (length / (2.0 * width)).ceil().max(1.0), 1.5 * width)
        };
        let area: f64 = self.landmarks.iter().map(chain).map(|(_, gaps, size)| (gaps + 1.0) * size * size).sum();
        let is_less = area < radius * radius && self.landmarks.iter().map(chain).all(|(_, gaps, _)| gaps <= MAX_DISCS);
        is_less.then(move || {
            self.landmarks.iter().map(chain).flat_map(move |(to, gaps, size)| {
                let along = move |share: f64| {
                    std::array::from_fn(|axis| self.from[axis] + (to[axis] - self.from[axis]) * share)
                };
                (0..=gaps as u32).map(move |disc| (along(f64::from(disc) / gaps), size))
            })
        })
    }

    #[inline]
    pub fn allows(&self, at: Point) -> bool {
        let to_it = (distance(self.from, at) - self.within).max(0.0);
        self.landmarks.iter().any(|landmark| {
            let between = distance(at, landmark.at) - self.within - landmark.within - TOLERANCE;
            to_it.min(landmark.shortfall(self.from, true).max(0.0)) + between.max(0.0) <= self.walk
        })
    }
}

/// The farthest that the agent can be from any candidate and yet be in range.
pub(super) fn greatest_reach(sim: Simulator<'_, '_>, aim: &Aim) -> Option<f64> {
    let within = planned_bounds(sim, aim.within.as_ref()?, UNKNOWN_TARGET).high.max(0);
    let may_have_arrived = !aim.arrived_when.is_empty()
        && aim.arrived_when.iter().all(|clause| planned_bounds(sim, &clause.expr, UNKNOWN_TARGET).may_hold());
    (!may_have_arrived).then_some(number::to_f64(within) + 2.0 * TOLERANCE)
}

impl Horizon {
    /// `steps` is the least that the steps of a plan for any root cost.
    pub fn new(sim: Simulator<'_, '_>, cutoff: i64, steps: i64) -> Horizon {
        let mut horizon = Horizon { nearest: None, cutoff, spare: IMPOSSIBLE, move_cost: MoveCost::STUCK };
        if cutoff < IMPOSSIBLE {
            let movers = sim.task.operators[sim.task.moves.clone()].iter();
            horizon.move_cost = movers.map(|mover| MoveCost::of(sim, mover)).fold(MoveCost::STUCK, MoveCost::or);
            let most = Root::best_possible(sim, cutoff).least_cost_for(cutoff);
            horizon.spare = if most < IMPOSSIBLE { most - steps } else { IMPOSSIBLE };
        }
        horizon
    }

    pub fn cutoff(&self) -> i64 {
        self.cutoff
    }

    pub fn is_bounded(&self) -> bool {
        self.spare < IMPOSSIBLE
    }

    fn slack(&self) -> f64 {
        number::to_f64(self.spare) + ALLOWANCE
    }

    fn walk(&self) -> f64 {
        if self.move_cost == MoveCost::STUCK { 0.0 } else { self.move_cost.range(self.slack()) }
    }

    /// No candidate of the operator that is farther could win. It is negative if none could.
    pub fn radius(&self, sim: Simulator<'_, '_>, operator: usize) -> f64 {
        match self.spare {
            ..=0 => return -1.0,
            IMPOSSIBLE => return f64::INFINITY,
            _ => {}
        }
        let def = &sim.task.operators[operator];
        let by_walk = greatest_reach(sim, &sim.way(def).aim).map_or(f64::INFINITY, |reach| self.walk() + reach);
        if !def.reads_distance {
            return by_walk;
        }
        // The way there is either walked, or paid for by the step.
        let line = below(sim, &def.cost, UNKNOWN_TARGET).or_walking(self.move_cost);
        by_walk.min(line.range(self.slack() + number::to_f64(def.cost_in_table)) + TOLERANCE)
    }

    pub fn radius_of_roots(&self, sim: Simulator<'_, '_>) -> f64 {
        match self.spare {
            ..=0 => return -1.0,
            IMPOSSIBLE => return f64::INFINITY,
            _ => {}
        }
        let (goal, visitors) = (sim.goal(), &sim.task.visitors);
        let by_reach = greatest_reach(sim, &goal.aim).map_or(f64::INFINITY, |reach| self.walk() + reach);
        let by_steps = visitors.iter().map(|operator| self.radius(sim, *operator as usize)).reduce(f64::max);
        let least = number::to_f64(planned_bounds(sim, &goal.cost, UNKNOWN_TARGET).low);
        let by_cost = below(sim, &goal.cost, UNKNOWN_TARGET).range(self.slack() + least) + TOLERANCE;
        by_reach.min(by_cost).min(by_steps.unwrap_or(f64::INFINITY))
    }

    pub(super) fn detour<'a>(&self, sim: Simulator<'_, '_>, aim: &Aim, landmarks: &'a [Reach]) -> Option<Detour<'a>> {
        let within = (!landmarks.is_empty() && aim.nearest.is_none()).then(|| greatest_reach(sim, aim))??;
        Some(Detour { from: sim.present.at, within, walk: self.walk(), landmarks })
    }

    pub(super) fn may_win(&self, sim: Simulator<'_, '_>, operator: usize, candidate: &Candidate) -> bool {
        !self.is_bounded() || {
            let walk = self.move_cost.cost(candidate.reach.shortfall(sim.present.at, false));
            (candidate.least_cost - sim.task.operators[operator].cost_in_table).max(0) + walk < self.spare
        }
    }

    /// `steps` is the least that the steps of a plan for this root cost.
    pub(super) fn root_may_win(&self, sim: Simulator<'_, '_>, root: &Root, steps: i64) -> bool {
        let walk_to = |reach: Option<Reach>| reach.map_or(0.0, |reach| reach.shortfall(sim.present.at, false));
        let aims = sim.task.visitors.iter().map(|it| &sim.task.way(sim.present.model, *it).aim);
        let visits = aims.map(|aim| has_range_of_its_own(aim).then(|| sim.present.reach(aim, root.target))?);
        let walk = walk_to(root.reach).max(visits.map(walk_to).reduce(f64::min).unwrap_or(0.0));
        root.score(steps + self.move_cost.cost(walk)) < self.cutoff
    }
}
