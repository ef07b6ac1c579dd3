//! Looks past `nearest` for a goal that has no plan among the nearest candidates.
//!
//! Every count is doubled until there is a plan, nothing is left out, or more candidates plainly cannot help.

use super::choose::FIRST_TRY_SHARE;
use super::planner::Planner;
use super::slicing::Purpose;
use crate::plan::search::{Answer, Limits};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::Task;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;

impl Planner {
    /// Goes on from a search of `self.scratch.roots` that found nothing under the cutoff.
    pub(super) fn widen(
        &mut self,
        sim: Simulator<'_, '_>,
        task: usize,
        limits: Limits,
        mut were_roots_cut: bool,
    ) -> Answer {
        let (mut answer, mut may_have_lost_on_score) = (Answer::NOTHING, limits.cutoff < IMPOSSIBLE);
        let (key, mut has_searched) = ((task, self.settings.premise), false);
        let mut resumed_at = self.progress.settled.take_widening(key);
        while answer == Answer::NOTHING {
            let is_out_of_work = has_searched && self.pace_scans().0 == Work::default();
            let doublings = match resumed_at.take() {
                Some(doublings) => doublings,
                None if !self.scratch.search.may_gain_from_more(sim, &self.scratch.roots, were_roots_cut) => break,
                None => self.scratch.search.finder.doublings + u32::from(!may_have_lost_on_score),
            };
            may_have_lost_on_score = false;
            // A look at some of the candidates says nothing.
            if self.scratch.search.finder.is_paused {
                break;
            }
            if std::mem::replace(&mut self.scratch.search.finder.doublings, doublings) != doublings {
                let Some(were_cut) = self.find_roots(sim) else { break };
                were_roots_cut = were_cut;
            }
            if is_out_of_work {
                self.scratch.search.finder.is_paused = true;
                break;
            }
            // Designers give `nearest` to keep searches small, so these get a small share.
            let work = self.work_left().min(self.settings.work_limit / FIRST_TRY_SHARE);
            answer = self.solve(sim, task, Purpose::Widened(doublings), Limits { cutoff: IMPOSSIBLE, work, ..limits });
            has_searched = true;
        }
        if (has_searched || self.scratch.search.finder.doublings > 0)
            && (answer.is_paused || self.scratch.search.finder.is_paused)
        {
            self.progress.settled.note_widening(key, self.scratch.search.finder.doublings);
        }
        let doublings = std::mem::take(&mut self.scratch.search.finder.doublings);
        self.findings.widened.push((sim.task.goal_way, doublings));
        match doublings == 0 && !answer.is_paused {
            true => Answer::NOTHING,
            false => Answer {
                found: answer.found.filter(|found| found.score < limits.cutoff),
                unexplored: answer.unexplored.filter(|least| *least < limits.cutoff),
                ..answer
            },
        }
    }

    /// How often the latest decision doubled each `nearest` of the task.
    pub fn doublings(&self, task: &Task) -> u32 {
        self.findings.widened.iter().rfind(|(way, _)| *way == task.goal_way).map_or(0, |(_, doublings)| *doublings)
    }

    /// Asks about the task with the candidates that the latest decision gave it.
    pub(super) fn as_widened<T>(&mut self, task: &Task, ask: impl FnOnce(&mut Planner) -> T) -> T {
        self.scratch.search.finder.doublings = self.doublings(task);
        let answer = ask(self);
        self.scratch.search.finder.doublings = 0;
        answer
    }
}
