//! Takes a forward search through its stages, any of which can pause: exact, fallback, and exact again.

use serde::{Deserialize, Serialize};

use super::Search;
use super::answer::{Answer, Found, Limits};
use super::forward::Problem;
use super::thoroughness::Thoroughness;
use crate::plan::ground::Root;
use crate::plan::transition::Simulator;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Stage {
    #[default]
    BeforeFallback,
    /// With the exact search's answer, if it has ended.
    Fallback(Option<Answer>),
    AfterFallback,
}

impl Search {
    /// Goes on with a forward search. The present may have changed since it started, so its plan must be checked.
    pub fn resume(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) -> Answer {
        let pause_at = self.work_done + u64::from(limits.slice);
        while let Some(left) = pause_at.checked_sub(self.work_done) {
            let answer = match self.stage {
                Stage::Fallback(ended) => self.fall_back(sim, roots, limits, ended),
                _ => self.search_exactly(sim, roots, limits, left),
            };
            if let Some(answer) = answer {
                return self.with_fallback(answer, limits);
            }
        }
        Answer::PAUSED
    }

    /// Searches up to the next look at the bound, or for `slice`. `None` if there is more to do.
    fn search_exactly(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, slice: u64) -> Option<Answer> {
        let problem = Problem {
            sim,
            roots,
            grounding: &self.grounding,
            tracks_use: self.tracks_use,
            must_use: None,
            techniques: limits.techniques,
        };
        let (before, look) = (self.forward.work, self.trend.next_look());
        let looks = limits.thoroughness != Thoroughness::ExactOnly && look < limits.work.into();
        let is_hopeless = self.stage == Stage::AfterFallback
            && self.fallback.best.is_some()
            && self.trend.is_time_for_fallback()
            && !self.trend.may_prove(self.forward.cutoff, limits.work);
        let now = match () {
            () if is_hopeless => Limits { work: 0, slice: u32::MAX, ..limits },
            () if looks => Limits { slice: slice.min(look.saturating_sub(before)) as u32, ..limits },
            () => Limits { slice: slice as u32, ..limits },
        };
        let mut answer = self.forward.run(problem, now, &mut self.steps);
        self.work_done += self.forward.work - before;
        if answer.is_paused {
            if looks && self.forward.work > look {
                self.trend.note(self.forward.space.least().unwrap_or(self.forward.cutoff));
                if self.stage == Stage::BeforeFallback && self.trend.is_time_for_fallback() {
                    self.stage = Stage::Fallback(None);
                }
            }
            return None;
        }
        self.nodes += self.forward.space.nodes.len() as u64;
        // The search takes its cutoff for its plan's score, and the fallback may have lowered that.
        let rescored = answer.found.map(|found| Found { score: roots[found.root].score(found.cost), ..found });
        answer.found = rescored.filter(|found| found.score <= self.forward.cutoff);
        if answer.found.is_some_and(|found| !self.is_all_of_use(sim, &roots[found.root])) {
            let cutoff = self.fallback.best.map_or(limits.cutoff, |best| best.score.min(limits.cutoff));
            self.start_forward(sim, roots, Limits { cutoff, ..limits }, true);
            return None;
        }
        if answer.unexplored.is_some()
            && self.stage == Stage::BeforeFallback
            && limits.thoroughness != Thoroughness::ExactOnly
        {
            self.stage = Stage::Fallback(Some(answer));
            return None;
        }
        Some(answer)
    }

    fn is_all_of_use(&mut self, sim: Simulator<'_, '_>, root: &Root) -> bool {
        self.tracks_use
            || sim.task.moves.is_empty() && !sim.task.layout.has_ranges
            || self.audit.every_step_is_of_use(sim, root, &self.start, &self.steps)
    }

    /// Makes one restart. Once there are no more, gives the answer of an exact search that has ended.
    fn fall_back(
        &mut self,
        sim: Simulator<'_, '_>,
        roots: &[Root],
        limits: Limits,
        ended: Option<Answer>,
    ) -> Option<Answer> {
        let problem = Problem {
            sim,
            roots,
            grounding: &self.grounding,
            tracks_use: false,
            must_use: None,
            techniques: limits.techniques,
        };
        let least = ended.map_or(self.forward.space.least(), |answer| answer.unexplored).unwrap_or(i64::MIN);
        let before = self.fallback.work();
        let goes_on = self.fallback.advance(problem, &self.start, limits.thoroughness.allowance(), least);
        self.work_done += self.fallback.work() - before;
        if goes_on {
            return None;
        }
        self.stage = Stage::AfterFallback;
        self.forward.cutoff =
            self.fallback.best.map_or(self.forward.cutoff, |best| best.score.min(self.forward.cutoff));
        ended
    }

    /// The exact search's answer, with the fallback's plan if that is better.
    fn with_fallback(&mut self, answer: Answer, limits: Limits) -> Answer {
        let Some(best) = self.fallback.best else { return answer };
        if best.score >= answer.found.map_or(limits.cutoff, |found| found.score) {
            return Answer { has_fallback: true, ..answer };
        }
        self.steps.clone_from(&self.fallback.steps);
        Answer { found: Some(best), has_fallback: true, ..answer }
    }
}
