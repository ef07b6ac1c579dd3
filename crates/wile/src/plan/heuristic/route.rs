//! h-max over places: a bound on the walk alone. Admissible, but only in the present.
//!
//! It relaxes the abstraction's deletes, and walls. A step cannot be taken until some achiever of each unmet condition
//! has been, so the walk to its candidate is at least the walk to that achiever's and on from there. It is too dear for
//! every state, but at the start it shows most running plans to be good enough, with no search.

use std::ops::Range;

use crate::geometry::{TOLERANCE, distance};
use crate::plan::ground::{Grounding, Instances, Root};
use crate::plan::task::{AbstractConditions, AbstractState, Abstraction};
use crate::plan::transition::Simulator;
use crate::world::Reach;

/// The work grows with the square of the candidates.
const MAX_CANDIDATES: usize = 40;
/// How many needs are followed. Stopping early only weakens the bound.
const MAX_FOLLOWED: u32 = 24;

/// Buffers for the bound.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct RouteBound {
    /// By candidate, and then for the goal: the least walk before it can be used.
    walks: Vec<f64>,
    /// By operator: its needs have been followed, or are being.
    is_followed: Vec<bool>,
    /// For each need that is being followed, the least walk through its achievers to each candidate.
    through: Vec<f64>,
    followed: u32,
    to_visit: Vec<usize>,
}

#[derive(Clone, Copy)]
struct RouteInputs<'a, 'w> {
    sim: Simulator<'a, 'w>,
    grounding: &'a Grounding,
    instances: &'a [Instances],
    now: &'a AbstractState,
    goal: Reach,
}

impl RouteInputs<'_, '_> {
    fn reach(&self, place: usize) -> &Reach {
        self.grounding.candidates.get(place).map_or(&self.goal, |candidate| &candidate.reach)
    }
}

impl RouteBound {
    /// Marks the operators whose candidates [`RouteBound::bound`] will need: the achievers of unmet needs.
    pub fn mark_wanted(&mut self, sim: Simulator<'_, '_>, now: &AbstractState) -> &[bool] {
        let (abstraction, is_wanted) = (&sim.task.abstraction, &mut self.is_followed);
        is_wanted.clear();
        is_wanted.resize(abstraction.operators.len(), false);
        let mut needs = Some(&abstraction.goal);
        while let Some(next) = needs {
            abstraction.for_each_unmet(next, now, |achievers| {
                self.to_visit.extend(achievers.filter(|achiever| !std::mem::replace(&mut is_wanted[*achiever], true)));
            });
            needs = self.to_visit.pop().map(|operator| &abstraction.operators[operator].needs);
        }
        is_wanted
    }

    /// The least that the moves of a plan from the present can cost, for a task with one root.
    pub fn bound(&mut self, sim: Simulator<'_, '_>, grounding: &Grounding, root: &Root, now: &AbstractState) -> i64 {
        let goal = grounding.candidates.len();
        if goal > MAX_CANDIDATES {
            return 0;
        }
        let instances = grounding.instances(0);
        let inputs = RouteInputs { sim, grounding, instances, now, goal: root.reach.unwrap_or(Reach::ANYWHERE) };
        self.walks.clear();
        self.walks.extend((0..=goal).map(|place| inputs.reach(place).shortfall(sim.present.at, false).max(0.0)));
        self.is_followed.clear();
        self.is_followed.resize(instances.len(), false);
        self.followed = 0;
        self.follow(&inputs, &sim.task.abstraction.goal, goal..goal + 1);
        grounding.move_cost.cost(self.walks[goal])
    }

    /// Raises the walks to these places by what it takes to meet `needs` first.
    fn follow(&mut self, inputs: &RouteInputs<'_, '_>, needs: &AbstractConditions, places: Range<usize>) {
        inputs
            .sim
            .task
            .abstraction
            .for_each_unmet(needs, inputs.now, |achievers| self.meet(inputs, achievers, places.clone()));
    }

    fn meet(&mut self, inputs: &RouteInputs<'_, '_>, achievers: Achievers<'_>, places: Range<usize>) {
        self.followed += 1;
        if self.followed > MAX_FOLLOWED {
            return;
        }
        let first = self.through.len();
        self.through.resize(first + places.len(), f64::INFINITY);
        for achiever in achievers {
            let sources = inputs.instances[achiever].indices();
            if !sources.is_empty() && !std::mem::replace(&mut self.is_followed[achiever], true) {
                self.follow(inputs, &inputs.sim.task.abstraction.operators[achiever].needs, sources.clone());
            }
            for source in sources {
                let (walk, from) = (self.walks[source], inputs.reach(source));
                for (least, place) in self.through[first..].iter_mut().zip(places.clone()) {
                    *least = least.min(walk + gap(from, inputs.reach(place)));
                }
            }
        }
        for (walk, through) in self.walks[places].iter_mut().zip(self.through.drain(first..)) {
            *walk = walk.max(through);
        }
    }
}

/// The operators that may meet a need: those of a literal, or those of a counter.
struct Achievers<'a>(&'a [u32], &'a [(u32, Option<i64>)]);

impl Iterator for Achievers<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.0.split_off_first().or_else(|| Some(&self.1.split_off_first()?.0)).map(|achiever| *achiever as usize)
    }
}

impl Abstraction {
    #[inline]
    fn for_each_unmet(&self, needs: &AbstractConditions, now: &AbstractState, mut visit: impl FnMut(Achievers<'_>)) {
        let mut unmet = needs.literals & !now.literals;
        while unmet != 0 {
            visit(Achievers(&self.achievers[unmet.trailing_zeros() as usize], &[]));
            unmet &= unmet - 1;
        }
        for (counter, _) in needs.floors.iter().filter(|(counter, floor)| now.counters[*counter] < *floor) {
            visit(Achievers(&[], &self.counters[*counter].raisers));
        }
    }
}

/// The least walk from within one reach to within another.
#[inline]
pub(super) fn gap(from: &Reach, to: &Reach) -> f64 {
    let reach = from.within + to.within + 2.0 * TOLERANCE;
    if from.arrived || to.arrived || reach == f64::INFINITY { 0.0 } else { (distance(from.at, to.at) - reach).max(0.0) }
}
