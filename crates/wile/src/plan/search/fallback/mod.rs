//! A good plan, quickly, for a task that is too big to search exactly.
//!
//! It *drafts* a plan greedily from what the goal still needs (`survey`, `draft`), *polishes* its
//! route (`polish`), and does so again with other whims while its allowance lasts. Nothing here is
//! a bound: a plan counts only once it has been walked under the real rules (`tour`).

mod draft;
mod givers;
mod needs;
mod polish;
mod scene;
mod survey;
mod tour;
mod whim;

use serde::{Deserialize, Serialize};

use super::Found;
use super::audit::Audit;
use super::forward::Problem;
use crate::plan::revival::{Inspector, is_work};
use crate::plan::{IMPOSSIBLE, PlanStep};
use draft::Drafter;
use polish::{Bench, Polisher};
use scene::Scene;
use tour::{Job, Tour, Walker};
use whim::Whim;

/// The parts count in small change, of which so much makes a unit of work.
const CHANGE_A_UNIT: u64 = 16;
/// Any plan is worth more than a better one, so the first may take this many allowances.
const ALLOWANCES_FOR_A_FIRST_PLAN: u64 = 8;
/// So many drafts in a row that bring nothing end it early.
const PATIENCE: u32 = 48;
/// Only the most promising candidates of the goal are drafted for, once one has a plan.
const MAX_RIVAL_ROOTS: usize = 6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Fallback {
    pub best: Option<Found>,
    pub steps: Vec<PlanStep>,
    best_tour: Tour,
    #[serde(skip)]
    tour: Tour,
    walker: Walker,
    drafter: Drafter,
    #[serde(skip)]
    polisher: Polisher,
    #[serde(skip)]
    audit: Audit,
    /// The roots by their estimated scores.
    ranking: Vec<(i64, usize)>,
    drafts: u32,
    in_vain: u32,
}

impl Fallback {
    pub fn reset(&mut self) {
        (self.best, self.drafts, self.in_vain) = (None, 0, 0);
        (self.walker.spent, self.drafter.survey.spent) = (0, 0);
        self.ranking.clear();
    }

    pub fn revive(&mut self, inspector: Inspector<'_>) -> bool {
        self.drafter.reset(inspector.task, inspector.model, inspector.candidates);
        // With no plan yet, the steps and the tour are an earlier search's.
        let has_sound_plan = || inspector.are_steps(&self.steps) && self.best_tour.is_sound(inspector);
        (self.best.is_none() || has_sound_plan())
            && inspector.is_found(self.best)
            && self.ranking.iter().all(|(_, root)| *root < inspector.roots)
            && [self.walker.spent, self.drafter.survey.spent].into_iter().all(is_work)
            && self.drafts.max(self.in_vain) < 1 << 24
    }

    /// Since `reset`.
    pub fn work(&self) -> u64 {
        self.spent() / CHANGE_A_UNIT
    }

    fn spent(&self) -> u64 {
        self.walker.spent + self.drafter.survey.spent
    }

    /// Makes one more draft, unless it is done. `least` is a score that nothing can beat.
    pub fn advance(&mut self, problem: Problem<'_, '_>, start: &[i64], work: u32, least: i64) -> bool {
        let allowance = u64::from(work) * CHANGE_A_UNIT;
        let for_draft = allowance * if self.best.is_none() { ALLOWANCES_FOR_A_FIRST_PLAN } else { 1 };
        if self.spent() >= for_draft || self.in_vain >= PATIENCE || self.best.is_some_and(|best| best.score <= least) {
            return false;
        }
        if self.ranking.is_empty() {
            self.rank_roots(problem, start, allowance / 2);
        }
        let (index, mut whim, is_first) = self.next_draft();
        let job = job(problem, index);
        // Half the drafts keep the start of the best tour.
        match self.best {
            Some(best) if best.root == index && whim.draw(2) == 0 => {
                self.tour.copy_from(&self.best_tour, whim.draw(self.best_tour.stops.len()))
            }
            _ => self.tour.begin(start, &mut self.walker),
        }
        self.drafter.survey.whim = whim;
        (self.drafts, self.in_vain) = (self.drafts + 1, self.in_vain + 1);
        if let Some(cost) = self.drafter.complete(job, &mut self.tour, &mut self.walker, for_draft, is_first) {
            let left = allowance.saturating_sub(self.spent()).max(if self.best.is_none() { allowance } else { 0 });
            self.refine(job, start, cost, left);
        }
        true
    }

    fn rank_roots(&mut self, problem: Problem<'_, '_>, start: &[i64], allowance: u64) {
        self.drafter.reset(problem.sim.task, problem.sim.present.model, problem.grounding.candidates.len());
        let survey = &mut self.drafter.survey;
        self.ranking.extend(problem.roots.iter().enumerate().map(|(index, root)| {
            let scene = Scene::new(job(problem, index), start);
            let is_worth_it = problem.roots.len() > 1 && survey.spent < allowance;
            (root.score(is_worth_it.then(|| survey.toward_goal(&scene)).flatten().unwrap_or(IMPOSSIBLE)), index)
        }));
        self.ranking.sort_unstable();
    }

    /// Its root and whims, and whether it is that root's first. Every other draft is for the best root so far.
    fn next_draft(&self) -> (usize, Whim, bool) {
        let (draft, rivals) = (self.drafts as usize, self.ranking.len().min(MAX_RIVAL_ROOTS));
        if draft < rivals {
            return (self.ranking[draft].1, Whim::default(), true);
        }
        let root = match self.best {
            Some(best) if draft.is_multiple_of(2) => best.root,
            Some(_) => self.ranking[draft / 2 % rivals].1,
            None => self.ranking[draft % self.ranking.len()].1,
        };
        (root, Whim::of_draft(self.drafts), false)
    }

    /// Polishes a finished draft, and keeps it if it is the best.
    fn refine(&mut self, job: Job<'_, '_>, start: &[i64], cost: i64, allowance: u64) {
        let Fallback { tour, walker, polisher, audit, .. } = self;
        let began = walker.spent;
        let mut bench = Bench { job, tour, walker, cost, allowance: began + allowance / 2 };
        let to_beat = self.best.map_or(IMPOSSIBLE, |best| best.score);
        polisher.shorten(&mut bench);
        bench.allowance = began + allowance;
        while polisher.trim(&mut bench, false) {
            polisher.shorten(&mut bench);
        }
        while job.root.score(bench.cost) < to_beat {
            let Bench { tour, walker, .. } = &mut bench;
            tour.recall(0, walker);
            let walked = tour.stops.iter().try_for_each(|stop| walker.visit(job, *stop));
            let Some(cost) = walked.and_then(|()| walker.finish(job)) else { return };
            walker.spent += walker.steps.len() as u64 * (8 + walker.state.len() as u64 / 2);
            if audit.every_step_is_of_use(job.sim, job.root, start, &walker.steps) {
                self.steps.clone_from(&walker.steps);
                self.best_tour.copy_from(tour, tour.stops.len());
                (self.best, self.in_vain) = (Some(Found { root: job.index, cost, score: job.root.score(cost) }), 0);
                return;
            }
            if !polisher.trim(&mut bench, true) {
                return;
            }
        }
    }
}

fn job<'a, 'w>(Problem { sim, roots, grounding, .. }: Problem<'a, 'w>, index: usize) -> Job<'a, 'w> {
    Job { sim, grounding, root: &roots[index], index }
}
