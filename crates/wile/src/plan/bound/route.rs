//! A bound on the walk that follows needs back through the places that can meet them.
//!
//! A step cannot be taken until some giver of each unmet need has been, so the walk to its candidate is
//! at least the walk to that giver's and on from there. It is too dear to work out for every state, but
//! at the start it shows most running plans to be good enough, with no search. Admissible for the sketch.

use std::ops::Range;

use super::sketch::{Glimpse, Needs, Sketch};
use crate::geometry::{TOLERANCE, distance};
use crate::plan::candidates::Reach;
use crate::plan::ground::{Grounding, Offer};
use crate::plan::roots::Root;
use crate::plan::simulate::Simulator;

/// The work grows with the square of the candidates.
const MAX_CANDIDATES: usize = 40;
/// How many needs are followed. Stopping early only weakens the bound.
const MAX_FOLLOWED: u32 = 24;

/// Buffers for the bound.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Route {
    /// By candidate, and then for the goal: the least walk before it can be used.
    walks: Vec<f64>,
    /// By operator: its needs have been followed, or are being.
    is_followed: Vec<bool>,
    /// For each need that is being followed, the least walk through its givers to each candidate.
    through: Vec<f64>,
    followed: u32,
    to_visit: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Start<'a, 'w> {
    sim: Simulator<'a, 'w>,
    grounding: &'a Grounding,
    offers: &'a [Offer],
    now: &'a Glimpse,
    goal: Reach,
}

impl Start<'_, '_> {
    fn reach(&self, place: usize) -> &Reach {
        self.grounding.candidates.get(place).map_or(&self.goal, |candidate| &candidate.reach)
    }
}

impl Route {
    /// Marks the operators whose candidates [`Route::bound`] will need: the givers of unmet needs.
    pub fn mark_wanted(&mut self, sim: Simulator<'_, '_>, now: &Glimpse) -> &[bool] {
        let (sketch, is_wanted) = (&sim.task.sketch, &mut self.is_followed);
        is_wanted.clear();
        is_wanted.resize(sketch.outlines.len(), false);
        let mut needs = Some(&sketch.goal);
        while let Some(next) = needs {
            sketch.for_each_unmet(next, now, |givers| {
                self.to_visit.extend(givers.filter(|giver| !std::mem::replace(&mut is_wanted[*giver], true)));
            });
            needs = self.to_visit.pop().map(|operator| &sketch.outlines[operator].needs);
        }
        is_wanted
    }

    /// The least that the moves of a plan from the present can cost, for a task with one root.
    pub fn bound(&mut self, sim: Simulator<'_, '_>, grounding: &Grounding, root: &Root, now: &Glimpse) -> i64 {
        let goal = grounding.candidates.len();
        if goal > MAX_CANDIDATES {
            return 0;
        }
        let offers = grounding.offers(0);
        let start = Start { sim, grounding, offers, now, goal: root.reach.unwrap_or(Reach::ANYWHERE) };
        self.walks.clear();
        self.walks.extend((0..=goal).map(|place| start.reach(place).shortfall(sim.present.at, false).max(0.0)));
        self.is_followed.clear();
        self.is_followed.resize(offers.len(), false);
        self.followed = 0;
        self.follow(&start, &sim.task.sketch.goal, goal..goal + 1);
        grounding.pace.cost(self.walks[goal])
    }

    /// Raises the walks to these places by what it takes to meet `needs` first.
    fn follow(&mut self, start: &Start<'_, '_>, needs: &Needs, places: Range<usize>) {
        start.sim.task.sketch.for_each_unmet(needs, start.now, |givers| self.meet(start, givers, places.clone()));
    }

    fn meet(&mut self, start: &Start<'_, '_>, givers: Givers<'_>, places: Range<usize>) {
        self.followed += 1;
        if self.followed > MAX_FOLLOWED {
            return;
        }
        let first = self.through.len();
        self.through.resize(first + places.len(), f64::INFINITY);
        for giver in givers {
            let sources = start.offers[giver].indices();
            if !sources.is_empty() && !std::mem::replace(&mut self.is_followed[giver], true) {
                self.follow(start, &start.sim.task.sketch.outlines[giver].needs, sources.clone());
            }
            for source in sources {
                let (walk, from) = (self.walks[source], start.reach(source));
                for (least, place) in self.through[first..].iter_mut().zip(places.clone()) {
                    *least = least.min(walk + gap(from, start.reach(place)));
                }
            }
        }
        for (walk, through) in self.walks[places].iter_mut().zip(self.through.drain(first..)) {
            *walk = walk.max(through);
        }
    }
}

/// The operators that may meet a need: those of a literal, or those of a counter.
struct Givers<'a>(&'a [u32], &'a [(u32, Option<i64>)]);

impl Iterator for Givers<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.0.split_off_first().or_else(|| Some(&self.1.split_off_first()?.0)).map(|giver| *giver as usize)
    }
}

impl Sketch {
    #[inline]
    fn for_each_unmet(&self, needs: &Needs, now: &Glimpse, mut visit: impl FnMut(Givers<'_>)) {
        let mut unmet = needs.literals & !now.literals;
        while unmet != 0 {
            visit(Givers(&self.givers[unmet.trailing_zeros() as usize], &[]));
            unmet &= unmet - 1;
        }
        for (counter, _) in needs.floors.iter().filter(|(counter, floor)| now.counters[*counter] < *floor) {
            visit(Givers(&[], &self.counters[*counter].raisers));
        }
    }
}

/// The least walk from within one reach to within another.
#[inline]
fn gap(from: &Reach, to: &Reach) -> f64 {
    let reach = from.within + to.within + 2.0 * TOLERANCE;
    if from.arrived || to.arrived || reach == f64::INFINITY { 0.0 } else { (distance(from.at, to.at) - reach).max(0.0) }
}
