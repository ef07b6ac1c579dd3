//! Lets a decision go on over several ticks where no one search is long: it has many goals, or many objects to scan.
//!
//! The tries that it has finished are not made again, unless a long search has since had many turns.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::planner::Planner;
use super::slicing::{Ended, Premise, Purpose, SearchKey, UNPROVED, price_anew};
use crate::ids::Binding;
use crate::model::Model;
use crate::plan::ground::Scan;
use crate::plan::lower::mix;
use crate::plan::search::Answer;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;
use crate::world::{Denial, Present};

/// After so many turns of a long search, higher goals are tried afresh.
const MAX_RESUMPTIONS: u32 = 10;

/// No kind has more objects than so many doublings reach.
const MAX_DOUBLINGS: u32 = 26;

/// A quicker try is simply made again.
const LEAST_TO_KEEP: Work = Work::parts(12);

/// What a decision that is not over has found, apart from its long searches.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Settled {
    pub has_begun: bool,
    pub tries: Vec<Ended>,
    /// The tries that found no candidate.
    without_roots: Vec<SearchKey>,
    /// The tasks whose `nearest` it was doubling, and how often it had.
    widenings: Vec<((usize, Premise), u32)>,
    scans: Vec<Scan>,
    refused: Vec<Denial>,
    resumptions: u32,
}

#[derive(Clone, Debug)]
pub(super) struct FinishedTry {
    key: SearchKey,
    answer: Option<Answer>,
    work: Work,
    target: Binding,
    /// Among the findings'.
    steps: Range<usize>,
}

impl Settled {
    pub fn is_sound(&self, model: &Model) -> bool {
        self.widenings.iter().all(|(_, doublings)| *doublings < MAX_DOUBLINGS)
            && self.scans.iter().all(Scan::is_sound)
            && self.refused.iter().all(|denial| denial.is_sound(model))
    }

    pub fn note_widening(&mut self, key: (usize, Premise), doublings: u32) {
        self.widenings.push((key, doublings));
    }

    pub fn take_widening(&mut self, key: (usize, Premise)) -> Option<u32> {
        Some(self.widenings.swap_remove(self.widenings.iter().position(|(other, _)| *other == key)?).1)
    }

    pub fn note_resumption(&mut self) {
        self.resumptions = self.resumptions.saturating_add(1);
    }

    pub fn forget(&mut self, premise: Premise) {
        self.tries.retain(|ended| ended.key.premise != premise);
        self.without_roots.retain(|key| key.premise != premise);
        self.widenings.retain(|((_, other), _)| *other != premise);
        self.scans.clear();
    }

    fn forget_tries(&mut self) {
        (self.tries, self.without_roots, self.resumptions) = Default::default();
    }
}

impl Planner {
    pub(super) fn take_up_progress(&mut self, present: &Present<'_>) {
        let (settled, finder) = (&mut self.progress.settled, &mut self.scratch.search.finder);
        self.scratch.tries.clear();
        if settled.has_begun {
            if settled.resumptions > MAX_RESUMPTIONS {
                settled.forget_tries();
            }
            finder.earlier = std::mem::take(&mut settled.scans);
            finder.refused.append(&mut settled.refused);
            // What earlier ticks read is not known, so the agent cannot sleep on it.
            present.reads.lapse_at(present.world.now);
        }
    }

    pub(super) fn keep_progress(&mut self) {
        let (settled, finder) = (&mut self.progress.settled, &mut self.scratch.search.finder);
        (finder.pause_at, finder.is_paused) = (None, false);
        if !self.findings.goes_on && !settled.has_begun {
            return finder.scans.clear();
        }
        settled.scans = std::mem::take(&mut finder.earlier);
        for scan in finder.scans.drain(..) {
            match settled.scans.iter_mut().find(|other| other.key == scan.key) {
                Some(other) if other.is_ahead_of(&scan) => {}
                Some(other) => *other = scan,
                None => settled.scans.push(scan),
            }
        }
        let work = self.scratch.tries.iter().fold(Work::default(), |sum, it| sum + it.work);
        // While they take little of each slice, making them again lets a higher goal step in at once.
        if work * 4 > Work::units(self.settings.slice.into()) || self.findings.is_out_of_work {
            for FinishedTry { key, answer, work, target, steps } in self.scratch.tries.drain(..) {
                let (work, steps) =
                    (work.whole_units().min(u32::MAX.into()) as u32, self.findings.steps[steps].to_vec());
                match answer {
                    Some(answer) => settled.tries.push(Ended { key, answer, work, target, steps }),
                    None => settled.without_roots.push(key),
                }
            }
        }
        settled.has_begun = true;
        if self.findings.is_pending {
            settled.refused.clone_from(&finder.refused);
            settled.refused.sort_unstable();
            settled.refused.dedup();
        } else if self.findings.goes_on {
            // The agent starts on a plan, which the next decision has to beat.
            settled.forget_tries();
        }
        if self.findings.goes_on {
            self.progress.end_decision(!self.findings.is_pending);
        }
    }

    /// What `make` answers, or has answered in an earlier tick. `None` means that the goal has no candidate.
    #[inline]
    pub(super) fn unless_settled(
        &mut self,
        sim: Simulator<'_, '_>,
        (task, purpose): (usize, Purpose),
        cutoff: i64,
        make: impl FnOnce(&mut Planner) -> Option<Answer>,
    ) -> Option<Answer> {
        let (key, before) = (SearchKey { task, purpose, premise: self.settings.premise }, self.scratch.search.work());
        let may_pause = self.settings.slice < u32::MAX || self.progress.settled.has_begun;
        if may_pause && let Some(answer) = self.begin_try(sim, key, cutoff) {
            return answer;
        }
        let answer = make(self);
        if may_pause { self.end_try(key, answer, before) } else { answer }
    }

    /// Gives an answer if there is no try to make.
    fn begin_try(&mut self, sim: Simulator<'_, '_>, key: SearchKey, cutoff: i64) -> Option<Option<Answer>> {
        let settled = &mut self.progress.settled;
        if settled.without_roots.contains(&key) {
            return Some(None);
        }
        if let Some(ended) = settled.tries.iter().find(|ended| ended.key == key) {
            self.scratch.earlier_work += u64::from(ended.work);
            self.scratch.roots.clear();
            match ended.answer.found.map(|_| price_anew(sim, &mut self.scratch, ended.target, &ended.steps)) {
                // The plans that it beat have not been kept.
                Some(None) => settled.forget_tries(),
                found => {
                    return Some(Some(Answer {
                        found: found.flatten().filter(|it| it.score < cutoff),
                        ..ended.answer
                    }));
                }
            }
        }
        let (slice, search) = (Work::units(self.settings.slice.into()), &mut self.scratch.search);
        if search.work() > slice && !self.scratch.tries.is_empty() {
            (self.findings.goes_on, self.findings.is_out_of_work) = (true, true);
            return Some(Some(Answer::PAUSED));
        }
        search.finder.wanted = Work::default();
        search.finder.search_key = [key.task as i64, key.purpose.number(), key.premise as i64].into_iter().fold(0, mix);
        None
    }

    fn end_try(&mut self, key: SearchKey, answer: Option<Answer>, before: Work) -> Option<Answer> {
        let (search, first) = (&self.scratch.search, self.findings.steps.len());
        if search.finder.is_paused {
            self.findings.want(search.work(), search.finder.wanted);
            (self.findings.goes_on, self.findings.is_out_of_work) = (true, true);
            return Some(Answer::PAUSED);
        }
        let (work, found) = (search.work() - before, answer.and_then(|answer| answer.found));
        if work >= LEAST_TO_KEEP && answer.is_none_or(|it| !it.is_paused && it.unexplored != UNPROVED.unexplored) {
            let target = found.map_or(Binding::NONE, |found| self.scratch.roots[found.root].target);
            let steps = first..first + found.map_or(0, |_| search.steps.len());
            self.scratch.tries.push(FinishedTry { key, answer, work, target, steps });
        }
        answer
    }
}
