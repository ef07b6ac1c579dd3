//! Lets a long search go on over several ticks.
//!
//! Each time, the decision is made again from the top, so a higher goal can still step in. Where it
//! comes to the same long search, that goes on; where to one that has ended, its answer stands.

use serde::{Deserialize, Serialize};

use super::PlanStep;
use super::planner::Planner;
use super::replay::Script;
use super::revival::Inspector;
use super::roots::Root;
use super::search::{Answer, Effort, Found, Limits, Search};
use super::simulate::Simulator;
use super::task::Tasks;
use crate::model::Model;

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
struct Key {
    task: usize,
    work: u32,
    /// Of `nearest`, if the search is a brief one.
    doublings: Option<u32>,
    premise: Premise,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Paused {
    key: Key,
    search: Search,
    roots: Vec<Root>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ended {
    key: Key,
    answer: Answer,
    /// If it found a plan.
    target: i64,
    steps: Vec<PlanStep>,
}

impl Progress {
    /// Rebuilds what a save leaves out. False if no search could have come to this.
    pub fn revive(&mut self, model: &Model, tasks: &Tasks) -> bool {
        let inspector = |key: Key, roots| Some(Inspector { model, task: tasks.find(key.task)?, roots, candidates: 0 });
        let has_ended_well = |ended: &Ended| {
            inspector(ended.key, usize::MAX).is_some_and(|it| it.is_answer(ended.answer) && it.are_steps(&ended.steps))
        };
        self.ended.iter().all(has_ended_well)
            && self.paused.as_mut().is_none_or(|paused| {
                paused.roots.iter().all(Root::is_sound)
                    && inspector(paused.key, paused.roots.len()).is_some_and(|it| paused.search.revive(it))
            })
    }

    /// Frees the search's memory. It will start again.
    pub fn drop_search(&mut self) {
        self.paused = None;
    }
}

impl Planner {
    /// Like [`Search::solve`] for `self.roots`, taking up what `self.progress` has.
    pub(super) fn solve(&mut self, sim: Simulator<'_, '_>, task: usize, limits: Limits) -> Answer {
        let doublings = (limits.effort == Effort::Brief).then_some(self.search.finder.doublings);
        let key = Key { task, work: limits.work, doublings, premise: self.premise };
        if let Some(mut paused) = self.progress.paused.take_if(|paused| paused.key == key) {
            let answer = paused.search.resume(sim, &paused.roots, limits);
            self.search.work_done += std::mem::take(&mut paused.search.work_done);
            if answer.is_paused {
                self.progress.paused = Some(paused);
                return answer;
            }
            let target = answer.found.map_or(0, |found| paused.roots[found.root].target);
            paused.search.steps.truncate(answer.found.map_or(0, |_| usize::MAX));
            self.progress.ended.push(Ended { key, answer, target, steps: paused.search.steps });
        }
        if let Some(index) = self.progress.ended.iter().position(|ended| ended.key == key) {
            return self.confirm(sim, index, limits);
        }
        let answer = self.search.solve(sim, &self.roots, limits);
        if answer.is_paused {
            let mut search = std::mem::take(&mut self.search);
            (self.search.finder, self.search.work_done) =
                (std::mem::take(&mut search.finder), std::mem::take(&mut search.work_done));
            self.progress.paused = Some(Box::new(Paused { key, search, roots: self.roots.clone() }));
        }
        answer
    }

    /// Checks and prices, from the present, the plan of a search that began in an earlier tick.
    fn confirm(&mut self, sim: Simulator<'_, '_>, index: usize, limits: Limits) -> Answer {
        let Ended { answer, target, steps, .. } = &self.progress.ended[index];
        if answer.found.is_none() {
            return *answer;
        }
        let root = self.roots.iter().position(|root| root.target == *target);
        let Some((root, cost)) = root.zip(self.replay.check(sim.present, &Script::new(sim.task, *target, steps)).ok())
        else {
            self.progress.ended.swap_remove(index);
            return Answer::PAUSED;
        };
        self.search.steps.clear();
        self.search
            .steps
            .extend(steps.iter().zip(&self.replay.costs).map(|(step, cost)| PlanStep { cost: *cost, ..*step }));
        let score = self.roots[root].score(cost);
        Answer { found: (score < limits.cutoff).then_some(Found { root, cost, score }), ..*answer }
    }
}
