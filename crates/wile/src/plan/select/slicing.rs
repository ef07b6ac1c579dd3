//! Lets a long search go on over several ticks.
//!
//! Each time, the decision is made again from the top, so a higher goal can still step in. Where it
//! comes to the same long search, that goes on; where to one that has ended, its answer stands.

use serde::{Deserialize, Serialize};

use super::planner::Planner;
use crate::ids::Binding;
use crate::model::Model;
use crate::plan::ground::Root;
use crate::plan::search::{Answer, Found, Limits, Search, Thoroughness};
use crate::plan::soundness::Soundness;
use crate::plan::step::PlanStep;
use crate::plan::task::Tasks;
use crate::plan::transition::Simulator;
use crate::plan::validate::PlanToReplay;

/// What a decision that is not over has worked out so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    paused: Option<Box<Paused>>,
    ended: Vec<Ended>,
}

/// What a decision takes to be true. One rethink may search a task under several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Premise {
    Present,
    /// The running step has succeeded.
    AfterRunningStep,
    /// What has failed lately stays barred.
    UntriedFirst,
}

/// What a search was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SearchKey {
    task: usize,
    work: u32,
    /// Of `nearest`, if the search is a brief one.
    doublings: Option<u32>,
    premise: Premise,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Paused {
    key: SearchKey,
    search: Search,
    roots: Vec<Root>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ended {
    key: SearchKey,
    answer: Answer,
    /// If it found a plan.
    target: Binding,
    steps: Vec<PlanStep>,
}

impl Progress {
    /// Rebuilds what a save leaves out. False if no search could have come to this.
    pub fn restore(&mut self, model: &Model, tasks: &Tasks) -> bool {
        let check =
            |key: SearchKey, roots| Some(Soundness { model, task: tasks.find(key.task)?, roots, candidates: 0 });
        let has_ended_well = |ended: &Ended| {
            check(ended.key, usize::MAX).is_some_and(|it| ended.answer.is_sound(it) && it.are_steps(&ended.steps))
        };
        self.ended.iter().all(has_ended_well)
            && self.paused.as_mut().is_none_or(|paused| {
                paused.roots.iter().all(Root::is_sound)
                    && check(paused.key, paused.roots.len()).is_some_and(|it| paused.search.restore(it))
            })
    }

    /// Frees the search's memory. It will start again.
    pub fn drop_search(&mut self) {
        self.paused = None;
    }
}

impl Planner {
    /// Like [`Search::solve`] for `self.scratch.roots`, taking up what `self.progress` has.
    pub(super) fn solve(&mut self, sim: Simulator<'_, '_>, task: usize, limits: Limits) -> Answer {
        let doublings = (limits.thoroughness == Thoroughness::Brief).then_some(self.scratch.search.finder.doublings);
        let key = SearchKey { task, work: limits.work, doublings, premise: self.settings.premise };
        if let Some(mut paused) = self.progress.paused.take_if(|paused| paused.key == key) {
            let answer = paused.search.resume(sim, &paused.roots, limits);
            self.scratch.search.work_done += std::mem::take(&mut paused.search.work_done);
            if answer.is_paused {
                self.progress.paused = Some(paused);
                return answer;
            }
            let target = answer.found.map_or(Binding::NONE, |found| paused.roots[found.root].target);
            paused.search.steps.truncate(answer.found.map_or(0, |_| usize::MAX));
            self.progress.ended.push(Ended { key, answer, target, steps: paused.search.steps });
        }
        if let Some(index) = self.progress.ended.iter().position(|ended| ended.key == key) {
            return self.confirm(sim, index, limits);
        }
        let answer = self.scratch.search.solve(sim, &self.scratch.roots, limits);
        if answer.is_paused {
            let mut search = std::mem::take(&mut self.scratch.search);
            (self.scratch.search.finder, self.scratch.search.work_done) =
                (std::mem::take(&mut search.finder), std::mem::take(&mut search.work_done));
            self.progress.paused = Some(Box::new(Paused { key, search, roots: self.scratch.roots.clone() }));
        }
        answer
    }

    /// Checks and prices, from the present, the plan of a search that began in an earlier tick.
    fn confirm(&mut self, sim: Simulator<'_, '_>, index: usize, limits: Limits) -> Answer {
        let Ended { answer, target, steps, .. } = &self.progress.ended[index];
        if answer.found.is_none() {
            return *answer;
        }
        let root = self.scratch.roots.iter().position(|root| root.target == *target);
        let Some((root, cost)) =
            root.zip(self.scratch.replay.check(sim.present, &PlanToReplay::new(sim.task, *target, steps)).ok())
        else {
            self.progress.ended.swap_remove(index);
            return Answer::PAUSED;
        };
        self.scratch.search.steps.clear();
        self.scratch
            .search
            .steps
            .extend(steps.iter().zip(&self.scratch.replay.costs).map(|(step, cost)| PlanStep { cost: *cost, ..*step }));
        let score = self.scratch.roots[root].score(cost);
        Answer { found: (score < limits.cutoff).then_some(Found { root, cost, score }), ..*answer }
    }
}
