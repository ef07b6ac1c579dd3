//! A good plan, quickly, for a task that is too big to search exactly: GRASP, a greedy randomized adaptive search.
//!
//! It builds a tour greedily (`greedy`) from what means-ends analysis advises (`means_ends`), improves it by local
//! search, and restarts with other noise while its allowance lasts. Nothing here is a bound: a plan counts only once
//! it has been simulated under the real rules (`tour`).

mod achievers;
mod estimator;
mod greedy;
mod local_search;
mod means_ends;
mod noise;
mod subgoals;
mod tour;

use serde::{Deserialize, Serialize};

use super::answer::Found;
use super::forward::Problem;
use crate::plan::soundness::{Soundness, is_work};
use crate::plan::step::{IMPOSSIBLE, PlanStep};
use crate::plan::technique::Technique;
use crate::plan::validate::Audit;
use estimator::Estimator;
use greedy::Greedy;
use local_search::{Incumbent, LocalSearch};
use noise::Noise;
use tour::{Simulation, Subproblem, Tour};

/// The parts count in small change, of which so much makes a unit of work.
const SUBUNITS_A_UNIT: u64 = 16;
/// Any plan is worth more than a better one, so the first may take this many allowances.
const ALLOWANCES_FOR_A_FIRST_PLAN: u64 = 8;
/// So many restarts in a row that bring nothing end it early.
const PATIENCE: u32 = 48;
/// Only the most promising candidates of the goal are planned for, once one has a plan.
const MAX_RIVAL_ROOTS: usize = 6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Fallback {
    pub best: Option<Found>,
    pub steps: Vec<PlanStep>,
    best_tour: Tour,
    #[serde(skip)]
    tour: Tour,
    simulation: Simulation,
    greedy: Greedy,
    #[serde(skip)]
    local_search: LocalSearch,
    #[serde(skip)]
    audit: Audit,
    /// The roots by their estimated scores.
    ranking: Vec<(i64, usize)>,
    restarts: u32,
    without_gain: u32,
}

impl Fallback {
    pub fn reset(&mut self) {
        (self.best, self.restarts, self.without_gain) = (None, 0, 0);
        (self.simulation.spent, self.greedy.means_ends.spent) = (0, 0);
        self.ranking.clear();
    }

    pub fn restore(&mut self, check: Soundness<'_>) -> bool {
        self.greedy.reset(check.task, check.model, check.candidates);
        // With no plan yet, the steps and the tour are an earlier search's.
        let has_sound_plan = || check.are_steps(&self.steps) && self.best_tour.is_sound(check);
        (self.best.is_none() || has_sound_plan())
            && self.best.is_none_or(|best| best.is_sound(check))
            && self.ranking.iter().all(|(_, root)| *root < check.roots)
            && [self.simulation.spent, self.greedy.means_ends.spent].into_iter().all(is_work)
            && self.restarts.max(self.without_gain) < 1 << 24
    }

    /// Since `reset`.
    pub fn work(&self) -> u64 {
        self.spent() / SUBUNITS_A_UNIT
    }

    fn spent(&self) -> u64 {
        self.simulation.spent + self.greedy.means_ends.spent
    }

    /// Makes one more restart, unless it is done. `least` is a score that nothing can beat.
    pub fn advance(&mut self, problem: Problem<'_, '_>, start: &[i64], work: u32, least: i64) -> bool {
        let allowance = u64::from(work) * SUBUNITS_A_UNIT;
        let for_construction = allowance * if self.best.is_none() { ALLOWANCES_FOR_A_FIRST_PLAN } else { 1 };
        if self.spent() >= for_construction
            || self.without_gain >= PATIENCE
            || self.best.is_some_and(|best| best.score <= least)
        {
            return false;
        }
        if self.best.is_some()
            && self.restarts as usize >= self.ranking.len().min(MAX_RIVAL_ROOTS)
            && !problem.techniques.has(Technique::Restarts)
        {
            return false;
        }
        if self.ranking.is_empty() {
            self.rank_roots(problem, start, allowance / 2);
        }
        let (index, mut noise, is_first) = self.next_restart();
        let subproblem = subproblem(problem, index);
        // Half the restarts keep the start of the best tour.
        match self.best {
            Some(best) if best.root == index && noise.draw(2) == 0 => {
                self.tour.copy_from(&self.best_tour, noise.draw(self.best_tour.stops.len()))
            }
            _ => self.tour.begin(start, &mut self.simulation),
        }
        self.greedy.means_ends.noise = noise;
        (self.restarts, self.without_gain) = (self.restarts + 1, self.without_gain + 1);
        if let Some(cost) =
            self.greedy.complete(subproblem, &mut self.tour, &mut self.simulation, for_construction, is_first)
        {
            let left = allowance.saturating_sub(self.spent()).max(if self.best.is_none() { allowance } else { 0 });
            self.refine(subproblem, start, cost, left);
        }
        true
    }

    fn rank_roots(&mut self, problem: Problem<'_, '_>, start: &[i64], allowance: u64) {
        self.greedy.reset(problem.sim.task, problem.sim.present.model, problem.grounding.candidates.len());
        let means_ends = &mut self.greedy.means_ends;
        self.ranking.extend(problem.roots.iter().enumerate().map(|(index, root)| {
            let estimator = Estimator::new(subproblem(problem, index), start);
            let is_worth_it = problem.roots.len() > 1 && means_ends.spent < allowance;
            (root.score(is_worth_it.then(|| means_ends.toward_goal(&estimator)).flatten().unwrap_or(IMPOSSIBLE)), index)
        }));
        self.ranking.sort_unstable();
    }

    /// Its root and noise, and whether it is that root's first. Every other restart is for the best root so far.
    fn next_restart(&self) -> (usize, Noise, bool) {
        let (restart, rivals) = (self.restarts as usize, self.ranking.len().min(MAX_RIVAL_ROOTS));
        if restart < rivals {
            return (self.ranking[restart].1, Noise::default(), true);
        }
        let root = match self.best {
            Some(best) if restart.is_multiple_of(2) => best.root,
            Some(_) => self.ranking[restart / 2 % rivals].1,
            None => self.ranking[restart % self.ranking.len()].1,
        };
        (root, Noise::of_restart(self.restarts), false)
    }

    /// Improves a finished tour, and keeps it if it is the best.
    fn refine(&mut self, subproblem: Subproblem<'_, '_>, start: &[i64], cost: i64, allowance: u64) {
        let Fallback { tour, simulation, local_search, audit, .. } = self;
        let began = simulation.spent;
        let mut incumbent = Incumbent { subproblem, tour, simulation, cost, allowance: began + allowance / 2 };
        let to_beat = self.best.map_or(IMPOSSIBLE, |best| best.score);
        local_search.shorten(&mut incumbent);
        incumbent.allowance = began + allowance;
        while local_search.eliminate_actions(&mut incumbent, false) {
            local_search.shorten(&mut incumbent);
        }
        while subproblem.root.score(incumbent.cost) < to_beat {
            let Incumbent { tour, simulation, .. } = &mut incumbent;
            tour.rewind(0, simulation);
            let walked = tour.stops.iter().try_for_each(|stop| simulation.visit(subproblem, *stop));
            let Some(cost) = walked.and_then(|()| simulation.finish(subproblem)) else { return };
            simulation.spent += simulation.steps.len() as u64 * (8 + simulation.state.len() as u64 / 2);
            if audit.every_step_is_of_use(subproblem.sim, subproblem.root, start, &simulation.steps) {
                self.steps.clone_from(&simulation.steps);
                self.best_tour.copy_from(tour, tour.stops.len());
                (self.best, self.without_gain) =
                    (Some(Found { root: subproblem.index, cost, score: subproblem.root.score(cost) }), 0);
                return;
            }
            if !local_search.eliminate_actions(&mut incumbent, true) {
                return;
            }
        }
    }
}

fn subproblem<'a, 'w>(
    Problem { sim, roots, grounding, techniques, .. }: Problem<'a, 'w>,
    index: usize,
) -> Subproblem<'a, 'w> {
    Subproblem { sim, grounding, root: &roots[index], index, techniques }
}
