//! Finds the best plan for one task, trying the cheapest means first.
//!
//! 1. The table's own chain of steps. If it really costs the table's bound, nothing is cheaper.
//! 2. Where only flags matter, the same again with a backward search at the present's costs.
//! 3. Forward A*, which can do everything.
//! 4. If that takes long, the fallback, whose plan is valid but may not be the best.

mod audit;
mod backward;
mod chain;
mod effort;
mod expand;
mod fallback;
mod forward;
mod frontier;
mod stages;

use serde::{Deserialize, Serialize};

use super::bound::{Glimpse, Reachable, Route};
use super::candidates::Finder;
use super::ground::{Candidate, Grounding};
use super::revival::Inspector;
use super::roots::Root;
use super::simulate::Simulator;
use super::state::State;
use super::task::Operator;
use super::{IMPOSSIBLE, PlanStep};
use crate::number;
use audit::Audit;
use backward::Backward;
use effort::Outlook;
pub(super) use effort::{DEFAULT_WORK_LIMIT, Effort};
use fallback::Fallback;
use forward::Forward;
use stages::Stage;

/// What setting up and a look in the table count for.
const WORK_OF_A_START: u64 = 4;

/// The outcome of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Answer {
    /// The best plan found with a score under the cutoff. Its steps are in [`Search::steps`].
    pub found: Option<Found>,
    /// If the work limit was reached: the least score that is not ruled out.
    pub unexplored: Option<i64>,
    /// The fallback has a plan, though perhaps not under the cutoff.
    pub has_fallback: bool,
    /// It has used its slice, and says nothing yet. [`Search::resume`] goes on.
    pub is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Found {
    pub root: usize,
    pub cost: i64,
    pub score: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// Only a plan that scores less is of interest.
    pub cutoff: i64,
    /// Of the exact search.
    pub work: u32,
    pub effort: Effort,
    /// It pauses after so much work.
    pub slice: u32,
}

/// Buffers that searches reuse, so that a warm one allocates nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Search {
    pub steps: Vec<PlanStep>,
    #[serde(skip)]
    pub finder: Finder,
    start: State,
    #[serde(skip)]
    state: State,
    #[serde(skip)]
    glimpse: Glimpse,
    grounding: Grounding,
    #[serde(skip)]
    route: Route,
    #[serde(skip)]
    backward: Backward,
    forward: Forward,
    fallback: Fallback,
    #[serde(skip)]
    audit: Audit,
    #[serde(skip)]
    hoped_for: Reachable,
    stage: Stage,
    outlook: Outlook,
    /// The forward search is in its second, stricter round.
    tracks_use: bool,
    /// Of all searches so far.
    #[serde(skip)]
    pub work_done: u64,
    #[serde(skip)]
    pub nodes: u64,
    #[serde(skip)]
    pub candidates: u64,
}

impl Answer {
    pub const NOTHING: Answer = Answer { found: None, unexplored: None, has_fallback: false, is_paused: false };
    pub const PAUSED: Answer = Answer { is_paused: true, ..Answer::NOTHING };

    fn proved(root: &Root, cost: i64) -> Answer {
        Answer { found: Some(Found { root: 0, cost, score: root.score(cost) }), ..Answer::NOTHING }
    }
}

impl Search {
    pub fn solve(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) -> Answer {
        let task = sim.task;
        self.work_done += WORK_OF_A_START;
        self.candidates += roots.len() as u64;
        task.layout.start(sim.present, &mut self.start);
        let mut steps_bound = 0;
        if let [root] = roots {
            self.glimpse.take(sim, &self.start, root.target);
            let (bound, chain) = task.table.look_up(&self.glimpse);
            if root.score(bound) >= limits.cutoff {
                return Answer::NOTHING;
            }
            let mut follow =
                chain::Follower { sim, start: &self.start, state: &mut self.state, steps: &mut self.steps };
            if chain.is_some_and(|chain| follow.costs_just(bound, chain, root, &mut self.finder)) {
                return Answer::proved(root, bound);
            }
            steps_bound = bound;
        }
        self.grounding.begin(sim, roots);
        let is_beaten = matches!(roots, [root] if self.must_walk_too_far(sim, root, steps_bound, limits.cutoff));
        if !is_beaten {
            self.grounding.add_where(sim, roots, &self.start, &mut self.finder, |_| true);
        }
        self.work_done += (task.operators.len() + self.grounding.candidates.len()) as u64 / 2;
        self.candidates += self.grounding.candidates.len() as u64;
        if is_beaten {
            return Answer::NOTHING;
        }
        if let [root] = roots
            && task.is_placeless
            && !task.sketch.has_counters()
            && let Some(bound) = self.backward.search(sim, &self.grounding, &self.glimpse, root, limits)
        {
            self.work_done += self.backward.nodes() as u64 / 4;
            self.nodes += self.backward.nodes() as u64;
            if bound == IMPOSSIBLE {
                return Answer::NOTHING;
            }
            let mut follow =
                chain::Follower { sim, start: &self.start, state: &mut self.state, steps: &mut self.steps };
            if follow.costs_just(bound, self.backward.chain(), root, &mut self.finder) {
                return Answer::proved(root, bound);
            }
        }
        self.fallback.reset();
        self.stage = Stage::BeforeFallback;
        self.start_forward(sim, roots, limits, false);
        self.resume(sim, roots, limits)
    }

    /// Whether the walk alone rules out a plan under the cutoff. It finds only the candidates that it needs for that.
    fn must_walk_too_far(&mut self, sim: Simulator<'_, '_>, root: &Root, steps_bound: i64, cutoff: i64) -> bool {
        if cutoff >= IMPOSSIBLE || sim.task.moves.is_empty() {
            return false;
        }
        let Search { grounding, route, start, finder, glimpse, .. } = self;
        let roots = std::slice::from_ref(root);
        grounding.add_where(sim, roots, start, finder, |operator| sim.task.moves.contains(&operator));
        grounding.spend_at_most(root.most_cost(cutoff) - number::to_f64(steps_bound));
        let is_wanted = route.mark_wanted(sim, glimpse);
        grounding.add_where(sim, roots, start, finder, |operator| is_wanted[operator]);
        root.score(steps_bound + route.bound(sim, grounding, root, glimpse)) >= cutoff
    }

    /// Like `solve`, among the plans that use a way on a target.
    pub fn solve_using(
        &mut self,
        sim: Simulator<'_, '_>,
        roots: &[Root],
        step: (usize, i64),
        limits: Limits,
    ) -> Answer {
        sim.task.layout.start(sim.present, &mut self.start);
        self.grounding.fill(sim, roots, &self.start, &mut self.finder);
        let problem =
            forward::Problem { sim, roots, grounding: &self.grounding, tracks_use: true, must_use: Some(step) };
        self.forward.reset(problem, &self.start, limits);
        let answer = self.forward.run(problem, limits, &mut self.steps);
        self.work_done += self.forward.work;
        answer
    }

    /// Rebuilds what a save leaves out of a paused search. False if no search could have come to this.
    pub fn revive(&mut self, inspector: Inspector<'_>) -> bool {
        let inspector = Inspector { candidates: self.grounding.candidates.len(), ..inspector };
        let ended = if let Stage::Fallback(ended) = self.stage { ended } else { None };
        // Unless it has ended with a plan, they are an earlier search's.
        self.steps.truncate(ended.and_then(|answer| answer.found).map_or(0, |_| usize::MAX));
        inspector.roots > 0
            && inspector.is_state(&self.start)
            && inspector.are_steps(&self.steps)
            && ended.is_none_or(|answer| inspector.is_answer(answer))
            && self.grounding.is_sound(inspector)
            && self.outlook.is_sound(inspector.task)
            && self.forward.revive(inspector)
            && self.fallback.revive(inspector)
    }

    /// The work done since this was last asked.
    pub fn take_work(&mut self) -> u32 {
        std::mem::take(&mut self.work_done).min(u32::MAX.into()) as u32
    }

    /// By operator, all the candidates that a search would have.
    pub fn candidates(&mut self, sim: Simulator<'_, '_>, roots: &[Root]) -> Vec<Vec<Candidate>> {
        sim.task.layout.start(sim.present, &mut self.start);
        self.grounding.fill(sim, roots, &self.start, &mut self.finder);
        let of_operator = |(index, operator): (usize, &Operator)| {
            let offers =
                (0..if operator.follows_goal { roots.len() } else { 1 }).map(|root| self.grounding.offers(root));
            offers.flat_map(|offers| self.grounding.candidates_of(&offers[index])).copied().collect()
        };
        sim.task.operators.iter().enumerate().map(of_operator).collect()
    }

    /// Whether the candidates that `nearest` left out might give a plan, if all about them were as one could wish.
    pub fn may_gain_from_more(&mut self, sim: Simulator<'_, '_>, roots: &[Root], were_roots_cut: bool) -> bool {
        let task = sim.task;
        // One bed is as good as the next for having a plan at all.
        let tells_candidates_apart = |operator: &Operator| {
            let are_alike = operator.ignores_target && operator.is_alike_for_all && task.facts_ignore_places;
            sim.way(operator).aim.nearest.is_some() && (operator.follows_goal || !are_alike)
        };
        if !were_roots_cut && !task.operators.iter().any(tells_candidates_apart) {
            return false;
        }
        task.layout.start(sim.present, &mut self.start);
        self.grounding.fill(sim, roots, &self.start, &mut self.finder);
        self.work_done += (task.operators.len() + self.grounding.candidates.len()) as u64;
        let has_more = |index: usize| {
            let operator = &task.operators[index];
            were_roots_cut && operator.follows_goal && sim.present.barrier(&sim.way(operator).aim).is_none()
                || tells_candidates_apart(operator) && self.grounding.cut.binary_search(&index).is_ok()
        };
        (were_roots_cut || (0..task.operators.len()).any(has_more))
            && self.hoped_for.may_reach_with_more(sim, &self.grounding, roots, were_roots_cut, has_more)
    }

    fn start_forward(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, tracks_use: bool) {
        (self.tracks_use, self.outlook) = (tracks_use, Outlook::new(sim.task));
        let problem = forward::Problem { sim, roots, grounding: &self.grounding, tracks_use, must_use: None };
        self.forward.reset(problem, &self.start, limits);
    }
}
