//! Lets a long search go on over several ticks.
//!
//! Each time, the decision is made again from the top, so a higher goal can still step in. Where it
//! comes to the same long search, that goes on; where to one that has ended, its answer stands.
//! An agent with no plan does not wait: it starts on the first that there is, for this goal or a lower one.

use serde::{Deserialize, Serialize};

use super::lazy::Rounds;
use super::planner::{Planner, Scratch};
use super::settled::Settled;
use crate::ids::Binding;
use crate::model::Model;
use crate::plan::ground::{Root, admit_root};
use crate::plan::search::{Answer, Found, Limits, Search};
use crate::plan::soundness::{Soundness, is_score};
use crate::plan::step::{IMPOSSIBLE, MAX_WORK_LIMIT, PlanStep};
use crate::plan::task::Tasks;
use crate::plan::transition::Simulator;
use crate::plan::validate::PlanToReplay;
use crate::plan::work::Work;

/// Each may hold megabytes. The second is for an agent that has passed over the first to get a plan.
const MAX_PAUSED: usize = 2;
/// An agent with no plan passes over a search that has found none after so much work.
pub(super) const WORK_BEFORE_PASSING_OVER: u64 = 4_000;
/// For fitting a plan to an agent that has moved on since its search began.
const WORK_OF_A_REFIT: u32 = 4_000;

/// Of a search that goes on, or that has looked at too little to rule anything out.
pub(super) const UNPROVED: Answer = Answer { unexplored: Some(-IMPOSSIBLE), has_any_plan: true, ..Answer::NOTHING };

/// What a decision that is not over has worked out so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    paused: Vec<Paused>,
    ended: Vec<Ended>,
    pub(super) settled: Settled,
    pub(super) rounds: Option<Box<Rounds>>,
    /// It was there when unused places were last marked, and may hold some of those.
    #[serde(skip)]
    pub has_outlived_sweep: bool,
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

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    /// Among rivals. A full search may follow.
    FirstTry,
    Full,
    /// For a goal whose running plan is not proved best.
    SecondLook,
    /// With `nearest` doubled so often.
    Widened(u32),
    /// Among only so many of the nearest objects of each large kind.
    Nearby(u32),
}

impl Purpose {
    pub fn number(self) -> i64 {
        match self {
            Purpose::FirstTry => 0,
            Purpose::Full => 1,
            Purpose::SecondLook => 2,
            Purpose::Widened(count) => 3 + 2 * i64::from(count),
            Purpose::Nearby(count) => 4 + 2 * i64::from(count),
        }
    }
}

/// What a search was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SearchKey {
    pub task: usize,
    pub purpose: Purpose,
    pub premise: Premise,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Paused {
    key: SearchKey,
    search: Box<Search>,
    roots: Vec<Root>,
    cutoff: i64,
    work_limit: u32,
    /// The agent has not waited for it to end.
    was_left_running: bool,
    /// It is for one candidate only, so it proves nothing.
    is_refit: bool,
    /// The world's count of changes when it began.
    began_at: u64,
    /// The decision that is being made has come to it.
    #[serde(skip)]
    is_live: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ended {
    pub key: SearchKey,
    pub answer: Answer,
    pub work: u32,
    /// If it found a plan.
    pub target: Binding,
    pub steps: Vec<PlanStep>,
}

impl Progress {
    /// Rebuilds what a save leaves out. False if no search could have come to this.
    pub fn restore(&mut self, model: &Model, tasks: &Tasks) -> bool {
        let check =
            |key: SearchKey, roots| Some(Soundness { model, task: tasks.find(key.task)?, roots, candidates: 0 });
        let has_ended_well = |ended: &Ended| {
            check(ended.key, usize::MAX).is_some_and(|it| ended.answer.is_sound(it) && it.are_steps(&ended.steps))
        };
        self.ended.iter().chain(&self.settled.tries).all(has_ended_well)
            && self.settled.is_sound(model)
            && self.rounds.as_ref().is_none_or(|rounds| rounds.is_sound(model, tasks))
            && self.paused.iter_mut().all(|paused| {
                paused.roots.iter().all(Root::is_sound)
                    && is_score(paused.cutoff)
                    && paused.work_limit <= MAX_WORK_LIMIT
                    && check(paused.key, paused.roots.len()).is_some_and(|it| paused.search.restore(it, &paused.roots))
            })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.paused.is_empty() && self.ended.is_empty() && !self.settled.has_begun && self.rounds.is_none()
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.is_empty() {
            *self = Progress::default();
        }
    }

    /// For a new round, which knows more about paths than these searches did.
    pub(super) fn forget_searches(&mut self, premise: Premise) {
        self.paused.retain(|paused| paused.key.premise != premise);
        self.ended.retain(|ended| ended.key.premise != premise);
        self.settled.forget(premise);
    }

    /// Frees the searches' memory. They will start again.
    pub fn drop_search(&mut self) {
        self.paused.clear();
    }

    /// For a decision in which a search has paused. If the agent `starts` on a plan, those of ended searches are stale.
    pub(super) fn end_decision(&mut self, starts: bool) {
        self.ended.retain(|ended| !starts || ended.answer.found.is_none());
        self.paused.iter_mut().for_each(|paused| paused.is_live = false);
    }
}

impl Planner {
    /// Like [`Search::solve`] for `self.scratch.roots`, taking up what `self.progress` and `self.failures` have.
    #[inline]
    pub(super) fn solve(&mut self, sim: Simulator<'_, '_>, task: usize, purpose: Purpose, limits: Limits) -> Answer {
        let key = SearchKey { task, purpose, premise: self.settings.premise };
        let limits = self.paced(limits);
        self.scratch.is_fresh = false;
        if self.scratch.search.finder.is_paused {
            return Answer::PAUSED;
        }
        match self.progress.paused.is_empty() && self.progress.ended.is_empty() && self.failures.is_empty() {
            true => self.solve_afresh(sim, key, limits),
            false => self.take_up(sim, key, limits),
        }
    }

    /// With what is left of the decision's slice, which scans must keep to as well.
    #[inline]
    fn paced(&mut self, limits: Limits) -> Limits {
        let (slice, most) = self.pace_scans();
        Limits { slice, most, ..limits }
    }

    /// Gives what is left of the decision's slice, and of the most that it may do.
    #[inline]
    pub(super) fn pace_scans(&mut self) -> (Work, Work) {
        if self.settings.slice == u32::MAX {
            return (Work::MAX, Work::MAX);
        }
        let search = &mut self.scratch.search;
        let [slice, most] =
            [self.settings.slice, self.settings.most].map(|units| Work::units(units.into()) - search.work());
        (search.finder.pause_at, search.finder.stop_at) = (Some(search.finder.work + slice), search.finder.work + most);
        (slice, most)
    }

    #[inline(always)]
    fn solve_afresh(&mut self, sim: Simulator<'_, '_>, key: SearchKey, limits: Limits) -> Answer {
        let Scratch { search, roots, is_fresh, .. } = &mut self.scratch;
        let answer = search.solve(sim, roots, limits);
        if answer.is_paused {
            return if search.finder.is_paused { answer } else { self.pause(sim, key, limits) };
        }
        *is_fresh = true;
        if search.forward_work() > 0 && self.settings.keeps_failures && key.premise == Premise::Present {
            self.failures.note(sim, (key.task, search.finder.breadth()), search, limits, (answer, false));
        }
        answer
    }

    #[cold]
    fn pause(&mut self, sim: Simulator<'_, '_>, key: SearchKey, limits: Limits) -> Answer {
        let Scratch { search, roots, .. } = &mut self.scratch;
        let mut own = Box::new(std::mem::take(search));
        (search.finder, search.work_done) = (std::mem::take(&mut own.finder), std::mem::take(&mut own.work_done));
        let (roots, Limits { cutoff, work: work_limit, .. }) = (roots.clone(), limits);
        let (all, began_at) = (&mut self.progress.paused, sim.present.world.changes.count);
        if all.len() == MAX_PAUSED {
            // One that this decision has not come to is stale, or matters less.
            let Some(spare) = all.iter().rposition(|paused| !paused.is_live) else { return UNPROVED };
            all.remove(spare);
        }
        let is_refit = !own.seed.is_empty();
        all.push(Paused {
            key,
            search: own,
            roots,
            cutoff,
            work_limit,
            was_left_running: false,
            is_refit,
            began_at,
            is_live: true,
        });
        self.while_paused(sim, self.progress.paused.len() - 1, limits)
    }

    #[cold]
    fn take_up(&mut self, sim: Simulator<'_, '_>, key: SearchKey, limits: Limits) -> Answer {
        // A search that the agent did not wait for goes on, though the goal is now held.
        let subject = |key: SearchKey| (key.task, key.premise, matches!(key.purpose, Purpose::Nearby(_)));
        let is_it = |it: &Paused| it.key == key || it.was_left_running && subject(it.key) == subject(key);
        if let Some(at) = self.progress.paused.iter().position(is_it) {
            let paused = &mut self.progress.paused[at];
            let own = Limits { cutoff: paused.cutoff, work: paused.work_limit, ..limits };
            self.scratch.earlier_work += paused.search.forward_work();
            let answer = paused.search.resume(sim, &paused.roots, own);
            self.scratch.search.work_done += std::mem::take(&mut paused.search.work_done);
            self.progress.settled.note_resumption();
            self.findings.want(self.scratch.search.work(), paused.search.wanted);
            if answer.is_paused {
                return self.while_paused(sim, at, limits);
            }
            let paused = self.progress.paused.remove(at);
            return self.end(sim, (key, limits), paused, answer);
        }
        if let Some(index) = self.progress.ended.iter().position(|ended| ended.key == key) {
            self.scratch.earlier_work += u64::from(self.progress.ended[index].work);
            return self.confirm(sim, index, limits);
        }
        self.unless_failed(sim, (key.task, self.scratch.search.finder.breadth()), limits, |planner| {
            let limits = planner.paced(limits);
            planner.solve_afresh(sim, key, limits)
        })
    }

    /// Takes in the answer of a search that had paused.
    fn end(
        &mut self,
        sim: Simulator<'_, '_>,
        (key, limits): (SearchKey, Limits),
        paused: Paused,
        answer: Answer,
    ) -> Answer {
        let Paused { mut search, roots, cutoff, work_limit, .. } = paused;
        if key.premise == Premise::Present && !paused.is_refit {
            let (own, has_changed) =
                (Limits { cutoff, work: work_limit, ..limits }, sim.present.world.changes.count != paused.began_at);
            self.failures.note(
                sim,
                (key.task, self.scratch.search.finder.breadth()),
                &search,
                own,
                (answer, has_changed),
            );
        }
        let target = answer.found.map_or(Binding::NONE, |found| roots[found.root].target);
        search.steps.truncate(answer.found.map_or(0, |_| usize::MAX));
        let is_of_use = |scratch: &mut Scratch| {
            price_anew(sim, scratch, target, &search.steps).is_some_and(|it| it.score < limits.cutoff)
        };
        if paused.was_left_running && !paused.is_refit && answer.found.is_some() && !is_of_use(&mut self.scratch) {
            return self.refit(sim, key, limits, (target, search.steps));
        }
        let answer = if paused.is_refit { Answer { found: answer.found, ..UNPROVED } } else { answer };
        let work = search.forward_work().min(MAX_WORK_LIMIT.into()) as u32;
        self.progress.ended.push(Ended { key, answer, work, target, steps: search.steps });
        self.confirm(sim, self.progress.ended.len() - 1, limits)
    }

    /// For an agent with no plan: the search's first, or else word that other goals should have their turn.
    fn while_paused(&mut self, sim: Simulator<'_, '_>, at: usize, limits: Limits) -> Answer {
        self.findings.goes_on = true;
        self.progress.paused[at].is_live = true;
        let has_room = self.progress.paused.iter().filter(|paused| paused.is_live).count() < MAX_PAUSED;
        let paused = &mut self.progress.paused[at];
        if !self.settings.starts_early {
            return Answer::PAUSED;
        }
        let Some(found) = paused.search.plan_so_far(limits) else {
            let has_rival = paused.key.purpose == Purpose::Full && limits.cutoff < IMPOSSIBLE;
            let is_passed_over = has_rival || has_room && paused.search.forward_work() > WORK_BEFORE_PASSING_OVER;
            paused.was_left_running |= is_passed_over;
            return if is_passed_over { UNPROVED } else { Answer::PAUSED };
        };
        let found = price_anew(sim, &mut self.scratch, paused.roots[found.root].target, &paused.search.steps);
        paused.was_left_running |= found.is_some();
        found.map_or(Answer::PAUSED, |found| Answer {
            found: (found.score < limits.cutoff).then_some(found),
            ..UNPROVED
        })
    }

    /// A short search from the present, which starts from a plan for the past.
    fn refit(
        &mut self,
        sim: Simulator<'_, '_>,
        key: SearchKey,
        limits: Limits,
        (target, steps): (Binding, Vec<PlanStep>),
    ) -> Answer {
        if self.scratch.roots.iter().any(|root| root.target == target) {
            self.scratch.roots.retain(|root| root.target == target);
            self.scratch.search.seed = steps;
        }
        let keeps_failures = std::mem::take(&mut self.settings.keeps_failures);
        let limits = self.paced(Limits { work: WORK_OF_A_REFIT.min(self.settings.work_limit), ..limits });
        let answer = self.solve_afresh(sim, key, limits);
        self.settings.keeps_failures = keeps_failures;
        self.scratch.search.seed.clear();
        Answer { found: answer.found, is_paused: answer.is_paused, ..UNPROVED }
    }

    /// Checks and prices, from the present, the plan of a search that began in an earlier tick.
    fn confirm(&mut self, sim: Simulator<'_, '_>, index: usize, limits: Limits) -> Answer {
        let Ended { answer, target, steps, .. } = &self.progress.ended[index];
        if answer.found.is_none() {
            return *answer;
        }
        let Some(found) = price_anew(sim, &mut self.scratch, *target, steps) else {
            self.progress.ended.swap_remove(index);
            self.findings.goes_on = true;
            return Answer::PAUSED;
        };
        Answer { found: (found.score < limits.cutoff).then_some(found), ..*answer }
    }
}

/// If the plan still works, it becomes the search's.
pub(super) fn price_anew(
    sim: Simulator<'_, '_>,
    Scratch { roots, replay, search, waiver, .. }: &mut Scratch,
    target: Binding,
    steps: &[PlanStep],
) -> Option<Found> {
    // With `nearest` it may no longer be among the candidates, and yet be open.
    let root = roots.iter().position(|root| root.target == target).or_else(|| {
        roots.push(admit_root(sim, *waiver, target, &mut search.finder)?);
        Some(roots.len() - 1)
    })?;
    let cost = replay.check(sim.present, &PlanToReplay::new(sim.task, target, steps)).ok()?;
    search.steps.clear();
    search.steps.extend(steps.iter().zip(&replay.costs).map(|(step, cost)| PlanStep { cost: *cost, ..*step }));
    Some(Found { root, cost, score: roots[root].score(cost) })
}
