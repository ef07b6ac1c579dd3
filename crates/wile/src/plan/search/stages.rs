//! Takes a forward search through its stages, any of which can pause.
//!
//! It starts on the task as it is, which is all that most decisions need. Once that has taken as long as lowering
//! would, it starts again on a ground task, and takes turns with the satisficing search, whose plan is the one to beat.

use serde::{Deserialize, Serialize};

use super::Search;
use super::answer::{Answer, Found, Limits};
use super::forward::Problem;
use super::satisficing::{SearchStatus, Setting};
use super::scheduling::{BoundTrend, allowance, before_lowering, most_work, satisficing_share};
use super::signature::Signature;
use crate::plan::ground::Root;
use crate::plan::lower::{Asker, Lifted, OPERATIONS_A_UNIT};
use crate::plan::soundness::{Soundness, is_score, is_work};
use crate::plan::step::{IMPOSSIBLE, MAX_WORK_LIMIT};
use crate::plan::technique::Technique;
use crate::plan::transition::Simulator;

/// Neither search has the turn for less than this.
const LEAST_TURN: u64 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Stage {
    #[default]
    Lifted,
    Ground,
    /// It cannot be lowered.
    LiftedForGood,
}

/// How far a forward search has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Schedule {
    stage: Stage,
    /// Of all stages, and of the exact search on the ground task.
    pub work: u64,
    exact_work: u64,
    trend: BoundTrend,
    /// The exact search is in its second, stricter round.
    tracks_use: bool,
    /// It has stopped short, with this score not ruled out.
    unexplored: Option<i64>,
}

impl Schedule {
    pub fn forget(&mut self) {
        (self.stage, self.work) = (Stage::Lifted, 0);
    }
}

impl Search {
    /// Of the latest forward search, over all its ticks.
    pub fn forward_work(&self) -> u64 {
        self.schedule.work
    }

    /// Whether the latest search has shown that there is no plan, whatever the cutoff.
    pub fn has_ruled_out_all(&self) -> bool {
        self.schedule.stage == Stage::Ground && self.satisficing.standing() == SearchStatus::Unreachable
    }

    /// Of the problem on which the latest search failed, if it was lowered.
    ///
    /// The exact search reads the present as it goes, so it matters whether that `has_changed` meanwhile.
    pub fn signature(&self, sim: Simulator<'_, '_>, has_changed: bool) -> Option<Signature> {
        let (task, is_tried) = (sim.task, !self.has_ruled_out_all());
        let was_refused = self.forward.was_move_refused || self.satisficing.was_move_refused();
        let reads_places = is_tried && (!task.facts_ignore_places || was_refused);
        let is_volatile = self.ground.is_partial
            || is_tried && has_changed
            || reads_places && !task.moves.is_empty() && sim.may_refuse_moves();
        let from = reads_places.then_some(self.from);
        (self.schedule.stage == Stage::Ground)
            .then(|| Signature::new(sim.present.model, &self.ground, from, is_volatile))
    }

    pub(super) fn start_forward(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) {
        (self.schedule, self.from) = (Schedule::default(), sim.present.at);
        self.satisficing.reset(&self.seed);
        self.restart_exact(sim, roots, limits, limits.cutoff);
    }

    fn restart_exact(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, cutoff: i64) {
        if self.schedule.stage == Stage::Ground {
            self.forward.evaluator.forget_nodes();
        }
        let ground = Some(&self.ground).filter(|ground| self.schedule.stage == Stage::Ground && !ground.is_partial);
        let (grounding, tracks_use, techniques) = (&self.grounding, self.schedule.tracks_use, limits.techniques);
        self.forward.reset(
            Problem { sim, roots, grounding, ground, tracks_use, must_use: None, techniques },
            &self.start,
            cutoff,
        );
    }

    /// Goes on with a forward search. The present may have changed since it started, so its plan must be checked.
    pub fn resume(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) -> Answer {
        let pause_at = self.work_done + u64::from(limits.slice);
        while let Some(slice) = pause_at.checked_sub(self.work_done) {
            let before = self.work_done;
            let answer = match self.schedule.stage {
                Stage::Ground => self.take_turn(sim, roots, limits, slice),
                _ => self.search_lifted(sim, roots, limits, slice),
            };
            self.schedule.work += self.work_done - before;
            if let Some(answer) = answer {
                return self.with_satisficing_plan(answer, limits);
            }
        }
        Answer::PAUSED
    }

    /// While it is paused: a plan under the cutoff that it may yet better. Its steps are then in `self.steps`.
    pub fn plan_so_far(&mut self, limits: Limits) -> Option<Found> {
        self.with_satisficing_plan(Answer::NOTHING, limits).found
    }

    fn search_lifted(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, slice: u64) -> Option<Answer> {
        let (most, most_states) = match self.schedule.stage {
            Stage::Lifted if !limits.techniques.has(Technique::LiftedSearch) || self.satisficing.has_seed() => (0, 0),
            Stage::Lifted => before_lowering(sim.task, &self.grounding, limits),
            _ => (u64::MAX, usize::MAX),
        };
        let Schedule { work, .. } = self.schedule;
        if work < most && (self.forward.space.nodes.len() < most_states || work < most / 2) {
            // It looks at the states halfway.
            let until = if work < most / 2 { most / 2 } else { most };
            return self.search_exactly(sim, roots, limits, slice.min(until - work), work >= limits.work.into());
        }
        self.begin_ground(sim, roots, limits);
        None
    }

    #[cold]
    fn begin_ground(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) {
        let is_lowered = self.lower(sim, roots);
        self.schedule.stage = if is_lowered { Stage::Ground } else { Stage::LiftedForGood };
        if is_lowered {
            let lifted = Lifted {
                model: sim.present.model,
                task: sim.task,
                grounding: &self.grounding,
                roots,
                start: &self.start,
                from: self.from,
            };
            let mut setting =
                Setting { ground: &self.ground, lifted, asker: &mut Asker { sim: Some(sim), log: &mut self.log } };
            self.satisficing.begin(&mut setting, allowance(sim.task, limits.work), limits.techniques);
            self.work_done += self.satisficing.work();
        }
        if is_lowered && !self.ground.is_partial {
            self.nodes += self.forward.space.nodes.len() as u64;
            let steps = self.forward.evaluator.begin(sim, &self.ground, &self.start, limits.techniques);
            sim.abstract_state(&self.start, roots[0].target, &mut self.abstract_state);
            self.forward.ignores_table = sim.task.table.bound(&self.abstract_state) <= steps;
            self.work_done += self.forward.evaluator.take_work();
            self.satisficing.best =
                self.forward.found(roots, &mut self.steps).filter(|it| self.is_all_of_use(sim, &roots[it.root]));
            self.satisficing.steps.extend(self.steps.iter().filter(|_| self.satisficing.best.is_some()));
            self.restart_exact(sim, roots, limits, self.satisficing.best.map_or(limits.cutoff, |best| best.score));
        }
    }

    pub(super) fn lower(&mut self, sim: Simulator<'_, '_>, roots: &[Root]) -> bool {
        self.log.clear();
        let (mut asker, mut spent) = (Asker { sim: Some(sim), log: &mut self.log }, 0);
        let lifted = Lifted {
            model: sim.present.model,
            task: sim.task,
            grounding: &self.grounding,
            roots,
            start: &self.start,
            from: self.from,
        };
        let is_lowered = self.lowering.lower(lifted, &mut asker, &mut self.ground, &mut spent);
        self.work_done += spent / OPERATIONS_A_UNIT;
        is_lowered
    }

    /// Gives the turn to the search that has done less.
    #[inline(never)]
    fn take_turn(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, slice: u64) -> Option<Answer> {
        let (standing, has_plan) =
            (self.satisficing.standing(), self.forward.cutoff < limits.cutoff || self.satisficing.best.is_some());
        if standing == SearchStatus::Unreachable {
            return Some(Answer::NOTHING);
        }
        let Schedule { work, exact_work, trend, unexplored, .. } = self.schedule;
        let left = most_work(sim.task, limits.work, has_plan).saturating_sub(work + self.satisficing.work_to_finish());
        let is_hopeless = has_plan && !trend.may_prove(sim.task, self.forward.cutoff, limits.work, exact_work + left)
            || !limits.techniques.has(Technique::ExactSearch);
        let can_satisfice = standing == SearchStatus::Searching && left > 0;
        let share = satisficing_share(sim.task, exact_work, has_plan);
        let turn = slice.min(left).min(LEAST_TURN + work / 16);
        if can_satisfice && (is_hopeless || unexplored.is_some() || self.satisficing.work() <= share) {
            self.satisfice(sim, roots, Some(turn));
            return None;
        }
        if unexplored.is_some() {
            self.satisfice(sim, roots, None);
            return Some(Answer { found: self.forward.found(roots, &mut self.steps), unexplored, ..Answer::NOTHING });
        }
        let before = self.work_done;
        let answer = self.search_exactly(sim, roots, limits, turn, is_hopeless || left == 0);
        self.schedule.exact_work += self.work_done - before;
        self.schedule.trend.note(self.schedule.exact_work, self.forward.space.least().unwrap_or(self.forward.cutoff));
        self.schedule.unexplored = answer?.unexplored;
        answer.filter(|answer| answer.unexplored.is_none())
    }

    /// With no `turn`, it is the last time.
    fn satisfice(&mut self, sim: Simulator<'_, '_>, roots: &[Root], turn: Option<u64>) {
        let lifted = Lifted {
            model: sim.present.model,
            task: sim.task,
            grounding: &self.grounding,
            roots,
            start: &self.start,
            from: self.from,
        };
        let mut setting =
            Setting { ground: &self.ground, lifted, asker: &mut Asker { sim: Some(sim), log: &mut self.log } };
        let before = self.satisficing.work();
        while self.satisficing.standing() == SearchStatus::Searching
            && turn.is_some_and(|turn| self.satisficing.work() <= before + turn)
        {
            self.satisficing.advance(&mut setting);
        }
        if turn.is_none() {
            self.satisficing.finish(&mut setting);
        }
        self.work_done += self.satisficing.work() - before;
        self.forward.cutoff = self.forward.cutoff.min(self.satisficing.best.map_or(IMPOSSIBLE, |best| best.score));
    }

    /// `None` if there is more to do.
    fn search_exactly(
        &mut self,
        sim: Simulator<'_, '_>,
        roots: &[Root],
        limits: Limits,
        slice: u64,
        is_spent: bool,
    ) -> Option<Answer> {
        let ground = Some(&self.ground).filter(|ground| self.schedule.stage == Stage::Ground && !ground.is_partial);
        let (grounding, tracks_use, techniques) = (&self.grounding, self.schedule.tracks_use, limits.techniques);
        let problem = Problem { sim, roots, grounding, ground, tracks_use, must_use: None, techniques };
        let before = self.forward.work;
        let left = if is_spent { 0 } else { u64::from(limits.work).saturating_sub(self.schedule.work) };
        let answer = self.forward.run(problem, before + left, slice, &mut self.steps);
        self.work_done += self.forward.work - before;
        if answer.is_paused {
            return None;
        }
        self.nodes += self.forward.space.nodes.len() as u64;
        if answer.found.is_some_and(|found| !self.is_all_of_use(sim, &roots[found.root])) {
            self.schedule.tracks_use = true;
            self.restart_exact(
                sim,
                roots,
                limits,
                self.satisficing.best.map_or(limits.cutoff, |best| best.score.min(limits.cutoff)),
            );
            return None;
        }
        Some(answer)
    }

    fn is_all_of_use(&mut self, sim: Simulator<'_, '_>, root: &Root) -> bool {
        self.schedule.tracks_use
            || sim.task.moves.is_empty() && !sim.task.layout.has_ranges
            || self.audit.every_step_is_of_use(sim, root, &self.start, &self.steps)
    }

    /// The exact search's answer, with the other's plan if that is better.
    fn with_satisficing_plan(&mut self, answer: Answer, limits: Limits) -> Answer {
        let Some(best) = self.satisficing.best else { return answer };
        if best.score >= answer.found.map_or(limits.cutoff, |found| found.score) {
            return Answer { has_any_plan: true, ..answer };
        }
        self.steps.clone_from(&self.satisficing.steps);
        Answer { found: Some(best), has_any_plan: true, ..answer }
    }

    /// Rebuilds what a save leaves out of a paused search. False if no search could have come to this.
    pub fn restore(&mut self, check: Soundness<'_>, roots: &[Root]) -> bool {
        let check = Soundness { candidates: self.grounding.candidates.len(), ..check };
        let Schedule { stage, work, exact_work, trend, unexplored, .. } = self.schedule;
        self.steps.clear();
        let is_sound = check.roots > 0
            && check.is_state(&self.start)
            && self.grounding.is_sound(check)
            && is_work(work)
            && is_work(exact_work)
            && trend.is_sound()
            && unexplored.is_none_or(is_score);
        if !is_sound || stage != Stage::Ground {
            return is_sound && self.satisficing.best.is_none() && self.forward.restore(check, None);
        }
        let mut asker = Asker { sim: None, log: &mut self.log };
        let lifted = Lifted {
            model: check.model,
            task: check.task,
            grounding: &self.grounding,
            roots,
            start: &self.start,
            from: self.from,
        };
        let most = work.min(2 * u64::from(MAX_WORK_LIMIT));
        self.lowering.lower(lifted, &mut asker, &mut self.ground, &mut 0)
            && self.satisficing.restore(&mut Setting { ground: &self.ground, lifted, asker: &mut asker }, check, most)
            && self.log.is_replayed_exactly()
            && self.forward.restore(check, Some(&self.ground).filter(|ground| !ground.is_partial))
    }
}
